/** Runs every command that the README shows, on a copy of the examples. */
import { cpSync, existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { root, scratch } from '../test/scratch.js';

const readme = readFileSync(join(root, 'README.md'), 'utf8');
const blocks = [...readme.matchAll(/^```(.*)\n([^]*?)^```$/gm)].map(([, info, text]) => ({ info, text }));
const { folder, shell, gpuir } = scratch();
for (const name of ['kernels', 'shaders', 'first-pass']) {
  cpSync(join(root, 'examples', name), join(folder, 'examples', name), { recursive: true });
}
const run = (command) => shell(`{ ${command.replaceAll('npx gpuir', 'gpuir')}; } 2>&1`);

test('the first command makes a signed shader of less than half the size', () => {
  const [, command, input, output] = /^npm install && (npx gpuir .* (\S+) -o (\S+))$/m.exec(readme);
  expect(run(command)).toMatchObject({ status: 0, stdout: '' });
  expect(statSync(join(folder, output)).size).toBeLessThan(statSync(join(folder, input)).size / 2);
  expect(gpuir(`info ${output}`).stdout).toMatch(/Debug info +no\n[^]*Signed +yes/);
});

const sessions = blocks.filter(({ info }) => info === 'console').flatMap(({ text }) => text.split(/^\$ /m).slice(1));

test.each(sessions.map((session) => session.trimEnd().split('\n')).map(([command, ...lines]) => [command, lines]))(
  '%s prints what is shown',
  (command, lines) => expect(run(command).stdout.trimEnd()).toBe(lines.join('\n')),
);

test('the plugin that it shows is the one that it runs', () => {
  const { info, text } = blocks.find((block) => block.info.includes('file='));
  expect(text).toBe(readFileSync(join(root, info.split('file=')[1]), 'utf8'));
});

test('each of its links leads to a file', () => {
  const targets = [...readme.matchAll(/\]\(([^)#]+)/g)].map(([, target]) => target);
  expect(targets.length).toBeGreaterThan(20);
  expect(targets.filter((target) => !existsSync(join(root, target)))).toEqual([]);
});
