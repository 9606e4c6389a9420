import { chmodSync, existsSync, readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from '../../test/scratch.js';
import { CodeCache } from './code-cache.js';

const chunk = (word) => `(function (exports) { exports.word = '${word}'; })`;

/** A cache that has seen one run, and `run`, which tells what the chunk says and whether bytecode was used. */
function warmCache() {
  const { folder, write } = scratch({ 'chunk.js': chunk('first') });
  const { env } = process;
  Object.assign(env, { XDG_CACHE_HOME: join(folder, 'cache'), NODE_DISABLE_COMPILE_CACHE: '' });
  const run = () => {
    const cache = CodeCache.open('opt');
    const exports = {};
    cache.load(join(folder, 'chunk.js'))(exports);
    cache.save();
    return [exports.word, cache.loaded[0].cached > 0];
  };
  expect(run()).toEqual(['first', false]);
  const home = join(folder, 'cache/gpuir');
  return { run, write, home, entry: join(home, readdirSync(home)[0]), env, folder };
}

test('a second run uses the bytecode of the first, which only its owner can read', () => {
  const { run, home, entry } = warmCache();
  expect(run()).toEqual(['first', true]);
  expect([statSync(home).mode & 0o777, statSync(entry).mode & 0o777]).toEqual([0o700, 0o600]);
});

test('a source of the same length, which V8 would take for the same, is compiled afresh', () => {
  const { run, write } = warmCache();
  write('chunk.js', chunk('other'));
  expect([run(), run()]).toEqual([
    ['other', false],
    ['other', true],
  ]);
});

test.each([
  ['is cut short', ({ entry }) => truncateSync(entry, statSync(entry).size - 8)],
  ['is empty', ({ entry }) => truncateSync(entry, 0)],
  [
    'has a byte changed',
    ({ entry }) => writeFileSync(entry, readFileSync(entry).with(200, readFileSync(entry)[200] ^ 1)),
  ],
  ['others may write', ({ entry }) => chmodSync(entry, 0o666)],
  ['is in a folder that others may write', ({ home }) => chmodSync(home, 0o777)],
])('an entry that %s is not used', (_, spoil) => {
  const cache = warmCache();
  spoil(cache);
  expect(cache.run()).toEqual(['first', false]);
});

test('a folder that cannot be made, or the switch, leaves a run without a cache', () => {
  const { run, env, folder } = warmCache();
  env.XDG_CACHE_HOME = join(folder, 'chunk.js');
  expect(run()).toEqual(['first', false]);
  Object.assign(env, { XDG_CACHE_HOME: join(folder, 'unused'), NODE_DISABLE_COMPILE_CACHE: '1' });
  expect([run(), existsSync(env.XDG_CACHE_HOME)]).toEqual([['first', false], false]);
});
