/** The signatures of the target-independent intrinsics, in the form of each release. */
import type { IrFunction } from '../globals/function.js';
import { accepts } from '../releases/dialect.js';
import { ALWAYS, type Releases, since, until, upgradedAfter } from '../releases/release.js';
import { scalarTypeOf, withShapeOf } from '../types/type-queries.js';
import type { Type } from '../types/type.js';

/** Tests the result or one parameter. `all` is the result and then the parameters. */
type Slot = (type: Type, all: readonly Type[]) => boolean;

export interface Signature {
  readonly result: Slot;
  readonly parameters: readonly Slot[];
  /** The parameters whose arguments must be numbers. */
  readonly immediates?: readonly number[];
  readonly variadic?: true;
  readonly releases?: Releases;
}

const kind =
  (wanted: Type['kind']): Slot =>
  (type) =>
    type.kind === wanted;
const lanes =
  (wanted: Type['kind']): Slot =>
  (type) =>
    scalarTypeOf(type).kind === wanted;
const width =
  (bits: number): Slot =>
  (type) =>
    type.kind === 'integer' && type.bits === bits;
const [none, pointer, integer, metadata] = (['void', 'pointer', 'integer', 'metadata'] as const).map(kind);
const [integers, floats, pointers] = (['integer', 'float', 'pointer'] as const).map(lanes);
const [i1, i8, i32, i64] = [1, 8, 32, 64].map(width);
const anything: Slot = () => true;
const asResult: Slot = (type, all) => type === all[0];
const asFirst: Slot = (type, all) => type === all[1];
const flagsOfFirst: Slot = (type, all) => type === withShapeOf(all[1], type.types.i1);
const elementOfLast: Slot = (type, all) => all.at(-1)!.kind === 'vector' && type === scalarTypeOf(all.at(-1)!);
const firstAndFlags: Slot = (type, all) =>
  type.kind === 'struct' &&
  type.fields.length === 2 &&
  asFirst(type.fields[0], all) &&
  flagsOfFirst(type.fields[1], all);

/** The result and every parameter have one type. */
const uniform = (result: Slot, count: number): Signature => ({
  result,
  parameters: new Array<Slot>(count).fill(asResult),
});
const procedure = (...parameters: Slot[]): Signature => ({ result: none, parameters });

type Row = readonly [names: readonly string[], ...signatures: Signature[]];

// prettier-ignore
const rows = (): readonly Row[] => [
  [['memcpy', 'memmove', 'memcpy.inline'],
    { ...procedure(pointer, pointer, integer, i1), immediates: [3], releases: since(7) },
    { ...procedure(pointer, pointer, integer, i32, i1), immediates: [3, 4], releases: upgradedAfter(6) }],
  [['memset', 'memset.inline'],
    { ...procedure(pointer, i8, integer, i1), immediates: [3], releases: since(7) },
    { ...procedure(pointer, i8, integer, i32, i1), immediates: [3, 4], releases: upgradedAfter(6) }],
  [['lifetime.start', 'lifetime.end'], { ...procedure(pointer), releases: since(22) }, procedure(i64, pointer)],
  [['ctlz', 'cttz'], { result: integers, parameters: [asResult, i1], immediates: [1] },
    { ...uniform(integers, 1), releases: until(3.7) }],
  [['abs'], { result: integers, parameters: [asResult, i1], immediates: [1] }],
  [['ctpop', 'bswap', 'bitreverse'], uniform(integers, 1)],
  [['smax', 'smin', 'umax', 'umin', 'sadd.sat', 'uadd.sat', 'ssub.sat', 'usub.sat', 'sshl.sat', 'ushl.sat', 'expect'],
    uniform(integers, 2)],
  [['fshl', 'fshr'], uniform(integers, 3)],
  [['scmp', 'ucmp'], { result: integers, parameters: [integers, asFirst] }],
  [['sadd', 'uadd', 'ssub', 'usub', 'smul', 'umul'].map((name) => `${name}.with.overflow`),
    { result: firstAndFlags, parameters: [integers, asFirst] }],
  [['fabs', 'sqrt', 'floor', 'ceil', 'trunc', 'rint', 'nearbyint', 'round', 'roundeven', 'sin', 'cos', 'exp', 'exp2', 'log',
    'log2', 'log10', 'canonicalize'], uniform(floats, 1)],
  [['minnum', 'maxnum', 'minimum', 'maximum', 'minimumnum', 'maximumnum', 'copysign', 'pow'], uniform(floats, 2)],
  [['fma', 'fmuladd'], uniform(floats, 3)],
  [['powi', 'ldexp'], { result: floats, parameters: [asResult, integers] }],
  [['lround', 'llround', 'lrint', 'llrint', 'fptosi.sat', 'fptoui.sat'], { result: integers, parameters: [floats] }],
  [['is.fpclass'], { result: flagsOfFirst, parameters: [floats, i32], immediates: [1] }],
  [['add', 'mul', 'and', 'or', 'xor', 'smax', 'smin', 'umax', 'umin'].map((name) => `vector.reduce.${name}`),
    { result: elementOfLast, parameters: [integers] }],
  [['vector.reduce.fmax', 'vector.reduce.fmin'], { result: elementOfLast, parameters: [floats] }],
  [['vector.reduce.fadd', 'vector.reduce.fmul'], { result: elementOfLast, parameters: [asResult, floats] }],
  [['ptrmask'], { result: pointers, parameters: [pointers, integers] }],
  [['stacksave'], { result: pointer, parameters: [] }],
  [['dbg.declare', 'dbg.addr'], procedure(metadata, metadata, metadata), procedure(metadata, metadata)],
  [['dbg.value'], procedure(metadata, metadata, metadata), procedure(metadata, i64, metadata, metadata),
    procedure(metadata, i64, metadata)],
  [['va_start', 'va_end', 'stackrestore'], procedure(pointer)],
  [['va_copy', 'gcroot'], procedure(pointer, pointer)],
  [['gcread'], { result: pointer, parameters: [pointer, pointer] }],
  [['gcwrite'], procedure(pointer, pointer, pointer)],
  [['assume'], procedure(i1)],
  [['donothing', 'trap', 'debugtrap'], procedure()],
  [['experimental.stackmap'], { ...procedure(i64, i32), immediates: [0, 1], variadic: true }],
  [['experimental.gc.statepoint'],
    { result: anything, parameters: [i64, i32, pointer, i32, i32], immediates: [0, 1, 3, 4], variadic: true }],
  [['experimental.gc.relocate'], { result: anything, parameters: [anything, i32, i32], immediates: [1, 2] }],
  [['localescape'], { ...procedure(), variadic: true }],
  [['localrecover'], { result: pointer, parameters: [pointer, pointer, i32], immediates: [2] }],
];

let table: ReadonlyMap<string, readonly Signature[]> | undefined;

/** By the name without `llvm.` and without its types. Undefined for an intrinsic that is not in the table. */
export function signaturesOf(name: string): readonly Signature[] | undefined {
  table ??= new Map(rows().flatMap(([names, ...signatures]) => names.map((each) => [each, signatures] as const)));
  return table.get(name);
}

export function hasSignature({ functionType, module }: IrFunction, signature: Signature): boolean {
  const { returnType, parameters, variadic } = functionType;
  const all = [returnType, ...parameters];
  return (
    accepts(module.dialect, signature.releases ?? ALWAYS) &&
    variadic === (signature.variadic ?? false) &&
    parameters.length === signature.parameters.length &&
    [signature.result, ...signature.parameters].every((fits, i) => fits(all[i], all))
  );
}
