import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { bin, BROKEN, DEAD_ADD, probePlugin, scratch } from '../test/scratch.js';

const names = Array.from({ length: 40 }, (_, i) => `d${i % 3}/k${i}.ll`).sort();
const corpus = Object.fromEntries(names.map((name) => [`in/${name}`, DEAD_ADD.replace('@f', `@${name.slice(3, -3)}`)]));

test('the tree is mirrored, a bad file stops nothing, and nothing depends on -j', () => {
  const runs = [1, 3].map((jobs) => {
    const { gpuir, list, read } = scratch({ ...corpus, 'in/d1/bad.ll': BROKEN, 'in/notes.txt': 'not IR' });
    const { status, stderr } = gpuir(`opt -passes=dce -print-changed=diff -stats -j${jobs} --out-dir out in`);
    return { status, stderr, files: list('out'), texts: list('out').map((name) => read(`out/${name}`)) };
  });
  expect(runs[0]).toMatchObject({ status: 1, files: names });
  expect(runs[0].texts.join('')).not.toContain('%dead');
  expect(runs[0].stderr).toMatch(
    /in\/d1\/bad\.ll:2:11: error[^]* 40 dce - [^]*41 files: 40 written to out, 1 failed\n$/,
  );
  expect(runs[1]).toEqual(runs[0]);
});

test('files and globs are mirrored from the folder that holds them all, and no result overwrites another', () => {
  const { gpuir, list } = scratch({ 'a/x.ll': DEAD_ADD, 'a/x.bc': DEAD_ADD, 'b/c/x.bc': DEAD_ADD, 'b/c/y.ll': BROKEN });
  expect(gpuir('opt --out-dir out a/x.ll ./a/x.ll */**/*.bc').status).toBe(0);
  expect(list('out')).toEqual(['.gpuir-results', 'a/x.bc.ll', 'a/x.ll', 'b/c/x.ll']);
});

test('a second run does not take the results of the first for inputs', () => {
  const { gpuir, list } = scratch({ 'a.ll': DEAD_ADD });
  for (let i = 0; i < 2; i++) expect(gpuir('opt --out-dir out .').status).toBe(0);
  expect(list()).toEqual(['a.ll', 'out/.gpuir-results', 'out/a.ll']);
});

test('a folder or a glob with no input is an error, not a clean run', () => {
  const { gpuir } = scratch({ 'empty/notes.txt': '' });
  expect(gpuir('lint empty')).toMatchObject({ status: 2, stderr: expect.stringContaining('holds no .ll') });
  expect(gpuir('opt -disable-output *.ll')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no file matches'),
  });
});

test('shards split the files evenly, wherever the tree is and however it is named', () => {
  const [here, there] = [scratch(corpus), scratch(corpus)];
  const shards = [1, 2, 3].map((shard) => {
    here.gpuir(`opt --shard ${shard}/3 --out-dir out${shard} in`);
    return here.list(`out${shard}`);
  });
  expect(shards.map((shard) => shard.length)).toEqual([14, 13, 13]);
  expect(shards.flat().sort()).toEqual(names);
  there.gpuir(`opt --shard 2/3 --out-dir out in/d2 ${there.folder}/in/d0 in/d1`);
  expect(there.list('out')).toEqual(shards[1]);
});

test.each([
  ['exits', 'process.exit(3)', 1],
  ['exits', 'process.exit(3)', 2],
  ['runs out of memory', 'for (const kept = []; ; ) kept.push(new Array(1e5).fill(kept.length))', 2],
])('a worker that %s (%s, -j %d) loses only its file', (_, death, jobs) => {
  const { gpuir, list, env } = scratch({ ...corpus, 'p.mjs': probePlugin(`if (fn.name === 'k7') ${death};`) });
  const { status, stderr } = gpuir(`opt --load-pass-plugin p.mjs -passes=probe -j ${jobs} --out-dir out in`, {
    env: { ...env, NODE_OPTIONS: '--max-old-space-size=128' },
  });
  expect(stderr).toMatch(/^in\/d1\/k7\.ll: error: /);
  expect(status).toBe(1);
  expect(list('out')).toEqual(names.filter((name) => name !== 'd1/k7.ll'));
});

test('an interrupt stops a pass that never ends, and leaves only whole files', async () => {
  const stuck = `if (fn.name === '${names.at(-1).slice(3, -3)}') { console.log('stuck'); for (;;); }`;
  const { folder, list, read } = scratch({ ...corpus, 'p.mjs': probePlugin(stuck) });
  const words = 'opt --load-pass-plugin p.mjs -passes=probe -j 1 --out-dir out in'.split(' ');
  const child = spawn(process.execPath, [bin, ...words], { cwd: folder });
  await once(child.stdout, 'data');
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([null, 'SIGINT']);
  expect(names).toEqual(expect.arrayContaining(list('out')));
  for (const name of list('out')) expect(read(`out/${name}`)).toMatch(/ret i32 %x\n}\n$/);
});
