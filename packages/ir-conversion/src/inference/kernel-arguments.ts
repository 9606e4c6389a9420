/** Reads the types of an OpenCL kernel's arguments from `!kernel_arg_base_type`, which spells them as C does. */
import type { IrFunction } from '@gpuir/ir-core';
import type { SourceType } from './source-types.js';

const SCALARS: ReadonlyMap<string, SourceType> = new Map<string, SourceType>([
  ['void', { kind: 'void' }],
  ['bool', { kind: 'integer', bits: 8 }],
  ['char', { kind: 'integer', bits: 8 }],
  ['short', { kind: 'integer', bits: 16 }],
  ['int', { kind: 'integer', bits: 32 }],
  ['long', { kind: 'integer', bits: 64 }],
  ['half', { kind: 'float', format: 'half' }],
  ['float', { kind: 'float', format: 'float' }],
  ['double', { kind: 'float', format: 'double' }],
]);

const ACCESS_SUFFIXES: Readonly<Record<string, string>> = { write_only: 'wo', read_write: 'rw' };

function pointeeSpelled(text: string): SourceType {
  const [, element, length] =
    /^(.*) __attribute__\(\(ext_vector_type\((\d{1,3})\)\)\)$/.exec(text) ??
    /^(u?(?:char|short|int|long)|half|float|double)(2|3|4|8|16)$/.exec(text) ??
    [];
  if (element !== undefined) return { kind: 'vector', element: pointeeSpelled(element), length: Number(length) };
  const bare = text.replace(/^_Atomic\((.*)\)$/, '$1').replace(/^(?:struct|union|unsigned|signed) /, '');
  return SCALARS.get(bare.replace(/^u(?=char$|short$|int$|long$)/, '')) ?? { kind: 'named', name: bare };
}

/** One type for each argument, or undefined if the function has no such metadata. */
export function kernelArgumentTypes(fn: IrFunction): SourceType[] | undefined {
  const [types, access, qualifiers] = ['base_type', 'access_qual', 'type_qual'].map((kind) =>
    fn.getMetadata(`kernel_arg_${kind}`),
  );
  return types?.operands.map((_, index): SourceType => {
    const text = types.getString(index) ?? '';
    const suffix = ACCESS_SUFFIXES[access?.getString(index) ?? ''] ?? 'ro';
    if (qualifiers?.getString(index) === 'pipe') return { kind: 'handle', name: `opencl.pipe_${suffix}_t` };
    if (text.endsWith('*')) return { kind: 'pointer', pointee: pointeeSpelled(text.slice(0, -1)), addressSpace: 0 };
    if (/^image[123]d\w*_t$/.test(text)) return { kind: 'handle', name: `opencl.${text.slice(0, -2)}_${suffix}_t` };
    return text === 'sampler_t' || text === 'queue_t'
      ? { kind: 'handle', name: `opencl.${text}` }
      : { kind: 'unknown' };
  });
}
