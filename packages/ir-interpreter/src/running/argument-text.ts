/** Reads the arguments of a function from text, as someone types them on a command line. */
import { floatFromNumber, memberCountOf, toByteString, type Type } from '@gpuir/ir-core';
import { UsageError } from '@gpuir/pass-registry';
import type { Machine } from '../machine/machine.js';
import { uniformBacking } from '../memory/contents.js';
import { type Datum, filled, hasMembers, type Lane, membersOf, Pointer, requireHoldable } from '../values/datum.js';
import { floatFromDecimal } from '../values/decimals.js';

/** An argument, and the buffers that were made for it. */
export interface ReadArgument {
  readonly value: Datum;
  readonly buffers: readonly { readonly pointer: Pointer; readonly type: Type }[];
}

const FLOAT_WORDS: Readonly<Record<string, number>> = { nan: NaN, inf: Infinity, '-inf': -Infinity };
const CLOSERS: Readonly<Record<string, string>> = { '<': '>', '[': ']', '{': '}' };

/** A buffer that holds these elements, aligned enough for any of a kernel's types. */
export function allocateArray(label: string, elements: readonly Datum[], elementType: Type, machine: Machine): Pointer {
  const type = elementType.types.array(elementType, elements.length);
  const size = machine.layout.allocSizeOf(type);
  const pointer = new Pointer(
    machine.memory.allocate({ kind: 'buffer', origin: label, label, size, alignment: 128, backing: uniformBacking(0) }),
    0n,
  );
  machine.store(pointer, elements, type);
  return pointer;
}

export function readArgument(text: string, type: Type, label: string, machine: Machine): ReadArgument {
  const tokens = text.match(/[<>[\]{},]|[^\s<>[\]{},]+/g)?.reverse() ?? [];
  const buffers: { pointer: Pointer; type: Type }[] = [];
  const refuse = (wanted: string): never => {
    throw new UsageError(`cannot read '${text}' as ${type} ${label}: expected ${wanted}`);
  };
  const take = (token: string): boolean => tokens.at(-1) === token && tokens.pop() === token;

  const read = (wanted: Type): Datum => {
    requireHoldable(wanted);
    if (take('undef')) return filled(wanted, (lane) => machine.undefOf(lane));
    if (take('poison')) return filled(wanted, () => 'poison');
    if (take('zeroinitializer')) return filled(wanted, () => 0n);
    if (wanted.kind === 'pointer' && take('[')) return readBuffer();
    const token = tokens.pop() ?? '';
    if (!hasMembers(wanted)) return laneOf(token, wanted, machine) ?? refuse(describe(wanted));
    const members =
      token in CLOSERS
        ? membersOf(wanted, (member, i) => (i === 0 || take(',') ? read(member) : refuse(describe(wanted))))
        : [];
    return take(CLOSERS[token]) && token in CLOSERS ? members : refuse(describe(wanted));
  };

  /** `[i32 1, 2, 3]`, or `[64 x i32]` for zeros. */
  const readBuffer = (): Pointer => {
    const count = /^\d+$/.test(tokens.at(-1) ?? '') && tokens.at(-2) === 'x' ? Number(tokens.splice(-2)[1]) : undefined;
    const element = elementTypeOf(tokens.pop() ?? '', type) ?? refuse('a buffer such as [i32 1, 2, 3] or [64 x float]');
    requireHoldable(type.types.array(element, count ?? 0));
    const elements = count === undefined ? [read(element)] : new Array<Datum>(count).fill(0n);
    while (count === undefined && take(',')) elements.push(read(element));
    if (!take(']')) refuse(`']'`);
    const pointer = allocateArray(label, elements, element, machine);
    buffers.push({ pointer, type: type.types.array(element, elements.length) });
    return pointer;
  };

  const value = read(type);
  return tokens.length === 0 ? { value, buffers } : refuse(`nothing after the value, but found '${tokens.at(-1)}'`);
}

function elementTypeOf(word: string, { types }: Type): Type | undefined {
  if (/^i[1-9]\d{0,3}$/.test(word)) return types.integer(Number(word.slice(1)));
  return [types.half, types.bfloat, types.float, types.double].find(({ format }) => format === word);
}

function describe(type: Type): string {
  if (type.kind === 'pointer') return 'null, a @global, or a buffer such as [i32 1, 2, 3] or [64 x float]';
  if (hasMembers(type)) return `${memberCountOf(type)} values in brackets, with commas between them`;
  return type.kind === 'integer' ? `an integer that fits in ${type}` : `a number for ${type}`;
}

function laneOf(token: string, type: Type, machine: Machine): Lane | undefined {
  if (type.kind === 'float') {
    return Object.hasOwn(FLOAT_WORDS, token)
      ? floatFromNumber(type.format, FLOAT_WORDS[token])
      : floatFromDecimal(type, token);
  }
  if (type.kind !== 'integer') {
    const global = token.startsWith('@') ? machine.program.module.getGlobal(toByteString(token.slice(1))) : undefined;
    return token === 'null' ? 0n : global && (machine.valueOf(global) as Lane);
  }
  if (type.bits === 1 && (token === 'true' || token === 'false')) return BigInt(token === 'true');
  const [, sign, digits] = /^(-?)(\d+|0x[\da-f]+)$/i.exec(token) ?? [];
  if (digits === undefined) return undefined;
  const value = sign ? -BigInt(digits) : BigInt(digits);
  const bits = BigInt.asUintN(type.bits, value);
  return bits === value || BigInt.asIntN(type.bits, value) === value ? bits : undefined;
}
