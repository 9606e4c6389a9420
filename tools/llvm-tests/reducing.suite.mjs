/**
 * On planted faults, `gpuir reduce` ends within 1.5 times the size that `llvm-reduce` reaches. A fault is a pattern
 * that the text must keep.
 */
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { scratchFolder } from '../scratch.mjs';
import { codeLines, compile, csmithModule, gpuirCommand, isWhole, output } from './harness.mjs';

const mostGrowth = 1.5;
const source = (name) => fileURLToPath(new URL(`sources/${name}`, import.meta.url));
const cuda = ['-x', 'cuda', '--cuda-device-only', '--cuda-gpu-arch=sm_70', '-nocudainc', '-nocudalib'];
const smallProgram = ['--max-funcs', '3', '--max-block-depth', '3'];

const faults = [
  {
    name: 'a barrier and a phi',
    input: () => compile(22, source('kernels.cl'), ['-target', 'spir64', '-cl-std=CL2.0', '-O2']),
    patterns: ['call .*barrier', ' = phi '],
  },
  {
    name: 'a store of a value to shared memory',
    input: () => compile(22, source('device.cu'), [...cuda, '-O2']),
    patterns: ['addrspace\\(3\\) global', 'store [a-z0-9]+ %'],
  },
  {
    name: 'a landing pad that catches',
    input: () => compile(22, source('exceptions.cpp'), ['-target', 'x86_64-linux-gnu', '-std=c++17', '-O1']),
    patterns: ['^ +invoke| = invoke', 'catch ptr'],
  },
  {
    name: 'an extension of a value, with its location',
    input: () => csmithModule(1, 22, ['-g'], smallProgram),
    patterns: ['sext i[0-9]+ %.*!dbg'],
  },
  {
    name: 'a loop hint and a comparison of two values',
    input: () => csmithModule(2, 22, [], smallProgram),
    patterns: ['br .*!llvm.loop', 'icmp [a-z]+ i32 %[^,]*, %'],
  },
].slice(0, isWhole ? Infinity : 1);

export default function declare(test) {
  const rows = [];
  for (const { name, input, patterns } of faults) {
    test(name, async () => {
      const [folder, file] = [scratchFolder('reducing'), await input()];
      const [script, tally, result] = ['test.sh', 'tally', 'result.ll'].map((each) => join(folder, each));
      const checks = patterns.map((pattern) => `grep -qE '${pattern}' "$1"`).join(' && ');
      writeFileSync(script, `#!/bin/sh\nprintf . >> "$(dirname "$0")/tally"\n${checks}\n`, { mode: 0o755 });
      const measure = async (command) => {
        writeFileSync(tally, '');
        await output([...command, '--test', script, file, '-o', result]);
        const tests = readFileSync(tally).length;
        await output([script, result]);
        await output(['opt-22', '-disable-output', result]);
        const lines = codeLines(readFileSync(result, 'utf8'));
        return { lines: lines.length, bytes: lines.join('\n').length, tests };
      };
      const ours = await measure([...gpuirCommand, 'reduce']);
      const theirs = await measure(['llvm-reduce-22']);
      const said = ({ lines, bytes, tests }) => `${lines} lines, ${bytes} bytes, ${tests} tests`;
      rows.push(`${name}: gpuir ${said(ours)}; llvm-reduce ${said(theirs)}`);
      assert.ok(ours.bytes <= mostGrowth * theirs.bytes && ours.lines <= mostGrowth * theirs.lines, rows.at(-1));
    });
  }
  return () => rows.join('\n');
}
