/** Linking against a library, and the scaling of `diff`. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cached } from '../../cache.mjs';
import { compile } from '../../llvm/clang.mjs';
import { amdhsaLibrary } from '../../llvm/libclc.mjs';
import { gpuirBin } from '../../workspace.mjs';
import { passShapes } from '../shapes/shapes.mjs';
import { wholeModuleShapes } from '../shapes/whole-module.mjs';

async function mathKernel() {
  const text = 'kernel void k(global float *values) { values[0] = sin(values[1]) + exp(values[2]); }\n';
  const source = await cached('bench/math.cl', text, (path) => writeFileSync(path, text));
  return compile(22, source, ['-target', 'amdgcn-amd-amdhsa', '-nogpulib', '-O1'], { bitcode: true });
}

export const comparisons = [
  {
    name: 'one kernel, linked with libclc',
    input: mathKernel,
    commands: (input, scratch) => [
      [process.execPath, gpuirBin, 'link', '--only-needed', input, amdhsaLibrary, '-o', join(scratch, 'ours.bc')],
      ['llvm-link-22', '--only-needed', input, amdhsaLibrary, '-o', join(scratch, 'theirs.bc')],
    ],
    time: 1,
    repeat: 3,
  },
];

/** Each shape is compared with itself after `sed` has changed every seventh line that it can. They differ, so exit 1. */
const edits = {
  'instruction-chain': '0~7s/, [0-9]*$/, 12345/',
  'open-branches': '0~7s/icmp ugt/icmp ult/',
  'open-switch': '0~7s/i32 \\([0-9]*\\), label/i32 -\\1, label/',
  'call-chains': '0~7s/ call / tail call /',
  'metadata-chain': '0~7s/!{i32 /!{i64 /',
};
const compare = 'sed "$1" "$2" | "$3" "$4" diff "$2" - > "$5"; test $? = 1';

export const scalings = Object.entries(edits).map(([name, edit]) => ({
  name: `scaling: ${name}, diff`,
  shape: [...passShapes, ...wholeModuleShapes].find((shape) => shape.name === name),
  command: (input, scratch) => [
    'sh',
    '-c',
    compare,
    'sh',
    edit,
    input,
    process.execPath,
    gpuirBin,
    join(scratch, 'diff'),
  ],
}));
