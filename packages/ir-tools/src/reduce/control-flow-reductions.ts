/** The reductions of blocks and of the edges between them. Each erases the blocks that it cuts off. */
import { type BasicBlock, Builder, type Module } from '@gpuir/ir-core';
import { canRedirect, changeToUnreachable, eraseUnreachableBlocks, foldTerminator } from '@gpuir/ir-editing';
import { jumpTargetOf, mergeIntoPredecessor, redirectEdge, removeStaleEntries } from '@gpuir/ir-editing';
import { defineReduction, type Reduction } from './reduction.js';
import { plainValue } from './stand-ins.js';

function blocksOf(module: Module): BasicBlock[] {
  return module.definitions().flatMap((fn) => fn.blocks());
}

function sweep(blocks: readonly BasicBlock[]): void {
  for (const fn of new Set(blocks.map((block) => block.parent))) eraseUnreachableBlocks(fn);
}

export const earlyReturns = defineReduction({
  name: 'early-returns',
  description: 'Return at the end of a block',
  find: (module) =>
    blocksOf(module).filter((block) => ['br', 'switch', 'indirectbr'].includes(block.terminator.opcode)),
  apply(blocks) {
    for (const block of blocks) {
      const { returnType } = block.parent.functionType;
      changeToUnreachable(block.terminator);
      block.terminator.erase();
      Builder.atEnd(block).ret(returnType.kind === 'void' ? undefined : plainValue(returnType));
    }
    sweep(blocks);
  },
});

function branches(side: 'first' | 'last'): Reduction<BasicBlock> {
  return {
    name: `branches-to-${side}`,
    description: `Make a choice go to its ${side} successor`,
    find: (module) =>
      blocksOf(module).filter((block) => {
        const { opcode } = block.terminator;
        return (opcode === 'br' || opcode === 'switch') && jumpTargetOf(block) === undefined;
      }),
    apply(blocks) {
      for (const block of blocks) foldTerminator(block.terminator, block.successors().at(side === 'first' ? 0 : -1)!);
      sweep(blocks);
    },
  };
}

export const [branchesToFirst, branchesToLast] = [branches('first'), branches('last')];

export const invokes = defineReduction({
  name: 'invokes',
  description: 'Turn an invoke into a call',
  find: (module) => blocksOf(module).flatMap(({ terminator }) => (terminator.opcode === 'invoke' ? terminator : [])),
  apply(chosen) {
    const blocks = chosen.map((invoke) => invoke.parent);
    for (const invoke of chosen) {
      const { functionType, callingConvention, attributes, normalDestination, unwindDestination, parent } = invoke;
      const options = { functionType, callingConvention, attributes };
      const call = Builder.before(invoke).call(invoke.callee, invoke.arguments(), options);
      if (invoke.hasUses) invoke.replaceAllUsesWith(call);
      invoke.erase();
      Builder.atEnd(parent).br(normalDestination);
      removeStaleEntries(unwindDestination);
    }
    sweep(blocks);
  },
});

export const switchCases = defineReduction({
  name: 'switch-cases',
  description: 'Drop cases of a switch',
  find: (module) =>
    blocksOf(module).flatMap(({ terminator }) =>
      terminator.opcode === 'switch' ? terminator.cases().map(({ value }) => ({ terminator, value })) : [],
    ),
  apply(cases) {
    const switches = new Map(cases.map(({ terminator }) => [terminator, new Set()]));
    for (const { terminator, value } of cases) switches.get(terminator)!.add(value);
    for (const [terminator, dropped] of switches) {
      const successors = new Set(terminator.successors());
      terminator.setCases(terminator.cases().filter(({ value }) => !dropped.has(value)));
      for (const successor of successors) removeStaleEntries(successor);
    }
    sweep(cases.map(({ terminator }) => terminator.parent));
  },
});

export const straightLines = defineReduction({
  name: 'straight-lines',
  description: 'Join a block to its only predecessor',
  find: (module) =>
    blocksOf(module).filter((block) => {
      const predecessors = block.predecessors();
      return predecessors.length === 1 && jumpTargetOf(predecessors[0]) === block;
    }),
  apply: (blocks) => blocks.forEach((block) => mergeIntoPredecessor(block)),
});

export const emptyBlocks = defineReduction({
  name: 'empty-blocks',
  description: 'Go round a block that only jumps',
  find: (module) => blocksOf(module).filter((block) => block !== block.parent.entry && onlyJumpsTo(block)),
  apply(blocks) {
    for (const block of blocks) {
      const target = onlyJumpsTo(block);
      if (target === undefined) continue;
      for (const predecessor of new Set(block.predecessors()))
        if (canRedirect(predecessor.terminator))
          redirectEdge(predecessor, block, target, (phi) => phi.incomingValueFor(block)!);
    }
    sweep(blocks);
  },
});

function onlyJumpsTo(block: BasicBlock): BasicBlock | undefined {
  const target = block.first === block.last ? jumpTargetOf(block) : undefined;
  return target === block ? undefined : target;
}
