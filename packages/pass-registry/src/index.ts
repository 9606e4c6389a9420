/** Declaring, finding and running passes, analyses and lint rules. */

// Declaring.
export {
  defineFunctionPass,
  defineModulePass,
  type FunctionPass,
  type FunctionPassContext,
  type ModulePass,
  type ModulePassContext,
  type Pass,
  type PassBase,
  type Reporting,
} from './definitions/pass.js';
export {
  type Analysis,
  type Annotation,
  type Declared,
  defineFunctionAnalysis,
  defineModuleAnalysis,
  type FunctionAnalysis,
  type FunctionReport,
  type Json,
  type ModuleAnalysis,
  type NoOptions,
} from './definitions/analysis.js';
export {
  defineLintRule,
  type LintContext,
  type LintRule,
  type LintSettings,
  type UncheckedCode,
  type Note,
  type RuleFinding,
} from './definitions/lint-rule.js';
export { defineExtensionPoint, type Extension, type ExtensionPoint } from './definitions/extension-point.js';
export { definePlugin, type Plugin } from './definitions/plugin.js';
export type { Context, FunctionContext, ModuleContext } from './definitions/context.js';
export {
  type OptionDeclaration,
  type OptionDeclarations,
  optionSyntax,
  type OptionValue,
  type OptionValues,
} from './definitions/options.js';

// Finding.
export { type Override, Registry } from './registry/registry.js';
export { UsageError } from './registry/usage-error.js';
export { parseAnalysis, parsePipeline } from './pipeline/parse-pipeline.js';
export type { Pipeline, Step } from './pipeline/pipeline.js';

// Running.
export {
  feedPipeline,
  type RunOptions,
  runPipeline,
  type Span,
  spoolPipeline,
  streamPipeline,
} from './running/run-pipeline.js';
export { type RuleResult, runRules } from './running/run-rules.js';
export { AnalysisCache } from './running/analysis-cache.js';
export type { Instrument, Remark, StepRun } from './running/instrument.js';
export { PassError } from './running/pass-error.js';
