/** Runs a pipeline that is given as text. */
import type { Module } from '@gpuir/ir-core';
import { parsePipeline, type Registry, type RunOptions, runPipeline } from '@gpuir/pass-registry';
import { suggesting } from './suggestions.js';

/** How to run passes. */
export interface RunPassesOptions extends RunOptions {
  /** Further names that the pipeline may use, each with the pipeline that it stands for. */
  readonly pipelines?: Readonly<Record<string, string>>;
}

/**
 * Runs a pipeline such as `hlsl-hca<merge>,dce` on the module, in place, verifying before and after. Throws a
 * `UsageError` for a bad pipeline, an `IrError` for a bad module, and a `PassError` for a fault in a pass.
 */
export function runPasses(module: Module, pipeline: string, registry: Registry, options: RunPassesOptions = {}): void {
  const parsed = suggesting(registry, () => parsePipeline(pipeline, registry, options.pipelines));
  runPipeline(module, parsed, options);
}
