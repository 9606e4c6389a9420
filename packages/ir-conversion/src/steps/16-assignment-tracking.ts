/**
 * `llvm.dbg.assign` ties a variable to the stores that change it. A variable whose slot is still there is declared
 * to live in that slot, as it was before; any other keeps the values that were assigned.
 */
import type { Instruction, Metadata, MetadataNode, MetadataOperand } from '@gpuir/ir-core';
import { statementsOf } from '../debug-info/statements.js';
import { type Call, changeCalls } from '../intrinsics/calls.js';
import { removeModuleFlag } from '../module-flags.js';
import type { ConversionStep } from '../step.js';

function metadataOf(call: Call, index: number): Metadata {
  return (call.operand(index) as MetadataOperand).metadata;
}

/** The marker that comes with the slot itself, and covers the whole variable. */
function marksSlot(call: Call): boolean {
  const [expression, id, address, offset] = [2, 3, 4, 5].map((index) => metadataOf(call, index));
  const slot = address.kind === 'value' ? address.value : undefined;
  const isEmpty = (node: Metadata): boolean => node.kind === 'node' && node.fields.length === 0;
  return (
    slot?.kind === 'instruction' &&
    slot.opcode === 'alloca' &&
    slot.getMetadata('DIAssignID') === id &&
    isEmpty(expression) &&
    isEmpty(offset)
  );
}

export const assignmentTracking: ConversionStep = {
  release: 16,
  down(conversion) {
    removeModuleFlag(conversion.module, 'debug-info-assignment-tracking');
    if (conversion.nodes('DIAssignID').length === 0) return;
    const statements = statementsOf(conversion);
    const slots = new Map<MetadataNode, Map<MetadataNode | undefined, Instruction>>();
    for (const { kind, at, variable, location } of statements) {
      if (kind !== 'assign' || !marksSlot(at as Call)) continue;
      slots.set(variable, (slots.get(variable) ?? new Map()).set(location?.getNode('inlinedAt'), at));
    }
    for (const statement of statements) {
      const marker = slots.get(statement.variable)?.get(statement.location?.getNode('inlinedAt'));
      if (marker !== undefined && marker !== statement.at) statement.erase();
    }
    for (const fn of conversion.intrinsics('dbg.assign')) {
      conversion.dropHint('assignment tracking');
      changeCalls(conversion, fn, (call) =>
        marksSlot(call)
          ? { name: 'llvm.dbg.declare', arguments: [4, 1, 2] }
          : { name: 'llvm.dbg.value', arguments: [0, 1, 2] },
      );
    }
    for (const fn of conversion.module.definitions())
      for (const each of fn.instructions()) each.setMetadata('DIAssignID', undefined);
  },
};
