/** Copying and filling memory, for both LLVM's intrinsics and the C library. */
import { undefinedBehavior } from '../machine/execution-error.js';
import type { Thread } from '../machine/thread.js';
import { PAGE_SIZE, uniformBacking } from '../memory/contents.js';
import { encode } from '../memory/encoding.js';
import { type Datum, type Lane, Pointer } from '../values/datum.js';

/** Moving this many bytes counts as one step. */
const BYTES_PER_STEP = 8;

export function copyBytes(to: Datum, from: Datum, length: Datum, mayOverlap: boolean, thread: Thread): void {
  const { machine } = thread;
  const size = Number(machine.decide(length, 'a copy whose length is'));
  if (size === 0) return;
  const source = machine.memory.check(from as Lane, size, 1, 'load');
  const destination = machine.memory.check(to as Lane, size, 1, 'store');
  const distance = source.allocation === destination.allocation ? Number(destination.offset - source.offset) : Infinity;
  if (!mayOverlap && distance !== 0 && Math.abs(distance) < size)
    undefinedBehavior('the two ranges of a memcpy overlap');
  thread.spend(size / BYTES_PER_STEP);
  for (let done = 0; done < size; done += PAGE_SIZE) {
    const count = Math.min(PAGE_SIZE, size - done);
    const offset = distance > 0 ? size - done - count : done;
    machine.memory.write(advanced(destination, offset), machine.memory.read(advanced(source, offset), count));
  }
}

export function fillBytes(to: Datum, byte: Datum, length: Datum, thread: Thread): void {
  const { machine } = thread;
  const size = Number(machine.decide(length, 'a fill whose length is'));
  if (size === 0) return;
  const destination = machine.memory.check(to as Lane, size, 1, 'store');
  const cell = encode(byte, machine.program.module.types.i8, machine)[0] as number;
  const { allocation } = destination;
  if (size === allocation.size && allocation.extent === undefined) {
    machine.watcher?.access(destination, size, true);
    return machine.memory.reset(allocation, uniformBacking(cell));
  }
  thread.spend(size / BYTES_PER_STEP);
  for (let done = 0; done < size; done += PAGE_SIZE) {
    machine.memory.write(advanced(destination, done), new Array<number>(Math.min(PAGE_SIZE, size - done)).fill(cell));
  }
}

export function advanced({ allocation, offset, basis }: Pointer, bytes: number): Pointer {
  return new Pointer(allocation, offset + BigInt(bytes), basis);
}
