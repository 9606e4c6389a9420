/**
 * What `!tbaa` says of an address. Optimized code reaches a field by a byte offset, and the tag of the access is
 * then the only sign of the struct.
 */
import { constantOffsetOf, isElementPointer } from '@gpuir/ir-analysis';
import type { Instruction, Value } from '@gpuir/ir-core';
import { isUntyped } from '../pointers/addresses.js';
import type { Inference } from './inference.js';
import { typeInName } from './mangled-names.js';
import { EVIDENCE } from './solver.js';

/** Suggests the struct that the tag of a load or a store names, for the pointer to its start. */
export function readAccessTag(inference: Inference, access: Instruction & { pointer: Value }): void {
  const tag = access.getMetadata('tbaa');
  const whole = tag?.getNode(0);
  if (whole === undefined || whole === tag!.getNode(1)) return;
  const spelled = whole.getString(0) ?? '';
  const mangled = typeInName(spelled);
  const struct = inference.sourceTypes.structNamed(mangled?.kind === 'named' ? mangled.name : spelled);
  if (struct === undefined) return;
  const { pointer } = access;
  const isOffset = isElementPointer(pointer) && isUntyped(pointer);
  const offset = tag!.getNumber(2);
  const start =
    offset === 0 ? pointer : isOffset && constantOffsetOf(pointer) === offset ? pointer.operand(0) : undefined;
  if (start) inference.solver.suggest(inference.pointerOf(start), inference.shapes.fresh(struct), EVIDENCE.struct);
}
