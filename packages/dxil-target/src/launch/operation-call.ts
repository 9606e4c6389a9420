/** A call of a DXIL operation as its implementation sees it: with its operands by name. */
import type { BuiltInCall, Emitter, Register } from '@gpuir/ir-analysis';
import { type CallSite, isOpcode, scalarTypeOf, type Type, type Value } from '@gpuir/ir-core';
import { dxilOperandOf, type DxilOperation } from '../operations/operations.js';
import type { Bindings } from './bindings.js';

/** Adds the code of a call, and gives the registers of its result. Undefined leaves it to the work-item model. */
export type Implementation = (call: OperationCall, bindings: Bindings) => readonly Register[] | undefined;

/** By the operation's name. */
export type Implementations = Readonly<Partial<Record<string, Implementation>>>;

export class OperationCall {
  readonly site: CallSite;
  /** The type of the result. */
  readonly type: Type;
  /** The registers of each operand after the opcode. */
  readonly operands: readonly (readonly Register[])[];

  constructor(
    call: BuiltInCall,
    readonly operation: DxilOperation,
    readonly emit: Emitter,
  ) {
    this.site = call.site;
    this.type = call.type;
    this.operands = call.operands.slice(1);
  }

  /** The type of a number of the result or, if that is a struct, of its first field. */
  get scalarType(): Type {
    return scalarTypeOf(this.type.kind === 'struct' ? this.type.fields[0] : this.type);
  }

  /** Undefined if the operation has no such operand, or the call leaves it `undef`. */
  value(name: string): Value | undefined {
    const value = dxilOperandOf(this.site, name);
    return value?.kind === 'undef' || value?.kind === 'poison' ? undefined : value;
  }

  lanes(name: string): readonly Register[] {
    return this.operands[this.operation.operands.indexOf(name)];
  }

  /** A scalar operand. One that is absent or `undef` is `otherwise`, as an `i32` or a number of the given type. */
  get(name: string, otherwise = 0, type: Type = this.emit.types.i32): Register {
    return this.value(name) ? this.lanes(name)[0] : this.emit.constant(type, otherwise);
  }

  /** The operands `<prefix>0`, `<prefix>1` and so on. */
  numbered(prefix: string, count: number, type?: Type): Register[] {
    return Array.from({ length: count }, (_, i) => this.get(prefix + i, 0, type));
  }

  /** An operand that DXIL requires to be constant. */
  number(name: string): number {
    return this.emit.constantOf(this.get(name)) ?? 0;
  }

  int(value: number): Register {
    return this.emit.constant(this.emit.types.i32, value);
  }

  /** Whether the shader looks at this field of the result. A load gives four values where the source reads one. */
  uses(field: number): boolean {
    return this.site.users().some((user) => !isOpcode(user, 'extractvalue') || user.indices[0] === field);
  }
}
