/** The shape of the table of DXIL operations. Its rows are made by functions, so that a run without DXIL builds none. */
import type { Stage } from '../../shader/enumerations.js';

/** `T` is the overload, and `T1` to `T3` are further ones. A name that is no scalar's is that of a `dx.types` struct. */
export type OperandType =
  | ('void' | 'i1' | 'i8' | 'i16' | 'i32' | 'i64' | 'half' | 'float' | 'double' | 'floatPointer' | 'twoInts')
  | ('T' | 'T1' | 'T2' | 'T3' | 'boolsLikeT' | 'intsLikeT' | 'elementOfT' | 'fourOfT' | 'nineOfT' | 'groupPointerToT1')
  | ('ResRet' | 'CBufRet')
  | FixedStruct;

/** The `dx.types` structs that have no overload. */
export type FixedStruct =
  | ('Handle' | 'ResBind' | 'ResourceProperties' | 'Dimensions' | 'SamplePos' | 'HitObject')
  | ('NodeHandle' | 'NodeRecordHandle' | 'NodeInfo' | 'NodeRecordInfo')
  | ('twoi32' | 'i32c' | 'splitdouble' | 'fouri32');

/** What an overload may be. `struct` includes a pointer to one. */
export type Overload = 'i1' | 'i8' | 'i16' | 'i32' | 'i64' | 'half' | 'float' | 'double' | 'vector' | 'struct';

/** What only some operations have. */
export interface OperationTraits {
  readonly overloads?: readonly Overload[];
  /** In place of `overloads`, for an operation with several. */
  readonly overloadCount?: number;
  readonly isWave?: true;
  readonly attribute?: 'noduplicate' | 'noreturn';
  /** The first shader model 6.N that has it. */
  readonly model?: number;
  /** A library may use it whatever its model, since the linker rewrites it for older ones. */
  readonly isLowered?: true;
  /** The stages that may use it, if not all may. */
  readonly stages?: readonly Stage[];
}

/** Operations that differ in nothing but their name and opcode. */
export type OperationRow = readonly [
  opcodes: Readonly<Record<string, number>>,
  family: string,
  memory: 'none' | 'read' | 'argmem' | 'any',
  result: OperandType,
  operands: Readonly<Record<string, OperandType>>,
  traits?: OperationTraits,
];

type Overloads = readonly Overload[];

export const I1: Overloads = ['i1'];
export const I32: Overloads = ['i32'];
export const FLOAT: Overloads = ['float'];
export const STRUCT: Overloads = ['struct'];
export const HALF_OR_FLOAT: Overloads = ['half', 'float'];
export const UP_TO_32: Overloads = ['half', 'float', 'i16', 'i32'];
export const NUMBERS: Overloads = ['half', 'float', 'double', 'i16', 'i32', 'i64'];
export const SHORT_FLOATS: Overloads = ['half', 'float', 'vector'];
export const ANY_FLOATS: Overloads = ['half', 'float', 'double', 'vector'];
export const ANY_INTS: Overloads = ['i16', 'i32', 'i64', 'vector'];
export const WAVE_NUMBERS: Overloads = ['half', 'float', 'double', 'i8', 'i16', 'i32', 'i64', 'vector'];
export const WAVE_VALUES: Overloads = ['half', 'float', 'double', 'i1', 'i8', 'i16', 'i32', 'i64', 'vector'];

export const GROUPS: readonly Stage[] = ['compute', 'mesh', 'amplification', 'node'];
export const QUADS: readonly Stage[] = ['library', 'pixel', 'compute', 'mesh', 'amplification', 'node'];
export const HITS: readonly Stage[] = ['library', 'intersection', 'anyhit', 'closesthit'];
export const RAYS: readonly Stage[] = ['library', 'intersection', 'anyhit', 'closesthit', 'miss'];
export const TRACERS: readonly Stage[] = ['library', 'raygeneration', 'closesthit', 'miss'];
