/** The control-flow structures as analyses: cached until the graph is edited, and printable by name. */
import { type BasicBlock, ControlFlowGraph, DominatorTree, printName } from '@gpuir/ir-core';
import {
  type Annotation,
  defineFunctionAnalysis,
  definePlugin,
  type FunctionAnalysis,
  type NoOptions,
  type Plugin,
} from '@gpuir/pass-registry';
import { ControlDependence } from './control-dependence.js';
import { CycleForest } from './cycle-forest.js';
import { PostDominatorTree } from './post-dominator-tree.js';

const UNREACHABLE = { comment: 'unreachable', category: { label: 'unreachable', tone: 'muted' } } as const;

/** `domtree`: which blocks every path from the entry must pass. */
export const dominatorTree: FunctionAnalysis<DominatorTree, NoOptions> = defineFunctionAnalysis({
  name: 'domtree',
  description: 'Which blocks every path from the entry must pass',
  reads: 'cfg',
  run: (fn) => new DominatorTree(fn),
  describe: (tree, fn) => ({
    fn,
    block(block) {
      const parent = nameOf(tree.immediateDominator(block));
      const fields = { reachable: tree.isReachable(block), immediateDominator: parent };
      return fields.reachable ? { fields, comment: parent ? `idom ${parent}` : 'root' } : { fields, ...UNREACHABLE };
    },
  }),
});

/** `cycles`: all cycles, irreducible ones included. */
export const cycleForest: FunctionAnalysis<CycleForest, NoOptions> = defineFunctionAnalysis({
  name: 'cycles',
  description: 'Cycles and how they nest, irreducible ones included',
  reads: 'cfg',
  run: (fn) => new CycleForest(new ControlFlowGraph(fn)),
  describe: (forest, fn) => ({ fn, block: (block) => describeMembership(forest, block, 'cycle') }),
});

/** `loops`: the natural loops, whose header dominates their blocks. */
export const loopForest: FunctionAnalysis<CycleForest, NoOptions> = defineFunctionAnalysis({
  name: 'loops',
  description: 'Natural loops and how they nest',
  reads: 'cfg',
  run(_, { analysis }) {
    const tree = analysis(dominatorTree);
    return new CycleForest(tree.graph, (from, to) => tree.dominates(to, from));
  },
  describe: (forest, fn) => ({ fn, block: (block) => describeMembership(forest, block, 'loop') }),
});

/** `postdomtree`: which blocks every path to an exit must pass. */
export const postDominatorTree: FunctionAnalysis<PostDominatorTree, NoOptions> = defineFunctionAnalysis({
  name: 'postdomtree',
  description: 'Which blocks every path to an exit must pass',
  reads: 'cfg',
  run: (_, { analysis }) => new PostDominatorTree(analysis(cycleForest)),
  describe: (tree, fn) => ({
    fn,
    block(block) {
      const parent = nameOf(tree.immediatePostDominator(block));
      const fields = { reachable: tree.postDominates(block, block), immediatePostDominator: parent };
      return fields.reachable ? { fields, comment: parent ? `ipdom ${parent}` : 'root' } : { fields, ...UNREACHABLE };
    },
  }),
});

/** `control-dependence`: which branches decide whether a block runs. */
export const controlDependence: FunctionAnalysis<ControlDependence, NoOptions> = defineFunctionAnalysis({
  name: 'control-dependence',
  description: 'Which branches decide whether a block runs',
  reads: 'cfg',
  run: (_, { analysis }) => new ControlDependence(analysis(postDominatorTree)),
  describe: (dependence, fn) => ({
    fn,
    block(block) {
      const dependsOn = dependence.controllers(block).map(printName);
      if (dependsOn.length === 0) return { fields: { dependsOn } };
      const category = { label: 'conditional', tone: 'neutral' } as const;
      return { fields: { dependsOn }, comment: `depends on ${dependsOn.join(', ')}`, category };
    },
  }),
});

/** Registers the control-flow analyses, so that `print<name>` and `gpuir analyze` find them. */
export const analysisPlugin: Plugin = definePlugin({
  name: '@gpuir/ir-analysis',
  analyses: [dominatorTree, postDominatorTree, loopForest, cycleForest, controlDependence],
});

function nameOf(block: BasicBlock | undefined): string | null {
  return block ? printName(block) : null;
}

function describeMembership(forest: CycleForest, block: BasicBlock, noun: string): Annotation {
  const cycle = forest.cycleOf(block);
  if (cycle === undefined) return { fields: { header: null, depth: 0 } };
  const { depth, isReducible: reducible } = cycle;
  const [header, parent] = [printName(cycle.header), nameOf(cycle.parent?.header)];
  const label = reducible ? noun : `irreducible ${noun}`;
  const role = cycle.header === block ? `heads ${reducible ? 'a' : 'an'} ${label}` : `in ${label} ${header}`;
  return {
    fields: { header, depth, parent, reducible },
    comment: `${role}, depth ${depth}`,
    category: { label, tone: reducible ? 'good' : 'warning' },
  };
}
