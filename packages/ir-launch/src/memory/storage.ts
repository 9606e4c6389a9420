/** The bytes of a launch, and what is known about each. Threads that share a launch share these. */
import type { Type } from '@gpuir/ir-core';
import { LaunchError } from '../launch-error.js';
import { type Allocation, type Layout, MOST_BYTES } from './layout.js';

/** A byte's mark is 0 if it holds a value, this if it was never written, and else says where its non-value was read. */
export const UNWRITTEN = 0xffff;

/** A cell has a record of a write and one of a read. A record is who, when and where. */
export const WORDS_IN_RECORD = 3;
export const WORDS_IN_CELL = 2 * WORDS_IN_RECORD;

export const LOCK_COUNT = 1024;

/** Everything is a plain buffer, so it can be posted to a worker. Pages that are never touched cost nothing. */
export interface Storage {
  readonly bytes: ArrayBufferLike;
  readonly marks: ArrayBufferLike;
  /** By allocation, for those that are global and written: the latest records, and the rivals that they displaced. */
  readonly cells: readonly (readonly [latest: ArrayBufferLike, rivals: ArrayBufferLike] | undefined)[];
  readonly locks: ArrayBufferLike;
}

export function cellBytesOf({ plan, granule }: Allocation): number {
  return Math.ceil(plan.size / granule) * WORDS_IN_CELL * 4;
}

export function isGlobalAndWritten({ plan, isWritten }: Allocation): boolean {
  return isWritten && (plan.kind === 'buffer' || plan.kind === 'global') && !plan.isUnbounded;
}

/** Makes the storage for that many threads, with the first contents of global memory. */
export function createStorage(layout: Layout, threads: number, hasChecks: boolean): Storage {
  const size = layout.end + (threads - 1) * layout.ownBytes;
  if (size > MOST_BYTES) throw new LaunchError(`on ${threads} threads, the launch needs more than 2 GiB of memory`);
  const allocate = (bytes: number): ArrayBufferLike =>
    threads > 1 ? new SharedArrayBuffer(bytes) : new ArrayBuffer(bytes);
  const storage: Storage = {
    bytes: allocate(size),
    marks: allocate(hasChecks ? 2 * size : 0),
    cells: layout.allocations.map((each) =>
      hasChecks && isGlobalAndWritten(each) ? [allocate(cellBytesOf(each)), allocate(cellBytesOf(each))] : undefined,
    ),
    locks: allocate(4 * LOCK_COUNT),
  };
  const marks = new Uint16Array(storage.marks);
  for (const allocation of layout.allocations) {
    const { base, plan } = allocation;
    if (plan.kind === 'group' || plan.kind === 'private') continue;
    if (plan.initialize) plan.initialize(new Uint8Array(storage.bytes, base, plan.size), allocation);
    else marks.fill(UNWRITTEN, base, base + plan.size);
  }
  return storage;
}

/** The marks of a variable that was never written. Its padding counts as written, so that it may be copied anywhere. */
export function freshMarksOf({ plan }: Allocation): Uint16Array {
  const marks = new Uint16Array(plan.size);
  if (plan.type === undefined) return marks.fill(UNWRITTEN);
  const layout = plan.type.types.module.dataLayout;
  const visit = (type: Type, at: number): void => {
    if (type.kind === 'array') {
      const stride = layout.allocSizeOf(type.element);
      if (type.length > 0) visit(type.element, at);
      for (let i = 1; i < type.length; i++) marks.copyWithin(at + i * stride, at, at + stride);
    } else if (type.kind === 'struct') {
      const offsets = layout.fieldOffsetsOf(type);
      type.fields.forEach((field, i) => {
        // clang spells the padding of an over-aligned member as an array of bytes.
        const mayBePadding = i > 0 && field.kind === 'array' && field.element === type.types.i8;
        if (!mayBePadding) visit(field, at + offsets[i]);
      });
    } else {
      marks.fill(UNWRITTEN, at, at + layout.storeSizeOf(type));
    }
  };
  visit(plan.type, 0);
  return marks;
}
