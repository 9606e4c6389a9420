import type { BasicBlock, IrFunction } from '@gpuir/ir-core';
import { parseModule } from '@gpuir/ir-parser';
import { AnalysisCache, Registry } from '@gpuir/pass-registry';
import fc from 'fast-check';
import {
  analysisPlugin,
  controlDependence,
  cycleForest,
  dominatorTree,
  loopForest,
  postDominatorTree,
} from '../index.js';

const analyses = new AnalysisCache(new Registry([analysisPlugin]));

/** Block `i` branches to the blocks in `edges[i]`, and returns if there are none. */
function functionWith(edges: readonly (readonly number[])[]): IrFunction {
  const blocks = edges.map(([first, ...others], i) => {
    const cases = others.map((to, value) => `i8 ${value}, label %b${to}`).join(' ');
    return `b${i}:\n${first === undefined ? 'ret void' : `switch i8 %key, label %b${first} [ ${cases} ]`}`;
  });
  return parseModule(`define void @f(i8 %key) {\n${blocks.join('\n')}\n}`).getFunction('f')!;
}

const functions = fc
  .integer({ min: 2, max: 9 })
  .chain((size) =>
    fc.array(fc.array(fc.integer({ min: 1, max: size - 1 }), { maxLength: 3 }), { minLength: size, maxLength: size }),
  )
  .map(functionWith);
const forAll = (check: (fn: IrFunction) => void) => fc.assert(fc.property(functions, check), { seed: 1, numRuns: 500 });
const names = (blocks: Iterable<BasicBlock>) => [...blocks].map(({ name }) => name).sort();

function reached(starts: BasicBlock[], allowed: (block: BasicBlock) => boolean = () => true): Set<BasicBlock> {
  const seen = new Set(starts.filter(allowed));
  for (const block of seen) for (const next of block.successors().filter(allowed)) seen.add(next);
  return seen;
}

test('cycles are the strongly connected parts that remain as headers are taken out', () =>
  forAll((fn) => {
    const forest = analyses.get(cycleForest, fn);
    const live = reached([fn.entry]);
    for (const parent of [undefined, ...forest.cycles]) {
      const inside = (block: BasicBlock) =>
        parent ? parent.contains(block) && block !== parent.header : live.has(block);
      const children = parent?.children ?? forest.cycles.filter(({ depth }) => depth === 1);
      for (const block of fn.blocks().filter(inside)) {
        const part = [...reached(block.successors(), inside)].filter((other) => reached([other], inside).has(block));
        expect(names(children.find((child) => child.contains(block))?.blocks() ?? [])).toEqual(names(part));
      }
    }
    for (const cycle of forest.cycles) {
      const entries = cycle
        .blocks()
        .filter((block) => block.predecessors().some((from) => live.has(from) && !cycle.contains(from)));
      expect(names(cycle.entries())).toEqual(names(entries));
      expect(cycle.isReducible).toBe(entries.length === 1);
    }
  }));

test('a loop is what reaches a back edge without passing its header', () =>
  forAll((fn) => {
    const tree = analyses.get(dominatorTree, fn);
    const { cycles } = analyses.get(loopForest, fn);
    const live = [...reached([fn.entry])];
    for (const header of live) {
      const latches = live.filter((block) => block.successors().includes(header) && tree.dominates(header, block));
      const body = live.filter((block) =>
        latches.some((latch) => block === header || reached([block], (each) => each !== header).has(latch)),
      );
      const loop = cycles.find((each) => each.header === header);
      expect(names(loop?.blocks() ?? [])).toEqual(names(body));
      expect(names(loop?.latches() ?? [])).toEqual(names(latches));
      expect(loop?.isReducible ?? true).toBe(true);
    }
  }));

test('post-dominance and control dependence follow their definitions where every block can exit', () =>
  forAll((fn) => {
    const live = [...reached([fn.entry])];
    const exits = (blocks: Set<BasicBlock>) => [...blocks].some((block) => block.successors().length === 0);
    const tree = analyses.get(postDominatorTree, fn);
    for (const block of live) expect(tree.postDominates(block, block)).toBe(true);
    if (!live.every((block) => exits(reached([block])))) return;
    const dependence = analyses.get(controlDependence, fn);
    const cuts = (a: BasicBlock, b: BasicBlock) => !exits(reached([b], (block) => block !== a));
    for (const a of live) {
      expect(names(live.filter((b) => tree.postDominates(a, b)))).toEqual(names(live.filter((b) => cuts(a, b))));
      const branches = live.filter((b) => b.successors().some((next) => cuts(a, next)) && (a === b || !cuts(a, b)));
      expect(names(dependence.controllers(a))).toEqual(names(branches));
      expect(names(live.filter((b) => dependence.dependsOn(a, b)))).toEqual(names(branches));
    }
  }));

test('each analysis describes the blocks of an endless loop', () => {
  const fn = functionWith([[1], [2, 3], [3], [1], []]);
  const comments = analysisPlugin.analyses.map((analysis) => {
    const [report] = analyses.describe(analysis, fn.module);
    return [analysis.name, fn.blocks().map((block) => report.block!(block)!.comment ?? '')];
  });
  expect(Object.fromEntries(comments)).toEqual({
    domtree: ['root', 'idom %b0', 'idom %b1', 'idom %b1', 'unreachable'],
    postdomtree: ['ipdom %b1', 'ipdom %b3', 'ipdom %b3', 'root', 'unreachable'],
    loops: ['', 'heads a loop, depth 1', 'in loop %b1, depth 1', 'in loop %b1, depth 1', ''],
    cycles: ['', 'heads a cycle, depth 1', 'in cycle %b1, depth 1', 'in cycle %b1, depth 1', ''],
    'control-dependence': ['', '', 'depends on %b1', '', ''],
  });
});

test('loops nest 20,000 deep without recursion', () => {
  const depth = 20_000;
  const heads = Array.from({ length: depth + 1 }, (_, i) => [i + 1]);
  const fn = functionWith([...heads, ...heads.slice(1).map((_, i) => [depth - i, depth + i + 2]), []]);
  expect(analyses.get(cycleForest, fn).cycles.at(-1)!.depth).toBe(depth);
  expect(analyses.get(postDominatorTree, fn).postDominates(fn.blocks().at(-1)!, fn.entry)).toBe(true);
});
