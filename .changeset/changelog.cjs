// A changelog is for users, so it names no commits. All the packages share one version, so it lists no updated dependencies.
module.exports = {
  getReleaseLine: async ({ summary }) => `- ${summary.trim().replace(/\n(?=.)/g, '\n  ')}`,
  getDependencyReleaseLine: async () => '',
};
