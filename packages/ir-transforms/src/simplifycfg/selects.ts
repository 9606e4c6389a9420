/**
 * Replaces a small `if` or `if`-`else` with `select`. Its arms then run on every path, so they may hold only a few
 * instructions, none of which has an effect or can fail. What they give is seen only where it is selected.
 */
import { isSpeculatable } from '@gpuir/ir-analysis';
import {
  type BasicBlock,
  Builder,
  type Instruction,
  type InstructionOf,
  isDebugIntrinsic,
  type Value,
} from '@gpuir/ir-core';
import { jumpTargetOf } from '@gpuir/ir-editing';
import { DebugValuesInTransit } from './debug-values.js';
import type { Simplification } from './simplification.js';

const MOST_HOISTED = 2;
const MOST_SELECTS = 4;
/** What a `select` can carry on. Anything else on the branch, such as HLSL's `[branch]`, keeps it a branch. */
const SELECT_METADATA = new Set(['dbg', 'prof', 'unpredictable']);
const SELECTABLE_TYPES = new Set(['integer', 'float', 'pointer', 'vector']);

/** `predecessors` are the two of `join`. Says whether it replaced the branch that chooses between them. */
export function replaceBranchWithSelects(
  join: BasicBlock,
  predecessors: readonly BasicBlock[],
  simplification: Simplification,
): boolean {
  const phis = join.phis();
  if (phis.length === 0 || phis.length > MOST_SELECTS || !phis.every(isSelectable)) return false;
  const head = headOf(predecessors[0], predecessors[1], join);
  const branch = head?.terminator;
  if (branch?.opcode !== 'br' || branch.condition === undefined) return false;
  const arms = predecessors.filter((block) => block !== head);
  const hoisted = hoistableFrom(arms, simplification);
  if (hoisted === undefined || !branch.allMetadata().every(([kind]) => SELECT_METADATA.has(kind))) return false;
  if (simplification.isWaveGuard(branch)) return false;

  simplification.context.remark('replaced a branch with selects', branch);
  const debugValues = new DebugValuesInTransit(join);
  for (const arm of arms) debugValues.takeFrom(arm);
  const selects = flatten(branch, hoisted, join);
  join.parent.eraseBlocks(arms);
  debugValues.arrive();
  simplification.deadCode.sweep(selects);
  simplification.count('branches replaced with selects');
  return true;
}

/** Puts the hoisted code, a select for each phi of `join`, and a jump there in the place of `branch`. */
function flatten(branch: InstructionOf<'br'>, hoisted: readonly Instruction[], join: BasicBlock): Instruction[] {
  const head = branch.parent;
  const condition = branch.condition!;
  const [whenTrue, whenFalse] = branch.successors().map((successor) => (successor === join ? head : successor));
  const metadata = branch.allMetadata();
  // With the branch gone first, the debug records that stood before it stand before all the new code.
  branch.erase();
  for (const instruction of hoisted) {
    instruction.moveToEnd(head);
    // Its line would be reported as run on paths that never reached it.
    instruction.setDebugLocation(undefined);
  }
  const builder = Builder.atEnd(head);
  const selects = join.phis().map((phi) => {
    const [ifTrue, ifFalse] = [phi.incomingValueFor(whenTrue)!, phi.incomingValueFor(whenFalse)!];
    const select = builder.select(condition, ifTrue, ifFalse, { flags: phi.flags() });
    for (const [kind, node] of [...phi.allMetadata(), ...metadata]) select.setMetadata(kind, node);
    if (phi.name !== '') select.takeName(phi);
    phi.replaceAllUsesWith(select);
    phi.erase();
    return select;
  });
  builder.br(join);
  return selects;
}

function isSelectable(phi: InstructionOf<'phi'>): boolean {
  return SELECTABLE_TYPES.has(phi.type.kind) && !isComputed(phi.operand(0)) && !isComputed(phi.operand(2));
}

/** A constant expression is worked out where it is used, and before LLVM 15 could divide by zero there. */
function isComputed(value: Value): boolean {
  return value.kind === 'expression' || (value.kind === 'aggregate' && value.elements.some(isComputed));
}

/** The block whose terminator leads to `join` through both of its predecessors, or is one of them. */
function headOf(first: BasicBlock, second: BasicBlock, join: BasicBlock): BasicBlock | undefined {
  const beforeFirst = onlyWayInto(first, join);
  const beforeSecond = onlyWayInto(second, join);
  if (beforeFirst === second) return second;
  if (beforeSecond === first) return first;
  return beforeFirst === beforeSecond ? beforeFirst : undefined;
}

function onlyWayInto(arm: BasicBlock, join: BasicBlock): BasicBlock | undefined {
  if (jumpTargetOf(arm) !== join || arm.isAddressTaken) return undefined;
  const predecessors = arm.predecessors();
  return predecessors.length === 1 ? predecessors[0] : undefined;
}

/** The code of the arms, if all of it may run on every path. */
function hoistableFrom(arms: readonly BasicBlock[], { models }: Simplification): Instruction[] | undefined {
  const hoisted: Instruction[] = [];
  for (const arm of arms) {
    for (let each = arm.first!; each.next !== undefined; each = each.next) {
      if (isDebugIntrinsic(each)) continue;
      // A call that can be inlined needs its debug location, and may cost any amount.
      const isCheap = each.opcode !== 'call' || each.calledFunction?.isDeclaration === true;
      if (hoisted.push(each) > MOST_HOISTED || !isCheap || !isSpeculatable(each, models)) return undefined;
    }
    if (!DebugValuesInTransit.canLeave(arm)) return undefined;
  }
  return hoisted;
}
