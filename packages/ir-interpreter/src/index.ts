/** Running IR, and comparing a function before and after a pass. Nothing here touches the host. */

// Running.
export { runFunction, runMain, type RunOptions } from './running/run.js';
export {
  runWorkGroup,
  type WorkGroupOptions,
  type WorkGroupResult,
  type WorkItemObserver,
} from './running/work-group.js';
export { ExecutionError } from './machine/execution-error.js';
export type { Limits } from './machine/machine.js';

// Validating passes.
export {
  type AffectedFunction,
  type CheckedFunction,
  compareModules,
  type UncheckedFunction,
  ValidationReport,
  Validator,
  type ValidatorOptions,
} from './validation/validator.js';
export { addTallies, describeTally, validationFailure, type ValidationTally } from './validation/tally.js';
export { ValidationError } from './validation/validation-error.js';
