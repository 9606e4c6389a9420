/**
 * `wmma`, the tensor cores' fragments. Which lane holds which element is not specified, so here a matrix is dealt out
 * row by row, lane 0 first, and again from the start if the lanes have room for it twice.
 */
import type {
  ElementType,
  Emitter,
  HostMemory,
  HostPointer,
  HostValue,
  Participant,
  Register,
} from '@gpuir/ir-analysis';
import type { Type } from '@gpuir/ir-core';
import { bitsOf, type BuiltIn } from '../built-in.js';
import { warp } from './warps.js';

const WARP_SIZE = 32;

function elementTypeOf({ types }: Emitter, name: string): Type | undefined {
  const all = {
    f16: types.half,
    bf16: types.bfloat,
    tf32: types.float,
    f32: types.float,
    f64: types.double,
    s8: types.i8,
    u8: types.i8,
    s32: types.i32,
  };
  return Object.hasOwn(all, name) ? all[name as keyof typeof all] : undefined;
}

function elementsOf(emit: Emitter, registers: readonly Register[], element: Type): Register[] {
  const bits = registers.reduce((sum, each) => sum + bitsOf(each), 0);
  return emit.reinterpret(registers, emit.types.array(element, bits / bitsOf({ type: element })));
}

/** `words` are those of the intrinsic's name after `wmma`, as in `m16n16k16.load.a.row.stride.f16.p0`. */
export const matrixFunction =
  ([shape, verb, ...words]: readonly string[]): BuiltIn =>
  ({ operands, type }, emit) => {
    const [m, n, k] = shape.split(/\D/).slice(1).map(Number);
    const names = words.filter((word) => elementTypeOf(emit, word));
    const element = elementTypeOf(emit, names[0] ?? '');
    if (element === undefined || k === undefined) return undefined;
    if (verb === 'mma') return multiply(emit, [m, n, k], names, operands.flat(), type);

    const [rows, columns] = words[0] === 'a' ? [m, k] : words[0] === 'b' ? [k, n] : [m, n];
    const byRows = words.includes('row');
    const [[pointer], ...rest] = operands;
    const stride = words.includes('stride') ? rest.pop()![0] : emit.constant(emit.types.i32, byRows ? columns : rows);
    const bytes = bitsOf({ type: element }) / 8;
    // Elements are moved as bits, but for a double, whose bits a host function cannot take as one number.
    const [stored, carried] =
      bytes === 8
        ? (['f64', element] as const)
        : ([`u${8 * bytes}` as ElementType, emit.types.integer(8 * bytes)] as const);
    const elements = elementsOf(emit, verb === 'load' ? emit.zero(type) : rest.flat(), carried);
    const count = elements.length;
    const move = (
      memory: HostMemory,
      at: HostPointer,
      lane: number,
      step: number,
      ...values: number[]
    ): number | number[] => {
      const results = Array.from({ length: count }, (_, i) => {
        const index = (lane * count + i) % (rows * columns);
        const [row, column] = [Math.floor(index / columns), index % columns];
        const offset = bytes * (byRows ? row * step + column : column * step + row);
        if (verb === 'load') return memory.read(stored, at, offset);
        memory.write(stored, at, offset, values[i]);
        return 0;
      });
      return count === 1 ? results[0] : results;
    };
    const given = [pointer, emit.query('subgroup-local-id'), stride];
    if (verb === 'load') return emit.reinterpret(emit.perform(move, emit.types.array(carried, count), given), type);
    return emit.perform(move, type, [...given, ...elements], { writes: [pointer] });
  };

/** The name gives the types of the result and the addend if the factors are halves, and else that of the factors. */
function multiply(
  emit: Emitter,
  [m, n, k]: readonly number[],
  names: readonly string[],
  registers: readonly Register[],
  type: Type,
): Register[] {
  const { half, i32 } = emit.types;
  const isOfHalves = names.length === 2;
  const factor = isOfHalves ? half : elementTypeOf(emit, names[0])!;
  const [result] = emit.zero(type);
  const addendCount = (m * n) / WARP_SIZE;
  const addends = registers.slice(-addendCount);
  const factors = elementsOf(emit, registers.slice(0, -addendCount), factor);
  const [aCount, bCount] = isOfHalves ? [16, 16] : [(m * k) / WARP_SIZE, (k * n) / WARP_SIZE];
  const compute = (all: readonly Participant[]): HostValue[][] => {
    const [a, b] = [
      [0, aCount],
      [aCount, aCount + bCount],
    ].map(([start, end]) => all.flatMap(({ operands }) => operands.slice(start, end) as number[]));
    return all.map(({ lane, operands }) =>
      (operands.slice(aCount + bCount) as number[]).map((sum, i) => {
        const index = lane * addendCount + i;
        for (let step = 0; step < k; step++) sum += a[Math.floor(index / n) * k + step] * b[step * n + (index % n)];
        return sum;
      }),
    );
  };
  const widened = factors.map((each) =>
    each.type.kind === 'integer' ? emit.convert(each, i32, names[0] === 's8') : each,
  );
  return emit.collective({ ...warp(undefined), signed: true }, compute, emit.types.array(result.type, addendCount), [
    ...widened,
    ...addends,
  ]);
}
