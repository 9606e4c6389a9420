/** Compiles calls. A callee is code, an intrinsic, a pure operation with a known meaning, or the environment's. */
import {
  type CallMeaning,
  type CallModel,
  effectsOf,
  intrinsicNameOf,
  isConvergent,
  meaningOf,
} from '@gpuir/ir-analysis';
import {
  type AttributeList,
  type AttributeSet,
  type CallSite,
  cloneInstruction,
  type FunctionType,
  type IrFunction,
  type MemoryEffects,
  type Type,
} from '@gpuir/ir-core';
import type { Compilation, StepPlan } from '../machine/code.js';
import { undefinedBehavior } from '../machine/execution-error.js';
import type { Thread } from '../machine/thread.js';
import { labelOfGlobal } from '../values/datum-text.js';
import { type Datum, Pointer } from '../values/datum.js';
import { computationOf } from './computed-calls.js';
import { type Guarantee, guaranteeOfAttributes, guaranteeOfMetadata } from './guarantees.js';
import { intrinsicOf } from './intrinsics.js';

/** A call that the machine cannot carry out by itself. */
export interface OutsideCall {
  /** A copy of the instruction, which later edits leave alone. */
  readonly site: CallSite;
  /** The function's name; '' for inline assembly, and for a pointer that came from outside. */
  readonly name: string;
  /** How messages name the callee. */
  readonly label: string;
  /** If it has a `compute`, that has declined these arguments. */
  readonly meaning: CallMeaning | undefined;
  readonly effects: MemoryEffects;
  readonly isConvergent: boolean;
  readonly returns: boolean;
  /** What it promises of its result. */
  readonly guarantee: Guarantee | undefined;
}

/** Carries out a call with one callee. */
type Dispatch = (args: readonly Datum[], thread: Thread) => void;

function copyOf(call: CallSite, fn: IrFunction): CallSite {
  // The copy is in no block, but a plugin may ask which function it is in, as for its denormal mode.
  return Object.defineProperty(cloneInstruction(call), 'function', { value: fn });
}

/** A definition checks its own promises. */
function attributesOf({ attributes, calledFunction }: CallSite): AttributeList[] {
  return calledFunction?.isDeclaration ? [attributes, calledFunction.attributes] : [attributes];
}

function resultGuaranteeOf(call: CallSite): Guarantee | undefined {
  const ofAttributes = guaranteeOfAttributes(
    attributesOf(call).map((list) => list.result),
    call.type,
  );
  const ofMetadata = guaranteeOfMetadata(call);
  if (!ofAttributes || !ofMetadata) return ofAttributes ?? ofMetadata;
  return (value, machine) => ofAttributes(ofMetadata(value, machine), machine);
}

export function callStepOf(call: CallSite, { models, blockOf }: Compilation): StepPlan | undefined {
  if (call.opcode === 'callbr') return undefined;
  const site = copyOf(call, call.function);
  const { callee } = call;
  const promises = call.arguments().map(({ type }, i) =>
    guaranteeOfAttributes(
      attributesOf(call).map((list) => list.parameter(i)),
      type,
    ),
  );
  const direct = callee.kind === 'asm' || callee.kind === 'function' ? dispatchOf(site, models) : undefined;
  const indirect = direct ? undefined : indirectDispatchOf(site, models);
  const hasInputs = call.calledFunction?.name === 'llvm.assume';
  const inputs = hasInputs ? call.operands(0, call.operandCount - 1) : call.arguments();
  const isTail = call.hasFlag('tail') || call.hasFlag('musttail');
  const { reads, writes } = effectsOf(call, models);
  const isOpaque = call.calledFunction?.isDeclaration !== false && (reads || writes);
  const mayTouch = inputs.map(
    (_, i) => isOpaque && !['byval', 'readnone'].some((name) => call.hasParameterAttribute(i, name)),
  );
  return {
    operands: direct ? inputs : [...inputs, callee],
    guarantee: resultGuaranteeOf(call),
    next: call.opcode === 'invoke' ? blockOf(call.normalDestination) : undefined,
    run(operands, machine, thread) {
      const args = inputs.map((_, i) => promises[i]?.(operands[i], machine) ?? operands[i]);
      machine.watcher?.call(thread.frame, isTail, isTail && direct ? args.filter((_, i) => mayTouch[i]) : []);
      (direct ?? indirect!(operands[inputs.length], thread))(args, thread);
    },
  };
}

/** Each callee gets the treatment that a direct call of it would. */
function indirectDispatchOf(
  site: CallSite,
  models: readonly CallModel[],
): (address: Datum, thread: Thread) => Dispatch {
  const known = new Map<IrFunction, Dispatch>();
  return (address, { machine }) => {
    const pointer =
      address instanceof Pointer ? address : machine.memory.pointerAt(machine.decide(address, 'a call through'));
    if (pointer?.allocation.kind === 'buffer')
      return outsideDispatchOf(outsideCallOf(site, '', pointer.allocation.label, models));
    const callee = pointer?.offset === 0n ? pointer.allocation.code : undefined;
    if (callee?.kind !== 'function')
      undefinedBehavior(`a call through a pointer that is ${address === 0n ? 'null' : 'not to a function'}`);
    if (!known.has(callee)) {
      const direct = copyOf(site, site.function);
      direct.setOperand(direct.operandCount - 1, callee);
      known.set(callee, dispatchOf(direct, models));
    }
    return known.get(callee)!;
  };
}

function dispatchOf(site: CallSite, models: readonly CallModel[]): Dispatch {
  const { callee } = site;
  if (callee.kind !== 'function') {
    return outsideDispatchOf(
      outsideCallOf(site, '', `asm ${JSON.stringify(callee.kind === 'asm' && callee.assembly)}`, models),
    );
  }
  const call = outsideCallOf(site, callee.name, labelOfGlobal(callee), models);
  const intrinsic = intrinsicOf(intrinsicNameOf(site) ?? '');
  if (intrinsic) return (args, thread) => thread.finishCall(intrinsic(args, thread, site) ?? undefined);
  const [computation, outside] = [computationOf(site, call.meaning), outsideDispatchOf(call)];
  const { length } = callee.functionType.parameters;
  const fits = canCall(site, callee.functionType);
  const convention = callee.callingConvention;
  const variadic = site
    .arguments()
    .slice(length)
    .map(({ type }, i) => ({ type, copied: copiedTypeOf(site.attributes.parameter(length + i), type) }));
  return (args, thread) => {
    const code = thread.machine.program.codeOf(callee);
    if (site.callingConvention !== (code?.convention ?? convention)) {
      thread.machine.watcher?.breach(`${call.label} is called with a calling convention that is not its own`);
    }
    if (code !== undefined) {
      if (!fits) undefinedBehavior(`${call.label} is called as ${site.functionType}, but is ${callee.functionType}`);
      return thread.enter(
        code,
        args,
        variadic.map((each, i) => ({ ...each, value: args[length + i] })),
      );
    }
    const result = computation?.(args, thread.machine);
    return result === undefined ? outside(args, thread) : thread.finishCall(result);
  };
}

/** What a `byval` argument passes a copy of. */
export function copiedTypeOf(attributes: AttributeSet, type: Type): Type | undefined {
  const byval = attributes.get('byval');
  return byval?.form === 'type' ? byval.type : byval && type.kind === 'pointer' ? type.pointee : undefined;
}

/** Typed pointers and old C both call functions through casts, which works if each value still fits its place. */
function canCall(site: CallSite, type: FunctionType): boolean {
  const fits = (a: Type, b: Type): boolean => a === b || (a.kind === 'pointer' && b.kind === 'pointer');
  if (site.argumentCount < type.parameters.length || !(site.type.kind === 'void' || fits(site.type, type.returnType)))
    return false;
  return type.parameters.every((parameter, i) => fits(site.operand(i).type, parameter));
}

function outsideCallOf(site: CallSite, name: string, label: string, models: readonly CallModel[]): OutsideCall {
  const [meaning, effects] = [meaningOf(site, models), effectsOf(site, models)];
  return {
    site,
    name,
    label,
    meaning,
    effects,
    isConvergent: isConvergent(site, models),
    returns: !site.hasAttribute('noreturn'),
    guarantee: resultGuaranteeOf(site),
  };
}

function outsideDispatchOf(call: OutsideCall): Dispatch {
  return (args, thread) => {
    const result = thread.machine.environment.call(call, args, thread);
    if (!thread.isFinished) thread.finishCall(result);
  };
}
