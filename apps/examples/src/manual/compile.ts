import { join } from 'node:path';
import ts from 'typescript';
import { type IProblem, listWorkspaces, ROOT } from './pages.js';
import type { ISnippet } from './snippets.js';

const FOLDER = join(ROOT, 'apps/examples');
const PRELUDE = join(FOLDER, 'prelude.ts');

/** The errors for a parameter with no annotation, which JavaScript cannot give. */
const UNTYPED_PARAMETER = [7006, 7019, 7031];
const SILENCING_COMMENT = /@ts-(ignore|expect-error|nocheck)/g;

function readOptions(): ts.CompilerOptions {
  const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.base.json'), ts.sys.readFile);
  const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, ROOT);

  return { ...options, jsx: ts.JsxEmit.ReactJSX, moduleDetection: ts.ModuleDetectionKind.Force };
}

/** A host that has the snippets as files, and lets them import whatever any package of the workspace can. */
function createHost(files: Map<string, ISnippet>, options: ts.CompilerOptions): ts.CompilerHost {
  const host = ts.createCompilerHost(options);
  const cache = ts.createModuleResolutionCache(ROOT, host.getCanonicalFileName, options);
  const everywhere = listWorkspaces().map((folder) => join(ROOT, folder, 'snippet.ts'));

  host.getCurrentDirectory = () => ROOT;
  host.readFile = (name) => files.get(name)?.source ?? ts.sys.readFile(name);

  host.resolveModuleNameLiterals = (literals, importer, _reference, _options, file) =>
    literals.map((literal) => {
      const mode = ts.getModeForUsageLocation(file, literal, options);
      const origins = files.has(importer) ? [importer, ...everywhere] : [importer];

      for (const origin of origins) {
        const found = ts.resolveModuleName(literal.text, origin, options, host, cache, undefined, mode);
        if (found.resolvedModule) return found;
      }
      return { resolvedModule: undefined };
    });

  return host;
}

function isEscape(node: ts.Node): boolean {
  if (node.kind === ts.SyntaxKind.AnyKeyword) return true;
  if (!ts.isAssertionExpression(node)) return false;

  return node.type.kind === ts.SyntaxKind.NeverKeyword || node.type.kind === ts.SyntaxKind.UnknownKeyword;
}

function escapesIn(node: ts.Node, file: ts.SourceFile): number[] {
  return isEscape(node) ? [node.getStart(file)] : node.getChildren(file).flatMap((child) => escapesIn(child, file));
}

function messageOf(diagnostic: ts.Diagnostic): string {
  return ts.flattenDiagnosticMessageText(diagnostic.messageText, '\n');
}

/** Finds TypeScript's own syntax in a block that says it is JavaScript. */
function checkJavaScript({ path, code, language, line }: ISnippet): IProblem[] {
  const { diagnostics = [] } = ts.transpileModule(code, {
    fileName: `snippet.${language}`,
    reportDiagnostics: true,
    compilerOptions: { jsx: ts.JsxEmit.Preserve },
  });

  return diagnostics.map((diagnostic) => ({ path, line, message: messageOf(diagnostic) }));
}

function checkSnippet(snippet: ISnippet, file: ts.SourceFile, program: ts.Program): IProblem[] {
  const isJavaScript = snippet.language.startsWith('js');
  const problemAt = (position: number, message: string): IProblem => ({
    path: snippet.path,
    line: file.getLineAndCharacterOfPosition(position).line + 1,
    message,
  });

  const errors = [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)]
    .filter(({ code }) => !(isJavaScript && UNTYPED_PARAMETER.includes(code)))
    .map((diagnostic) => problemAt(diagnostic.start ?? 0, messageOf(diagnostic)));

  const comments = [...file.text.matchAll(SILENCING_COMMENT)].map(({ index }) => index);
  const escapes = [...comments, ...escapesIn(file, file)].map((position) =>
    problemAt(position, 'This turns the check off. Use the real type.'),
  );

  return [...errors, ...escapes, ...(isJavaScript ? checkJavaScript(snippet) : [])];
}

function fileNameOf({ language }: ISnippet, index: number): string {
  return join(FOLDER, `snippet-${index}.${language.replace('js', 'ts')}`);
}

function sourceFileOf(program: ts.Program, name: string): ts.SourceFile {
  const file = program.getSourceFile(name);
  if (!file) throw new Error(`The compiler did not load ${name}.`);
  return file;
}

/** Type-checks snippets against the packages' sources, each as a module of its own, in one run of the compiler. */
export function checkSnippets(snippets: readonly ISnippet[]): IProblem[] {
  const files = new Map(snippets.map((snippet, index) => [fileNameOf(snippet, index), snippet]));
  const options = readOptions();
  const program = ts.createProgram([PRELUDE, ...files.keys()], options, createHost(files, options));

  // A name whose type cannot be found would accept every use.
  const [broken] = program.getSemanticDiagnostics(sourceFileOf(program, PRELUDE));
  if (broken) throw new Error(`The prelude does not compile: ${messageOf(broken)}`);

  return [...files].flatMap(([name, snippet]) => checkSnippet(snippet, sourceFileOf(program, name), program));
}
