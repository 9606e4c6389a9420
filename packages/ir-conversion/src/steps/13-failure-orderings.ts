/** The ordering of a `cmpxchg` that fails may be the stronger of its two. Before, the other had to be as strong. */
import type { ConversionStep } from '../step.js';

export const failureOrderings: ConversionStep = {
  release: 13,
  down(conversion) {
    conversion.replaceInstructions('cmpxchg', (exchange, builder) => {
      const { ordering: success, failureOrdering, syncScope, writtenAlignment: alignment } = exchange;
      const acquiring = success === 'monotonic' ? 'acquire' : success === 'release' ? 'acq_rel' : success;
      const ordering = failureOrdering === 'seq_cst' ? 'seq_cst' : failureOrdering === 'acquire' ? acquiring : success;
      if (ordering === success) return undefined;
      const options = { ordering, failureOrdering, syncScope, alignment, flags: exchange.flags() } as const;
      return builder.cmpxchg(exchange.pointer, exchange.expected, exchange.value, options);
    });
  },
};
