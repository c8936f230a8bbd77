// Writes out a type that the source leaves to inference, such as that of a zod schema.
import ts from 'typescript';
import { block, sorted } from './layout.mjs';

const fileOf = (symbol) => symbol?.declarations?.[0]?.getSourceFile().fileName ?? '';
const isZods = (symbol) => fileOf(symbol).includes('/node_modules/zod/');

function withArguments(name, texts) {
  if (texts.length > 1) return name + block('<', texts, '>', ',');
  return texts.length > 0 ? `${name}<${texts[0]}>` : name;
}

/** Members are sorted, since the compiler's own order depends on what it happened to check first. */
export class TypePrinter {
  #checker;
  #names;
  #mention;
  #open = new Set();

  /** `names` maps types to their exported names. `mention` is told of each other symbol that a text names. */
  constructor(checker, names, mention) {
    this.#checker = checker;
    this.#names = names;
    this.#mention = mention;
  }

  /** The type's name, or else its structure. */
  print(type) {
    if (this.#names.has(type)) return this.#names.get(type);

    const { aliasSymbol, aliasTypeArguments } = type;
    if (aliasSymbol && !isZods(aliasSymbol)) return this.#reference(aliasSymbol, aliasTypeArguments);
    return this.expand(type);
  }

  /** The type's structure, even if it has a name. */
  expand(type) {
    if (this.#open.has(type)) throw new Error(`Give the recursive type ${this.#checker.typeToString(type)} a name.`);

    this.#open.add(type);
    const text = this.#structure(type);
    this.#open.delete(type);
    return text;
  }

  #structure(type) {
    const checker = this.#checker;

    if (type.isUnion()) return this.#union(type.types, type);
    if (type.isIntersection()) return sorted(type.types.map((part) => this.#operand(part))).join(' & ');
    if (!(type.flags & ts.TypeFlags.Object))
      return checker.typeToString(type, undefined, ts.TypeFormatFlags.NoTruncation);
    if (checker.isTupleType(type)) return this.#tuple(type);
    if (!(type.objectFlags & (ts.ObjectFlags.Reference | ts.ObjectFlags.ClassOrInterface))) return this.#object(type);
    if (isZods(type.symbol) && type.getProperty('_output')) return this.#schema(type);

    const count = type.target?.typeParameters?.length ?? 0;
    return this.#reference(type.symbol, count > 0 ? checker.getTypeArguments(type).slice(0, count) : []);
  }

  #reference(symbol, typeArguments = []) {
    this.#mention(symbol);

    const texts = typeArguments.map((argument) => this.print(argument));
    return withArguments(symbol.name, texts);
  }

  #operand(type) {
    return type.isUnion() && !this.#names.has(type) ? `(${this.print(type)})` : this.print(type);
  }

  /** A schema is shown as what it gives. Unless that has a name, what it takes follows where it differs. */
  #schema(type) {
    const checker = this.#checker;
    const [output, input] = ['_output', '_input'].map((side) => checker.getTypeOfSymbol(type.getProperty(side)));
    const isSame = checker.isTypeAssignableTo(output, input) && checker.isTypeAssignableTo(input, output);

    const texts = (isSame || this.#names.has(output) ? [output] : [output, input]).map((side) => this.print(side));
    return withArguments(type.symbol.name, texts);
  }

  /** The compiler flattens a union inside another, so exported ones are put back together. */
  #union(members, whole) {
    const left = new Set(members);
    const texts = [];

    const candidates = [this.#checker.getBooleanType(), ...this.#names.keys()].filter((type) => type.isUnion());
    for (const union of candidates.sort((one, other) => other.types.length - one.types.length)) {
      const name = this.#names.get(union);
      if ((name && union === whole) || !union.types.every((member) => left.has(member))) continue;

      texts.push(name ?? 'boolean');
      for (const member of union.types) left.delete(member);
    }

    for (const member of left) {
      const text = this.print(member);
      texts.push(text.startsWith('(') ? `(${text})` : text);
    }
    return block('', sorted(new Set(texts)), '', '|');
  }

  #tuple(type) {
    const { elementFlags, readonly } = type.target;
    const elements = elementFlags.map((flags, index) => {
      const text = this.print(this.#checker.getTypeArguments(type)[index]);
      if (flags & ts.ElementFlags.Variable) return `...Array<${text}>`;
      return flags & ts.ElementFlags.Optional ? `(${text})?` : text;
    });
    return block(readonly ? 'readonly [' : '[', elements, ']', ',');
  }

  #object(type) {
    const calls = type.getCallSignatures().map((signature) => this.#signature(signature));
    const indexes = this.#checker
      .getIndexInfosOfType(type)
      .map((index) => `[key: ${this.print(index.keyType)}]: ${this.print(index.type)}`);
    const properties = type.getProperties().map((property) => this.#property(property));

    // The member that tells a union's objects apart comes first, so that they are sorted by it.
    const isTag = (text) => /^(type|kind): "[^"]*"$/.test(text);
    const members = sorted(properties).sort((one, other) => isTag(other) - isTag(one));

    if (calls.length === 1 && indexes.length + members.length === 0) return calls[0];
    return block('{', [...calls, ...indexes, ...members], '}', ';');
  }

  #property(symbol) {
    const type = this.#checker.getTypeOfSymbol(symbol);
    if (!(symbol.flags & ts.SymbolFlags.Optional)) return `${symbol.name}: ${this.print(type)}`;

    const defined = type.isUnion() ? type.types.filter(({ flags }) => !(flags & ts.TypeFlags.Undefined)) : [type];
    return `${symbol.name}?: ${this.#union(defined)}`;
  }

  #signature(signature) {
    const parameters = signature.parameters.map((parameter) => {
      const rest = parameter.valueDeclaration?.dotDotDotToken ? '...' : '';
      return `${rest}${parameter.name}: ${this.print(this.#checker.getTypeOfSymbol(parameter))}`;
    });
    return `${block('(', parameters, ')', ',')} => ${this.print(signature.getReturnType())}`;
  }
}
