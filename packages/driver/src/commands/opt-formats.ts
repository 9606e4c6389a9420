/** Runs a pipeline and gives the module's bytes. Text and bitcode are made one function at a time where they can be. */
import type { Module } from '@gpuir/ir-core';
import {
  feedPipeline,
  type Pipeline,
  type RunOptions,
  runPipeline,
  spoolPipeline,
  streamPipeline,
} from '@gpuir/pass-registry';
import { loadBitcodeWriter, loadWriter } from '@gpuir/toolkit/internal';
import type { OutputFormat } from '../files/module-output.js';
import type { Spool } from '../files/spool.js';

/** This uses the module up. With no `format` there are no bytes, and with a `spool` text waits there. */
export async function runAndEncode(
  module: Module,
  pipeline: Pipeline,
  format: OutputFormat | undefined,
  options: RunOptions,
  spool: Spool | undefined,
): Promise<Iterable<Uint8Array>> {
  if (format === 'container') {
    runPipeline(module, pipeline, options);
    return [(await loadWriter()).writeModule(module, { format, registry: pipeline.registry })];
  }
  if (format === 'bitcode') {
    const writer = new (await loadBitcodeWriter())(module);
    if (writer.canStream) feedPipeline(module, pipeline, (fn) => writer.addBody(fn), options);
    else runPipeline(module, pipeline, options);
    return [writer.finish()];
  }
  if (format === 'text' && spool) return spool.read(spoolPipeline(module, pipeline, spool.append, options));
  return streamPipeline(module, pipeline, { ...options, print: format === 'text' });
}
