import { limits } from '../module/limits.js';
import type { Module } from '../module/module.js';
import { quote, spellName } from '../printer/spelling.js';
import { FEATURES } from '../releases/features.js';
import { ALWAYS, intersect, type Releases } from '../releases/release.js';
import { requireByteString } from '../values/byte-strings.js';
import { isValidAs, type TypeRole } from './type-queries.js';
import {
  type ArrayType,
  type ByteType,
  type FloatFormat,
  type FloatType,
  type FunctionType,
  type IntegerType,
  type PointerType,
  type SimpleType,
  type StructType,
  type TargetType,
  type Type,
  TypeNode,
  type VectorType,
} from './type.js';
import { TypeTrie } from './type-trie.js';

const WIDEST_INTEGER = 2 ** 23;
const LARGEST_ADDRESS_SPACE = 2 ** 24 - 1;

/** By their kind, or for a floating-point type by its format. */
const DATED_TYPES: Readonly<Record<string, Releases | undefined>> = {
  byte: FEATURES.byte,
  token: FEATURES.token,
  bfloat: FEATURES.bfloat,
  x86_amx: FEATURES.x86_amx,
  x86_mmx: FEATURES.x86_mmx,
  target: FEATURES.targetTypes,
};

/** Makes and interns the types of one module. */
export class TypeTable {
  private count = 0;
  private readonly integers: IntegerType[] = [];
  private plainOpaquePointer: PointerType | null = null;
  private readonly opaquePointers = new Map<number, PointerType>();
  private readonly derived = new Map<string, Type>();
  private readonly plainStructs = new TypeTrie();
  private readonly packedStructs = new TypeTrie();
  private readonly fixedFunctions = new TypeTrie();
  private readonly variadicFunctions = new TypeTrie();
  private readonly identified = new Map<string | number, StructType>();
  /** @internal The identified structs that are printed, in order. */
  _structs: StructType[] = [];

  readonly void: SimpleType = this.simple('void');
  readonly label: SimpleType = this.simple('label');
  readonly metadata: SimpleType = this.simple('metadata');
  readonly token: SimpleType = this.simple('token');
  readonly x86_mmx: SimpleType = this.simple('x86_mmx');
  readonly x86_amx: SimpleType = this.simple('x86_amx');
  readonly half: FloatType = this.floating('half', 16);
  readonly bfloat: FloatType = this.floating('bfloat', 16);
  readonly float: FloatType = this.floating('float', 32);
  readonly double: FloatType = this.floating('double', 64);
  readonly x86_fp80: FloatType = this.floating('x86_fp80', 80);
  readonly fp128: FloatType = this.floating('fp128', 128);
  readonly ppc_fp128: FloatType = this.floating('ppc_fp128', 128);
  readonly i1: IntegerType = this.integer(1);
  readonly i8: IntegerType = this.integer(8);
  readonly i16: IntegerType = this.integer(16);
  readonly i32: IntegerType = this.integer(32);
  readonly i64: IntegerType = this.integer(64);

  /** @internal */
  constructor(
    /** The module that these types belong to. */
    readonly module: Module,
  ) {}

  integer(bits: number): IntegerType {
    const known = this.integers[bits];
    if (known !== undefined) return known;
    if (!Number.isInteger(bits) || bits < 1 || bits > limits.integerWidth)
      throw new RangeError(`there is no integer type of ${bits} bits`);
    const node = this.node('integer', `i${bits}`);
    node.bits = bits;
    if (bits > WIDEST_INTEGER) node._releases = FEATURES.widerIntegers;
    return (this.integers[bits] = node as IntegerType);
  }

  byte(bits: number): ByteType {
    const known = this.derived.get(`b${bits}`);
    if (known !== undefined) return known as ByteType;
    const node = this.node('byte', `b${this.integer(bits).bits}`);
    node.bits = bits;
    return this.keep(node._text, node as ByteType);
  }

  /** A pointer to `pointee` in the module's dialect: `ptr` if pointers are opaque, whatever the pointee. */
  pointer(pointee: Type, addressSpace = 0): PointerType {
    if (this.module.dialect.opaquePointers) return this._opaquePointer(addressSpace);
    this.requireOwn(pointee);
    if (addressSpace === 0) return (pointee._pointer ??= this.makePointer(pointee, 0));
    const key = `*${pointee._id},${addressSpace}`;
    return (this.derived.get(key) ?? this.keep(key, this.makePointer(pointee, addressSpace))) as PointerType;
  }

  /** @internal */
  _opaquePointer(addressSpace: number): PointerType {
    if (addressSpace === 0) return (this.plainOpaquePointer ??= this.makePointer(undefined, 0));
    let type = this.opaquePointers.get(addressSpace);
    if (type === undefined) this.opaquePointers.set(addressSpace, (type = this.makePointer(undefined, addressSpace)));
    return type;
  }

  array(element: Type, length: number | bigint): ArrayType {
    this.requireOwn(element);
    const key = Number.isSafeInteger(Number(length)) ? Number(length) : length;
    const known = (element._sequences ??= new Map()).get(key);
    if (known !== undefined) return known as ArrayType;
    this.requireRole('array element', element);
    if (length < 0 || !Number.isInteger(Number(length)))
      throw new RangeError(`an array cannot have ${length} elements`);
    return this.sequence('array', `[${length} x ${element._text}]`, element, key, Number(length)) as ArrayType;
  }

  vector(element: Type, length: number, scalable = false): VectorType {
    this.requireOwn(element);
    const key = -2 * length - (scalable ? 2 : 1);
    const known = (element._sequences ??= new Map()).get(key);
    if (known !== undefined) return known as VectorType;
    this.requireRole('vector element', element);
    if (length < 1 || length >>> 0 !== length) throw new RangeError(`a vector cannot have ${length} elements`);
    const node = this.sequence(
      'vector',
      `<${scalable ? 'vscale x ' : ''}${length} x ${element._text}>`,
      element,
      key,
      length,
    );
    node.scalable = scalable;
    if (scalable) node._releases = intersect(node._releases, FEATURES.scalableVectors);
    return node as VectorType;
  }

  /** A literal struct. */
  struct(fields: readonly Type[], packed = false): StructType {
    for (const field of fields) this.requireRole('struct field', field);
    const step = (packed ? this.packedStructs : this.plainStructs).after(fields);
    if (step.type !== null) return step.type as StructType;
    const node = this.node('struct', spellStructBody(fields, packed), fields);
    node.fields = [...fields];
    node.packed = packed;
    return (step.type = node as StructType);
  }

  function(returnType: Type, parameters: readonly Type[], variadic = false): FunctionType {
    this.requireRole('result', returnType);
    for (const parameter of parameters) this.requireRole('parameter', parameter);
    const step = (variadic ? this.variadicFunctions : this.fixedFunctions).step(returnType).after(parameters);
    if (step.type !== null) return step.type as FunctionType;
    const list = [...parameters.map(String), ...(variadic ? ['...'] : [])].join(', ');
    const node = this.node('function', `${returnType._text} (${list})`, [returnType, ...parameters]);
    node.returnType = returnType;
    node.parameters = [...parameters];
    node.variadic = variadic;
    return (step.type = node as FunctionType);
  }

  target(name: string, parameters: readonly Type[] = [], integers: readonly number[] = []): TargetType {
    const text = `target(${[quote(name, this.module.dialect), ...parameters, ...integers].join(', ')})`;
    const known = this.derived.get(text);
    if (known !== undefined) return known as TargetType;
    const node = this.node('target', text, parameters);
    node.name = name;
    node.parameters = [...parameters];
    node.integers = [...integers];
    return this.keep(text, node as TargetType);
  }

  /** Adds an identified struct under a free name that starts with `name`. A number stands for no name. Without fields it is opaque. */
  addStruct(name: string | number, fields?: readonly Type[], packed = false): StructType {
    if (typeof name === 'string') requireByteString(name);
    let free = name;
    for (let suffix = 0; free === '' || this.identified.has(free); suffix++)
      free = typeof name === 'string' ? `${name}.${suffix}` : name + suffix;
    const type = this._identifiedStruct(free);
    this._structs.push(type);
    this.module._noteEdit();
    if (fields !== undefined) this.setBody(type, fields, packed);
    return type;
  }

  /** Gives an opaque struct its body, which may point back at it. */
  setBody(type: StructType, fields: readonly Type[], packed = false): void {
    if (!type.opaque) throw new Error(`${type} already has a body`);
    for (const field of fields) this.requireRole('struct field', field);
    Object.assign(type, { fields: [...fields], packed, opaque: false });
    this.module._editCount++;
  }

  getStruct(name: string | number): StructType | undefined {
    return this.identified.get(name);
  }

  /** The identified structs, in the order in which they are printed. */
  structs(): StructType[] {
    return [...this._structs];
  }

  /** @internal The struct of that name, made opaque if it is new. A reader lists it in `_structs` itself. */
  _identifiedStruct(name: string | number): StructType {
    let type = this.identified.get(name);
    if (type === undefined) {
      const spelling = typeof name === 'number' ? name : spellName(name, this.module.dialect) || '""';
      const node = this.node('struct', `%${spelling}`);
      node.name = name;
      node.opaque = true;
      this.identified.set(name, (type = node as StructType));
    }
    return type;
  }

  private requireOwn(part: Type): void {
    if (part.types !== this) throw new Error(`the type ${part} belongs to another module`);
  }

  private requireRole(role: TypeRole, part: Type): void {
    this.requireOwn(part);
    if (!isValidAs(role, part)) throw new Error(`${part} is not a valid ${role} type`);
  }

  private sequence(
    kind: 'array' | 'vector',
    text: string,
    element: Type,
    key: number | bigint,
    length: number,
  ): TypeNode {
    const node = this.node(kind, text, [element]);
    node.element = element;
    node.length = length;
    element._sequences!.set(key, node as Type);
    return node;
  }

  private makePointer(pointee: Type | undefined, addressSpace: number): PointerType {
    if (pointee !== undefined) this.requireRole('pointee', pointee);
    if ((addressSpace & LARGEST_ADDRESS_SPACE) !== addressSpace)
      throw new RangeError(`there is no address space ${addressSpace}`);
    const space = addressSpace === 0 ? '' : ` addrspace(${addressSpace})`;
    const node = pointee
      ? this.node('pointer', `${pointee._text}${space}*`, [pointee])
      : this.node('pointer', `ptr${space}`);
    node.pointee = pointee;
    node.addressSpace = addressSpace;
    return node as PointerType;
  }

  private simple(kind: SimpleType['kind']): SimpleType {
    return this.node(kind, kind) as SimpleType;
  }

  private floating(format: FloatFormat, bits: number): FloatType {
    const node = this.node('float', format);
    node.format = format;
    node.bits = bits;
    return node as FloatType;
  }

  private node(kind: Type['kind'], text: string, parts: readonly Type[] = []): TypeNode {
    const node = new TypeNode(kind, this, this.count++, text);
    node._releases = DATED_TYPES[kind === 'float' ? text : kind] ?? ALWAYS;
    for (const part of parts) {
      this.requireOwn(part);
      node._depth = Math.max(node._depth, part._depth + 1);
      node._releases = intersect(node._releases, part._releases);
    }
    node._sized =
      kind === 'integer' || kind === 'byte' || kind === 'float' || kind === 'pointer' || kind.startsWith('x86');
    return node;
  }

  private keep<T extends Type>(key: string, type: T): T {
    this.derived.set(key, type);
    return type;
  }
}

/** `{ i32, float }`, or its packed form. */
export function spellStructBody(fields: readonly Type[], packed: boolean): string {
  const body = fields.length === 0 ? '{}' : `{ ${fields.join(', ')} }`;
  return packed ? `<${body}>` : body;
}
