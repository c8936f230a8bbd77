import { Application, Converter, ReflectionKind } from 'typedoc';
import { entryPointsOf, publishedPackages } from './scripts/workspace.mjs';

const packages = publishedPackages();
const entryPoints = packages.flatMap(entryPointsOf);

/** Types that public signatures name, but that no program needs to import. */
const UNEXPORTED = {
  '@holdfast/interface': [
    'CONVERSATION_TYPES',
    'TAnyPart',
    'TEntryShape',
    'THookResult',
    'TIntersection',
    'TMessageEntry',
    'TSliceName',
  ],
  '@holdfast/transport': ['INodeServer', 'TRANSPORT_ERRORS'],
};

/** Calls each module what a program imports it as. */
function nameModules(app) {
  app.converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => {
    for (const module of project.getChildrenByKind(ReflectionKind.Module)) {
      const { packageName, packagePath } = project.getSymbolIdFromReflection(module);
      const isIts = ({ specifier, source }) =>
        `${specifier}/`.startsWith(`${packageName}/`) && source.endsWith(packagePath);
      module.name = entryPoints.find(isIts).specifier;
    }
  });
}

/**
 * All packages share one compiler run, which is many times quicker than one each. But typedoc looks for unexported types
 * only in the package that it takes the project to be, so it is asked again as each of them.
 */
function checkEveryPackage(app) {
  app.on(Application.EVENT_VALIDATE_PROJECT, function check(project) {
    app.off(Application.EVENT_VALIDATE_PROJECT, check);
    app.options.setValue('validation', { invalidLink: false });

    const { packageName } = project;
    for (const { manifest } of packages) {
      project.packageName = manifest.name;
      app.options.setValue('intentionallyNotExported', UNEXPORTED[manifest.name] ?? []);
      app.validate(project);
    }
    project.packageName = packageName;
  });
}

export default {
  name: 'Holdfast',
  entryPoints: entryPoints.map(({ source }) => source.replaceAll('\\', '/')),
  out: 'docs/reference',
  readme: 'none',
  plugin: ['typedoc-plugin-zod', nameModules, checkEveryPackage],
  disableSources: true,
  skipErrorChecking: true,
  treatWarningsAsErrors: true,
};
