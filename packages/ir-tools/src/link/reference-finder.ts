/** Finds the globals that a definition names, in its code, its constants and its metadata. */
import { type Constant, type GlobalValue, isConstant, isGlobal, type MetadataField, type Value } from '@gpuir/ir-core';

/** Tells `found` of each global once. It reads no body but those that it is given. */
export class ReferenceFinder {
  private readonly seen = new Set<object>();

  constructor(private readonly found: (global: GlobalValue) => void) {}

  definition(global: GlobalValue): void {
    this.attachments(global);
    if (global.kind !== 'function') return this.value(global.kind === 'variable' ? global.initializer : global.target);
    for (const operand of [global.personality, global.prefix, global.prologue]) this.value(operand);
    for (const instruction of global.instructions()) {
      for (let i = 0; i < instruction.operandCount; i++) this.value(instruction.operand(i));
      for (const [, node] of instruction.allMetadata()) this.metadata(node);
      for (const { operands } of instruction.debugRecords()) for (const operand of operands) this.metadata(operand);
    }
  }

  attachments(global: GlobalValue): void {
    for (const [, node] of global.allMetadata()) this.metadata(node);
  }

  value(value: Value | undefined): void {
    if (value === undefined || value.kind === 'int') return;
    if (value.kind === 'metadata') return this.metadata(value.metadata);
    if (!isConstant(value) || this.seen.has(value)) return;
    this.seen.add(value);
    if (isGlobal(value)) this.found(value);
    else for (const part of partsOf(value)) this.value(part);
  }

  metadata(root: MetadataField): void {
    const pending = [root];
    while (pending.length > 0) {
      const field = pending.pop();
      if (typeof field !== 'object' || field === null) continue;
      if (field.kind === 'value') this.value(field.value);
      if ((field.kind !== 'node' && field.kind !== 'operands') || this.seen.has(field)) continue;
      this.seen.add(field);
      for (const part of field.kind === 'node' ? field.fields : field.operands) pending.push(part);
    }
  }
}

/** The constants that one is made of. */
export function partsOf(constant: Exclude<Constant, GlobalValue>): readonly Constant[] {
  switch (constant.kind) {
    case 'aggregate':
      return constant.elements;
    case 'splat':
      return [constant.element];
    case 'block-address':
      return [constant.function];
    case 'expression':
    case 'dso_local_equivalent':
    case 'no_cfi':
    case 'ptrauth':
      return constant.operands();
    default:
      return [];
  }
}
