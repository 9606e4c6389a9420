/** The conversion that `gpuir opt --to` does after the passes. */
import type { Module } from '@gpuir/ir-core';
import { defineModulePass, type Instrument, type Registry, runPipeline } from '@gpuir/pass-registry';
import type { Invocation } from '../command-line/command.js';
import { loadOptional } from '../plugins/optional-packages.js';

/** Returns a new module. The one that it is given gets the warnings, and loses its bodies unless it is to be kept. */
export type Converter = (module: Module, keepsInput: boolean, instruments?: readonly Instrument[]) => Module;

export async function createConverter(dialect: string, invocation: Invocation, registry: Registry): Promise<Converter> {
  const { convertModule } = await loadOptional('@gpuir/ir-conversion', invocation, 'gpuir opt --to');
  return (module, keepsInput, instruments) => {
    let converted = module;
    // As a pass, it is timed and its remarks are chosen as any other's are.
    const pass = defineModulePass({
      name: 'convert',
      description: `Convert to ${dialect}`,
      run(_, context) {
        converted = convertModule(module, dialect, {
          registry,
          consumesInput: !keepsInput,
          remark: ({ message, count, at, isLoss }) =>
            (isLoss ? context.warn : context.remark)(count > 1 ? `${message} (${count} times)` : message, at),
        });
      },
    });
    const steps = [{ kind: 'pass', name: pass.name, pass, options: {} }] as const;
    runPipeline(module, { registry, steps }, { verify: 'never', instruments });
    return converted;
  };
}
