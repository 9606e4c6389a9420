/**
 * Unrolls each innermost loop. Every copy keeps its exit test, so the number of iterations need not be known.
 *
 *     for (;;) { A }    ->    for (;;) { A; A; A; A }
 */
import { callModels, isConvergent, loopForest } from '@gpuir/ir-analysis';
import { canRedirect, cloneRegion, Mapper, mergeCopies, redirectEdge } from '@gpuir/ir-editing';
import { defineFunctionPass, definePlugin } from '@gpuir/pass-registry';

const unroll = defineFunctionPass({
  name: 'unroll',
  description: 'Repeat the body of each innermost loop',
  options: { count: { type: 'integer', default: 4, minimum: 2, description: 'How many iterations become one' } },
  run(fn, { analysis, extensions, options, decline }) {
    const mustStaySingle = (each) => each.type.kind === 'token' || isConvergent(each, extensions(callModels));
    const innermost = analysis(loopForest).cycles.filter((loop) => loop.children.length === 0);
    // An analysis is a snapshot, so ask it everything before the first edit.
    for (const [header, blocks, latches] of innermost.map((loop) => [loop.header, loop.blocks(), loop.latches()])) {
      if (latches.length > 1 || !canRedirect(latches[0].terminator)) decline('it has no single plain latch', header);
      else if (blocks.some((block) => block.isAddressTaken || block.instructions().some(mustStaySingle))) {
        decline('it has code that must not be copied', header);
      } else unrollLoop(header, blocks, latches[0], options.count);
    }
  },
});

function unrollLoop(header, blocks, latch, count) {
  const carried = new Map(header.phis().map((phi) => [phi, phi.incomingValueFor(latch)]));
  // A mapper that has copied nothing stands for the loop itself.
  const iterations = [new Mapper(header.parent.module)];
  const before = latch.next;
  while (iterations.length < count) {
    // In a copy, each phi of the header is what the iteration before it carries round.
    const values = [...carried].map(([phi, value]) => [phi, iterations.at(-1).value(value)]);
    iterations.push(cloneRegion(blocks, { values, before, suffix: `.${iterations.length}` }));
  }
  iterations.forEach((iteration, i) => {
    const [from, next] = [iteration.block(latch), iterations[(i + 1) % count].block(header)];
    redirectEdge(from, iteration.block(header), next, (phi) => iteration.value(carried.get(phi)));
    if (next !== header) from.terminator.setMetadata('llvm.loop', undefined);
  });
  mergeCopies(blocks, iterations.slice(1));
}

export default definePlugin({ name: 'gpuir-plugin-unroll', passes: [unroll] });
