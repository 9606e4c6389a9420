/** The rules of `call`, `invoke` and `callbr`. */
import { AttributeList } from '../attributes/attribute-set.js';
import type { IrFunction } from '../globals/function.js';
import { FLAG_BITS } from '../instructions/flags.js';
import type { CallSite } from '../instructions/instruction-views.js';
import type { FunctionType, Type } from '../types/type.js';
import type { InlineAssembly } from '../values/inline-assembly.js';
import { checkAttributeList } from './attribute-rules.js';
import { padOf } from './exception-rules.js';
import type { Problem } from './faults.js';
import { checkIntrinsicCall } from './intrinsic-rules.js';
import { checkFastMath, requirePointee, requireType } from './operation-rules.js';
import { originOf } from './pointer-origin.js';

export function checkCall(call: CallSite, caller: IrFunction): Problem {
  const callee = call.callee;
  const type = call.functionType;
  if (callee.type.kind !== 'pointer') return `the callee must be a pointer, not ${callee.type}`;
  const isIntrinsic = callee.kind === 'function' && callee.isIntrinsic;
  const problem =
    requirePointee(callee.type, type) ??
    requireType('the result', call.type, type.returnType) ??
    checkArguments(call, type, isIntrinsic) ??
    checkFastMath(call) ??
    checkAttributes(call, type);
  if (problem !== undefined) return problem;
  if (call.opcode === 'invoke' && !padOf(call.unwindDestination)) return 'an invoke must unwind to a block with a pad';
  if (callee.kind === 'asm') return checkConstraints(callee);
  if (call._flags & FLAG_BITS.musttail) return checkMustTail(call, caller, isIntrinsic);
  return isIntrinsic ? checkIntrinsicCall(call, callee, caller) : undefined;
}

function checkArguments(call: CallSite, { parameters, variadic }: FunctionType, isIntrinsic: boolean): Problem {
  const count = call.argumentCount;
  if (variadic ? count < parameters.length : count !== parameters.length) {
    return `the number of arguments must be ${variadic ? 'at least ' : ''}${parameters.length}, not ${count}`;
  }
  for (let i = 0; i < parameters.length; i++) {
    const type = call._operand(i).type;
    if (type !== parameters[i]) return requireType(`argument ${i + 1}`, type, parameters[i]);
    if (!isIntrinsic && (type.kind === 'metadata' || type.kind === 'token'))
      return `only an intrinsic may take ${type}`;
  }
  return undefined;
}

function checkAttributes(call: CallSite, type: FunctionType): Problem {
  const { attributes, argumentCount } = call;
  if (attributes === AttributeList.empty) return undefined;
  const problem = checkAttributeList(
    attributes,
    type.returnType,
    argumentCount,
    type.parameters.length,
    (i) => call._operand(i).type,
  );
  if (problem !== undefined || !attributes.parameter(Math.max(argumentCount - 1, 0))._hasUnique) return problem;
  if (!attributes.parameter(argumentCount - 1).has('inalloca')) return undefined;
  const origin = originOf(call._operand(argumentCount - 1));
  const isPlainAlloca = origin.kind === 'instruction' && origin.opcode === 'alloca' && !origin.hasFlag('inalloca');
  return isPlainAlloca ? 'an inalloca argument needs an inalloca alloca' : undefined;
}

/** Outputs come first; an indirect output is an argument, and labels and clobbers are neither. */
function checkConstraints({ constraints, functionType }: InlineAssembly): Problem {
  const parts = constraints === '' ? [] : constraints.split(',');
  const outputs = parts.filter((part) => part.startsWith('=') && part[1] !== '*').length;
  const inputs = parts.filter((part) => !/^[~!]/.test(part)).length - outputs;
  const { returnType, parameters } = functionType;
  const results = returnType.kind === 'void' ? 0 : returnType.kind === 'struct' ? returnType.fields.length : 1;
  if (inputs === parameters.length && (outputs === results || (outputs === 1 && results > 0))) return undefined;
  return `the constraints of this inline assembly do not match its type, ${functionType}`;
}

const ABI_ATTRIBUTES = ['sret', 'byval', 'inalloca', 'inreg', 'swiftself', 'swifterror', 'preallocated', 'byref'];

function checkMustTail(call: CallSite, caller: IrFunction, isIntrinsic: boolean): Problem {
  const [ours, theirs] = [caller.functionType, call.functionType];
  const agree = (a: Type, b: Type): boolean =>
    a === b || (a.kind === 'pointer' && b.kind === 'pointer' && a.addressSpace === b.addressSpace);
  if (ours.variadic !== theirs.variadic || !agree(ours.returnType, theirs.returnType))
    return 'a musttail call must match its caller';
  if (call.callingConvention !== caller.callingConvention) return "a musttail call must have its caller's convention";
  const agreeAt = (type: Type, i: number): boolean =>
    agree(type, theirs.parameters[i]) &&
    ABI_ATTRIBUTES.every((name) => caller.attributes.parameter(i).has(name) === call.attributes.parameter(i).has(name));
  const mayDiffer = isIntrinsic || call.callingConvention.endsWith('tailcc');
  if (!mayDiffer && (ours.parameters.length !== theirs.parameters.length || !ours.parameters.every(agreeAt))) {
    return "a musttail call must have its caller's parameters";
  }
  const cast = call.next?.opcode === 'bitcast' && call.next.value === call ? call.next : undefined;
  const exit = (cast ?? call).next;
  const returnsIt = exit?.opcode === 'ret' && [undefined, cast ?? call].some((value) => exit.value === value);
  return returnsIt || (exit?.opcode === 'ret' && (exit.value?.kind === 'undef' || exit.value?.kind === 'poison'))
    ? undefined
    : 'a musttail call must be returned at once';
}
