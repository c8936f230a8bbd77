// Writes a declaration as its source has it, without comments, bodies and private members.
import ts from 'typescript';
import { block, indent } from './layout.mjs';
import { TypePrinter } from './type-printer.mjs';

const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed });
const SHOWN_MODIFIERS = ['abstract', 'protected', 'static', 'readonly'];

const hasQuery = (node) => ts.isTypeQueryNode(node) || ts.forEachChild(node, hasQuery);
const isPrivate = (member) =>
  (member.name && ts.isPrivateIdentifier(member.name)) ||
  ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Private;

function modifiersOf(node) {
  const words = node.modifiers?.map((modifier) => modifier.getText()) ?? [];
  return words.map((word) => (SHOWN_MODIFIERS.includes(word) ? `${word} ` : '')).join('');
}

/** The type that `interface IName extends z.infer<typeof schema> {}` gives a name to. */
export function inferredBaseOf(checker, node) {
  if (!ts.isInterfaceDeclaration(node) || node.members.length > 0 || node.typeParameters) return undefined;

  const bases = node.heritageClauses?.[0].types ?? [];
  return bases.length === 1 && hasQuery(bases[0]) ? checker.getTypeAtLocation(bases[0]) : undefined;
}

export class DeclarationPrinter {
  #checker;
  #mention;
  #types;

  /** Takes what a {@link TypePrinter} takes. */
  constructor(checker, names, mention) {
    this.#checker = checker;
    this.#mention = mention;
    this.#types = new TypePrinter(checker, names, mention);
  }

  print(node, name) {
    const inferred = inferredBaseOf(this.#checker, node);
    if (inferred) return `interface ${name} ${this.#types.expand(inferred)}`;

    if (ts.isInterfaceDeclaration(node)) return this.#container('interface', name, node);
    if (ts.isClassDeclaration(node)) return this.#container(`${modifiersOf(node)}class`, name, node);
    if (ts.isFunctionDeclaration(node)) return `function ${name}${this.#signature(node)};`;
    if (ts.isVariableDeclaration(node)) return `const ${name}: ${this.#typeOf(node)};`;
    if (ts.isTypeAliasDeclaration(node)) return `type ${name}${this.#typeParameters(node)} = ${this.#aliased(node)};`;

    throw new Error(`The API report cannot show ${name}, which is a ${ts.SyntaxKind[node.kind]}. Teach it to.`);
  }

  #written(node) {
    this.#mentionAllIn(node);

    const text = printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile());
    return text.replace(/^ +/gm, (spaces) => spaces.slice(spaces.length / 2));
  }

  #mentionAllIn(node) {
    if (ts.isIdentifier(node)) this.#mention(this.#checker.getSymbolAtLocation(node));
    ts.forEachChild(node, (child) => void this.#mentionAllIn(child));
  }

  #typeOf(node) {
    return node.type ? this.#written(node.type) : this.#types.print(this.#checker.getTypeAtLocation(node));
  }

  /** `z.infer<typeof schema>` would hide every change of the schema, so its result is shown. */
  #aliased(node) {
    const { type, typeParameters, name } = node;
    if (!typeParameters && hasQuery(type)) return this.#types.expand(this.#checker.getTypeAtLocation(name));

    const choices = (ts.isUnionTypeNode(type) ? type.types : [type]).map((choice) => this.#written(choice));
    return block('', choices, '', '|');
  }

  #typeParameters({ typeParameters }) {
    return typeParameters ? `<${typeParameters.map((parameter) => this.#written(parameter)).join(', ')}>` : '';
  }

  #signature(node) {
    const parameters = node.parameters.map((parameter) => {
      const rest = parameter.dotDotDotToken ? '...' : '';
      const name = ts.isIdentifier(parameter.name) ? parameter.name.text : 'options';
      const optional = this.#checker.isOptionalParameter(parameter) ? '?' : '';
      return `${rest}${name}${optional}: ${this.#typeOf(parameter)}`;
    });

    const result = node.type ? `: ${this.#written(node.type)}` : '';
    return this.#typeParameters(node) + block('(', parameters, ')', ',') + result;
  }

  #container(keyword, name, node) {
    const heritage = node.heritageClauses?.map((clause) => this.#written(clause).trim()) ?? [];
    const heading = [keyword, name + this.#typeParameters(node), ...heritage, '{'].join(' ');

    const parameters = node.members.filter(ts.isConstructorDeclaration).flatMap((member) => member.parameters);
    const fields = parameters.filter((parameter) => ts.isParameterPropertyDeclaration(parameter, parameter.parent));
    const members = [...fields, ...node.members].filter((member) => !isPrivate(member));

    return [heading, ...members.map((member) => indent(this.#member(member))), '}'].join('\n');
  }

  #member(node) {
    if (ts.isInterfaceDeclaration(node.parent)) return this.#written(node);
    if (ts.isConstructorDeclaration(node)) return `${modifiersOf(node)}constructor${this.#signature(node)};`;

    const accessor = (ts.isGetAccessor(node) && 'get ') || (ts.isSetAccessor(node) && 'set ') || '';
    const name = `${modifiersOf(node)}${accessor}${node.name.getText()}${node.questionToken ? '?' : ''}`;
    return ts.isFunctionLike(node) ? `${name}${this.#signature(node)};` : `${name}: ${this.#typeOf(node)};`;
  }
}
