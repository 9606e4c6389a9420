/**
 * `npm run bench -- [--only REGEX] [--runs N] [--inputs]`: prints Markdown tables of gpuir's wall time and peak
 * memory against LLVM's, and of how its time grows with its input. `--inputs` only builds and lists the inputs.
 * It exits with 1 when a command fails. A missed target is marked in its row, and fails nothing.
 */
import { existsSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { scratchFolder } from '../scratch.mjs';
import { gpuirBin } from '../workspace.mjs';
import { createMeasurer } from './measure.mjs';
import { comparisons, scalings } from './rows.mjs';
import { scalingTarget } from './scalings.mjs';
import { writeShape } from './shapes/shapes.mjs';

function refuse(message) {
  console.error(`error: ${message}`);
  process.exit(2);
}

const duration = ({ seconds }) => (seconds < 1 ? `${(seconds * 1000).toFixed(0)} ms` : `${seconds.toFixed(2)} s`);
const usage = (result) => `${duration(result)}, ${result.megabytes.toFixed(0)} MB`;
const printCells = (cells) => console.log(`| ${cells.join(' | ')} |`);

let targetsMet = 0;
let targetsMissed = 0;

/** The cell that shows a target, marked when `value` misses it. */
function judge(value, target, unit) {
  if (target === undefined) return '';
  if (value <= target) targetsMet++;
  else targetsMissed++;
  return `${target}${unit}${value <= target ? '' : ' **missed**'}`;
}

async function printTable(headings, rows, cellsOf) {
  if (rows.length === 0) return;
  console.log();
  printCells(headings);
  printCells(headings.map(() => '---'));
  for (const row of rows) {
    try {
      printCells([row.name, ...(await cellsOf(row))]);
    } catch (error) {
      printCells([row.name, `**failed**: ${error.message.replaceAll('\n', ' ')}`]);
      process.exitCode = 1;
    }
  }
}

async function benchmark(chosenComparisons, chosenScalings, runs, scratch) {
  const measure = createMeasurer(scratch);
  console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.version}; medians of ${runs} runs.`);

  await printTable(['Work', 'gpuir', 'Peer', 'Time', 'Target', 'Memory', 'Target'], chosenComparisons, async (row) => {
    const [ours, theirs] = measure(row.commands(await row.input(), scratch), runs * (row.repeat ?? 1), row.prepare);
    const time = ours.seconds / theirs.seconds;
    const memory = ours.megabytes / theirs.megabytes;
    const memoryTarget = judge(memory, row.memory, 'x') || judge(ours.megabytes, row.megabytes, ' MB');
    return [
      usage(ours),
      `${row.peer ?? 'LLVM 22'}: ${usage(theirs)}`,
      `${time.toFixed(2)}x`,
      judge(time, row.time, 'x'),
      `${memory.toFixed(2)}x`,
      memoryTarget,
    ];
  });

  const written = new Map();
  await printTable(['Work', 'Size', 'Full size', 'A tenth', 'Time', 'Target'], chosenScalings, (row) => {
    const { shape, command, target = scalingTarget } = row;
    if (!written.has(shape)) written.set(shape, writeShape(shape, scratch));
    const paths = written.get(shape);
    const [full, tenth] = measure([command(paths.full, scratch), command(paths.tenth, scratch)], runs);
    const growth = full.seconds / tenth.seconds;
    return [
      shape.size.toLocaleString('en'),
      usage(full),
      usage(tenth),
      `${growth.toFixed(1)}x`,
      judge(growth, target, 'x'),
    ];
  });

  console.log(`\n${targetsMet} targets met, ${targetsMissed} missed.`);
}

const { values: options } = parseArgs({
  options: {
    only: { type: 'string', default: '' },
    runs: { type: 'string', default: '3' },
    inputs: { type: 'boolean', default: false },
  },
});
const isChosen = ({ name }) => new RegExp(options.only).test(name);
if (!/^[1-9]\d*$/.test(options.runs)) refuse(`--runs takes a positive number, not '${options.runs}'`);
if (![...comparisons, ...scalings].some(isChosen)) refuse(`no row matches '${options.only}'`);

if (options.inputs) {
  for (const { name, input } of comparisons.filter(isChosen)) console.log(`${name}: ${await input()}`);
} else {
  if (!existsSync(gpuirBin)) refuse(`${gpuirBin} is missing; run 'npm run build'`);
  const scratch = scratchFolder('bench');
  await benchmark(comparisons.filter(isChosen), scalings.filter(isChosen), Number(options.runs), scratch);
}
