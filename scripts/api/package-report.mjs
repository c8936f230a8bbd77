// Reports what a package's entry points export, and the unexported types that those exports name.
import { join, resolve, sep } from 'node:path';
import ts from 'typescript';
import { entryPointsOf, ROOT } from '../workspace.mjs';
import { DeclarationPrinter, inferredBaseOf } from './declaration-printer.mjs';
import { document, sorted } from './layout.mjs';

const byName = (one, other) => (one.name < other.name ? -1 : 1);
const fileOf = (symbol) => resolve(symbol.declarations[0].getSourceFile().fileName);

function createProgram(sources) {
  const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.base.json'), ts.sys.readFile);
  return ts.createProgram(sources, ts.parseJsonConfigFileContent(config, ts.sys, ROOT).options);
}

/** Whether this is a type or a value at the top of one of our own files. */
function isOurs(symbol) {
  const declaration = symbol.declarations?.[0];
  if (!declaration || fileOf(symbol).includes('node_modules')) return false;

  const statement = ts.isVariableDeclaration(declaration) ? declaration.parent.parent : declaration;
  return statement.parent !== undefined && ts.isSourceFile(statement.parent);
}

/** Callers of an overloaded function do not see the signature of its body. */
function visibleDeclarationsOf({ declarations }) {
  const overloads = declarations.filter((node) => ts.isFunctionDeclaration(node) && !node.body);
  return overloads.length > 0 ? overloads : declarations;
}

export class PackageReporter {
  #program;
  #checker;
  #exported = new Set();
  #typeNames = new Map();

  constructor(packages) {
    const entryPoints = packages.flatMap(entryPointsOf);
    this.#program = createProgram(entryPoints.map(({ source }) => source));
    this.#checker = this.#program.getTypeChecker();

    const all = entryPoints.flatMap((entryPoint) => this.#exportsOf(entryPoint));
    for (const { name, symbol } of all.sort(byName)) {
      this.#exported.add(symbol);
      this.#learnName(name, symbol);
    }
  }

  report(published) {
    const hidden = new Set();
    const printer = new DeclarationPrinter(this.#checker, this.#typeNames, (mentioned) => {
      const symbol = mentioned && this.#resolve(mentioned);
      if (symbol && isOurs(symbol) && !this.#exported.has(symbol)) hidden.add(symbol);
    });

    const declare = (symbol, name, prefix = '') =>
      visibleDeclarationsOf(symbol)
        .map((node) => prefix + printer.print(node, name))
        .join('\n');
    const parts = [];
    const shown = new Set();

    for (const entryPoint of entryPointsOf(published)) {
      parts.push(`// ==== ${entryPoint.specifier}`);

      for (const { name, symbol, isTypeOnly } of this.#exportsOf(entryPoint)) {
        const isShownElsewhere = shown.has(symbol) || !fileOf(symbol).startsWith(published.folder + sep);
        const note = isTypeOnly && symbol.flags & ts.SymbolFlags.Value ? ' // as a type only' : '';
        const alias = name === symbol.name ? name : `${symbol.name} as ${name}`;

        parts.push((isShownElsewhere ? `export { ${alias} };` : declare(symbol, name, 'export ')) + note);
        shown.add(symbol);
      }
    }

    // Printing one of these may add more, which the loop then reaches too.
    const unexported = [];
    for (const symbol of hidden) unexported.push(declare(symbol, symbol.name));
    if (unexported.length > 0) parts.push('// ==== Named above, but not exported', ...sorted(unexported));

    return document(parts);
  }

  #resolve(symbol) {
    return symbol.flags & ts.SymbolFlags.Alias ? this.#checker.getAliasedSymbol(symbol) : symbol;
  }

  #exportsOf({ source }) {
    const module = this.#checker.getSymbolAtLocation(this.#program.getSourceFile(source));
    const exported = this.#checker.getExportsOfModule(module).map((symbol) => ({
      name: symbol.name,
      symbol: this.#resolve(symbol),
      isTypeOnly: symbol.declarations.some(ts.isTypeOnlyExportDeclaration),
    }));
    return exported.sort(byName);
  }

  /** The compiler forgets the name of an inferred type, but keeps its identity. */
  #learnName(name, symbol) {
    const [node] = symbol.declarations;
    const isAlias = ts.isTypeAliasDeclaration(node) && !node.typeParameters;
    const type = isAlias ? this.#checker.getDeclaredTypeOfSymbol(symbol) : inferredBaseOf(this.#checker, node);

    if (type?.flags & ts.TypeFlags.StructuredType && !this.#typeNames.has(type)) this.#typeNames.set(type, name);
  }
}
