/** In a function with debug info, a call of another such must have a location, so that it can be inlined. */
import type { ConversionStep } from '../step.js';

export const callLocations: ConversionStep = {
  release: 3.9,
  up(conversion) {
    for (const call of [...conversion.instructions('call'), ...conversion.instructions('invoke')]) {
      const scope = call.function.getMetadata('dbg');
      if (scope === undefined || call.debugLocation || !call.calledFunction?.getMetadata('dbg')) continue;
      call.setDebugLocation(conversion.addNode('DILocation', { line: 0, scope }));
    }
  },
};
