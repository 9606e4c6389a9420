/**
 * Sends the exceptions of a body that was inlined at an `invoke` on to that invoke's landing pad. Each call that may
 * throw becomes an `invoke`, each landing pad also catches what the outer one does, and `resume` jumps past the outer one.
 */
import { type BasicBlock, Builder, cloneInstruction, type InstructionOf } from '@gpuir/ir-core';
import { replaceWithJump } from '../control-flow/edges.js';

export function unwindThrough(invoke: InstructionOf<'invoke'>, copies: readonly BasicBlock[]): void {
  const handler = invoke.unwindDestination;
  const pad = handler.firstInsertionPoint!.previous!;
  const phis = handler.phis();
  const brought = phis.map((phi) => phi.incomingValueFor(invoke.parent)!);
  const instructions = copies.flatMap((block) => block.instructions());
  const resumes = instructions.filter((each) => each.opcode === 'resume');
  // The last first, so that splitting a block moves each instruction once.
  for (const each of instructions.reverse()) {
    if (each.opcode === 'landingpad') {
      const wider = cloneInstruction(each, { operands: [...each.operands(), ...pad.operands()] });
      if (pad.hasFlag('cleanup')) wider.setFlag('cleanup');
      Builder.before(each).insert(wider).takeName(each);
      each.replaceAllUsesWith(wider);
      each.erase();
    } else if (each.opcode === 'call' && mayThrow(each)) {
      const { parent } = each;
      changeToInvoke(each, handler);
      phis.forEach((phi, i) => phi.addIncoming(brought[i], parent));
    }
  }
  if (resumes.length === 0) return;

  const body = handler.splitBefore(pad.next!, handler.name && `${handler.name}.body`);
  [...phis, pad].forEach((outer, i) => {
    const inner = Builder.atStart(body).phi(outer.type);
    outer.replaceAllUsesWith(inner);
    const resumed = resumes.map((resume) => ({
      value: outer === pad ? resume.value : brought[i],
      block: resume.parent,
    }));
    inner.setIncoming([{ value: outer, block: handler }, ...resumed]);
  });
  for (const resume of resumes) replaceWithJump(resume, body);
}

function mayThrow(call: InstructionOf<'call'>): boolean {
  if (call.callee.kind === 'asm') return call.callee.flags.includes('unwind');
  return !call.hasAttribute('nounwind') && call.calledFunction?.isIntrinsic !== true;
}

function changeToInvoke(call: InstructionOf<'call'>, handler: BasicBlock): void {
  const block = call.parent;
  const rest = block.splitBefore(call.next!);
  const { functionType, callingConvention, attributes } = call;
  const options = { functionType, callingConvention, attributes, bundles: call.bundles() };
  block.terminator.erase();
  const invoke = Builder.atEnd(block).invoke(call.callee, call.arguments(), rest, handler, options);
  for (const [kind, node] of call.allMetadata()) invoke.setMetadata(kind, node);
  invoke.takeName(call);
  call.replaceAllUsesWith(invoke);
  call.erase();
}
