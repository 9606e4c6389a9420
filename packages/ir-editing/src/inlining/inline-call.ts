/** Puts a copy of the callee's body in the place of a call. */
import {
  type Argument,
  type BasicBlock,
  Builder,
  type CallSite,
  type Incoming,
  type Instruction,
  type InstructionOf,
  type IrFunction,
  isCallSite,
  isDebugIntrinsic,
  type PointerType,
  poison,
  type Value,
} from '@gpuir/ir-core';
import { subprogramOf } from '../cloning/clone-function.js';
import { mergeIntoPredecessor } from '../control-flow/blocks.js';
import { removePredecessor, replaceWithJump, splitEdge } from '../control-flow/edges.js';
import { Mapper } from '../mapping/mapper.js';
import { castPointer } from '../memory/addresses.js';
import { buildTransfer, calleeNameOf, declareMemcpy } from '../memory/intrinsics.js';
import { inlinedMetadataHooks } from './inlined-metadata.js';
import { obstacleToInlining } from './obstacles.js';
import { unwindThrough } from './unwinding.js';

/** Promises about all of a function's code, which hold afterwards only if the callee made them too. */
const WHOLE_BODY_PROMISES = [
  'mustprogress',
  'approx-func-fp-math',
  'less-precise-fpmad',
  'no-infs-fp-math',
  'no-nans-fp-math',
  'no-signed-zeros-fp-math',
  'unsafe-fp-math',
];

/**
 * Returns the mapper, whose `lookup` finds the copy of each instruction of the callee. Throws, changing nothing, if
 * `obstacleToInlining` names one. To inline many calls of a block in linear time, start with the last.
 */
export function inlineCall(call: CallSite): Mapper {
  const obstacle = obstacleToInlining(call);
  if (obstacle !== undefined) throw new Error(`cannot inline this call: ${obstacle}`);
  const [caller, callee] = [call.function, call.calledFunction!];
  const body = callee.instructions();
  const mapper = new Mapper(caller.module, {
    ...inlinedMetadataHooks(call, body),
    instruction(instruction) {
      if (calleeNameOf(instruction) === 'llvm.experimental.convergence.entry') return call.bundles()[0].inputs[0];
      return call.debugLocation === undefined && isDebugIntrinsic(instruction) ? null : undefined;
    },
  });
  for (const argument of callee.arguments) mapper.set(argument, valueFor(argument, call));
  const rest = call.opcode === 'invoke' ? splitEdge(call.parent, call.normalDestination) : splitAfter(call, callee);
  const copies = mapper.copyBlocks(callee.blocks(), caller, { before: call.parent.next, suffix: '.i' });
  adjustCopies(call, callee, copies);
  adoptProperties(caller, callee);

  // Unwinding replaces calls and splits blocks, so what is returned, and from where, is read after it.
  const returns = copies.map(({ terminator }) => terminator).filter((each) => each.opcode === 'ret');
  if (call.opcode === 'invoke') {
    unwindThrough(call, copies);
    removePredecessor(call.unwindDestination, call.parent);
  }
  const results = returnTo(rest, returns);
  if (call.type.kind !== 'void') call.replaceAllUsesWith(resultOf(call, results, rest));
  replaceWithJump(call.parent.terminator, copies[0]);
  if (!call.isErased) call.erase();
  mergeIntoPredecessor(copies[0]);
  mergeIntoPredecessor(rest);
  return mapper;
}

function splitAfter(call: CallSite, callee: IrFunction): BasicBlock {
  return call.parent.splitBefore(call.next!, callee.entry.name && callee.name && `${callee.name}.exit`);
}

/** The callee owns a `byval` argument, and may write to it, so it gets a copy. */
function valueFor(argument: Argument, call: CallSite): Value {
  const passed = call.operand(argument.index);
  const [own, given] = [argument.attributes, call.attributes.parameter(argument.index)];
  const byValue = own.get('byval') ?? given.get('byval');
  if (byValue === undefined) return passed;
  const { module } = argument.parent;
  const pointerType = argument.type as PointerType;
  const type = byValue.form === 'type' ? byValue.type : pointerType.pointee!;
  const stated = own.get('align') ?? given.get('align');
  const alignment = Math.max(
    module.dataLayout.preferredAlignmentOf(type),
    stated?.form === 'integer' ? Number(stated.value) : 1,
  );
  const slot = Builder.atStart(call.function.entry).alloca(type, { alignment, name: argument.name });
  const builder = Builder.before(call);
  const memcpy = declareMemcpy(module, slot.addressSpace, pointerType.addressSpace);
  buildTransfer(
    builder,
    memcpy,
    { pointer: slot, alignment },
    { pointer: passed, alignment: 1 },
    module.dataLayout.storeSizeOf(type),
  );
  return castPointer(builder, slot, pointerType);
}

function adjustCopies(call: CallSite, callee: IrFunction, copies: readonly BasicBlock[]): void {
  const location = subprogramOf(callee) === undefined ? call.debugLocation : undefined;
  // `tail` says that a call touches no slot of its function, and the callee's arguments may point into the caller's.
  const staysTail =
    call.hasFlag('tail') && !callee.arguments.some(({ index }) => call.hasParameterAttribute(index, 'byval'));
  const slots: Instruction[] = [];
  for (const copy of copies) {
    for (const instruction of copy.instructions()) {
      if (instruction.opcode === 'alloca') slots.push(instruction);
      else if (location !== undefined) instruction.setDebugLocation(location);
      if (isCallSite(instruction) && !staysTail) instruction.setFlag('tail', false);
    }
  }
  // In the entry block a slot is made once, however often the call runs.
  const first = call.function.entry.first!;
  for (const slot of slots) slot.moveBefore(first);
}

function adoptProperties(caller: IrFunction, callee: IrFunction): void {
  if (caller.personality === undefined && callee.personality !== undefined)
    caller.setOperand('personality', callee.personality);
  const promises = (fn: IrFunction, name: string): boolean => {
    const attribute = fn.attributes.fn.get(name);
    return attribute !== undefined && (attribute.form !== 'string' || attribute.value === 'true');
  };
  const broken = WHOLE_BODY_PROMISES.filter((name) => promises(caller, name) && !promises(callee, name));
  if (broken.length === 0) return;
  const kept = broken.reduce((set, name) => set.without(name), caller.attributes.fn);
  caller.update({ attributes: caller.attributes.withFunction(caller.module.attributeGroup(kept)) });
}

/** Turns each `ret` into a jump, and lists what they returned. */
function returnTo(rest: BasicBlock, returns: readonly InstructionOf<'ret'>[]): Incoming[] {
  const results: Incoming[] = [];
  for (const each of returns) {
    if (each.value !== undefined) results.push({ value: each.value, block: each.parent });
    replaceWithJump(each, rest);
  }
  return results;
}

function resultOf(call: CallSite, results: readonly Incoming[], rest: BasicBlock): Value {
  // In unreachable code a call may be its own argument.
  if (results.length === 0 || (results.length === 1 && results[0].value === call)) return poison(call.type);
  if (results.length === 1) return results[0].value;
  const phi: InstructionOf<'phi'> = Builder.atStart(rest).phi(call.type, results);
  phi.setDebugLocation(call.debugLocation);
  phi.takeName(call);
  return phi;
}
