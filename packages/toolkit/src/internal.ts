/**
 * What the driver needs at start-up, without the bitcode reader, the analyses, the interpreter or the diff, whose
 * loading would take longer than a small run. It carries no promise of compatibility: pin the exact version.
 */
export { formatOf, requireReadableSize } from './reading/formats.js';
export { loadModule } from './reading/load-module.js';

/** Loads what words a complaint about an unknown name. */
export const loadSuggestions = (): Promise<typeof import('./running/suggestions.js')> =>
  import('./running/suggestions.js');

/** Loads `writeModule`, and with it the analyses' extension points, which a container needs. */
export const loadWriter = (): Promise<typeof import('./writing/write-module.js')> =>
  import('./writing/write-module.js');

/** Loads the writer that takes bodies one at a time. */
export const loadBitcodeWriter = async (): Promise<typeof import('@gpuir/ir-bitcode').BitcodeWriter> =>
  (await import('@gpuir/ir-bitcode')).BitcodeWriter;
