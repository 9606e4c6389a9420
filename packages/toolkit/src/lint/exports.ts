export {
  type Finding,
  type FindingNote,
  lintModule,
  type LintOptions,
  type LintResult,
  type Suppression,
} from './lint-module.js';
export type { Location } from '../places.js';
export { type FindingsTextOptions, findingsToText } from './findings-text.js';
export { type FindingsJson, findingsToJson, type NoteJson } from './findings-json.js';
export { findingsToSarif, type SarifOptions } from './findings-sarif.js';
