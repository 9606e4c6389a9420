/** Wherever both `instsimplify` and LLVM's give a plain number for an operation on constants, it is the same one. */
import assert from 'node:assert/strict';
import { Operands } from './folder/operands.mjs';
import { families } from './folder/operations.mjs';
import { gpuir, output } from './harness.mjs';

const operationsPerModule = 2500;
const layouts = { 'little-endian': 'e', 'big-endian': 'E' };

/** What may make a result poison. LLVM often gives a number instead, which is allowed. */
const MAY_BE_POISON = /\b(nuw|nsw|exact|disjoint|nneg|samesign|nnan|ninf|undef|poison)\b|^s(div|rem) .*i1\b/;

function moduleOf(operations, layout) {
  const functions = operations.map(
    ({ type, text, global = '' }, i) => `${global}\ndefine ${type} @f${i}() {\n  %r = ${text}\n  ret ${type} %r\n}`,
  );
  return `target datalayout = "${layout}"\n${functions.join('\n')}\n`;
}

function resultsOf(text) {
  return Array.from(text.matchAll(/^ {2}ret (.*)$/gm), (match) => match[1]);
}

function isNumber(result) {
  return !/%r|undef|poison|bitcast/.test(result);
}

function doubleBitsOf(result) {
  const text = result.replace('double ', '');
  return text.startsWith('0x') ? BigInt(text) : new BigUint64Array(Float64Array.of(Number(text)).buffer)[0];
}

/** LLVM asks the C library for a transcendental function, which may miss the correctly rounded double by a step. */
function areNeighbouringDoubles(ours, theirs) {
  if (![ours, theirs].every((result) => result.startsWith('double ') && isNumber(result))) return false;
  return [1n, -1n].includes(doubleBitsOf(ours) - doubleBitsOf(theirs));
}

export default function declare(test) {
  const totals = { operations: 0, compared: 0, declined: 0, lastBit: 0 };
  let seed = 0;
  for (const [family, drawOperation] of Object.entries(families)) {
    for (const [order, layout] of Object.entries(layouts)) {
      const draw = new Operands(++seed);
      test(`${family}, ${order}`, async () => {
        const operations = Array.from({ length: operationsPerModule }, (_, i) => drawOperation(draw, `f${i}`));
        // LLVM spells out the intrinsics' names and declarations first, so that both read the same module.
        const input = await output(['opt-22', '-S'], { input: moduleOf(operations, layout) });
        const theirs = resultsOf(await output(['opt-22', '-S', '-passes=instsimplify'], { input }));
        const ours = resultsOf(await gpuir(['opt', '-S', '-passes=instsimplify', '-'], { input }));
        assert.deepEqual([ours.length, theirs.length], [operations.length, operations.length]);

        const faults = [];
        let compared = 0;
        operations.forEach(({ text, global = '' }, i) => {
          if (!isNumber(theirs[i])) return;
          if (isNumber(ours[i])) compared++;
          else if (ours[i].endsWith('%r')) totals.declined++;
          if (family === 'transcendentals' && areNeighbouringDoubles(ours[i], theirs[i])) {
            totals.lastBit++;
            return;
          }
          const isExcused = !isNumber(ours[i]) && MAY_BE_POISON.test(text + global);
          if (ours[i] !== theirs[i] && !isExcused)
            faults.push(`${global} ${text}\n  ours ${ours[i]}, LLVM's ${theirs[i]}`);
        });
        totals.operations += operations.length;
        totals.compared += compared;
        assert.ok(faults.length === 0, `${faults.length} differ:\n${faults.slice(0, 12).join('\n')}`);
        assert.ok(compared > operations.length / 2, `only ${compared} results were numbers`);
      });
    }
  }
  return () =>
    `${totals.operations} operations; both give a number for ${totals.compared}, of which ${totals.lastBit} are ` +
    `transcendental doubles that differ in the last bit; only LLVM folds ${totals.declined}`;
}
