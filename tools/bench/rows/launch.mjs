/** Launches: with all checks against Oclgrind, with none against PoCL, on two threads against one, and their scaling. */
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gpuirBin } from '../../workspace.mjs';

const folder = join(import.meta.dirname, '../inputs/launches');
const host = join(import.meta.dirname, '../opencl-host.py');
const kernels = ['matmul', 'nbody', 'reduce'];

/** The command that launches a kernel, which is compiled first. */
function launch(name, scratch, flags, launchFile = join(folder, `${name}.json`)) {
  const module = join(scratch, `${name}.ll`);
  execFileSync('clang-22', [
    '-target',
    'spir64',
    '-O2',
    '-g',
    '-S',
    '-emit-llvm',
    '-o',
    module,
    join(folder, `${name}.cl`),
  ]);
  return [process.execPath, gpuirBin, 'launch', module, '--launch', launchFile, ...flags];
}

const row = (name, title, rest) => ({
  name: `launch ${name}, ${title}`,
  input: () => join(folder, `${name}.cl`),
  ...rest,
});

export const comparisons = kernels.flatMap((name) => [
  row(name, 'all checks', {
    peer: 'Oclgrind',
    commands: (_, scratch) => [
      launch(name, scratch, ['-j', '1']),
      ['env', '-C', folder, 'oclgrind-kernel', '--num-threads', '1', '--data-races', `${name}.sim`],
    ],
    time: 0.05,
  }),
  row(name, '--no-checks', {
    peer: 'PoCL on one thread, from its cache',
    commands: (source, scratch) => [
      launch(name, scratch, ['--no-checks']),
      ['env', 'POCL_MAX_PTHREAD_COUNT=1', 'python3', host, source, join(folder, `${name}.json`)],
    ],
  }),
  row(name, '-j 2', {
    peer: '-j 1',
    commands: (_, scratch) => [launch(name, scratch, ['-j', '2']), launch(name, scratch, ['-j', '1'])],
  }),
]);

/** The reduction's launch file for that many groups. */
function reduction(groups) {
  const file = JSON.parse(readFileSync(join(folder, 'reduce.json'), 'utf8'));
  const count = groups * file.groupSize[0];
  const buffers = { in: { ...file.buffers.in, count }, sums: { ...file.buffers.sums, count: groups } };
  return JSON.stringify({ ...file, groups: [groups], buffers, arguments: file.arguments.with(-1, count) });
}

export const scalings = [
  {
    name: 'scaling: groups, launch',
    shape: { name: 'launch-groups', size: 50_000, text: reduction },
    command: (launchFile, scratch) => launch('reduce', scratch, [], launchFile),
    target: 12,
  },
];
