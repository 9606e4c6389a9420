/** Bundles the page and its worker, from the packages' sources, into static files in dist/. */
import { rm } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = new URL('..', import.meta.url);

await rm(new URL('dist', root), { recursive: true, force: true });
const common = {
  absWorkingDir: fileURLToPath(root),
  outdir: 'dist',
  tsconfig: 'tsconfig.json',
  bundle: true,
  minify: true,
  target: 'es2022',
  logLevel: 'warning',
};
await Promise.all([
  build({
    ...common,
    entryPoints: [
      { in: 'src/page/main.ts', out: 'page' },
      { in: 'src/styles/page.css', out: 'page' },
      { in: 'src/index.html', out: 'index' },
      { in: 'src/icon.svg', out: 'icon' },
    ],
    loader: { '.ll': 'text', '.html': 'copy', '.svg': 'copy' },
  }),
  // Each tool is a file of its own, which the worker loads when the tool is first used.
  build({ ...common, entryPoints: [{ in: 'src/worker/worker.ts', out: 'worker' }], format: 'esm', splitting: true }),
]);
