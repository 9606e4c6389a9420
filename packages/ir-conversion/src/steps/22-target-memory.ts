/** `memory(...)` speaks of a target's own state apart from the other inaccessible memory. */
import { mergeLocations } from '../attribute-edits.js';
import type { ConversionStep } from '../step.js';

export const targetMemory: ConversionStep = {
  release: 22,
  attributesDown: (list) => mergeLocations(list, ['target_mem0', 'target_mem1'], 'inaccessiblemem'),
  // The way up: what a function could do to inaccessible memory, it can do to this.
  attributesUp(list) {
    const memory = list.fn.get('memory');
    const access = memory?.form === 'memory' ? memory.locations.inaccessiblemem : undefined;
    if (memory?.form !== 'memory' || access === undefined || access === memory.other) return list;
    return list.withFunction(
      list.fn.with({ ...memory, locations: { target_mem0: access, target_mem1: access, ...memory.locations } }),
    );
  },
};
