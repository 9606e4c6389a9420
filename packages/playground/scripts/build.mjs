/** Bundles the page and its worker, from the packages' sources, into static files in dist/. */
import { rm } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = new URL('..', import.meta.url);

await rm(new URL('dist', root), { recursive: true, force: true });
await build({
  absWorkingDir: fileURLToPath(root),
  entryPoints: [
    { in: 'src/page/main.ts', out: 'page' },
    { in: 'src/styles/page.css', out: 'page' },
    { in: 'src/worker/worker.ts', out: 'worker' },
    { in: 'src/index.html', out: 'index' },
    { in: 'src/icon.svg', out: 'icon' },
  ],
  outdir: 'dist',
  tsconfig: 'tsconfig.json',
  loader: { '.ll': 'text', '.html': 'copy', '.svg': 'copy' },
  bundle: true,
  minify: true,
  target: 'es2022',
  logLevel: 'warning',
});
