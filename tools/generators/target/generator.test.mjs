// `npm run test:release` also builds, lints, tests and runs what the generator writes.
import { readJson, writeJson } from '@nx/devkit';
import { createTree } from '@nx/devkit/testing';
import generateTarget from './generator.mjs';

function workspace() {
  const tree = createTree();
  writeJson(tree, 'package.json', { engines: { node: '>=20.19' }, dependencies: { gpuir: 'file:packages/gpuir' } });
  writeJson(tree, 'packages/ir-core/package.json', { version: '1.2.3' });
  writeJson(tree, 'packages/pass-registry/package.json', { version: '4.5.6' });
  return tree;
}

test('writes a pass and its test under one base name', async () => {
  const tree = workspace();
  await generateTarget(tree, { name: 'spirv', pass: 'lower-images' });
  const written = tree.listChanges().flatMap(({ path }) => path.split('packages/spirv-target/').slice(1));
  expect(written.sort()).toEqual([
    'README.md',
    'package.json',
    'project.json',
    'src/index.ts',
    'src/lower-images.test.ts',
    'src/lower-images.ts',
    'test/lower-images/loads.expected',
    'test/lower-images/loads.ll',
  ]);
  expect(tree.read('packages/spirv-target/src/index.ts', 'utf8')).toContain('passes: [lowerImagesPass]');
});

test('takes the current core as a peer, and joins the root manifest in order', async () => {
  const tree = workspace();
  await generateTarget(tree, { name: 'spirv-target' });
  expect(readJson(tree, 'packages/spirv-target/package.json')).toMatchObject({
    name: '@gpuir/spirv-target',
    engines: { node: '>=20.19' },
    peerDependencies: { '@gpuir/ir-core': '^1.2.3', '@gpuir/pass-registry': '^4.5.6' },
  });
  expect(Object.entries(readJson(tree, 'package.json').dependencies)).toEqual([
    ['@gpuir/spirv-target', 'file:packages/spirv-target'],
    ['gpuir', 'file:packages/gpuir'],
  ]);
});

test('does not overwrite a package', async () => {
  const tree = workspace();
  tree.write('packages/dxil-target/src/index.ts', 'precious');
  await expect(generateTarget(tree, { name: 'dxil' })).rejects.toThrow('packages/dxil-target exists already');
  expect(tree.read('packages/dxil-target/src/index.ts', 'utf8')).toBe('precious');
});

test.each([{ name: 'SPIR-V' }, { name: '../up' }, { name: '3d' }, { name: 'spirv', pass: 'a,b' }])(
  'refuses %j',
  async (options) => {
    await expect(generateTarget(workspace(), options)).rejects.toThrow('lower-case words joined by hyphens');
  },
);
