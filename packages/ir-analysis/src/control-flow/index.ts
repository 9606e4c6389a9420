/** Dominators, post-dominators, loops, cycles and control dependence. */
export {
  analysisPlugin,
  controlDependence,
  cycleForest,
  dominatorTree,
  loopForest,
  postDominatorTree,
} from './analyses.js';
export { ControlDependence } from './control-dependence.js';
export { type Cycle, CycleForest } from './cycle-forest.js';
export { PostDominatorTree } from './post-dominator-tree.js';
