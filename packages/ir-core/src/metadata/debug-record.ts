/**
 * Debug records. Those before an instruction form a ring, held by its last member, so that handing them on
 * to the next instruction takes constant time however many have piled up.
 */
import type { Metadata } from './metadata.js';

/** How many operands each kind of record has. The last is always its location. */
export const DEBUG_RECORD_OPERANDS: ReadonlyMap<string, number> = new Map([
  ['value', 4],
  ['declare', 4],
  ['declare_value', 4],
  ['assign', 7],
  ['label', 2],
]);

/** `#dbg_value(i32 %x, !10, !DIExpression(), !11)`. To work on any dialect, use `debugVariableUses` instead. */
export class DebugRecord {
  /** @internal */
  _next: DebugRecord = this;
  /** @internal An erased record stays in its ring, unseen. */
  _erased = false;
  /** @internal The byte offset of its text, or -1. */
  _position = -1;

  /** @internal */
  constructor(
    /** What follows `#dbg_`. */
    readonly kind: string,
    readonly operands: readonly Metadata[],
  ) {}
}

/** The ring that holds the records of `first` and then those of `second`. */
export function joinRecords(first: DebugRecord | null, second: DebugRecord | null): DebugRecord | null {
  if (first === null || second === null) return first ?? second;
  const head = first._next;
  first._next = second._next;
  second._next = head;
  return second;
}

export function listRecords(last: DebugRecord | null): DebugRecord[] {
  const records: DebugRecord[] = [];
  if (last === null) return records;
  let each = last;
  do {
    each = each._next;
    if (!each._erased) records.push(each);
  } while (each !== last);
  return records;
}
