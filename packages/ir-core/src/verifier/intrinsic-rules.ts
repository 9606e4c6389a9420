/** The rules of the target-independent intrinsics that passes rely on. Any other intrinsic is an ordinary call. */
import type { IrFunction } from '../globals/function.js';
import type { CallSite } from '../instructions/instruction-views.js';
import { scalarTypeOf } from '../types/type-queries.js';
import type { Type } from '../types/type.js';
import type { Value } from '../values/value.js';
import { checkCollectorCall, checkRelocation, checkStatepoint } from './collector-rules.js';
import type { Problem } from './faults.js';
import { originOf } from './pointer-origin.js';

/**
 * A signature is the result and then the parameters, a letter each: `v` void, `p` pointer, `i` integer, `b` i1,
 * `m` metadata, `?` anything, `I` and `F` one and the same integer or floating-point type (or vector), `.` variadic.
 * A `#` marks the argument before it as one that must be a constant. Each release's form is listed.
 */
const SIGNATURES: readonly (readonly [names: string, ...forms: string[]])[] = [
  ['memcpy memmove memcpy.inline', 'vppib#', 'vppii#b#'],
  ['memset memset.inline', 'vpiib#', 'vpiii#b#'],
  ['lifetime.start lifetime.end', 'vp', 'vip'],
  ['ctlz cttz abs', 'IIb#', 'II'],
  ['ctpop bswap bitreverse', 'II'],
  ['smax smin umax umin sadd.sat uadd.sat ssub.sat usub.sat', 'III'],
  ['fshl fshr', 'IIII'],
  ['fabs sqrt floor ceil trunc rint nearbyint round roundeven sin cos exp exp2 log log2 log10 canonicalize', 'FF'],
  ['minnum maxnum minimum maximum copysign pow', 'FFF'],
  ['fma fmuladd', 'FFFF'],
  ['dbg.declare dbg.addr', 'vmmm', 'vmm'],
  ['dbg.value', 'vmmm', 'vmimm', 'vmim'],
  ['va_start va_end', 'vp'],
  ['va_copy gcroot', 'vpp'],
  ['gcread', 'ppp'],
  ['gcwrite', 'vppp'],
  ['assume', 'vb'],
  ['donothing trap', 'v'],
  ['experimental.stackmap', 'vi#i#.'],
  ['experimental.gc.statepoint', '?i#i#pi#i#.'],
  ['experimental.gc.relocate', '??i#i#'],
  ['localescape', 'v.'],
  ['localrecover', 'pppi#'],
];

const FORMS = new Map(SIGNATURES.flatMap(([names, ...forms]) => names.split(' ').map((name) => [name, forms])));
const TYPE_SUFFIXES = /(?:\.(?:(?:nx)?v\d+)?(?:[if]\d+|bf16|ppcf128|p\d+.*))*$/;
/** With a type after it, such a name is that of an intrinsic that LLVM does not know. */
const NOT_OVERLOADED = /^(?:dbg\.|gc|local|(?:assume|donothing|trap|experimental\.stackmap)$)/;
const MAY_UNWIND = /^llvm\.(?:donothing|experimental\.(?:gc\.statepoint|patchpoint)|coro\.|seh\.|wasm\.|objc\.)/;
const DEBUG_INFO_VERSION = 3;

interface Known {
  readonly name: string;
  /** The form that the declaration has, or undefined if it has none of them. */
  readonly form: string | undefined;
}

const known = new WeakMap<IrFunction, Known | null>();

function lookUp(fn: IrFunction): Known | null {
  let entry = known.get(fn);
  if (entry === undefined) {
    const name = fn.name.slice('llvm.'.length).replace(TYPE_SUFFIXES, '');
    const isAnother = NOT_OVERLOADED.test(name) && fn.name !== `llvm.${name}`;
    const forms = isAnother ? undefined : FORMS.get(name);
    known.set(fn, (entry = forms ? { name, form: forms.find((form) => hasForm(fn, form)) } : null));
  }
  return entry;
}

function hasForm({ functionType }: IrFunction, form: string): boolean {
  const letters = form.replace(/[#.]/g, '');
  const types = [functionType.returnType, ...functionType.parameters];
  const fits = (type: Type, i: number): boolean => {
    const letter = letters[i];
    if (letter === 'I' || letter === 'F') return type === types[0] && scalarTypeOf(type).kind === KINDS[letter];
    return letter === 'b' ? type === type.types.i1 : letter === '?' || type.kind === KINDS[letter];
  };
  return functionType.variadic === form.endsWith('.') && types.length === letters.length && types.every(fits);
}

const KINDS: Readonly<Record<string, Type['kind']>> = {
  v: 'void',
  p: 'pointer',
  i: 'integer',
  m: 'metadata',
  I: 'integer',
  F: 'float',
};

export function checkIntrinsicCall(call: CallSite, callee: IrFunction, caller: IrFunction): Problem {
  // An intrinsic that is not declared takes its type from each call.
  if (callee._implicit) return undefined;
  if (call.functionType !== callee.functionType)
    return isDiscarded(callee) ? undefined : `@${callee.name} must be called with its own type`;
  if (call.opcode === 'invoke' && !MAY_UNWIND.test(callee.name)) return `@${callee.name} cannot be invoked`;
  const entry = lookUp(callee);
  if (entry === null) return undefined;
  const { name, form } = entry;
  if (form === undefined)
    return isDiscarded(callee) ? undefined : `@${callee.name} cannot have the type ${callee.functionType}`;
  for (let at = 1, index = -1; at < form.length; at++) {
    if (form[at] !== '#') index++;
    else if (call._operand(index).kind !== 'int') return `argument ${index + 1} of @${callee.name} must be a constant`;
  }
  if (name === 'experimental.gc.statepoint') return checkStatepoint(call);
  if (name === 'experimental.gc.relocate') return checkRelocation(call);
  if (name.startsWith('gc')) return checkCollectorCall(call, name, caller);
  return name === 'localescape' ? checkEscape(call, caller) : undefined;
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
