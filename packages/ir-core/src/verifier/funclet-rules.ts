/** How a function's pads agree with each other: the type of its landing pads, and the nesting of its funclets. */
import type { ControlFlowGraph } from '../control-flow/control-flow-graph.js';
import type { Instruction } from '../instructions/instruction-views.js';
import { mayBeLlvm37 } from '../releases/dialect.js';
import type { Type } from '../types/type.js';
import { padOf, unwindDestinationOf } from './exception-rules.js';

type Note = (place: Instruction, problem: string) => void;

/** Where unwinding goes: to a pad, or to the caller. */
type Target = Instruction | 'caller';

/** Call only for a body whose instructions are each valid. */
export function checkPads(graph: ControlFlowGraph, note: Note): void {
  const exits = new Map<Instruction, Target>();
  let exceptionType: Type | undefined;
  for (const block of graph.blocks) {
    const [pad, last] = [padOf(block), block.terminator];
    const types = [
      pad?.opcode === 'landingpad' ? pad.type : undefined,
      last.opcode === 'resume' ? last.value.type : undefined,
    ];
    for (const type of mayBeLlvm37(block.parent.module.dialect) ? [] : types) {
      if (type !== undefined && type !== (exceptionType ??= type))
        note(pad ?? last, 'all landing pads and resumes of a function need one type');
    }
    if (last.opcode === 'invoke' || last.opcode === 'cleanupret' || last.opcode === 'catchswitch')
      checkEdge(last, exits, note);
  }
  for (const [pad, target] of exits) {
    const owner = pad.opcode === 'catchpad' ? parentOf(pad) : undefined;
    if (owner !== undefined && targetOf(owner) !== target)
      note(pad, 'a catch must unwind to where its catchswitch does');
  }
  checkCycles(exits, note);
}

function parentOf(pad: Instruction): Instruction | undefined {
  const parent = pad.opcode === 'landingpad' ? undefined : pad._operand0;
  return parent?.kind === 'instruction' ? parent : undefined;
}

function targetOf(terminator: Instruction): Target {
  const destination = unwindDestinationOf(terminator);
  return (destination && padOf(destination)) ?? 'caller';
}

/** The funclet that the edge starts in. */
function sourceOf(terminator: Instruction): Instruction | undefined {
  if (terminator.opcode !== 'invoke') return terminator.opcode === 'catchswitch' ? terminator : parentOf(terminator);
  const funclet = terminator.bundles().find(({ tag }) => tag === 'funclet')?.inputs[0];
  return funclet?.kind === 'instruction' ? funclet : undefined;
}

/** An edge leaves some of the funclets around it, and enters one that is directly inside those that remain. */
function checkEdge(terminator: Instruction, exits: Map<Instruction, Target>, note: Note): void {
  const target = targetOf(terminator);
  if (target !== 'caller' && target.opcode === 'landingpad') return;
  const remaining = target === 'caller' ? undefined : parentOf(target);
  const left = new Set<Instruction>();
  for (let pad = sourceOf(terminator); pad !== remaining; pad = parentOf(pad)) {
    if (pad === undefined) return note(terminator, 'one edge can enter only one funclet');
    if (pad === target || left.has(pad)) return note(terminator, 'a funclet cannot handle its own exceptions');
    left.add(pad);
  }
  if (left.size === 0 && terminator.opcode === 'cleanupret')
    return note(terminator, 'a cleanupret must leave its cleanup');
  for (const pad of left) {
    // A catchswitch cannot say that it never unwinds, so one that unwinds to the caller binds nothing around it.
    if (terminator.opcode === 'catchswitch' && target === 'caller' && pad !== terminator) break;
    if ((exits.get(pad) ?? target) !== target)
      return note(terminator, 'all edges that leave a funclet must unwind to one place');
    exits.set(pad, target);
  }
}

function checkCycles(exits: ReadonlyMap<Instruction, Target>, note: Note): void {
  const done = new Set<Target>(['caller']);
  for (const first of exits.keys()) {
    const path = new Set<Target>();
    for (let pad: Target = first; pad !== 'caller' && !done.has(pad); pad = exits.get(pad) ?? 'caller') {
      if (path.has(pad)) return note(pad, "funclets cannot handle each other's exceptions");
      path.add(pad);
    }
    for (const pad of path) done.add(pad);
  }
}
