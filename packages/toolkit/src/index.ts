/** The library's front door: read IR in any format, run passes, lint, and show analyses. It runs in a browser too. */

// Reading, transforming and writing.
export { readModule } from './reading/read-module.js';
export type { ReadOptions } from './reading/read-text.js';
export { inputFormatOf, type ModuleFormat } from './reading/input-format.js';
export { writeModule, type WriteOptions } from './writing/write-module.js';
export { createRegistry } from './running/create-registry.js';
export { runPasses, type RunPassesOptions } from './running/run-passes.js';
export { type DefinitionListing, listDefinitions, type RegistryListing } from './running/list-definitions.js';
export { printModule } from '@gpuir/ir-core';

// Analyses.
export { type AnalysisResult, analyzeModule, type AnalyzeOptions } from './analyses/analyze-module.js';
export { analysisToText } from './analyses/analysis-text.js';
export { type AnalysisJson, analysisToJson, type FunctionJson } from './analyses/analysis-json.js';
export { analysisToDot } from './analyses/analysis-dot.js';

// What a file is.
export { describeModule, infoToJson, type ModuleInfo } from './info/describe-module.js';
export { infoToText } from './info/info-text.js';
export type { ArgumentInfo, KernelInfo } from './info/kernels.js';

// Lint.
export { type Finding, type FindingNote, toFinding } from './lint/finding.js';
export {
  type GroupSizeSetting,
  lintModule,
  type LintOptions,
  type LintResult,
  selectRules,
  type Suppression,
  type UncheckedCall,
} from './lint/lint-module.js';
export type { Location } from './places.js';
export { type FindingsTextOptions, findingsToText } from './lint/findings-text.js';
export {
  type FindingJson,
  type FindingsJson,
  findingsToJson,
  type NoteJson,
  type RunDetails,
} from './lint/findings-json.js';
export { findingsToSarif, type SarifOptions } from './lint/findings-sarif.js';

// Watching a run.
export { dumpInstrument, type DumpOptions } from './instruments/dumps.js';
export { type RemarkFilters, remarkInstrument } from './instruments/remarks.js';
export { reportInstrument } from './instruments/reports.js';
export { formatTimings, timingInstrument } from './instruments/timings.js';
export { formatStatistics, statisticsInstrument } from './instruments/statistics.js';
