/** The example plugin that instruments a shader, and its how-to. */
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { shaderOf } from '@gpuir/dxil-target';
import { root, scratch } from '../test/scratch.js';
import { readModule } from './index.js';

const plugin = join(root, 'examples/block-counter/count-blocks.js');

test('the how-to launches the instrumented shader, and reads the counts that it shows', () => {
  const { folder, shell } = scratch();
  for (const name of ['block-counter', 'shaders'])
    cpSync(join(root, 'examples', name), join(folder, name), { recursive: true });
  const [, block] = /^```console\n([^]*?)^```/m.exec(readFileSync(join(root, 'docs/count-blocks.md'), 'utf8'))!;
  const sessions = block.split(/^\$ /m).slice(1);
  expect(sessions).toHaveLength(3);
  for (const session of sessions) {
    const [command, ...lines] = session.trimEnd().split('\n');
    expect(shell(`cd block-counter && { ${command}; } 2>&1`).stdout.trimEnd()).toBe(lines.join('\n'));
  }
});

test('it extends a root signature, and takes back the promise not to write memory', () => {
  const { folder, gpuir } = scratch();
  const shaders = ['material', 'rays.debug'].map((name) =>
    join(root, 'packages/dxil-target/test/shaders', `${name}.dxil`),
  );
  expect(
    gpuir(`opt --load-pass-plugin ${plugin} -passes=count-blocks --emit=container ${shaders.join(' ')} --out-dir out`)
      .status,
  ).toBe(0);
  const [material, rays] = ['material', 'rays.debug'].map((name) =>
    readModule(readFileSync(join(folder, 'out', `${name}.dxil`))),
  );
  expect(shaderOf(material)!.rootSignature!.parameters[2]).toMatchObject({ type: 'UAV', register: 0, space: 1000 });
  expect(rays.definitions().map((fn) => fn.attributes.fn.has('readnone'))).toEqual([false, false, false, false]);
});

test('it has under 60 lines', () => {
  expect(readFileSync(plugin, 'utf8').split('\n').length).toBeLessThan(60);
});
