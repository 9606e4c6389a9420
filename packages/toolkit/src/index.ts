/** The library's front door: read IR in any format, run passes, lint, and show analyses. It runs in a browser too. */

// Reading, transforming and printing.
export * from './reading/exports.js';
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
export * from './info/exports.js';

// Lint.
export * from './lint/exports.js';

// Watching a run.
export { dumpInstrument, type DumpOptions } from './instruments/dumps.js';
export { type RemarkFilters, remarkInstrument } from './instruments/remarks.js';
export { reportInstrument } from './instruments/reports.js';
export { formatTimings, timingInstrument } from './instruments/timings.js';
export { formatStatistics, statisticsInstrument } from './instruments/statistics.js';
