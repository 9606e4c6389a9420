/** Launches the input's kernel, and words its findings and buffers for the page. */
import type { Module } from '@gpuir/ir-core';
import { type LaunchBuffer, launchKernel, loadLaunchTargets, readLaunchFile } from '@gpuir/ir-launch';
import { capped, type Launch } from '../../protocol.js';
import { findingOf, MOST_FINDINGS } from '../findings.js';
import { shortened } from '../notes.js';
import { registry } from '../registry.js';
import { bufferShown } from './buffers.js';

const LONGEST_OUTPUT = 20_000;

/** With an empty launch file, the inputs are made up. */
export async function launch(module: Module, launchFile: string): Promise<Launch> {
  const { description } = readLaunchFile(launchFile.trim() || '{}');
  const result = launchKernel(module, description, { registry, targets: await loadLaunchTargets(module, registry) });
  const { items, total } = capped(result.findings, MOST_FINDINGS);
  return {
    workItems: result.workItems,
    findings: { items: items.map((each) => ({ ...findingOf(each), count: each.count })), total },
    // A launch file gives each buffer as a `LaunchBuffer`, never as a bare array.
    buffers: Object.entries(result.buffers).map(([name, contents]) =>
      bufferShown(name, contents, description.buffers![name] as LaunchBuffer),
    ),
    output: shortened(result.output, LONGEST_OUTPUT),
    notes: result.notes,
  };
}
