/**
 * The Rollup options for the command as it is installed: `bin.cjs`, and in `dist/bundle` a copy of the built packages
 * in chunks that V8's code cache can hold, which it cannot do for ES modules on Node 20.
 */
import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { readManifest, root } from '../workspace.mjs';
import { constantInliner } from './constant-inliner.mjs';
import { typescriptSources } from './typescript-sources.mjs';

/** These find files of their own at run time, or are CommonJS. `gpuir` lists them as its dependencies. */
const LEFT_OUTSIDE = ['fastest-levenshtein', 'jiti', 'tinyglobby', 'tinypool'];

const isExternal = (specifier) => isBuiltin(specifier) || LEFT_OUTSIDE.includes(specifier);

/** The folder of the package that a file belongs to. */
function packageFolderOf(file) {
  return (
    /^.*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(file)?.[0] ??
    join(root, ...relative(root, file).split(sep, 2))
  );
}

function builtPackages() {
  return {
    name: 'built-packages',
    resolveId(specifier, importer) {
      if (importer === undefined) return null;
      const id = specifier.startsWith('.')
        ? resolve(dirname(importer), specifier)
        : fileURLToPath(import.meta.resolve(specifier));
      return { id, moduleSideEffects: readManifest(packageFolderOf(id)).sideEffects !== false };
    },
    // A module keeps the URL that it has in its own package, so that it finds its workers, and they run unbundled.
    resolveImportMeta(property, { moduleId }) {
      const folder = packageFolderOf(moduleId);
      const { name } = readManifest(folder);
      const manifest =
        name === 'gpuir'
          ? "require('node:path').join(launcher, '../../package.json')"
          : `require('node:module').createRequire(launcher).resolve('${name}/package.json')`;
      const file = `require('node:path').join(${manifest}, '..', ${JSON.stringify(relative(folder, moduleId))})`;
      if (property === 'url') return `require('node:url').pathToFileURL(${file}).href`;
      if (property === 'dirname') return `require('node:path').dirname(${file})`;
      // No installed file is the bundle's copy of a package.
      if (property === 'resolve') return '(() => undefined)';
      return this.error(`import.meta.${property} has no meaning in the bundle`);
    },
    renderDynamicImport: ({ targetModuleId }) => (targetModuleId ? null : { left: 'importModule(', right: ')' }),
    generateBundle(_options, bundle) {
      const folders = Object.values(bundle).flatMap((chunk) => (chunk.moduleIds ?? []).map(packageFolderOf));
      const source = [...new Set(folders)]
        .filter((folder) => folder.includes('node_modules'))
        .sort()
        .map((folder) => {
          const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
          return `${readManifest(folder).name}\n\n${readFileSync(join(folder, licence), 'utf8')}`;
        });
      this.emitFile({ type: 'asset', fileName: 'LICENSES.txt', source: source.join('\n\n') });
    },
  };
}

/** The launcher calls each chunk as a function. */
const asFunction = {
  name: 'as-function',
  renderChunk: (code) => `(function (exports, require, importModule, launcher) {${code}\n})\n`,
};

function onwarn(warning) {
  if (!['CIRCULAR_DEPENDENCY', 'INVALID_ANNOTATION'].includes(warning.code))
    console.warn(`warning: ${warning.message}`);
}

/** `directory` is that of the package `gpuir`, whose `dist` must be built, as must those of its dependencies. */
export function commandOptions(directory) {
  const dist = join(directory, 'dist');
  const entry = join(dist, 'bundled-command.js');
  const common = { format: 'cjs', generatedCode: { preset: 'es2015', symbols: false }, esModule: false };
  return [
    {
      input: { bin: join(directory, 'src/start-up/launcher.ts') },
      plugins: [typescriptSources()],
      onwarn,
      output: { ...common, dir: dist, entryFileNames: '[name].cjs', banner: '#!/usr/bin/env node' },
    },
    {
      input: { command: entry },
      external: isExternal,
      preserveEntrySignatures: 'allow-extension',
      plugins: [builtPackages(), constantInliner(), asFunction],
      onwarn,
      output: {
        ...common,
        dir: join(dist, 'bundle'),
        exports: 'named',
        chunkFileNames: ({ moduleIds }) => `${basename(packageFolderOf(moduleIds.at(-1) ?? entry))}-[hash].js`,
        dynamicImportInCjs: false,
        externalLiveBindings: false,
        hoistTransitiveImports: false,
        minifyInternalExports: false,
      },
    },
  ];
}
