/** Makes the file to download, as `gpuir opt` would. It starts afresh, since writing a container edits the module. */
import { runPasses, writeModule } from '@gpuir/toolkit';
import type { SavedFile, SaveRequest } from '../../protocol.js';
import { registry } from '../registry.js';
import { moduleOf } from '../sources.js';

export async function fileOf({ dialect, format, ...job }: SaveRequest): Promise<SavedFile> {
  let module = moduleOf(job);
  runPasses(module, job.pipeline, registry);
  if (dialect !== '') ({ module } = (await import('./conversion.js')).converted(module, dialect));
  const known = module.warnings.length;
  const bytes = writeModule(module, { format, registry });
  return { bytes, warnings: module.warnings.slice(known).map(({ message }) => message) };
}
