import fc from 'fast-check';
import { cuda, launch, openCl, words } from '../../test/launch.js';

const SIZE = 4;
const WAVE = 2;
const step = fc.oneof(
  {
    weight: 3,
    arbitrary: fc.record({
      does: fc.constantFrom('read', 'read', 'write', 'atomic'),
      who: fc.uniqueArray(fc.nat(2 * SIZE - 1), { minLength: 1, maxLength: 3 }),
    }),
  },
  {
    weight: 2,
    arbitrary: fc.record({
      does: fc.constantFrom('_Z7barrierj', '_Z17sub_group_barrierj'),
      flags: fc.constantFrom(1, 2, 3),
    }),
  },
);

test.each([
  ['group', 1, 'ptr addrspace(3) @tile'],
  ['global', 2, 'ptr addrspace(1) %out'],
])('in %s memory, a race is found exactly when some pair of accesses is unordered', (memory, flag, pointer) => {
  const outcomes = new Set();
  fc.assert(
    fc.property(fc.array(step, { minLength: 2, maxLength: 6 }), (steps) => {
      const body = steps.map(({ does, who, flags }, i) => {
        if (!who) return `call void @${does}(i32 ${flags})`;
        const access = {
          read: `load volatile i32, ${pointer}`,
          write: `store i32 %v${i}, ${pointer}`,
          atomic: `atomicrmw add ${pointer}, i32 1000 monotonic`,
        }[does];
        return `%v${i} = add i32 %whole, ${10 * i + 1}; switch i32 %whole, label %after${i} [${who.map((each) => `i32 ${each}, label %do${i}`).join(' ')}]; do${i}: ${access}; br label %after${i}; after${i}:`;
      });
      const accesses = steps.flatMap(({ does, who = [] }, at) => who.map((item) => ({ does, item, at })));
      const share = (a, b, width) => Math.floor(a.item / width) === Math.floor(b.item / width);
      const isOrdered = (a, b) =>
        a.item === b.item ||
        (memory === 'group' && !share(a, b, SIZE)) ||
        steps
          .slice(a.at, b.at)
          .some(({ does, flags }) => flags & flag && share(a, b, does.includes('sub') ? WAVE : SIZE));
      const races = accesses.some((a, i) =>
        accesses.slice(i + 1).some((b) => (a.does !== b.does || a.does === 'write') && !isOrdered(a, b)),
      );
      outcomes.add(races);
      const { rules } = launch(openCl(`%whole = trunc i64 %global to i32; ${body.join('\n')}`), {
        ...words(SIZE, 2),
        waveSize: WAVE,
      });
      expect(rules).toEqual(races ? ['data-race'] : []);
    }),
    { seed: 18, numRuns: 150 },
  );
  expect(outcomes.size).toBe(2);
});

const TILE = 'ptr addrspace(3) @tile';
const publish = (
  fence,
) => `%flag = getelementptr i32, ptr addrspace(1) %out, i32 7; store i32 1, ptr addrspace(1) %own; ${fence}
  %n = atomicrmw add ptr addrspace(1) %flag, i32 1 monotonic; %last = icmp eq i32 %n, 3; br i1 %last, label %read, label %end
  read: load volatile i32, ptr addrspace(1) %out; br label %end; end:`;
const byFirst = (body) =>
  `switch i64 %global, label %rest [i64 0, label %first]; first: ${body}; br label %rest; rest:`;
/** Each adds to a total and takes a ticket, and the last reads the total and resets the tickets. */
const retire = (
  fence,
) => `%total = getelementptr i32, ptr addrspace(1) %out, i32 7; atomicrmw add ptr addrspace(1) %total, i32 1 monotonic; ${fence}
  %n = atomicrmw add ptr addrspace(1) %out, i32 1 monotonic; switch i32 %n, label %end [i32 3, label %last]
  last: load volatile i32, ptr addrspace(1) %total; store i32 0, ptr addrspace(1) %out; br label %end; end:`;
/** The first of each group takes the ticket, and the last to do so reads what the second of the first group wrote. */
const delegate = (
  before,
) => `store i32 1, ptr addrspace(1) %own; ${before}; switch i32 %id, label %end [i32 0, label %take]
  take: %flag = getelementptr i32, ptr addrspace(1) %out, i32 7; %n = atomicrmw add ptr addrspace(1) %flag, i32 1 monotonic; switch i32 %n, label %end [i32 1, label %last]
  last: %p = getelementptr i32, ptr addrspace(1) %out, i32 1; load volatile i32, ptr addrspace(1) %p; br label %end; end:`;
const copy = (
  wait,
) => `%slot = alloca ptr; %e = call ptr @_Z21async_work_group_copyPU3AS3iPU3AS1Kim9ocl_event(${TILE}, ptr addrspace(1) %out, i64 4, ptr null)
  store ptr %e, ptr %slot; ${wait}; load volatile i32, ${TILE}`;

test.each([
  ['equal writes', 'store i32 7, ptr addrspace(1) %out', []],
  [
    'neighbouring bytes',
    '%p = getelementptr i8, ptr addrspace(1) %out, i64 %global; %b = trunc i64 %global to i8; store i8 %b, ptr addrspace(1) %p',
    [],
  ],
  ['a fence and an atomic', publish('fence release'), []],
  ['an atomic without a fence', publish(''), ['data-race']],
  ['a counter that the last to arrive resets', retire('fence release'), []],
  ['the same without a fence', retire(''), ['data-race']],
  [
    'a counter that is cleared with no barrier after',
    `${byFirst('store i32 0, ptr addrspace(1) %out')} atomicrmw add ptr addrspace(1) %out, i32 1 seq_cst`,
    ['data-race'],
  ],
  [
    'a write and an atomic that changes nothing',
    `${byFirst('store i32 9, ptr addrspace(1) %out')} atomicrmw max ptr addrspace(1) %out, i32 %id monotonic`,
    ['data-race'],
  ],
  [
    'a write and an atomic write of the same value',
    `${byFirst('store i32 9, ptr addrspace(1) %out')} store atomic i32 9, ptr addrspace(1) %out monotonic, align 4`,
    [],
  ],
  [
    'a release that is seen by an atomic whose value is unused',
    'store i32 1, ptr addrspace(1) %own; %flag = getelementptr i32, ptr addrspace(1) %out, i32 7; atomicrmw add ptr addrspace(1) %flag, i32 1 seq_cst; load volatile i32, ptr addrspace(1) %out',
    ['data-race'],
  ],
  ["fences, a barrier, and one work-item's atomic", delegate('fence release; call void @_Z7barrierj(i32 1)'), []],
  ['the same without the barrier', delegate('fence release'), ['data-race']],
  [
    'a barrier with the scope of the device',
    delegate('call void @_Z18work_group_barrierj12memory_scope(i32 2, i32 2)'),
    [],
  ],
  [
    'one with the scope of the group',
    delegate('call void @_Z18work_group_barrierj12memory_scope(i32 2, i32 1)'),
    ['data-race'],
  ],
  ['a copy that is waited for', copy('call void @_Z17wait_group_eventsiP9ocl_event(i32 1, ptr %slot)'), []],
  ['a copy with only a barrier', copy('call void @_Z7barrierj(i32 3)'), ['data-race', 'undefined-behavior']],
  [
    'a read that is thrown away',
    `%first = icmp eq i64 %global, 0; %v = load i32, ptr addrspace(1) %out; %w = select i1 %first, i32 %v, i32 5; %x = add i32 %w, 1; store i32 %x, ptr addrspace(1) %own`,
    [],
  ],
  [
    'a read that is chosen',
    `%other = icmp eq i64 %global, 3; %v = load i32, ptr addrspace(1) %out; %w = select i1 %other, i32 %v, i32 5; store i32 %w, ptr addrspace(1) %own`,
    ['data-race'],
  ],
  [
    'an index that would wrap to the start',
    '%p = getelementptr i32, ptr addrspace(1) %own, i64 1073741824; store i32 1, ptr addrspace(1) %p',
    ['out-of-bounds'],
  ],
  ['a negative index', `%p = getelementptr i32, ${TILE}, i32 -1; load i32, ptr addrspace(3) %p`, ['out-of-bounds']],
  [
    'a stored value that was never written',
    `%v = load i32, ${TILE}; %w = add i32 %v, 1; store i32 %w, ptr addrspace(1) %own`,
    ['uninitialized-value'],
  ],
  [
    'a branch on one',
    '%s = alloca i1; %v = load i1, ptr %s; br i1 %v, label %end, label %end; end:',
    ['uninitialized-value'],
  ],
  ['one that is masked away', `%v = load i32, ${TILE}; %w = and i32 %v, 0; store i32 %w, ptr addrspace(1) %own`, []],
  [
    'padding',
    '%s = alloca { i16, i8 }; store i16 1, ptr %s; %f = getelementptr i8, ptr %s, i32 2; store i8 1, ptr %f; call void @llvm.memcpy.p1.p0.i32(ptr addrspace(1) %own, ptr %s, i32 4, i1 false)',
    [],
  ],
  [
    'a field that is left out',
    '%s = alloca { i16, i8 }; store i16 1, ptr %s; call void @llvm.memcpy.p1.p0.i32(ptr addrspace(1) %own, ptr %s, i32 4, i1 false)',
    ['uninitialized-value'],
  ],
  [
    'an early return',
    '%c = icmp eq i32 %id, 0; br i1 %c, label %wait, label %end; wait: call void @_Z7barrierj(i32 1); br label %end; end:',
    ['divergent-barrier'],
  ],
  ['a division by zero', 'udiv i32 1, %id', ['undefined-behavior']],
  [
    'a misaligned access',
    '%p = getelementptr i8, ptr addrspace(1) %out, i32 2; load i32, ptr addrspace(1) %p',
    ['undefined-behavior'],
  ],
  [
    'a branch on an overflow',
    '%v = add nsw i32 %id, 2147483647; %c = icmp slt i32 %v, 0; br i1 %c, label %end, label %end; end:',
    ['undefined-behavior'],
  ],
  ['an overflow that decides nothing', '%v = add nsw i32 %id, 2147483647; store i32 %v, ptr addrspace(1) %own', []],
])('%s', (_, body, rules) => {
  expect(launch(openCl(body), words(2, 2, 8)).rules).toEqual(rules);
});

test.each([
  [3, []],
  [5, ['data-race']],
])('a warp barrier orders only the lanes of its mask, here %i', (mask, rules) => {
  const text = cuda(`%bit = shl i32 1, %id
    %in = and i32 %bit, ${mask}
    %named = icmp ne i32 %in, 0
    %m = select i1 %named, i32 ${mask}, i32 %bit
    store i32 1, ptr %own
    call void @llvm.nvvm.bar.warp.sync(i32 %m)
    %second = icmp eq i32 %id, 1
    %p = select i1 %second, ptr %out, ptr %own
    load volatile i32, ptr %p`);
  expect(launch(text, words(4)).rules).toEqual(rules);
});

test('a race names both work-items and the variable, once, with a count', () => {
  expect(launch(openCl(`store i32 %id, ${TILE}`), words(3, 2)).findings).toMatchObject([
    {
      count: 4,
      message:
        "work-item 1 of group 0 writes bytes 0 to 3 of the group-shared variable 'tile', which work-item 0 of group 0 writes, and nothing orders the two",
    },
  ]);
});

test("an atomic in a header's wrapper is blamed on its call", () => {
  const wrapper = `define void @add(ptr %p) !dbg !0 {
      atomicrmw add ptr %p, i32 1 monotonic
      ret void
    }
    !0 = distinct !DISubprogram(name: "add", file: !1, spFlags: DISPFlagDefinition, unit: !2)
    !1 = !DIFile(filename: "atomics.h", directory: "")
    !2 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
    !3 = !{i32 2, !"Debug Info Version", i32 3}
    !llvm.dbg.cu = !{!2}
    !llvm.module.flags = !{!3}`;
  const { findings } = launch(cuda('store i32 0, ptr %own\ncall void @add(ptr %out)', wrapper), words(2));
  expect(findings.map(({ at }) => at.opcode)).toEqual(['call']);
});

test.each([
  ['', []],
  ['store i32 7, ptr addrspace(1) %out', ['data-race']],
])('many releases on many counters do not multiply the work (with "%s")', (more, rules) => {
  const body = `br label %loop; loop: %i = phi i32 [0, %entry], [%next, %loop]; %seed = phi i32 [%id, %entry], [%mixed, %loop]
    %bin = lshr i32 %seed, 24; %p = getelementptr i32, ptr addrspace(1) %out, i32 %bin
    %old = atomicrmw add ptr addrspace(1) %p, i32 1 seq_cst; ${more}; %sum = add i32 %old, %seed; %mixed = mul i32 %sum, 1664525
    %next = add i32 %i, 1; switch i32 %next, label %loop [i32 8, label %end]; end:`;
  expect(launch(openCl(body), words(64, 32, 256)).rules).toEqual(rules);
});

test('with made-up inputs, only faults of group memory count', () => {
  const stray = '%p = getelementptr i32, ptr addrspace(1) %out, i32 -99999; store i32 %id, ptr addrspace(1) %p';
  expect(launch(openCl(stray), { groupSize: [4] })).toMatchObject({
    rules: [],
    notes: [expect.stringContaining('3 groups of 4')],
  });
  expect(launch(openCl(stray), { groups: [1], groupSize: [1] }).notes[0]).toContain('(1 group of 1;');
  expect(launch(openCl(`store i32 %id, ${TILE}`), { groupSize: [4] }).rules).toEqual(['data-race']);
});
