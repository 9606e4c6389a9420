/** Spells the `wmma` instructions of tensor cores, from the names of their intrinsics. */
import type { PointerType } from '@gpuir/ir-core';
import type { Call } from '../../intrinsics/calls.js';
import type { Spelling } from './inline-ptx.js';

const ADDRESS_SPACES: Readonly<Record<number, string | undefined>> = { 1: '.global', 3: '.shared' };

/** For each type of the factors: the bits of an element, and the type of the sums. */
const FACTORS: Readonly<Record<string, { bits: number; sum: string } | undefined>> = {
  s4: { bits: 4, sum: 's32' },
  u4: { bits: 4, sum: 's32' },
  s8: { bits: 8, sum: 's32' },
  u8: { bits: 8, sum: 's32' },
  bf16: { bits: 16, sum: 'f32' },
  tf32: { bits: 32, sum: 'f32' },
  f64: { bits: 32, sum: 'f64' },
};

/** A fragment of `f16` factors has this many registers, whatever its shape. */
const HALF_REGISTERS = 8;
const WARP_BITS = 32 * 32;

const list = (registers: readonly string[]): string => `{${registers.join(', ')}}`;

/** `name` follows `llvm.nvvm.wmma.`, as `m16n16k16.load.a.row.stride.f16` does. */
export function spellMatrixOperation(name: string, call: Call): Spelling {
  const [shape, verb, ...rest] = name.split('.');
  if (verb === 'mma') return spellProduct(shape, rest);
  const [fragment, layout] = rest;
  const space = ADDRESS_SPACES[(call.operand(0).type as PointerType).addressSpace] ?? '';
  const opcode = `wmma.${verb}.${fragment}.sync.aligned.${layout}.${shape}${space}.${rest.at(-1)}`;
  return (results, [pointer, ...args]) => {
    const stride = rest.includes('stride') ? args.splice(-1) : [];
    const operands = verb === 'load' ? [list(results), `[${pointer}]`] : [`[${pointer}]`, list(args)];
    return `${opcode} ${[...operands, ...stride].join(', ')}`;
  };
}

function spellProduct(shape: string, [leftLayout, rightLayout, ...rest]: readonly string[]): Spelling {
  const [m, n, k] = shape.split(/[mnk]/).slice(1).map(Number);
  const factor = rest.find((word) => FACTORS[word] !== undefined);
  const { bits, sum } = FACTORS[factor ?? ''] ?? {};
  const suffixes = rest.flatMap((word) => (word === factor ? [sum, word, word, sum] : word));
  const [left, right] = [m, n].map((side) => (bits === undefined ? HALF_REGISTERS : (side * k * bits) / WARP_BITS));
  return (results, args) => {
    const fragments = [results, args.slice(0, left), args.slice(left, left + right), args.slice(left + right)];
    return `wmma.mma.sync.aligned.${leftLayout}.${rightLayout}.${shape}.${suffixes.join('.')} ${fragments.map(list).join(', ')}`;
  };
}
