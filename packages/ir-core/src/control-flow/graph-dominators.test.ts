import fc from 'fast-check';
import { GraphDominators } from '../index.js';

function reached(successors, without) {
  const seen = new Set(without === 0 ? [] : [0]);
  for (const node of seen) for (const next of successors[node]) if (next !== without) seen.add(next);
  return seen;
}

test('a node dominates just those that its removal cuts off', () => {
  const graphs = fc
    .integer({ min: 1, max: 12 })
    .chain((size) => fc.array(fc.array(fc.nat(size - 1), { maxLength: 3 }), { minLength: size, maxLength: size }));
  const agrees = (successors) => {
    const nodes = [...successors.keys()];
    const predecessors = nodes.map((node) => nodes.filter((from) => successors[from].includes(node)));
    const tree = new GraphDominators({ successors, predecessors });
    const reachable = reached(successors);
    for (const a of nodes) {
      const rest = reached(successors, a);
      expect(nodes.filter((b) => tree.dominates(a, b))).toEqual(nodes.filter((b) => reachable.has(b) && !rest.has(b)));
    }
  };
  fc.assert(fc.property(graphs, agrees), { seed: 4, numRuns: 500 });
});
