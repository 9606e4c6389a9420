/** The reductions of one round, in order. Those that remove most for one test come first. */
import * as annotations from './annotation-reductions.js';
import * as controlFlow from './control-flow-reductions.js';
import * as globals from './global-reductions.js';
import * as instructions from './instruction-reductions.js';
import type { Reduction } from './reduction.js';

export const BUILT_IN_REDUCTIONS: readonly Reduction[] = [
  annotations.debugInfo,
  globals.functionBodies,
  globals.unusedGlobals,
  controlFlow.earlyReturns,
  controlFlow.branchesToFirst,
  controlFlow.branchesToLast,
  controlFlow.invokes,
  controlFlow.straightLines,
  instructions.instructions,
  globals.globals,
  annotations.namedMetadata,
  controlFlow.switchCases,
  controlFlow.emptyBlocks,
  instructions.operands,
  instructions.skipToFirstOperand,
  instructions.skipToLastOperand,
  instructions.instructionsToParameters,
  globals.parameters,
  globals.onlyCalls,
  globals.initializers,
  annotations.debugRecords,
  annotations.attachments,
  annotations.debugLists,
  annotations.attributes,
  instructions.flags,
  globals.properties,
  annotations.names,
  annotations.header,
];
