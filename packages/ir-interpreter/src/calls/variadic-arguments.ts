/**
 * `va_start`, `va_copy` and `va_arg`. clang expands `va_arg` into code that reads the target's own `va_list`, so
 * that is what is built: one that says all registers are used up, and that the arguments are on the stack.
 */
import type { Module, Type } from '@gpuir/ir-core';
import { undefinedBehavior } from '../machine/execution-error.js';
import type { Machine } from '../machine/machine.js';
import type { Thread } from '../machine/thread.js';
import { encode } from '../memory/encoding.js';
import { type Datum, type Lane, Pointer } from '../values/datum.js';

interface ListLayout {
  /** The `i32` fields that count registers, by offset, each with the value that says none is left. */
  readonly counters: readonly (readonly [offset: number, value: bigint])[];
  /** Where the pointer to the next argument is. */
  readonly cursor: number;
  readonly size: number | undefined;
}

const LISTS: readonly [triple: RegExp, layout: ListLayout][] = [
  [
    /^x86_64-(?!.*(windows|uefi))/,
    {
      counters: [
        [0, 48n],
        [4, 304n],
      ],
      cursor: 8,
      size: 24,
    },
  ],
  [
    /^(aarch64|arm64)-(?!.*(windows|apple))/,
    {
      counters: [
        [24, 0n],
        [28, 0n],
      ],
      cursor: 0,
      size: 32,
    },
  ],
];
const PLAIN_POINTER: ListLayout = { counters: [], cursor: 0, size: undefined };

function listLayoutOf(module: Module): ListLayout {
  return LISTS.find(([triple]) => triple.test(module.triple))?.[1] ?? PLAIN_POINTER;
}

function pointerTypeOf({ program }: Machine): Type {
  return program.module.types.pointer(program.module.types.i8);
}

function advance(pointer: Lane, bytes: number): Pointer {
  if (!(pointer instanceof Pointer)) undefinedBehavior('a va_list is used before va_start');
  return new Pointer(pointer.allocation, pointer.offset + BigInt(bytes));
}

/** Where an argument of the type starts, if the one before it ends at `offset`. */
function alignedOffsetOf(offset: number, type: Type, { layout }: Machine): number {
  const slot = layout.pointerBits() / 8;
  const alignment = slot < 8 ? slot : Math.max(slot, layout.abiAlignmentOf(type));
  return Math.ceil(offset / alignment) * alignment;
}

export function startVariadicList(list: Lane, thread: Thread): void {
  const { machine, frame } = thread;
  let size = 0;
  const placed = frame.variadic.map(({ value, type, copied }) => {
    const cells = copied
      ? machine.memory.read(value as Pointer, machine.layout.allocSizeOf(copied))
      : encode(value, type, machine);
    const offset = alignedOffsetOf(size, copied ?? type, machine);
    size = offset + cells.length;
    return { offset, cells };
  });
  const label = `the variadic arguments of ${frame.code.name}`;
  const area = machine.memory.allocate({
    kind: 'stack',
    origin: frame.code.fn,
    label,
    size: Math.ceil(size / 8) * 8,
    alignment: 64,
    backing: machine.uninitialized,
  });
  frame.slots.push(area);
  for (const { offset, cells } of placed) machine.memory.write(new Pointer(area, BigInt(offset)), cells);
  const { counters, cursor } = listLayoutOf(machine.program.module);
  for (const [offset, value] of counters) machine.store(advance(list, offset), value, machine.program.module.types.i32);
  machine.store(advance(list, cursor), new Pointer(area, 0n), pointerTypeOf(machine));
}

export function copyVariadicList(destination: Lane, source: Lane, machine: Machine): void {
  const { memory, layout, program } = machine;
  const size = listLayoutOf(program.module).size ?? layout.pointerBits() / 8;
  memory.write(memory.check(destination, size, 1, 'store'), memory.read(memory.check(source, size, 1, 'load'), size));
}

export function nextVariadicArgument(list: Lane, type: Type, machine: Machine): Datum {
  const place = advance(list, listLayoutOf(machine.program.module).cursor);
  const cursor = advance(machine.load(place, pointerTypeOf(machine)) as Lane, 0);
  const argument = new Pointer(cursor.allocation, BigInt(alignedOffsetOf(Number(cursor.offset), type, machine)));
  machine.store(place, advance(argument, machine.layout.allocSizeOf(type)), pointerTypeOf(machine));
  return machine.load(argument, type);
}
