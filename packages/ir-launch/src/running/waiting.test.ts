import fc from 'fast-check';
import { cuda, launch, openCl, words } from '../../test/launch.js';

const HIP = (body) => `target triple = "amdgcn-amd-amdhsa"
@tile = addrspace(3) global [2 x i32] undef
define amdgpu_kernel void @k(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = mul i32 %group, 2
  %whole = add i32 %first, %id
  ${body.replaceAll(';', '\n')}
  ret void
}
@count = addrspace(1) global i32 0`;
const GROUPS = 3;
const OUT = 'ptr addrspace(1) %out';
const builtIn = () => 'call void @__ockl_grid_sync()';
/** As it is written by hand: one work-item of each group counts itself in, and spins until all have. */
const byHand = (i) => `call void @llvm.amdgcn.s.barrier(); switch i32 %id, label %passed${i} [i32 0, label %arrive${i}]
  arrive${i}: atomicrmw add ptr addrspace(1) @count, i32 1 release; br label %spin${i}
  spin${i}: %n${i} = load atomic i32, ptr addrspace(1) @count acquire, align 4
  %all${i} = icmp uge i32 %n${i}, ${GROUPS * (i + 1)}; br i1 %all${i}, label %passed${i}, label %spin${i}
  passed${i}: call void @llvm.amdgcn.s.barrier()`;

describe.each([
  ['built in', builtIn],
  ['written by hand', byHand],
])('a barrier for the grid that is %s', (_, barrier) => {
  test('orders what is on either side of it, and nothing else', () => {
    const access = fc.record({ writes: fc.boolean(), who: fc.nat(2 * GROUPS - 1) });
    const outcomes = new Set();
    fc.assert(
      fc.property(fc.array(fc.array(access, { maxLength: 2 }), { minLength: 2, maxLength: 4 }), (phases) => {
        const body = phases.flatMap((phase, i) => [
          ...phase.map(({ writes, who }, j) => {
            const does = writes ? `store i32 ${10 * i + j + 1}, ${OUT}` : `load volatile i32, ${OUT}`;
            return `switch i32 %whole, label %after${i}${j} [i32 ${who}, label %do${i}${j}]; do${i}${j}: ${does}; br label %after${i}${j}; after${i}${j}:`;
          }),
          barrier(i),
        ]);
        const races = phases.some(([a, b]) => b !== undefined && a.who !== b.who && (a.writes || b.writes));
        outcomes.add(races);
        expect(launch(HIP(body.join('\n')), words(2, GROUPS)).rules).toEqual(races ? ['data-race'] : []);
      }),
      { seed: 18, numRuns: 60 },
    );
    expect(outcomes.size).toBe(2);
  });

  test.each([true, false])('leaves each group its own memory (checks: %s)', (checks) => {
    const text =
      HIP(`%slot = alloca [2 x i32], addrspace(5); %tens = mul i32 %whole, 10; store i32 %tens, ptr addrspace(5) %slot
      %shared = getelementptr i32, ptr addrspace(3) @tile, i32 %id; %hundreds = mul i32 %whole, 100; store i32 %hundreds, ptr addrspace(3) %shared
      %own = getelementptr i32, ${OUT}, i32 %whole; store i32 %whole, ptr addrspace(1) %own; ${barrier(0)}
      %mirror = sub i32 5, %whole; %other = getelementptr i32, ${OUT}, i32 %mirror; %a = load i32, ptr addrspace(1) %other; ${barrier(1)}
      %b = load i32, ptr addrspace(5) %slot; %c = load i32, ptr addrspace(3) @tile
      %d = add i32 %a, %b; %e = add i32 %c, %d; store i32 %e, ptr addrspace(1) %own`);
    const { buffers, rules } = launch(text, words(2, GROUPS), { checks });
    expect([[...buffers.out], rules]).toEqual([[5, 14, 223, 232, 441, 450], []]);
  });
});

test('a group that returns without the barrier for the grid is named', () => {
  const text = HIP(`switch i32 %group, label %wait [i32 1, label %end]; wait: ${builtIn()}; br label %end; end:`);
  expect(launch(text, words(2, GROUPS)).findings).toMatchObject([
    { rule: 'divergent-barrier', message: expect.stringMatching(/group 0 waits .* group 1 returns/) },
  ]);
});

test('a barrier for a grid that no GPU could hold is refused', () => {
  expect(() => launch(HIP(builtIn()), words(2, 5000))).toThrow('room for 4096 groups of this kernel, not 5000');
});

test('each work-item may spin, in a callee, until the next has acted', () => {
  const text = openCl(
    `%whole = trunc i64 %global to i32; %turn = sub i32 7, %whole; call void @await(${OUT}, i32 %turn)
    atomicrmw add ${OUT}, i32 1 monotonic`,
    `define void @await(${OUT}, i32 %turn) {
      br label %spin
    spin:
      %n = load atomic i32, ${OUT} monotonic, align 4
      %mine = icmp eq i32 %n, %turn
      br i1 %mine, label %end, label %spin
    end:
      ret void
    }`,
  );
  expect(launch(text, words(4, 2, 1))).toMatchObject({ buffers: { out: Int32Array.of(8) }, rules: [] });
});

test('a spin that nobody ends becomes a message', () => {
  const text = openCl(`br label %spin; spin: %n = load volatile i32, ${OUT}; switch i32 %n, label %spin []; never:`);
  expect(() => launch(text, words(2, 3), { maxSteps: 100_000 })).toThrow('waits for a value that nobody writes');
});

test('lanes that pause in a loop still rejoin their wave after it', () => {
  const text = cuda(
    `br label %loop
    loop: %i = phi i32 [0, %entry], [%next, %loop]
    %flag = load volatile i32, ptr @flag
    %step = add i32 %flag, 1
    %next = add i32 %i, %step
    %more = icmp ult i32 %i, %id
    br i1 %more, label %loop, label %end
    end: %mask = call i32 @llvm.nvvm.activemask()
    store i32 %mask, ptr %own`,
    '@flag = global i32 0',
  );
  expect([...launch(text, words(8)).buffers.out]).toEqual(Array(8).fill(255));
});

test('a recursive function may have a loop that polls', () => {
  const text = openCl(
    `call void @add(${OUT}, i32 2)`,
    `define void @add(${OUT}, i32 %depth) {
      br label %retry
    retry:
      %old = load atomic i32, ${OUT} monotonic, align 4
      %new = add i32 %old, 1
      %pair = cmpxchg ${OUT}, i32 %old, i32 %new monotonic monotonic
      %done = extractvalue { i32, i1 } %pair, 1
      br i1 %done, label %after, label %retry
    after:
      %less = sub i32 %depth, 1
      switch i32 %depth, label %deeper [i32 0, label %end]
    deeper:
      call void @add(${OUT}, i32 %less)
      br label %end
    end:
      ret void
    }`,
  );
  expect(launch(text, words(2, 1, 1)).buffers.out[0]).toBe(6);
});
