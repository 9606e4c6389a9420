/**
 * Validation against someone else's compiler. It raises no alarm on what `opt-22` does to csmith's programs and to
 * libclc, and it catches the changes planted in those results that `lli` shows to matter.
 * `GPUIR_SAMPLES=N` takes N programs and N samples of libclc, with all the inputs that a user gets.
 */
import assert from 'node:assert/strict';
import { addTallies, compareModules, describeTally } from '@gpuir/ir-interpreter';
import { parseModule } from '@gpuir/ir-parser';
import { createRegistry, plugins, printModule } from 'gpuir';
import { output } from './harness.mjs';
import { plantChange } from './validation/mutants.mjs';
import { behaviorOfFunction, behaviorOfProgram } from './validation/native.mjs';
import { csmithSteps, libclcSteps } from './validation/steps.mjs';

const samples = Number(process.env.GPUIR_SAMPLES ?? 1);
const options = { registry: createRegistry(plugins), functionPasses: true, runs: process.env.GPUIR_SAMPLES ? 100 : 15 };
const sources = { csmith: csmithSteps, libclc: libclcSteps };
const MUTANTS_PER_STEP = { csmith: 2, libclc: 5 };
const log = (line) => process.env.GPUIR_SAMPLES && console.log(line);

function randomNumbers(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  return (bound) => ((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) >>> 8) % bound;
}

/** Only that function and what it calls, so that it alone is compared and run. */
const extracted = (text, name) =>
  output(['llvm-extract-22', '-S', '--recursive', '--keep-const-init', `-func=${name}`], { input: text });

/** Whether the change is caught, and whether `lli` sees it: undefined where that cannot run the code. */
async function tryMutant(source, step, name, below) {
  const texts = [step.before, step.after];
  const [before, after] = source === 'csmith' ? texts : await Promise.all(texts.map((text) => extracted(text, name)));
  const mutant = parseModule(after);
  const change = plantChange(mutant.getFunction(name), below);
  if (change === undefined) return undefined;
  const mutantText = printModule(mutant);
  // Extraction drops a callee that the pass left uncalled, which must not count as a catch.
  const original = parseModule(source === 'csmith' ? after : before);
  const report = compareModules(original, mutant, { ...options, wholeProgram: true });
  const run = (text) =>
    source === 'csmith' ? behaviorOfProgram(text) : behaviorOfFunction(text, mutant.getFunction(name));
  const [was, is] = await Promise.all([run(after), run(mutantText)]);
  const matters = was?.startsWith('0 ') && is !== undefined ? was !== is : undefined;
  return { change, matters, isCaught: report.counterexamples.length > 0, summary: report.summary().join('; ') };
}

export default function declare(test) {
  const tallies = new Map();
  const mutants = [];
  const underWay = [];
  for (let sample = 1; sample <= samples; sample++) {
    for (const [source, stepsOf] of Object.entries(sources)) {
      const check = async () => {
        const below = randomNumbers(sample);
        const alarms = [];
        for await (const step of stepsOf(sample)) {
          const report = compareModules(parseModule(step.before), parseModule(step.after), options);
          const key = `${step.pass} on ${source}`;
          tallies.set(key, addTallies([report.tally, ...(tallies.has(key) ? [tallies.get(key)] : [])]));
          alarms.push(...report.counterexamples.map(({ message }) => `after ${step.pass}, ${message}`));
          for (const line of [...report.summary(), ...report.counterexamples.map(({ message }) => `ALARM ${message}`)])
            log(`${source} ${sample} ${step.pass}: ${line}`);
          const changed = [...report.checked, ...report.unchecked].map((each) => each.function.slice(1));
          for (let count = 0; count < Math.min(changed.length, MUTANTS_PER_STEP[source]); count++) {
            const name = changed[below(changed.length)];
            const mutant = await tryMutant(source, step, name, below);
            if (mutant) mutants.push(mutant);
            if (mutant) log(`${source} ${sample} ${step.pass}: mutant of @${name} ${JSON.stringify(mutant)}`);
          }
        }
        assert.deepEqual(alarms, []);
      };
      test(`${source} ${sample}`, () => (underWay[underWay.length] = check()));
    }
  }
  test('nine in ten of the planted changes that matter are caught', async () => {
    await Promise.allSettled(underWay);
    const matter = mutants.filter((each) => each.matters);
    assert.ok(matter.length > 0 && matter.filter((each) => each.isCaught).length >= 0.9 * matter.length);
  });
  return () => {
    const matter = mutants.filter((each) => each.matters);
    const caught = (list) => list.filter((each) => each.isCaught).length;
    return [
      ...[...tallies].map(([key, tally]) => `${key}: ${describeTally(tally)}`),
      `of ${mutants.length} planted changes ${caught(mutants)} were caught; of the ${matter.length} that lli sees, ${caught(matter)}`,
    ].join('\n  ');
  };
}
