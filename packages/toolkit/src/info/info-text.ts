/** Lays out what is known of a module as tables for a person to read. */
import type { InfoSection } from '@gpuir/ir-analysis';
import type { ModuleInfo } from './describe-module.js';
import type { KernelInfo } from './kernels.js';

const FORMAT_NAMES = { text: 'LLVM IR as text', bitcode: 'LLVM bitcode', container: 'DirectX container' } as const;

/** What `gpuir info` prints for one file. */
export function infoToText(info: ModuleInfo): string {
  const { counts, targets } = info;
  const counted = Object.entries(counts).map(([noun, count]) => `${count} ${count === 1 ? noun.slice(0, -1) : noun}`);
  const general = stated({
    Format: FORMAT_NAMES[info.format],
    Dialect: info.dialect,
    Triple: info.triple,
    Producer: info.producers.join('; '),
    'Debug info': info.hasDebugInfo ? 'yes' : 'no',
    Contents: counted.join(', '),
  });
  const kernels = targets.some((target) => target.showsKernels) ? [] : info.kernels.map(kernelSection);
  const sections = [...kernels, ...targets.flatMap((target) => target.sections)].filter(({ rows }) => rows.length > 0);
  return [{ title: info.file, rows: general }, ...sections].map(sectionToText).join('\n');
}

/** The names and values, without those that have none. */
function stated(facts: Record<string, string | number | null | undefined>): [string, string | number][] {
  return Object.entries(facts).flatMap(([name, value]) => (value ? [[name, value]] : []));
}

function kernelSection(kernel: KernelInfo): InfoSection {
  const { name, sourceName, sharedMemory, hasDynamicSharedMemory } = kernel;
  const facts = stated({
    'Group size': kernel.groupSize?.join(' x '),
    'Largest group': kernel.maxGroupSize,
    'Sub-group size': kernel.subgroupSize,
    'Shared memory': `${sharedMemory} bytes${hasDynamicSharedMemory ? ', and what the launch adds' : ''}`,
  });
  const args = kernel.arguments.map((argument, index) => {
    const memory = argument.memory === null || argument.memory === 'generic' ? '' : `, in ${argument.memory} memory`;
    return [
      `Argument ${index}`,
      `${argument.name === null ? '' : `${argument.name}: `}${argument.sourceType ?? argument.type}${memory}`,
    ];
  });
  return { title: `Kernel ${sourceName === null ? name : `${sourceName} (${name})`}`, rows: [...facts, ...args] };
}

function sectionToText({ title, columns, rows }: InfoSection): string {
  const table = [...(columns ? [columns] : []), ...rows].map((row) => row.map((cell) => printable(String(cell))));
  const widths: number[] = [];
  for (const row of table) row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, cell.length)));
  const lines = table.map((row) => `  ${row.map((cell, column) => cell.padEnd(widths[column])).join('  ')}`.trimEnd());
  return `${printable(title)}\n${lines.join('\n')}\n`;
}

/** A name in a file must not be able to start a line or to steer the terminal. */
function printable(text: string): string {
  return text.replace(
    /\p{Cc}/gu,
    (control) => `\\${control.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`,
  );
}
