// Turns a package's manifest in the workspace into the one in its tarball.

const SOURCE_CONDITION = '@holdfast/source';

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

/** The sources are not shipped, so no export may point at them. */
function withoutSource(target) {
  if (typeof target === 'string') return target;

  const { [SOURCE_CONDITION]: _source, ...shipped } = target;
  return shipped;
}

/**
 * Our packages share internals, so they need each other's exact version. A peer's range is open in the workspace only
 * because changesets makes a major release of any package whose peer leaves its range.
 */
function pinOurs(peers, version) {
  return mapValues(peers, (range, name) => (name.startsWith('@holdfast/') ? version : range));
}

function beforePacking({ scripts: _scripts, devDependencies: _devDependencies, ...manifest }) {
  const { exports, peerDependencies, version } = manifest;

  return {
    ...manifest,
    ...(exports && { exports: mapValues(exports, withoutSource) }),
    ...(peerDependencies && { peerDependencies: pinOurs(peerDependencies, version) }),
  };
}

export const hooks = { beforePacking };
