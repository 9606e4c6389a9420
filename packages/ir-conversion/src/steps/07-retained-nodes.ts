/** A subprogram's `variables` became `retainedNodes`, since they may now include labels. */
import { listIn, renameField, setList } from '../debug-info/fields.js';
import type { ConversionStep } from '../step.js';

export const retainedNodes: ConversionStep = {
  release: 7,
  down(conversion) {
    for (const subprogram of conversion.nodes('DISubprogram')) {
      const nodes = listIn(subprogram, 'retainedNodes');
      const variables = nodes.filter((node) => node.name !== 'DILabel');
      if (variables.length < nodes.length) setList(subprogram, 'retainedNodes', variables);
      renameField(subprogram, 'retainedNodes', 'variables');
    }
    conversion.replaceCalls('dbg.label', (call) => {
      conversion.dropDebugInfo('a label', call.function);
      return null;
    });
  },
  up(conversion) {
    for (const subprogram of conversion.nodes('DISubprogram')) renameField(subprogram, 'variables', 'retainedNodes');
  },
};
