/**
 * `dist/bin.cjs`, the installed command. It runs the bundle, which starts in a fraction of the time that the packages
 * take to load. A run with the user's plugins gets the packages themselves, since a plugin must share their core.
 */
import type * as Bundle from '../bundled-command.js';
import { CodeCache } from './code-cache.js';

const path = process.getBuiltinModule('node:path');

const cache = CodeCache.open(process.argv[2]);
const chunks = new Map<string, object>();

/** What a chunk has in place of `import()`, which cached code cannot use. */
const importModule = (specifier: string): Promise<unknown> => import(specifier);

function requireChunk(specifier: string): unknown {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- This file is built as CommonJS.
  if (!specifier.startsWith('./')) return require(specifier);
  if (!chunks.has(specifier)) {
    const exports = {};
    chunks.set(specifier, exports);
    const file = path.join(__dirname, 'bundle', specifier);
    cache.load(file)(exports, requireChunk, importModule, __filename);
  }
  return chunks.get(specifier);
}

async function launch(): Promise<void> {
  // The bundle requires ES modules of others, which Node 22 could not do before 22.12.
  const bundle = process.features.require_module ? (requireChunk('./command.js') as typeof Bundle) : undefined;
  if (bundle === undefined || bundle.bringsCode(process.argv)) return void (await importModule('./bin.js'));
  await bundle.run();
  cache.save();
  // All is written by now, and this spares Node the freeing of its heap.
  process.exit();
}

void launch();
