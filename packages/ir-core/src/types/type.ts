/** Types. They are interned by a module's `TypeTable`, so two types are equal when they are the same object. */
import type { ConstantKeyword, ConstantNode } from '../constants/constant.js';
import type { HashTable } from '../module/hash-table.js';
import type { Snippet } from '../printer/snippet.js';
import { ALWAYS, type Releases } from '../releases/release.js';
import type { TypeTable } from './type-table.js';

/** The floating-point types, by their names in LLVM. */
export type FloatFormat = 'half' | 'bfloat' | 'float' | 'double' | 'x86_fp80' | 'fp128' | 'ppc_fp128';

/** What every type has. */
export interface TypeBase {
  /** The table that made this type, where related types come from. */
  readonly types: TypeTable;
  /** The type as LLVM writes it. */
  toString(): string;
  /** @internal */
  readonly _id: number;
  /** @internal */
  _text: string;
  /** @internal Its text and a space, ready to print. */
  _prefix: Snippet | null;
  /** @internal How deeply its text nests. A named struct counts as one level. */
  readonly _depth: number;
  /** @internal The releases that have it and its parts, but for the fields of an identified struct. */
  _releases: Releases;
  /** @internal Set once the type is known to have a size. */
  _sized: boolean;
  /** @internal The typed pointer to this type in address space 0. */
  _pointer: PointerType | null;
  /** @internal The arrays of this type by their length, and its vectors by a negative number. */
  _sequences: Map<number | bigint, Type> | null;
  /** @internal Its `undef`, its `poison`, and its zero if that is a keyword. */
  _keywords: (ConstantKeyword | null)[] | null;
  /** @internal The numbers, or the strings, of this type. */
  _constants: Map<number | string, ConstantNode> | null;
  /** @internal Those whose signed value fits in 32 bits, with that as their hash. */
  _shortIntegers: HashTable<ConstantNode> | null;
}

/** A type that its name describes in full. */
export interface SimpleType extends TypeBase {
  readonly kind: 'void' | 'label' | 'metadata' | 'token' | 'x86_mmx' | 'x86_amx';
}

/** `i32`. */
export interface IntegerType extends TypeBase {
  readonly kind: 'integer';
  readonly bits: number;
}

/** `b8`: raw memory, each bit of which may be a number's, part of a pointer, or poison. It has no arithmetic. */
export interface ByteType extends TypeBase {
  readonly kind: 'byte';
  readonly bits: number;
}

/** `float`, and the other floating-point types. */
export interface FloatType extends TypeBase {
  readonly kind: 'float';
  readonly format: FloatFormat;
  readonly bits: number;
}

/** `ptr` or `i32*`. */
export interface PointerType extends TypeBase {
  readonly kind: 'pointer';
  /** Undefined when pointers are opaque. */
  readonly pointee: Type | undefined;
  readonly addressSpace: number;
}

/** `[4 x i32]`. */
export interface ArrayType extends TypeBase {
  readonly kind: 'array';
  readonly element: Type;
  readonly length: number;
}

/** `<4 x i32>` or `<vscale x 4 x i32>`. */
export interface VectorType extends TypeBase {
  readonly kind: 'vector';
  readonly element: Type;
  readonly length: number;
  readonly scalable: boolean;
}

/** `{ i32, float }`, or an identified struct such as `%pair`. */
export interface StructType extends TypeBase {
  readonly kind: 'struct';
  /** The name of an identified struct, or its number if it has no name. Undefined for a literal struct. */
  readonly name: string | number | undefined;
  readonly fields: readonly Type[];
  readonly packed: boolean;
  /** True for an identified struct without a body. */
  readonly opaque: boolean;
}

/** `i32 (float, ...)`. */
export interface FunctionType extends TypeBase {
  readonly kind: 'function';
  readonly returnType: Type;
  readonly parameters: readonly Type[];
  readonly variadic: boolean;
}

/** `target("spirv.Image", float, 1)`. */
export interface TargetType extends TypeBase {
  readonly kind: 'target';
  readonly name: string;
  readonly parameters: readonly Type[];
  readonly integers: readonly number[];
}

/** Any type. Narrow it by `kind`. */
export type Type =
  | SimpleType
  | IntegerType
  | ByteType
  | FloatType
  | PointerType
  | ArrayType
  | VectorType
  | StructType
  | FunctionType
  | TargetType;

const NONE: readonly never[] = [];

/** The one runtime class behind every `Type`, which keeps `type.kind` monomorphic. */
export class TypeNode {
  bits = 0;
  format: FloatFormat | undefined = undefined;
  pointee: Type | undefined = undefined;
  addressSpace = 0;
  element: Type | undefined = undefined;
  length = 0;
  scalable = false;
  name: string | number | undefined = undefined;
  fields: readonly Type[] = NONE;
  packed = false;
  opaque = false;
  returnType: Type | undefined = undefined;
  parameters: readonly Type[] = NONE;
  variadic = false;
  integers: readonly number[] = NONE;
  _prefix: Snippet | null = null;
  _depth = 0;
  _releases = ALWAYS;
  _sized = false;
  _pointer: PointerType | null = null;
  _sequences: Map<number | bigint, Type> | null = null;
  _keywords: (ConstantKeyword | null)[] | null = null;
  _constants: Map<number | string, ConstantNode> | null = null;
  _shortIntegers: HashTable<ConstantNode> | null = null;

  constructor(
    readonly kind: Type['kind'],
    readonly types: TypeTable,
    readonly _id: number,
    public _text: string,
  ) {}

  toString(): string {
    return this._text;
  }
}
