/** Which package may import which. The rules bind sources only: a test may import anything. */
import { readdirSync } from 'node:fs';

const analysisBase = ['ir-core', 'pass-registry', 'ir-analysis'];
const pluginBase = [...analysisBase, 'ir-editing', 'ir-uniformity'];
const optional = ['ir-conversion', 'ir-tools', 'ir-launch'];
const libraries = [...pluginBase, 'ir-parser', 'ir-bitcode', 'ir-interpreter'];

const mayImport = {
  'ir-core': [],
  'ir-parser': ['ir-core'],
  'ir-bitcode': ['ir-core'],
  'pass-registry': ['ir-core'],
  'ir-analysis': ['ir-core', 'pass-registry'],
  'ir-editing': ['ir-core'],
  'ir-uniformity': [...analysisBase, 'ir-editing'],
  'ir-interpreter': analysisBase,
  'ir-conversion': [...analysisBase, 'ir-editing'],
  'ir-tools': [...analysisBase, 'ir-editing'],
  'ir-launch': analysisBase,
  toolkit: libraries,
  'pass-testing': [...libraries, 'toolkit'],
  driver: [...libraries, ...optional, 'toolkit', 'pass-testing'],
};

// Any other package is a plugin, so a new target is held to the rules without an edit here.
const folders = readdirSync(new URL('packages', import.meta.url));
const plugins = folders.filter((folder) => !(folder in mayImport) && folder !== 'gpuir' && folder !== 'playground');
for (const plugin of plugins) mayImport[plugin] = [...pluginBase, 'ir-launch'];
mayImport.playground = ['ir-core', 'ir-analysis', 'toolkit', ...optional, ...plugins];

const inside = (names) => `^packages/(${names.join('|')})/`;
const rule = (name, from, to) => ({ name, severity: 'error', from, to });

export default {
  forbidden: [
    ...Object.entries(mayImport).map(([folder, allowed]) =>
      rule(
        `layer-of-${folder}`,
        { path: inside([folder]) },
        { path: '^packages/', pathNot: inside([folder, ...allowed]) },
      ),
    ),
    rule(
      'entry-points-only',
      { path: '^packages/([^/]+)/' },
      { path: '^packages/', pathNot: '^packages/$1/', dependencyTypesNot: ['aliased-tsconfig-paths'] },
    ),
    rule('runs-in-a-browser', { pathNot: inside(['driver', 'pass-testing', 'gpuir']) }, { dependencyTypes: ['core'] }),
    rule(
      'core-internals',
      { pathNot: inside(['ir-core', 'ir-parser', 'ir-bitcode', 'pass-registry', 'toolkit']) },
      { path: '^packages/ir-core/src/internal\\.ts$' },
    ),
    rule(
      'toolkit-internals',
      { pathNot: inside(['toolkit', 'driver', 'playground']) },
      { path: '^packages/toolkit/src/internal\\.ts$' },
    ),
    rule(
      'launch-loads-late',
      { path: inside(plugins), pathNot: '/src/launch(/|\\.ts$)' },
      { path: inside(['ir-launch']) },
    ),
    rule('unresolvable', {}, { couldNotResolve: true }),
  ],
  options: {
    exclude: { path: ['\\.test\\.ts$', '^packages/[^/]+/(dist|test|scripts)/'] },
    doNotFollow: { path: 'node_modules' },
    tsConfig: { fileName: 'tsconfig.base.json' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default', 'types'] },
  },
};
