/** The arguments of a call to the C library, read as C would. */
import type { Type } from '@gpuir/ir-core';
import { advanced } from '../calls/block-operations.js';
import type { OutsideCall } from '../calls/calls.js';
import { undefinedBehavior } from '../machine/execution-error.js';
import type { Machine } from '../machine/machine.js';
import type { Thread } from '../machine/thread.js';
import { type Datum, isList, type Lane, Pointer } from '../values/datum.js';

/** A C function. A negative result is wrapped to the type that the call has. */
export type LibraryFunction = (call: LibraryCall) => Lane | number | void;

export class LibraryCall {
  readonly machine: Machine;

  constructor(
    readonly outside: OutsideCall,
    private readonly args: readonly Datum[],
    readonly thread: Thread,
  ) {
    this.machine = thread.machine;
  }

  argument(index: number): Lane {
    const value = this.args[index];
    return value === undefined || isList(value)
      ? undefinedBehavior(`${this.outside.label} is not given the arguments that it needs`)
      : value;
  }

  typeOf(index: number): Type {
    return this.outside.site.operand(index).type;
  }

  /** The argument's unsigned bits. */
  integer(index: number): bigint {
    return this.machine.decide(
      this.machine.bitsOf(this.argument(index), this.typeOf(index)),
      `${this.outside.label} is given`,
    );
  }

  /** The pointer argument, moved on by `offset` bytes. */
  pointer(index: number, offset = 0): Pointer {
    const lane = this.argument(index);
    return advanced(lane instanceof Pointer ? lane : this.machine.memory.check(lane, 0, 1, 'load'), offset);
  }

  /** Byte `offset` of what the argument points at. */
  byte(index: number, offset: number): number {
    const { machine } = this;
    this.thread.spend(1);
    return Number(
      machine.decide(
        machine.load(this.pointer(index, offset), machine.program.module.types.i8),
        `${this.outside.label} reads`,
      ),
    );
  }

  /** The bytes before the terminator, but at most `limit`, as a byte string. */
  string(index: number, limit = Infinity): string {
    let text = '';
    for (let byte; text.length < limit && (byte = this.byte(index, text.length)) !== 0;)
      text += String.fromCharCode(byte);
    return text;
  }

  /** Writes a byte string where the argument points. */
  write(index: number, text: string, offset = 0): void {
    const { memory } = this.machine;
    this.thread.spend(text.length);
    memory.write(
      memory.check(this.pointer(index, offset), text.length, 1, 'store'),
      Array.from(text, (character) => character.charCodeAt(0)),
    );
  }

  /** Runs the function, and gives its result the type that the program declared for it. */
  perform(implementation: LibraryFunction): Datum | undefined {
    const result = implementation(this) ?? 0;
    const { type } = this.outside.site;
    if (type.kind === 'void') return undefined;
    if (!['integer', 'float', 'pointer'].includes(type.kind))
      undefinedBehavior(`${this.outside.label} does not return ${type}`);
    if (typeof result === 'number' || typeof result === 'bigint')
      return BigInt.asUintN(this.machine.layout.bitSizeOf(type), BigInt(result));
    return type.kind === 'pointer' ? result : this.machine.bitsOf(result, type);
  }
}
