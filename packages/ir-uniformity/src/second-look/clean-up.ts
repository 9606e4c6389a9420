/** Simplifies the flat copy of a kernel, using what is known of its launch. It never adds an edge or moves a call. */
import { Simplifier } from '@gpuir/ir-analysis';
import {
  type BasicBlock,
  constantInt,
  ControlFlowGraph,
  DominatorTree,
  type Instruction,
  type IrFunction,
  isConstant,
  type Terminator,
  type Value,
} from '@gpuir/ir-core';
import { eraseUnreachableBlocks, foldTerminator, splitSlots } from '@gpuir/ir-editing';
import type { ModuleContext } from '../linking/module-context.js';
import type { LaunchShape } from '../uniformity-info.js';
import { Bounds } from './bounds.js';
import { KnownBits } from './known-bits.js';
import { Queries } from './queries.js';
import { separateFields } from './separate-fields.js';

/** A constant can free a slot, whose value can decide a branch, and so on. Real code needs two or three rounds. */
const MOST_ROUNDS = 5;

/** Returns the instructions that were erased because they are constant, or never run. */
export function cleanUp(kernel: IrFunction, context: ModuleContext, shape: LaunchShape): Set<Instruction> {
  const settled = new Set<Instruction>();
  for (let round = 0, hasChanged = true; hasChanged && round < MOST_ROUNDS; round++) {
    eraseUnreached(kernel, settled);
    splitSlots(kernel);
    if (context.options.assumeDefined && separateFields(kernel)) splitSlots(kernel);
    hasChanged = simplify(kernel, context, shape, settled);
  }
  eraseUnreached(kernel, settled);
  context.forgetCalls();
  return settled;
}

function eraseUnreached(kernel: IrFunction, settled: Set<Instruction>): void {
  const reached = new Set(new ControlFlowGraph(kernel).reversePostOrder());
  for (const block of kernel.blocks())
    if (!reached.has(block)) for (const each of block.instructions()) settled.add(each);
  eraseUnreachableBlocks(kernel, reached);
}

function simplify(kernel: IrFunction, context: ModuleContext, shape: LaunchShape, settled: Set<Instruction>): boolean {
  const before = kernel.editCount;
  const order = new ControlFlowGraph(kernel).reversePostOrder();
  const instructions = order.flatMap((block) => block.instructions());
  context.forgetCalls();
  const bounds = new Bounds(instructions, new Queries(context, shape));
  const bits = new KnownBits(instructions, context.options.assumeDefined);
  let dominators: DominatorTree | undefined;
  const simplifier = new Simplifier({ dominators: () => (dominators ??= new DominatorTree(kernel)) });
  const simplest = (instruction: Instruction): Value | undefined => {
    const { type } = instruction;
    const only =
      type.kind === 'integer' ? (bounds.onlyValueOf(instruction) ?? bits.onlyValueOf(instruction)) : undefined;
    return type.kind === 'integer' && only !== undefined ? constantInt(type, only) : simplifier.simplify(instruction);
  };
  for (const instruction of instructions) {
    const value = instruction.type.kind === 'void' || !instruction.hasUses ? undefined : simplest(instruction);
    if (value === undefined || value === instruction) continue;
    instruction.replaceAllUsesWith(value);
    // A call may still be a barrier.
    if (instruction.opcode === 'call' || instruction === instruction.parent.last) continue;
    if (isConstant(value)) settled.add(instruction);
    instruction.erase();
  }
  for (const { terminator } of order) {
    const destination = destinationOf(terminator);
    if (destination === undefined) continue;
    settled.add(terminator);
    foldTerminator(terminator, destination);
  }
  return kernel.editCount !== before;
}

function destinationOf(terminator: Terminator): BasicBlock | undefined {
  if ((terminator.opcode !== 'br' && terminator.opcode !== 'switch') || terminator.condition?.kind !== 'int')
    return undefined;
  const { condition } = terminator;
  if (terminator.opcode === 'br') return terminator.successors()[Number(condition.unsigned === 0n)];
  return terminator.cases().find(({ value }) => value === condition)?.destination ?? terminator.defaultDestination;
}
