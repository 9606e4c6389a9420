/** Drafts a launch file for the first kernel, so that nobody has to start from an empty box. */
import type { Module } from '@gpuir/ir-core';
import { type ArgumentInfo, describeModule } from '@gpuir/toolkit';
import { registry } from '../registry.js';

const GROUPS = 2;
const DEFAULT_GROUP_SIZE = [64];

/** By OpenCL C's name for what a pointer is to. Where the module does not say, the guess is `f32`. */
const ELEMENT_TYPES = new Map(
  Object.entries({
    char: 'i8',
    uchar: 'u8',
    short: 'i16',
    ushort: 'u16',
    int: 'i32',
    uint: 'u32',
    long: 'i64',
    ulong: 'u64',
    half: 'f16',
    double: 'f64',
  }),
);

export function draftLaunchFile(module: Module): string {
  const [kernel] = describeModule(module, registry).kernels;
  if (kernel === undefined) throw new Error('the module has no kernel');
  const groupSize = kernel.groupSize ?? DEFAULT_GROUP_SIZE;
  const size = groupSize.reduce((product, side) => product * side);
  const buffers: string[] = [];
  const argumentFor = ({ name, type, sourceType, memory }: ArgumentInfo, index: number): unknown => {
    if (memory === null) return /^i(?:32|64)$/.test(type) ? GROUPS * size : 1;
    if (memory === 'group') return { local: 16 * size };
    const key = name ?? `argument${index}`;
    const element = ELEMENT_TYPES.get(sourceType?.replace(/\d*\*$/, '') ?? '') ?? 'f32';
    buffers.push(`    ${JSON.stringify(key)}: { "type": "${element}", "count": ${GROUPS * size}, "range": [0, 1] }`);
    return key;
  };
  const args = kernel.arguments.map(argumentFor);
  const entries = {
    kernel: JSON.stringify(kernel.name),
    groups: `[${GROUPS}]`,
    groupSize: `[${groupSize.join(', ')}]`,
    ...(args.length > 0 && { buffers: `{\n${buffers.join(',\n')}\n  }`, arguments: JSON.stringify(args) }),
  };
  const lines = Object.entries(entries).map(([key, value]) => `  "${key}": ${value}`);
  return `{\n${lines.join(',\n')}\n}\n`;
}
