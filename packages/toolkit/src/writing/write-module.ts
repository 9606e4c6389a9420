/** Writes a module in any format. */
import { containerWriters, type ContainerTools } from '@gpuir/ir-analysis';
import { containerDigest, readBitcode, writeBitcode } from '@gpuir/ir-bitcode';
import { type Diagnostic, IrError, type Module, printModule } from '@gpuir/ir-core';
import type { Registry } from '@gpuir/pass-registry';
import { inputFormatOf, type ModuleFormat } from '../reading/input-format.js';

/** How to write a module. */
export interface WriteOptions {
  /** By default `text`. `input` is the format that the module was read from. */
  readonly format?: ModuleFormat | 'input';
  /** For a container: a registry with the plugin that makes its parts, which for DXIL is `@gpuir/dxil-target`. */
  readonly registry?: Registry;
}

/**
 * The module as text, as bitcode of its own dialect, or as a signed container. It does not verify. It throws an
 * `IrError` for what the format cannot hold, and adds to `module.warnings` if it leaves anything out. Writing a
 * container may first edit the module into the form that its target demands.
 */
export function writeModule(module: Module, { format = 'text', registry }: WriteOptions = {}): Uint8Array {
  switch (format) {
    case 'input':
      return writeModule(module, { format: inputFormatOf(module), registry });
    case 'text':
      return new TextEncoder().encode(printModule(module));
    case 'bitcode':
      return writeBitcode(module);
    case 'container':
      return writeContainer(module, registry);
    default:
      throw new RangeError(`there is no format '${String(format)}': choose text, bitcode, container or input`);
  }
}

function writeContainer(module: Module, registry: Registry | undefined): Uint8Array {
  const diagnose = (severity: Diagnostic['severity'], message: string): Diagnostic => ({
    severity,
    message,
    ...(module.name !== '' && { file: module.name }),
  });
  const tools: ContainerTools = {
    writeBitcode,
    readBitcode: (bitcode) => readBitcode(bitcode, { name: module.name }),
    digestOf: containerDigest,
    // eslint-disable-next-line no-restricted-syntax -- Only readers and writers add warnings. This package pins the core.
    warn: (message) => module._warnings.push(diagnose('warning', message)),
  };
  const writers = registry?.extensions(containerWriters) ?? [];
  for (const writer of writers) {
    const bytes = writer.write(module, tools);
    if (bytes !== undefined) return bytes;
  }
  const reason =
    writers.length === 0
      ? 'the plugin @gpuir/dxil-target makes its parts, and is not loaded'
      : `this is not a module of ${writers.map(({ name }) => name).join(' or ')}: write it as bitcode`;
  throw new IrError([diagnose('error', `cannot write a container: ${reason}`)]);
}
