import { constantInt } from '@gpuir/ir-core';
import {
  defineFunctionPass,
  defineModulePass,
  definePlugin,
  parsePipeline,
  streamPipeline,
} from '@gpuir/pass-registry';
import {
  createRegistry,
  dumpInstrument,
  formatStatistics,
  readModule,
  remarkInstrument,
  statisticsInstrument,
  timingInstrument,
} from '../index.js';
import { unifiedDiff } from './unified-diff.js';

const hoist = defineFunctionPass({
  name: 'hoist',
  description: 'Moves a slot to a global',
  run(fn, { remark, decline, count }) {
    const slot = fn.entry.first;
    if (slot.opcode !== 'alloca') return decline('no slot');
    remark('moved', slot);
    count('slots');
    const { i32 } = fn.module.types;
    slot.replaceAllUsesWith(fn.module.addVariable('slot', i32, { initializer: constantInt(i32, 0) }));
    slot.erase();
  },
});
const strip = defineModulePass({
  name: 'strip',
  description: 'Erases @g',
  run: (module) => module.getFunction('g').erase(),
});
const registry = createRegistry([definePlugin({ name: 'test', passes: [hoist, strip] })]);
const TEXT = 'define ptr @f() {\n  %p = alloca i32\n  ret ptr %p\n}\ndefine void @g() {\n  ret void\n}\n';

function watch(pipeline, makeInstrument) {
  let log = '';
  const instruments = [makeInstrument((text) => (log += text))];
  streamPipeline(readModule(TEXT, { name: 'a.ll' }), parsePipeline(pipeline, registry), { instruments });
  return log;
}

test('the diff of a function pass has the global that it added', () => {
  expect(watch('hoist,verify', (write) => dumpInstrument(write, { after: 'diff' }))).toBe(`*** IR Dump After hoist ***
@@ -1,4 +1,5 @@ @f
+@slot = global i32 0
+
 define ptr @f() {
-  %p = alloca i32
-  ret ptr %p
+  ret ptr @slot
 }
`);
});

test('the diff of a module pass is of the module', () => {
  expect(watch('strip', (write) => dumpInstrument(write, { after: 'diff' }))).toContain('-define void @g() {');
});

test('all dumps come even without a change', () => {
  const log = watch('hoist', (write) => dumpInstrument(write, { before: true, after: 'all' }));
  expect(log.match(/(Before|After) hoist|@[fg]\(/g).join()).toBe(
    'Before hoist,@f(,After hoist,@f(,Before hoist,@g(,After hoist,@g(',
  );
});

test('a diff that would take too long to find shows all as replaced', () => {
  const lines = (word) => Array.from({ length: 2000 }, (_, i) => `${word}${i}\n`).join('');
  expect(unifiedDiff(`same\n${lines('a')}`, `same\n${lines('b')}`, '')).toMatch(
    /^@@ -1,2001 \+1,2001 @@\n-same\n-a0\n/,
  );
});

test('remarks are picked by kind and by pass', () => {
  const remarks = (filters) => watch('hoist', (write) => remarkInstrument(write, filters));
  expect(remarks({ applied: /hoi/g, missed: /other/ })).toBe('a.ll:2:3: remark: moved [hoist in @f]\n');
  expect(remarks({ missed: /./ })).toMatch(/^a\.ll:5:\d+: remark: no slot \[missed by hoist in @g\]\n$/);
});

test('counts and times add up over runs', () => {
  const [counts, times] = [new Map(), new Map()];
  for (let i = 0; i < 2; i++) watch('hoist', () => statisticsInstrument(counts));
  watch('hoist,verify', () => timingInstrument(times));
  expect(formatStatistics(counts)).toContain(' 2 hoist - slots\n');
  expect([...times.keys()]).toEqual(['hoist', 'verify']);
});
