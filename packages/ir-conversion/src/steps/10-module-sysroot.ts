/** A `DIModule`'s `isysroot` became `sysroot`. The next release moved that to the compile unit. */
import { renameField } from '../debug-info/fields.js';
import type { ConversionStep } from '../step.js';

export const moduleSysroot: ConversionStep = {
  release: 10,
  down: (conversion) => conversion.nodes('DIModule').forEach((node) => renameField(node, 'sysroot', 'isysroot')),
  up: (conversion) => conversion.nodes('DIModule').forEach((node) => renameField(node, 'isysroot', 'sysroot')),
};
