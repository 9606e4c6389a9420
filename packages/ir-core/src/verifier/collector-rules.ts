/** The rules of the intrinsics for garbage collection. `name` is an intrinsic's, without `llvm.` and its types. */
import type { IrFunction } from '../globals/function.js';
import { isCallSite } from '../instructions/instruction-queries.js';
import type { CallSite } from '../instructions/instruction-views.js';
import { scalarTypeOf } from '../types/type-queries.js';
import { isConstant } from '../values/value.js';
import type { Problem } from './faults.js';
import { originOf } from './pointer-origin.js';

/** `gcroot`, `gcread` and `gcwrite`. */
export function checkCollectorCall(call: CallSite, name: string, caller: IrFunction): Problem {
  if (caller.garbageCollector === undefined) return `a function that calls llvm.${name} needs a gc`;
  const slot = call.operand(name === 'gcroot' ? 0 : call.argumentCount - 1).type;
  if (slot.kind === 'pointer' && (slot.pointee ?? slot).kind !== 'pointer')
    return `llvm.${name} needs the address of a pointer`;
  if (name !== 'gcroot') return undefined;
  const root = originOf(call.operand(0));
  const description = call.operand(1);
  if (root.kind !== 'instruction' || root.opcode !== 'alloca' || !isConstant(description))
    return 'llvm.gcroot takes an alloca and a constant';
  return root._secondType!.kind !== 'pointer' && description.kind === 'null'
    ? 'a root that is not a pointer needs a description'
    : undefined;
}

function numberAt(call: CallSite, index: number): number | undefined {
  const argument = index < call.argumentCount ? call.operand(index) : undefined;
  return argument?.kind === 'int' ? Number(argument.unsigned) : undefined;
}

/** After five fixed arguments come three counted lists: the call's, the transition's and deoptimisation's. */
export function checkStatepoint(call: CallSite): Problem {
  const passed = numberAt(call, 3);
  let next = 5 + (passed ?? NaN);
  for (let list = 0; list < 2; list++) next += 1 + (numberAt(call, next) ?? NaN);
  if (!(next <= call.argumentCount)) return 'the counts of a statepoint must be constants that match its arguments';
  const target = call.operand(2).type;
  const callee = target.kind === 'pointer' ? target.pointee : undefined;
  if (callee?.kind !== 'function' || callee.variadic || callee.parameters.length === passed) return undefined;
  return `this statepoint must pass ${callee.parameters.length} arguments`;
}

export function checkRelocation(call: CallSite): Problem {
  const result = scalarTypeOf(call.type);
  if (result.kind !== 'pointer') return 'gc.relocate must return a pointer';
  const statepoint = call.operand(0);
  if (!isCallSite(statepoint)) return undefined;
  const live = statepoint.bundles().find(({ tag }) => tag === 'gc-live')?.inputs ?? statepoint.arguments();
  const derived = live.at(numberAt(call, 2) ?? Infinity);
  const type = derived && scalarTypeOf(derived.type);
  const fits = type?.kind === 'pointer' && type.addressSpace === result.addressSpace;
  return fits ? undefined : 'gc.relocate must name a live pointer in the address space of its result';
}
