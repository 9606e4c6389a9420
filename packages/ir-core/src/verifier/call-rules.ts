/** The rules of `call`, `invoke` and `callbr`. */
import { AttributeList, type AttributeSet } from '../attributes/attribute-set.js';
import { callingConventionCode } from '../attributes/calling-conventions.js';
import type { IrFunction } from '../globals/function.js';
import { FLAG_BITS } from '../instructions/flags.js';
import type { CallDetail } from '../instructions/instruction-details.js';
import { isOpcode } from '../instructions/instruction-queries.js';
import type { CallSite } from '../instructions/instruction-views.js';
import type { FunctionType, Type } from '../types/type.js';
import type { InlineAssembly } from '../values/inline-assembly.js';
import { checkAttributeList } from './attribute-rules.js';
import { padOf } from './exception-rules.js';
import type { Problem } from './faults.js';
import { checkIntrinsicCall, hasOwnRule } from './intrinsic-rules.js';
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
    checkConvention(call.callingConvention) ??
    checkAttributes(call, type, isIntrinsic) ??
    (callee.kind === 'function' && callee.attributes.parameters.some(isSpecial)
      ? checkSpecialArguments(call)
      : undefined) ??
    ((call._detail as CallDetail).bundles.length > 0 ? checkBundles(call) : undefined);
  if (problem !== undefined) return problem;
  if (call._info.terminator && !hasBlocksAsDestinations(call))
    return 'the destinations must be blocks, and no other operand';
  if (call.opcode === 'invoke' && !padOf(call.unwindDestination)) return 'an invoke must unwind to a block with a pad';
  if (call.type.kind === 'token' && !isIntrinsic) return 'only an intrinsic may return token';
  const tail = call._flags & TAIL_KINDS;
  if (tail & (tail - 1)) return 'a call can be only one of tail, musttail and notail';
  if (caller.module.dialect.oldest >= 21 && ENTRY_CONVENTIONS.includes(call.callingConvention)) {
    return `nothing can call a function of the convention ${call.callingConvention}`;
  }
  if (callee.kind === 'asm')
    return requireType('the assembly', callee.functionType, type) ?? checkConstraints(callee, call);
  if (call.opcode === 'callbr' && !isIntrinsic) return 'callbr calls only inline assembly';
  const tailProblem = call._flags & FLAG_BITS.musttail ? checkMustTail(call, caller, isIntrinsic) : undefined;
  return tailProblem ?? (isIntrinsic ? checkIntrinsicCall(call, callee, caller) : undefined);
}

/** No rule asks where it is, or what its arguments are other than by their types and constants. */
export function isPlainCall(call: CallSite): boolean {
  const callee = call.calledFunction;
  if (call.opcode !== 'call' || callee === undefined || call.hasFlag('musttail') || call.bundles().length > 0)
    return false;
  const lists = [call.attributes, callee.attributes];
  return !lists.some(({ parameters }) => parameters.some(isSpecial)) && !(callee.isIntrinsic && hasOwnRule(callee));
}

function hasBlocksAsDestinations(call: CallSite): boolean {
  const first = call.bundles().reduce((count, { inputs }) => count + inputs.length, call.argumentCount);
  return call.operands(0, call._operandCount - 1).every(({ kind }, i) => (kind === 'block') === i >= first);
}

const TAIL_KINDS = FLAG_BITS.tail | FLAG_BITS.musttail | FLAG_BITS.notail;

/** These only the hardware or the runtime may call. */
// prettier-ignore
const ENTRY_CONVENTIONS = [
  'amdgpu_kernel', 'amdgpu_vs', 'amdgpu_gs', 'amdgpu_ps', 'amdgpu_cs', 'amdgpu_hs', 'amdgpu_es', 'amdgpu_ls',
  'amdgpu_cs_chain', 'amdgpu_cs_chain_preserve', 'spir_kernel',
];

export function checkConvention(convention: string): Problem {
  return convention === '' || callingConventionCode(convention) !== undefined
    ? undefined
    : `unknown calling convention '${convention}'`;
}

/** A call has at most one bundle with each of these tags, and some take one token. */
const BUNDLE_INPUTS: Readonly<Record<string, 'token' | 'any' | undefined>> = {
  deopt: 'any',
  'gc-transition': 'any',
  'gc-live': 'any',
  funclet: 'token',
  convergencectrl: 'token',
  preallocated: 'token',
};

function checkBundles(call: CallSite): Problem {
  const bundles = call.bundles();
  for (const [index, { tag, inputs }] of bundles.entries()) {
    if (!Object.hasOwn(BUNDLE_INPUTS, tag)) continue;
    if (bundles.findIndex((each) => each.tag === tag) !== index) return `a call can have only one '${tag}' bundle`;
    const [input] = inputs;
    const isToken = inputs.length === 1 && input.kind === 'instruction' && input.type.kind === 'token';
    if (BUNDLE_INPUTS[tag] === 'token' && !isToken) return `a '${tag}' bundle takes one token`;
    if (tag === 'funclet' && !isOpcode(input, 'catchpad') && !isOpcode(input, 'cleanuppad'))
      return "a 'funclet' bundle takes a pad";
  }
  return undefined;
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

/** The attributes that say where an argument must come from, whether the call or its callee has them. */
function checkSpecialArguments(call: CallSite): Problem {
  for (let i = 0; i < call.argumentCount; i++) {
    const argument = call._operand(i);
    if (
      call.hasParameterAttribute(i, 'preallocated') &&
      call.hasFlag('musttail') === call.bundles().some(({ tag }) => tag === 'preallocated')
    ) {
      return 'a preallocated argument needs either its bundle or a musttail call';
    }
    if (!call.hasParameterAttribute(i, 'swifterror')) continue;
    const isSlot =
      argument.kind === 'argument'
        ? argument.attributes.has('swifterror')
        : isOpcode(argument, 'alloca') && argument.hasFlag('swifterror');
    if (!isSlot) return 'a swifterror argument must be a swifterror alloca or parameter';
  }
  return undefined;
}

const isSpecial = (set: AttributeSet): boolean => set._isSpecial;
const isImmediate = (set: AttributeSet): boolean => set.has('immarg');

function checkAttributes(call: CallSite, type: FunctionType, isIntrinsic: boolean): Problem {
  const { attributes, argumentCount } = call;
  if (attributes === AttributeList.empty) return undefined;
  if (!isIntrinsic && attributes.parameters.some(isImmediate)) return 'only an intrinsic may take immarg';
  const problem = checkAttributeList(
    attributes,
    type.returnType,
    argumentCount,
    type.parameters.length,
    (i) => call._operand(i).type,
  );
  if (problem !== undefined || (!isSpecial(attributes.fn) && !attributes.parameters.some(isSpecial))) return problem;
  const callee = call.calledFunction;
  if (attributes.fn.has('speculatable') && !callee?.attributes.fn.has('speculatable'))
    return 'a call can be speculatable only if its callee is';
  if (
    attributes.fn.has('jumptable') ||
    (attributes.fn.has('preallocated') && callee?.name !== 'llvm.call.preallocated.arg')
  ) {
    return `this call cannot be ${attributes.fn.has('jumptable') ? 'jumptable' : 'preallocated'}`;
  }
  if (attributes.fn.has('optnone') && !attributes.fn.has('noinline')) return 'optnone needs noinline';
  if (
    attributes.parameters.some((set) => set.has('elementtype')) &&
    call.callee.kind !== 'asm' &&
    !callee?.isIntrinsic
  ) {
    return 'only an intrinsic or inline assembly may take elementtype';
  }
  const special = checkSpecialArguments(call);
  if (special !== undefined || argumentCount === 0) return special;
  if (!attributes.parameter(argumentCount - 1).has('inalloca')) return undefined;
  const origin = originOf(call._operand(argumentCount - 1));
  const isPlainAlloca = origin.kind === 'instruction' && origin.opcode === 'alloca' && !origin.hasFlag('inalloca');
  return isPlainAlloca ? 'an inalloca argument needs an inalloca alloca' : undefined;
}

/** Outputs come first; an indirect output is an argument, and labels and clobbers are neither. */
function checkConstraints({ constraints, functionType }: InlineAssembly, call: CallSite): Problem {
  const parts = constraints === '' ? [] : constraints.split(',');
  const labels = parts.filter((part) => part.startsWith('!')).length;
  const wanted = call.opcode === 'callbr' ? call.successors().length - 1 : 0;
  if (labels !== wanted && (labels > 0 || call.type.types.module.dialect.oldest >= 15)) {
    return `this inline assembly needs ${wanted} constraints for labels, not ${labels}`;
  }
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
