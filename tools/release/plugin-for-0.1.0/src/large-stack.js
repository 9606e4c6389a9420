/** A lint rule. A stack that does not fit in registers goes to slow memory, once for every thread. */
import { defineLintRule } from '@gpuir/pass-registry';
import { stackUsage } from './stack-usage.js';

const MOST_BYTES = 1024;

export const largeStack = defineLintRule({
  name: 'large-stack',
  description: `A function needs more than ${MOST_BYTES} bytes of stack`,
  run(module, { analysis, report }) {
    for (const fn of module.definitions()) {
      const { sizes, total } = analysis(stackUsage, fn);
      if (total <= MOST_BYTES) continue;
      const trace = [...sizes].map(([slot, size]) => ({ message: `this takes ${size} bytes`, at: slot }));
      report({ message: `every thread needs ${total} bytes of stack`, at: fn, trace });
    }
  },
});
