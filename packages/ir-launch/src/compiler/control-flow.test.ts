/** Random graphs, irreducible ones too, must run as a plain walk of them does. */
import fc from 'fast-check';
import { cuda, launch, openCl, words } from '../../test/launch.js';

const graphs = fc.integer({ min: 1, max: 9 }).chain((size) =>
  fc.array(fc.record({ to: fc.tuple(fc.nat(size), fc.nat(size)), waits: fc.nat(5) }), {
    minLength: size,
    maxLength: size,
  }),
);

test('any graph, with barriers here and in callees', () => {
  fc.assert(
    fc.property(graphs, (blocks) => {
      const end = blocks.length;
      const phi = (at, name, first) => {
        const ways = blocks.flatMap(({ to }, i) => [
          ...to.filter((each) => each === at).map(() => `[%${name}${i}, %t${i}]`),
          ...(at === end ? [`[%${name}${i}, %b${i}]`] : []),
        ]);
        return `%${name}In${at} = phi i32 ${[...ways, `[${first}, %entry]`].join(', ')}`;
      };
      const body = blocks.map(
        ({ to, waits }, i) => `b${i}: ${phi(i, 'h', '%id')}; ${phi(i, 'n', 0)}
        ${waits === 0 ? 'call void @_Z7barrierj(i32 1)' : ''}
        %m${i} = ${waits === 1 ? `call i32 @times(i32 %hIn${i})` : `mul i32 %hIn${i}, 31`}
        %h${i} = add i32 %m${i}, ${i}; %n${i} = add i32 %nIn${i}, 1; %done${i} = icmp ugt i32 %n${i}, 20
        br i1 %done${i}, label %b${end}, label %t${i}
        t${i}: %r${i} = urem i32 %n${i}, 3; %c${i} = icmp eq i32 %r${i}, 0; br i1 %c${i}, label %b${to[0]}, label %b${to[1]}`,
      );
      const entry = `switch i32 0, label %b${end} [${blocks.map((_, i) => `i32 ${i}, label %b${i}`).join(' ')}]`;
      const times = 'define i32 @times(i32 %x) {\n call void @_Z7barrierj(i32 1)\n %y = mul i32 %x, 31\n ret i32 %y\n}';
      const text = openCl(
        `${entry}\n${body.join('\n')}\nb${end}: ${phi(end, 'h', 0)}; store i32 %hIn${end}, ptr addrspace(1) %own`,
        times,
      );
      const walk = (hash) => {
        for (let at = 0, count = 1; at !== end; at = count > 20 ? end : blocks[at].to[count % 3 === 0 ? 0 : 1], count++)
          hash = (Math.imul(hash, 31) + at) | 0;
        return hash;
      };
      const { buffers, rules } = launch(text, words(2, 2));
      expect([[...buffers.out], rules]).toEqual([[0, 1, 0, 1].map(walk), []]);
    }),
    { seed: 18, numRuns: 80 },
  );
});

test('lanes meet with those of their own iteration, and rejoin after the loop', () => {
  const ballot = 'call i32 @llvm.nvvm.vote.ballot(i1 true)';
  const text = cuda(`br label %loop
    loop: %i = phi i32 [0, %entry], [%next, %latch]
    %sum = phi i32 [0, %entry], [%more, %latch]
    %mine = icmp eq i32 %i, %id
    br i1 %mine, label %then, label %latch
    then: %alone = ${ballot}
    br label %latch
    latch: %more = phi i32 [%alone, %then], [%sum, %loop]
    %next = add i32 %i, 1
    %again = icmp ult i32 %next, 4
    br i1 %again, label %loop, label %after
    after: %all = ${ballot}
    %high = shl i32 %all, 4
    %both = or i32 %high, %more
    store i32 %both, ptr %own`);
  expect([...launch(text, words(4)).buffers.out]).toEqual([0xf1, 0xf2, 0xf4, 0xf8]);
});

test('recursion and calls through pointers', () => {
  const rest = `@table = addrspace(1) constant [2 x ptr] [ptr @count, ptr @twice]
    define i32 @twice(i32 %n) { %r = shl i32 %n, 1 ret i32 %r }
    define i32 @count(i32 %n) { %z = icmp eq i32 %n, 0 br i1 %z, label %a, label %b
      a: ret i32 100
      b: %m = sub i32 %n, 1 %r = call i32 @count(i32 %m)
      %s = add i32 %r, %n ret i32 %s }`;
  const body =
    '%odd = and i32 %id, 1; %p = getelementptr ptr, ptr addrspace(1) @table, i32 %odd; %f = load ptr, ptr addrspace(1) %p; %r = call i32 %f(i32 %id); store i32 %r, ptr addrspace(1) %own';
  expect([...launch(openCl(body, rest), words(4)).buffers.out]).toEqual([100, 2, 103, 6]);
});

test('a loop that does not end becomes a message', () => {
  expect(() => launch(openCl('br label %spin; spin: br label %spin; never:'), words(2), { maxSteps: 1000 })).toThrow(
    /work-item 0 of group 0 is still in the loop .* 1000 iterations/,
  );
});

test('no name in a module becomes code', () => {
  const bait = `\\22'\`*/\\0A);globalThis.isHacked=1;//\${globalThis.isHacked=1}`;
  const text = `target triple = "spir64"
    @"g${bait}" = addrspace(3) global i32 undef
    define i32 @"f${bait}"(i32 %"${bait}") { ret i32 %"${bait}" }
    define spir_kernel void @"k${bait}"(ptr addrspace(1) %"p${bait}") {
    "b${bait}": %"s${bait}" = alloca i32
      %"v${bait}" = load i32, ptr %"s${bait}"
      %r = call i32 @"f${bait}"(i32 %"v${bait}")
      store i32 %r, ptr addrspace(1) %"p${bait}"
      store i64 1, ptr addrspace(3) @"g${bait}"
      ret void
    }`;
  const { findings } = launch(text, { groupSize: [1], buffers: { [bait]: new Int32Array(1) }, arguments: [bait] });
  expect(findings.map(({ rule, message }) => [rule, message.includes('isHacked')])).toEqual([
    ['uninitialized-value', true],
    ['out-of-bounds', true],
  ]);
  expect(globalThis.isHacked).toBeUndefined();
});

test('every missing built-in is named before the run', () => {
  expect(() => launch(openCl('call void @constructor(); call void @_Z5dancei(i32 1)'), words(1))).toThrow(
    /2 functions .*\n {2}_Z5dancei\n {2}constructor/,
  );
});

test.each([
  ['scan', true],
  ['_Z5dancei', false],
])('whether a missing %s of OpenCL C may be an inline function', (name, isHinted) => {
  const text = openCl(`call void @${name}()`, '!0 = !{i32 1}').replace('%out) {', '%out) !kernel_arg_addr_space !0 {');
  expect(() => launch(text, words(1))).toThrow(isHinted ? /\n {2}scan\n.*-fgnu89-inline$/ : /\n {2}_Z5dancei$/);
});
