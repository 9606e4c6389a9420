/** The library's way in. */
import { type LaunchTarget, launchTargets } from '@gpuir/ir-analysis';
import { IrError, type Module, verifyModule } from '@gpuir/ir-core';
import type { Registry } from '@gpuir/pass-registry';
import type { LaunchDescription, LaunchOptions, LaunchResult } from './description.js';
import { PreparedLaunch } from './prepared-launch.js';

/** Runs a kernel on this thread. Throws an `IrError` for an invalid module, and a `LaunchError` if it cannot run. */
export function launchKernel(module: Module, description: LaunchDescription, options: LaunchOptions): LaunchResult {
  const faults = verifyModule(module);
  if (faults.length > 0) throw new IrError(faults);
  const launch = new PreparedLaunch(module, description, options);
  const share = launch.share();
  return launch.finish(share, [launch.run(share)]);
}

/** Loads the built-ins that the registry's plugins have for this module. */
export function loadLaunchTargets(module: Module, registry: Registry): Promise<LaunchTarget[]> {
  const loaders = registry.extensions(launchTargets).filter((loader) => loader.appliesTo(module));
  return Promise.all(loaders.map((loader) => loader.load()));
}
