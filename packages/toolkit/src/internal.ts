/**
 * What the driver needs at start-up, without the bitcode reader, the analyses, the interpreter or the diff, whose
 * loading would take longer than a small run. It carries no promise of compatibility: pin the exact version.
 */
export { formatOf, requireReadableSize } from './reading/formats.js';
export { loadModule } from './reading/load-module.js';

/** Loads what words a complaint about an unknown name. */
export const loadSuggestions = (): Promise<typeof import('./running/suggestions.js')> =>
  import('./running/suggestions.js');
