/** The Rollup plugin that reads TypeScript. It only strips types, with esbuild; `npm run typecheck` checks them. */
import { dirname, resolve } from 'node:path';
import { transform } from 'esbuild';

export function typescriptSources() {
  return {
    name: 'typescript-sources',
    resolveId(specifier, importer) {
      return importer === undefined ? null : resolve(dirname(importer), specifier.replace(/\.js$/, '.ts'));
    },
    async transform(source, path) {
      // The Rollup config gives every command its `#!` line.
      const { code, map } = await transform(source.replace(/^#!.*/, ''), {
        loader: 'ts',
        target: 'es2022',
        sourcefile: path,
        sourcemap: true,
        tsconfigRaw: { compilerOptions: { useDefineForClassFields: false, verbatimModuleSyntax: true } },
      });
      return { code, map };
    },
  };
}
