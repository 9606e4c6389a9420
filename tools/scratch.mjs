/** Temporary folders outside the checkout. */
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const folders = [];

process.on('exit', () => {
  for (const folder of folders) {
    if (process.env.GPUIR_KEEP_SCRATCH) console.error(`kept ${folder}`);
    else rmSync(folder, { recursive: true, force: true });
  }
});

/** A new, empty folder, which is deleted when the process exits unless `GPUIR_KEEP_SCRATCH` is set. */
export function scratchFolder(purpose) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), `gpuir-${purpose}-`)));
  folders.push(folder);
  return folder;
}
