/** Adds, drops and reorders the parameters of a function, in its definition and at every call. */
import {
  type Argument,
  AttributeList,
  AttributeSet,
  Builder,
  type CallSite,
  cloneInstruction,
  type IrFunction,
  isCallSite,
  poison,
  type Type,
  type Value,
} from '@gpuir/ir-core';
import { propertiesOf } from '../mapping/globals.js';
import { replaceGlobal } from './replace-global.js';

/** A parameter that a function does not have yet. */
export interface NewParameter {
  readonly type: Type;
  readonly name?: string;
  /** They go on the function and on each call. */
  readonly attributes?: AttributeSet;
  /** What a call passes. The builder stands just before it, and the new function has the body by then. */
  valueAt(call: CallSite, builder: Builder): Value;
}

/** Adds a last parameter. See `changeParameters`. */
export function addParameter(fn: IrFunction, parameter: NewParameter): IrFunction {
  return changeParameters(fn, [...fn.arguments, parameter]);
}

/** Drops a parameter that has no use. See `changeParameters`. */
export function dropParameter(argument: Argument): IrFunction {
  return changeParameters(
    argument.parent,
    argument.parent.arguments.filter((each) => each !== argument),
  );
}

/**
 * A function's type is fixed, so this erases `fn` and returns another with its name, place, metadata and very
 * instructions. Throws, changing nothing, if its address is taken other than by `llvm.used`, if it takes part in a
 * `musttail` call, or if a dropped parameter is used. Callers in other modules are the caller's concern.
 */
export function changeParameters(fn: IrFunction, parameters: readonly (Argument | NewParameter)[]): IrFunction {
  const calls = callsOf(fn);
  const dropped = fn.arguments.filter((argument) => !parameters.includes(argument));
  const used = dropped.find((argument) => argument.hasUses);
  if (used !== undefined) throw new Error(`cannot drop parameter ${used.index} of @${fn.name}: it still has uses`);
  if ([...calls, ...fn.instructions()].some((each) => each.hasFlag('musttail'))) {
    throw new Error(`cannot change the parameters of @${fn.name}: a musttail call ties them to another function's`);
  }
  const { module, functionType, addressSpace } = fn;
  const type = module.types.function(
    functionType.returnType,
    parameters.map((each) => each.type),
    functionType.variadic,
  );
  const attributes = arrange(fn.attributes, parameters, fn.arguments.length);
  const changed = module.addFunction('', type, { ...propertiesOf(fn), addressSpace, attributes });
  moveDefinition(fn, changed, parameters);
  for (const argument of dropped) argument.replaceInMetadata(poison(argument.type));
  for (const call of calls) {
    const builder = Builder.before(call);
    const passed = parameters.map((each) => ('kind' in each ? call.operand(each.index) : each.valueAt(call, builder)));
    const copy = cloneInstruction(call, {
      operands: [...passed, ...call.operands(fn.arguments.length, call.operandCount - 1), changed],
      secondType: type,
      attributes: arrange(call.attributes, parameters, fn.arguments.length),
    });
    // A new argument may point into the caller's frame, which `tail` rules out.
    if (parameters.some((each) => !('kind' in each))) copy.setFlag('tail', false);
    builder.insert(copy).takeName(call);
    call.replaceAllUsesWith(copy);
    call.erase();
  }
  replaceGlobal(fn, changed);
  return changed;
}

function moveDefinition(from: IrFunction, to: IrFunction, parameters: readonly (Argument | NewParameter)[]): void {
  for (const [kind, node] of from.allMetadata()) to.addMetadata(kind, node);
  for (const which of ['personality', 'prefix', 'prologue'] as const)
    if (from[which]) to.setOperand(which, from[which]);
  to.takeBody(from);
  parameters.forEach((parameter, i) => {
    to.arguments[i].setName(parameter.name ?? '');
    if ('kind' in parameter) parameter.replaceAllUsesWith(to.arguments[i]);
  });
}

function callsOf(fn: IrFunction): CallSite[] {
  const calls: CallSite[] = [];
  for (const { user, index } of fn.uses()) {
    if (isCallSite(user) && user.calledFunction === fn && index === user.operandCount - 1) calls.push(user);
    else if (!onlyKeepsAlive(user))
      throw new Error(`cannot change the parameters of @${fn.name}: its address is taken`);
  }
  return calls;
}

function onlyKeepsAlive(user: Value): boolean {
  if (user.kind === 'variable') return user.name === 'llvm.used' || user.name === 'llvm.compiler.used';
  return (user.kind === 'expression' || user.kind === 'aggregate') && user.users().every(onlyKeepsAlive);
}

/** `count` is how many parameters there were; the sets past it belong to variadic arguments. */
function arrange(list: AttributeList, parameters: readonly (Argument | NewParameter)[], count: number): AttributeList {
  const sets = parameters.map((each) =>
    'kind' in each ? list.parameter(each.index) : (each.attributes ?? AttributeSet.empty),
  );
  // `allocsize` names parameters by their place.
  return new AttributeList(list.fn.without('allocsize'), list.result, [...sets, ...list.parameters.slice(count)]);
}
