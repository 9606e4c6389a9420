/** Drafts `call`, `invoke` and `callbr`, and the operand bundles that come before them. */
import type { FunctionType, Instruction } from '@gpuir/ir-core';
import { type CallDetail, FLAG_BITS } from '@gpuir/ir-core/internal';
import { BUNDLED_METADATA, CallBits, INVOKE_HAS_TYPE } from '../../records/instruction-fields.js';
import { encodeFlags } from '../../records/operation-codes.js';
import { FunctionCode } from '../../records/record-codes.js';
import { Space } from '../draft.js';
import type { Operands } from './operands.js';

/** Adds the fields, and returns the code. */
export function draftCall(out: Operands, call: Instruction): number {
  const { draft, target } = out;
  const { attributes, argumentCount, callingConvention } = call._detail as CallDetail;
  const firstDestination = draftBundles(out, call);
  const calleeIndex = call._operandCount - 1;
  const convention = callingConvention === '' ? 0 : target.conventionCode(callingConvention);
  draft.reference(Space.Attributes, out.tables.attributesKey(attributes));
  if (call.opcode === 'invoke') draft.number(convention | INVOKE_HAS_TYPE);
  else addCallBits(out, call, convention);
  for (let i = firstDestination; i < calleeIndex; i++) {
    out.block(call._operand(i));
    if (i === firstDestination && call.opcode === 'callbr') draft.number(calleeIndex - i - 1);
  }
  const type = call._secondType as FunctionType;
  out.type(type);
  out.typedValue(call._operand(calleeIndex));
  for (let i = 0; i < argumentCount; i++) {
    const argument = call._operand(i);
    if (i >= type.parameters.length) out.typedValue(argument);
    else if (argument.kind === 'block') out.block(argument);
    else out.value(argument);
  }
  return call.opcode === 'call'
    ? FunctionCode.Call
    : call.opcode === 'invoke'
      ? FunctionCode.Invoke
      : FunctionCode.CallBranch;
}

/** DXC's text may have fast-math flags on a call, but its bitcode has no field for them. They only permit, so they go. */
function addCallBits(
  { draft, target }: Operands,
  { _flags: flags, _info: info }: Instruction,
  convention: number,
): void {
  const fastMath = target.isOldest ? 0 : encodeFlags(info, flags & FLAG_BITS.fast, target.release);
  let bits = (convention << 1) | CallBits.HasType;
  if (flags & (FLAG_BITS.tail | FLAG_BITS.musttail)) bits |= CallBits.Tail;
  if (flags & FLAG_BITS.musttail) bits |= CallBits.MustTail;
  if (flags & FLAG_BITS.notail) bits |= CallBits.NoTail;
  draft.number(fastMath === 0 ? bits : bits | CallBits.HasFlags);
  if (fastMath !== 0) draft.number(fastMath);
}

/** Returns the index of the first operand after their inputs. */
function draftBundles(out: Operands, call: Instruction): number {
  const { argumentCount, bundles } = call._detail as CallDetail;
  let index = argumentCount;
  for (let i = 0; i < bundles.length; i++) {
    out.draft.number(out.tables.bundleTags.indexOf(bundles[i].tag));
    for (const input of call.operands(index, (index += bundles[i].count))) {
      if (input.kind === 'metadata') {
        out.draft.number(BUNDLED_METADATA);
        out.value(input);
      } else {
        out.typedValue(input);
      }
    }
    out.draft.end(FunctionCode.Bundle);
  }
  return index;
}
