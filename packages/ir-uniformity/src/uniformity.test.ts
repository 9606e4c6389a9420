import type { WorkItemModel, WorkItemScope } from '@gpuir/ir-analysis';
import { parseModule } from '@gpuir/ir-parser';
import { Uniformity } from './index.js';

const model: WorkItemModel = {
  name: 'test',
  kernels: (module) => module.definitions().filter(({ name }) => name.startsWith('k')),
  subgroupSize: () => 4,
  call(call, { name }) {
    if (name === 'local' || name === 'global' || name === 'group')
      return { kind: 'query', query: `${name}-id`, dimension: 0 };
    if (name === 'flat') return { kind: 'varying', reason: 'is flat', uniformIn: 'quad' };
    if (name === 'any')
      return { kind: 'collective', scope: 'subgroup', computes: { name: 'any', value: call.operand(0) } };
    if (name !== 'swap') return undefined;
    const [value, lane] = call.arguments();
    return { kind: 'collective', scope: 'subgroup', computes: { name: 'shuffle', mode: 'xor', value, lane } };
  },
  memoryKind: (space) => (['private', 'global', 'constant', 'group'] as const)[space],
};

/** Whether the value or the block that is called `it` is uniform. */
function isUniform(body: string, size?: number, scope: WorkItemScope = 'workgroup', others = '') {
  const module = parseModule(`declare i32 @local() declare i32 @global() declare i32 @group() declare i32 @flat()
    declare i32 @any(i32) declare i32 @swap(i32, i32) ${others}
    define void @k(i32 %n, i1 %flag, ptr addrspace(1) %p, ptr addrspace(3) %s) {
    entry:
      %l = call i32 @local() %g = call i32 @global() %w = call i32 @group()
      ${body}
      ret void
    }`);
  const options = { scope, precise: true, assumeDefined: true };
  const [info] = new Uniformity(module, [model], options, () => (size ? [size, 1, 1] : undefined)).each();
  const it = [...info.kernel.blocks(), ...info.kernel.instructions()].find(({ name }) => name === 'it')!;
  expect(info.explain(it).length === 0).toBe(info.isUniform(it));
  return info.isUniform(it);
}

test.each([
  ['%it = call i32 @flat()', 'quad'],
  ['%it = call i32 @any(i32 %l)', 'subgroup'],
  ['%it = add i32 %w, 1', 'workgroup'],
  ['%it = load i32, ptr addrspace(3) %s', 'workgroup'],
  ['%it = load i32, ptr addrspace(1) %p', 'grid'],
])('%s is uniform up to the %s', (body, widest) => {
  const scopes = ['quad', 'subgroup', 'workgroup', 'cluster', 'grid'] as const;
  expect(scopes.findLast((scope) => isUniform(body, undefined, scope))).toBe(widest);
});

const loop = (step: number, bound: string) => `br label %it
  it: %i = phi i32 [ %l, %entry ], [ %next, %it ]
  %next = add nsw i32 %i, ${step} ${bound} %more = icmp slt i32 %next, %end br i1 %more, label %it, label %exit exit:`;

test.each([
  ['%it = icmp ult i32 %l, 64', [8, 48, 64]],
  ['%it = udiv i32 %g, 64', [8, 64]],
  ['%it = sdiv i32 %g, 96', [8, 48, 96]],
  ['%it = icmp sle i32 %g, 192', []],
  ['%it = icmp slt i32 %g, %n', []],
  ['%end = and i32 %n, -64 %it = icmp ult i32 %g, %end', [8, 64]],
  ['%rest = srem i32 %n, 48 %end = sub i32 %n, %rest %it = icmp slt i32 %g, %end', [8, 48]],
  ['%start = shl i32 %w, 6 %i = or i32 %start, %l %it = lshr i32 %i, 6', [8, 48, 64]],
  ['%i = add i32 %g, 1 %it = lshr i32 %i, 6', []],
  [loop(64, '%end = mul i32 %n, 64'), [8, 48, 64]],
  [loop(96, '%end = add i32 0, 960'), [8, 48, 64, 96]],
  [loop(64, '%end = add i32 0, 200'), [8]],
])('%s is uniform in groups of %j', (body, sizes) => {
  expect([undefined, 8, 48, 64, 96].filter((size) => isUniform(body, size))).toEqual(sizes);
});

test.each([
  ['add', 'and i32 %l, 3', [4, 8]],
  ['add', 'add i32 %l, 0', [4]],
  ['sub', 'and i32 %l, 3', []],
])('shuffles combined by %s, of what is at `%s`, are uniform in groups of %j', (opcode, index, sizes) => {
  const body = `%i = ${index} %at = getelementptr i32, ptr addrspace(1) %p, i32 %i %a = load i32, ptr addrspace(1) %at
    %b = call i32 @swap(i32 %a, i32 2) %c = ${opcode} i32 %a, %b %d = call i32 @swap(i32 %c, i32 1) %it = ${opcode} i32 %d, %c`;
  expect([undefined, 4, 6, 8].filter((size) => isUniform(body, size))).toEqual(sizes);
});

test.each([
  ['sgt i32 %n, 3', true],
  ['sge i32 %n, 4', true],
  ['sgt i32 %n, 4', false],
  ['sgt i32 %l, 3', false],
])('a guard that is threaded through a varying branch, as %s, is uniform: %s', (copy, expected) => {
  const body = `%some = icmp ult i32 %l, 4 br i1 %some, label %left, label %right
    left: %a = icmp sgt i32 %n, 3 br i1 %a, label %it, label %exit
    right: %b = icmp ${copy} br i1 %b, label %it, label %exit
    it: br label %exit exit:`;
  expect(isUniform(body)).toBe(expected);
});

const PAIR = `%pair = alloca { i32, i32 } %second = getelementptr { i32, i32 }, ptr %pair, i32 0, i32 1
  store i32 %l, ptr %pair store i32 %n, ptr %second`;
const chosen = (
  condition: string,
  stored: string,
) => `%a = alloca i32 %b = alloca i32 store i32 0, ptr %a store i32 0, ptr %b
  %odd = trunc i32 %l to i1 %q = select i1 ${condition}, ptr %a, ptr %b store i32 ${stored}, ptr %q %v = load i32, ptr %a`;

test.each([
  [`${PAIR} %v = call i32 @field(ptr %pair, i32 1)`, true],
  [`${PAIR} %v = call i32 @field(ptr %pair, i32 0)`, false],
  [`${PAIR} %v = call i32 @field(ptr %pair, i32 %n)`, false],
  ['%high = shl i32 %l, 8 %word = or i32 %high, 6 %kind = lshr i32 %word, 1 %v = and i32 %kind, 127', true],
  ['%high = shl i32 %l, 8 %word = or i32 %high, 6 %kind = lshr i32 %word, 1 %v = and i32 %kind, 255', false],
  [chosen('%flag', '%n'), true],
  [chosen('%flag', '%l'), false],
  [chosen('%odd', '%n'), false],
  [
    `%t = alloca { [4 x i32], i32 } %count = getelementptr { [4 x i32], i32 }, ptr %t, i32 0, i32 1 store i32 %n, ptr %count
     %item = getelementptr { [4 x i32], i32 }, ptr %t, i32 0, i32 0, i32 %n store i32 %l, ptr %item %v = load i32, ptr %count`,
    true,
  ],
])('what is read from a slot after %s is uniform: %s', (body, expected) => {
  const field =
    'define i32 @field(ptr %q, i32 %i) { %at = getelementptr i32, ptr %q, i32 %i %v = load i32, ptr %at ret i32 %v }';
  expect(isUniform(`${body} %it = mul i32 %v, %n`, undefined, 'workgroup', field)).toBe(expected);
});

test('the analysis leaves the module alone, and one kernel learns nothing from another', () => {
  const module = parseModule(`declare i32 @local()
    define i32 @twice(i32 %x) { %y = add i32 %x, %x ret i32 %y }
    define void @k1() { %l = call i32 @local() %v = call i32 @twice(i32 %l) ret void }
    define void @k2() { %v = call i32 @twice(i32 1) ret void }`);
  const { editCount } = module;
  const [sum] = module.getFunction('twice')!.instructions();
  const infos = new Uniformity(module, [model], { scope: 'workgroup', precise: true }).each();
  expect(Array.from(infos, (info) => info.isUniform(sum))).toEqual([false, true]);
  expect(module.editCount).toBe(editCount);
});
