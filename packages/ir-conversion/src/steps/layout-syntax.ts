/** The parts that releases added to the syntax of data layouts, or stopped taking. */
import { layoutSyntaxStep } from '../layout/layout-steps.js';
import { alignVectorsByElement } from '../layout/vector-alignments.js';
import type { ConversionStep } from '../step.js';

export const layoutSyntax: readonly ConversionStep[] = [
  layoutSyntaxStep(4, /^ni:.*/),
  layoutSyntaxStep(5, /^A\d+$/),
  layoutSyntaxStep(7, /^P\d+$/),
  layoutSyntaxStep(7, /^(p\d*(?::\d+){3}):\d+$/, '$1'),
  layoutSyntaxStep(9, /^F[in]\d+$/),
  layoutSyntaxStep(12, /^G\d+$/),
  {
    // An `i8` must be aligned to one byte, and a size may no longer be left out.
    release: 15,
    up(conversion) {
      const sized = conversion.layout.filter((part) => !/^[ifv]0?:/.test(part));
      conversion.layout = sized.map((part) => (/^i8:(?!8\b)/.test(part) ? 'i8:8' : part));
    },
  },
  layoutSyntaxStep(22, /^(p\d*)\(\w+\)/, '$1'),
  {
    release: 23,
    down: (conversion) => (conversion.layout.includes('ve') ? alignVectorsByElement(conversion) : undefined),
  },
];
