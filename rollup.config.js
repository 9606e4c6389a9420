/** One bundle per entry point of each published package. Every dependency stays outside, so none is ever duplicated. */
import { existsSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { typescriptSources } from './tools/build/typescript-sources.mjs';
import { publishedPackages } from './tools/workspace.mjs';

const entryNames = ['index', 'internal', 'launch', 'bin', 'worker', 'bundled-command'];

/**
 * Sources that stay in one chunk with all that they import statically. Rollup would cut the driver's start-up path
 * into a dozen files, one for each set of commands that shares code, and Node pays for every file that it loads.
 */
const startUpSources = { driver: 'main.ts' };

/** The Rollup options for one package. */
export function bundleOptions({ folder, directory }) {
  return {
    input: entryNames.map((name) => join(directory, 'src', `${name}.ts`)).filter((path) => existsSync(path)),
    external: (specifier) => !specifier.startsWith('.') && !isAbsolute(specifier),
    plugins: [typescriptSources()],
    onwarn(warning) {
      // The classes of an SSA graph refer to each other.
      if (warning.code !== 'CIRCULAR_DEPENDENCY') console.warn(`warning: ${warning.message}`);
    },
    output: {
      dir: join(directory, 'dist'),
      format: 'es',
      sourcemap: true,
      // Chunks sit beside the entries, so `new URL('./worker.js', import.meta.url)` is right from any of them.
      chunkFileNames: '[name]-[hash].js',
      manualChunks: folder in startUpSources ? { 'start-up': [join(directory, 'src', startUpSources[folder])] } : {},
      hoistTransitiveImports: false,
      minifyInternalExports: false,
      banner: (chunk) => (chunk.isEntry && chunk.name === 'bin' ? '#!/usr/bin/env node' : ''),
    },
  };
}

export default publishedPackages().map(bundleOptions);
