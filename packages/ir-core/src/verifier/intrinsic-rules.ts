/** The rules of the target-independent intrinsics that passes rely on. Any other intrinsic is an ordinary call. */
import type { IrFunction } from '../globals/function.js';
import type { CallSite } from '../instructions/instruction-views.js';
import { scalarTypeOf } from '../types/type-queries.js';
import type { IntegerType } from '../types/type.js';
import type { Value } from '../values/value.js';
import { checkCollectorCall, checkRelocation, checkStatepoint } from './collector-rules.js';
import type { Problem } from './faults.js';
import { hasSignature, signaturesOf } from './intrinsic-signatures.js';
import { originOf } from './pointer-origin.js';

const TYPE_SUFFIXES = /(?:\.(?:(?:nx)?v\d+)?(?:[if]\d+|bf16|ppcf128|p\d+.*))*$/;
/** With a type after it, such a name is that of an intrinsic that LLVM does not know. */
const NOT_OVERLOADED = /^(?:dbg\.|gc|local|(?:assume|donothing|trap|debugtrap|experimental\.stackmap)$)/;
const MAY_UNWIND = /^llvm\.(?:donothing|experimental\.(?:gc\.statepoint|patchpoint)|coro\.|seh\.|wasm\.|objc\.)/;
const DEBUG_INFO_VERSION = 3;

interface Known {
  /** The function's name when this was worked out. */
  readonly fullName: string;
  /** Without `llvm.` and its types; '' if there is no rule for it. */
  readonly name: string;
  /** Whether its declaration has a signature that some release gives it, if it has a rule. */
  readonly fits: boolean;
  readonly immediates: readonly number[];
}

const known = new WeakMap<IrFunction, Known>();

function lookUp(fn: IrFunction): Known {
  const fullName = fn.name;
  let entry = known.get(fn);
  if (entry?.fullName === fullName) return entry;
  const name = fullName.slice('llvm.'.length).replace(TYPE_SUFFIXES, '');
  const signatures = NOT_OVERLOADED.test(name) && fullName !== `llvm.${name}` ? undefined : signaturesOf(name);
  const signature = signatures?.find((each) => hasSignature(fn, each));
  const fits = signatures === undefined || signature !== undefined;
  known.set(fn, (entry = { fullName, name: signatures ? name : '', fits, immediates: signature?.immediates ?? [] }));
  return entry;
}

/** Whether calls of it are held to more than its signature. */
export function hasOwnRule(fn: IrFunction): boolean {
  return /^(?:lifetime|experimental|gc|local)/.test(lookUp(fn).name);
}

export function checkIntrinsicCall(call: CallSite, callee: IrFunction, caller: IrFunction): Problem {
  // An intrinsic that is not declared takes its type from each call.
  if (callee._implicit) return undefined;
  if (call.functionType !== callee.functionType)
    return isDiscarded(callee) ? undefined : `@${callee.name} must be called with its own type`;
  if (call.opcode === 'invoke' && !MAY_UNWIND.test(callee.name)) return `@${callee.name} cannot be invoked`;
  const { name, fits, immediates } = lookUp(callee);
  if (!fits) return isDiscarded(callee) ? undefined : `@${callee.name} cannot have the type ${callee.functionType}`;
  const problem = checkImmediates(call, callee, immediates);
  if (problem !== undefined || name === '') return problem;
  if (name === 'bswap' && (scalarTypeOf(call.type) as IntegerType).bits % 16 !== 0)
    return 'bswap needs an even number of bytes';
  if (name.startsWith('lifetime.')) return checkLifetime(call);
  if (name === 'experimental.gc.statepoint') return checkStatepoint(call);
  if (name === 'experimental.gc.relocate') return checkRelocation(call);
  if (name.startsWith('gc')) return checkCollectorCall(call, name, caller);
  return name === 'localescape' ? checkEscape(call, caller) : undefined;
}

function checkImmediates(call: CallSite, callee: IrFunction, immediates: readonly number[]): Problem {
  const { parameters } = callee.attributes;
  for (let i = 0; i < call.argumentCount; i++) {
    const { kind } = call._operand(i);
    if (kind === 'int' || kind === 'float') continue;
    if (immediates.includes(i) || (i < parameters.length && parameters[i].has('immarg'))) {
      return `argument ${i + 1} of @${callee.name} must be a constant`;
    }
  }
  return undefined;
}

function checkLifetime(call: CallSite): Problem {
  const object = call._operand(call.argumentCount - 1);
  const { oldest } = call.type.types.module.dialect;
  if (call.argumentCount === 2) {
    return call._operand(0).kind === 'int' || oldest < 9
      ? undefined
      : 'the size in a lifetime marker must be a constant';
  }
  const isSlot = object.kind === 'poison' || (object.kind === 'instruction' && object.opcode === 'alloca');
  return isSlot ? undefined : 'a lifetime marker without a size takes only an alloca';
}

/** LLVM drops the calls of `llvm.dbg.*`, unchecked, from a module whose debug info is not of the current version. */
function isDiscarded({ name, module }: IrFunction): boolean {
  const flags = module.getNamedMetadata('llvm.module.flags');
  return (
    name.startsWith('llvm.dbg.') &&
    !flags.some((flag) => flag.getString(1) === 'Debug Info Version' && flag.getNumber(2) === DEBUG_INFO_VERSION)
  );
}

function checkEscape(call: CallSite, caller: IrFunction): Problem {
  if (call.parent !== caller.entry) return 'llvm.localescape must be in the entry block';
  for (let earlier = call._previous; earlier !== null; earlier = earlier._previous) {
    if (earlier.opcode === 'call' && earlier.callee === call.callee) return 'llvm.localescape may be called only once';
  }
  const mayEscape = (value: Value): boolean =>
    value.kind === 'null' || (value.kind === 'instruction' && value.opcode === 'alloca');
  return call.arguments().map(originOf).every(mayEscape) ? undefined : 'llvm.localescape takes only allocas';
}
