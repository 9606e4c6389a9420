/** The rules of exception handling, with landing pads and with funclets. */
import type { ControlFlowGraph } from '../control-flow/control-flow-graph.js';
import type { IrFunction } from '../globals/function.js';
import type { Instruction } from '../instructions/instruction-views.js';
import type { Opcode } from '../instructions/opcodes.js';
import { mayBeLlvm37 } from '../releases/dialect.js';
import type { BasicBlock } from '../values/basic-block.js';
import { isConstant, type Value } from '../values/value.js';
import type { Problem } from './faults.js';

/** What the first operand of each funclet instruction must be. `none` is the constant of that name. */
const PARENTS: Partial<Record<Opcode, readonly string[]>> = {
  catchswitch: ['none', 'catchpad', 'cleanuppad'],
  cleanuppad: ['none', 'catchpad', 'cleanuppad'],
  catchpad: ['catchswitch'],
  catchret: ['catchpad'],
  cleanupret: ['cleanuppad'],
};

/** The pad that opens the block, if one does. */
export function padOf(block: Value): Instruction | undefined {
  let first = block.kind === 'block' ? block._first : null;
  while (first?.opcode === 'phi') first = first._next;
  return first?._info.pad ? first : undefined;
}

export function unwindDestinationOf(terminator: Instruction): Value | undefined {
  if (terminator.opcode === 'invoke') return terminator.unwindDestination;
  const unwinds = terminator.opcode === 'cleanupret' ? terminator._operandCount === 2 : terminator._detail === true;
  return unwinds ? terminator._operand(terminator._operandCount - 1) : undefined;
}

export function checkExceptionHandling(instruction: Instruction, fn: IrFunction): Problem {
  const { opcode } = instruction;
  if (opcode === 'resume' && mayBeLlvm37(fn.module.dialect)) return undefined;
  if (fn.personality === undefined) return `a function with a ${opcode} needs a personality`;
  if (opcode === 'landingpad') {
    if (instruction._operandCount === 0 && !instruction.hasFlag('cleanup'))
      return 'a landingpad needs a clause or cleanup';
    const isClause = ({ type }: Value): boolean => (type.kind === 'array' ? type.element : type).kind === 'pointer';
    const isOpen = (clause: Value): boolean =>
      !isConstant(clause) || (clause.type.kind === 'array' && clause.kind !== 'aggregate' && clause.kind !== 'zero');
    if (instruction.operands().some(isOpen)) return 'a clause must be a constant, and a filter must list its types';
    return instruction.operands().every(isClause) ? undefined : 'a clause must be a pointer, or an array of them';
  }
  const parent = instruction._operand0!;
  const parents = PARENTS[opcode];
  if (parents && !parents.includes(parent.kind === 'instruction' ? parent.opcode : parent.kind)) {
    return `the parent of a ${opcode} must be one of: ${parents.join(', ')}`;
  }
  const unwind = unwindDestinationOf(instruction);
  if (unwind && (padOf(unwind)?.opcode ?? 'landingpad') === 'landingpad')
    return `a ${opcode} must unwind to a funclet pad`;
  if (opcode !== 'catchswitch') return undefined;
  const handlers = instruction.operands(1, instruction._operandCount - (unwind ? 1 : 0));
  const areCatches = handlers.length > 0 && handlers.every((handler) => padOf(handler)?.opcode === 'catchpad');
  return areCatches ? undefined : 'a catchswitch needs handlers that each start with a catchpad';
}

/** Only an exception may enter a block that starts with a pad. */
export function checkPadEntry(pad: Instruction, graph: ControlFlowGraph, blockIndex: number): Problem {
  const block: BasicBlock = graph.blocks[blockIndex];
  if (blockIndex === 0 && !mayBeLlvm37(pad.type.types.module.dialect))
    return `a ${pad.opcode} cannot be in the entry block`;
  const entersProperly = (from: number): boolean => {
    const terminator = graph.blocks[from]._last!;
    if (pad.opcode === 'catchpad') return terminator === pad._operand0;
    if (terminator.opcode === 'invoke' && terminator.normalDestination === block) return false;
    return unwindDestinationOf(terminator) === block;
  };
  return graph.predecessors[blockIndex].every(entersProperly)
    ? undefined
    : `only unwinding may lead to a ${pad.opcode}`;
}
