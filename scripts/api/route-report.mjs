// Reports the routes of an OpenAPI document. The types of their bodies are in the packages' reports.
import { document, indent, sorted } from './layout.mjs';

function describeRoute(title, parameters, responses) {
  const taken = parameters.map((parameter) => `${parameter.in} ${parameter.name}${parameter.required ? '' : '?'}`);
  const given = Object.entries(responses).map(([status, { content = {} }]) =>
    ['gives', status, ...Object.keys(content)].join(' '),
  );
  return [title, ...[...sorted(taken), ...sorted(given)].map(indent)].join('\n');
}

function describePath(path, { parameters: shared = [], ...methods }) {
  return sorted(Object.keys(methods)).map((method) => {
    const { parameters = [], responses } = methods[method];
    return describeRoute(`${method.toUpperCase()} ${path}`, [...shared, ...parameters], responses);
  });
}

export function reportRoutes({ paths }) {
  const routes = sorted(Object.keys(paths)).flatMap((path) => describePath(path, paths[path]));
  return document(routes);
}
