/** Finds the globals that some globals and metadata lead to. Debug info leads nowhere: it must not change the code. */
import {
  type Comdat,
  type GlobalValue,
  isConstant,
  isGlobal,
  type Metadata,
  type Module,
  type Value,
} from '@gpuir/ir-core';

export function globalsOf(module: Module): GlobalValue[] {
  return [...module.variables(), ...module.aliases(), ...module.functions()];
}

/** The linker keeps or drops the members of a comdat together. */
export function comdatMembersOf(module: Module): Map<Comdat, GlobalValue[]> {
  const members = new Map<Comdat, GlobalValue[]>();
  for (const global of globalsOf(module)) {
    const { comdat } = global;
    if (comdat !== undefined) (members.get(comdat) ?? members.set(comdat, []).get(comdat)!).push(global);
  }
  return members;
}

/** A set of globals that grows. */
export class References {
  readonly globals = new Set<GlobalValue>();
  private readonly seen = new Set<Value | Metadata>();
  private readonly unopened: GlobalValue[] = [];

  /** Adds the globals that the value is or is made of. */
  addValue(value: Value): this {
    if (isGlobal(value)) {
      if (!this.globals.has(value)) this.unopened.push(value);
      this.globals.add(value);
    } else if (value.kind === 'metadata') {
      if (value.metadata.kind === 'node') this.addMetadata(value.metadata);
    } else if (isConstant(value) && value.kind !== 'int' && !this.seen.has(value)) {
      this.seen.add(value);
      if (value.kind === 'aggregate') for (const element of value.elements) this.addValue(element);
      else if (value.kind === 'splat') this.addValue(value.element);
      else if (value.kind === 'block-address') this.addValue(value.function);
      else if (
        value.kind === 'expression' ||
        value.kind === 'no_cfi' ||
        value.kind === 'dso_local_equivalent' ||
        value.kind === 'ptrauth'
      ) {
        for (const operand of value.operands()) this.addValue(operand);
      }
    }
    return this;
  }

  /** Adds the globals that a tuple names, at any depth. */
  addMetadata(root: Metadata): this {
    const pending: (Metadata | null)[] = [root];
    for (let each = pending.pop(); each !== undefined; each = pending.pop()) {
      if (each?.kind === 'value') this.addValue(each.value);
      if (each?.kind !== 'node' || each.name !== '' || this.seen.has(each)) continue;
      this.seen.add(each);
      for (const operand of each.operands) pending.push(operand);
    }
    return this;
  }

  /** Adds all that the globals so far need: what their bodies, initializers and attachments name, and so on. */
  close(comdatMembers: ReadonlyMap<Comdat, readonly GlobalValue[]>): this {
    const opened = new Set<Comdat>();
    for (let global = this.unopened.pop(); global !== undefined; global = this.unopened.pop()) {
      const { comdat } = global;
      if (comdat !== undefined && !opened.has(comdat)) {
        opened.add(comdat);
        for (const member of comdatMembers.get(comdat) ?? []) this.addValue(member);
      }
      this.open(global);
    }
    return this;
  }

  private open(global: GlobalValue): void {
    for (const [, node] of global.allMetadata()) this.addMetadata(node);
    if (global.kind !== 'function') {
      const held = global.kind === 'variable' ? global.initializer : global.target;
      if (held !== undefined) this.addValue(held);
      return;
    }
    for (const operand of [global.personality, global.prefix, global.prologue]) if (operand) this.addValue(operand);
    for (const instruction of global.instructions()) {
      for (let i = 0; i < instruction.operandCount; i++) this.addValue(instruction.operand(i));
      for (const [, node] of instruction.allMetadata()) this.addMetadata(node);
    }
  }
}
