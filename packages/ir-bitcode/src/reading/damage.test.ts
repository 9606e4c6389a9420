/** Damaged files give a module or a diagnostic: never another exception, a hang, or a large allocation. */
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { sampleNames } from '../../test/samples.js';

const SECONDS = 120;
const HEAP_MEGABYTES = 128;
/** The heap's limit does not cover typed arrays. */
const RESIDENT_MEGABYTES = 400;

// Only a process of its own can be held to a limit.
const script = buildSync({
  entryPoints: [fileURLToPath(new URL('../../test/damage.ts', import.meta.url))],
  define: { 'import.meta.url': JSON.stringify(new URL('../../test/', import.meta.url).href) },
  tsconfig: fileURLToPath(new URL('../../../../tsconfig.base.json', import.meta.url)),
  bundle: true,
  platform: 'node',
  format: 'esm',
  write: false,
}).outputFiles[0].text;

test(
  'truncated and damaged samples are read or refused',
  () => {
    const flags = [`--max-old-space-size=${HEAP_MEGABYTES}`, '--input-type=module'];
    const child = spawnSync(process.execPath, flags, { input: script, encoding: 'utf8', timeout: 1000 * SECONDS });
    expect({ status: child.status, errors: child.stderr }).toEqual({ status: 0, errors: '' });
    const { read, refused, residentMegabytes } = JSON.parse(child.stdout);
    expect(Math.min(read, refused)).toBeGreaterThan(10 * sampleNames.length);
    expect(residentMegabytes).toBeLessThan(RESIDENT_MEGABYTES);
  },
  2000 * SECONDS,
);
