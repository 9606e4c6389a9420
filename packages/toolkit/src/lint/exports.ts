export { type Finding, type FindingNote, toFinding } from './finding.js';
export {
  type GroupSizeSetting,
  lintModule,
  type LintOptions,
  type LintResult,
  selectRules,
  type Suppression,
  type UncheckedCall,
} from './lint-module.js';
export type { Location } from '../places.js';
export { type FindingsTextOptions, findingsToText } from './findings-text.js';
export {
  type FindingJson,
  type FindingsJson,
  findingsToJson,
  type NoteJson,
  type RunDetails,
} from './findings-json.js';
export { findingsToSarif, type SarifOptions } from './findings-sarif.js';
