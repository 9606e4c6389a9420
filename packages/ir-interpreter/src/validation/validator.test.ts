import { constantInt } from '@gpuir/ir-core';
import { parseModule } from '@gpuir/ir-parser';
import {
  defineFunctionPass,
  defineModulePass,
  definePlugin,
  parsePipeline,
  Registry,
  runPipeline,
} from '@gpuir/pass-registry';
import { ValidationError, Validator } from '../index.js';

function validate(text, pass) {
  const registry = new Registry([definePlugin({ name: 'test', passes: [pass] })]);
  const validator = new Validator({ registry, maxSteps: 20_000 });
  runPipeline(parseModule(text), parsePipeline(pass.name, registry), { instruments: [validator] });
  return validator;
}

/** The blocks of `@f` from `after:` on are unreachable until the pass makes them the function. */
const switchBodies = (fn) => {
  const after = fn.blocks().find((block) => block.name === 'after');
  if (after === undefined) return;
  const old = fn.blocks().slice(0, fn.blocks().indexOf(after));
  fn.eraseBlocks(old);
};
const functionPass = defineFunctionPass({ name: 'rewrite', description: '', run: switchBodies });
const modulePass = defineModulePass({
  name: 'rewrite',
  description: '',
  run: (module) => module.definitions().forEach(switchBodies),
});

const HEADER = `
  @g = global i32 0
  @hidden = internal global i32 0
  declare i32 @pure(i32) memory(none)
  declare i32 @reads() memory(read)
  declare i32 @peek(ptr) memory(argmem: read)
  @seven = internal constant i32 7
  declare void @effect(ptr)
  declare ptr @malloc(i64)
  declare void @free(ptr)
  declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)`;

function rewriting(signature, before, after, pass = functionPass, rest = '') {
  const body = (text) => text.replaceAll(';', '\n');
  return validate(`${HEADER}\n${rest}\ndefine ${signature} {\n${body(before)}\nafter:\n${body(after)}\n}`, pass);
}

const RIGHT = {
  "only the old function looks at a buffer's address": [
    'i32 @f(ptr %p)',
    '%n = ptrtoint ptr %p to i64; %a = load i32, ptr %p, align 4; ret i32 %a',
    '%b = load i32, ptr %p, align 4; ret i32 %b',
  ],
  'the old function already over-aligns a global': [
    'i32 @f()',
    '%a = load i32, ptr @g, align 16; ret i32 %a',
    '%b = load i32, ptr @g, align 8; ret i32 %b',
  ],
  'reads are merged across a private store': [
    'i32 @f()',
    '%s = alloca i32; %a = call i32 @reads(); store i32 1, ptr %s; %b = call i32 @reads(); %c = add i32 %a, %b; ret i32 %c',
    '%d = call i32 @reads(); %e = shl i32 %d, 1; ret i32 %e',
  ],
  'a constant stands in for a slot that a call reads': [
    'i32 @f()',
    '%s = alloca i32; store i32 7, ptr %s; %a = call i32 @peek(ptr %s); ret i32 %a',
    '%b = call i32 @peek(ptr @seven); ret i32 %b',
  ],
  'undef becomes a value': ['i32 @f(i1 %c)', '%a = select i1 %c, i32 7, i32 undef; ret i32 %a', 'ret i32 7'],
  'undef that cancels out': ['i32 @f(i32 %x)', 'ret i32 0', '%a = urem i32 undef, 1; ret i32 %a'],
  'poison becomes anything': [
    'i1 @f(i32 %x)',
    '%a = add nsw i32 %x, 1; %b = icmp sgt i32 %a, %x; ret i1 %b',
    'ret i1 true',
  ],
  'a frozen value is chosen': ['i32 @f()', '%a = freeze i32 poison; ret i32 %a', 'ret i32 12'],
  'another NaN': ['float @f()', '%a = fdiv float 0.0, 0.0; ret float %a', 'ret float 0xFFF8000020000000'],
  'another NaN in memory': [
    'void @f(ptr %p)',
    '%a = fdiv float 0.0, 0.0; store float %a, ptr %p; ret void',
    'store float 0xFFF8000020000000, ptr %p; ret void',
  ],
  'x * 0 under fast-math': ['float @f(float %x)', '%a = fmul fast float %x, 0.0; ret float %a', 'ret float 0.0'],
  'a reciprocal under fast-math': [
    'float @f(float %x)',
    '%a = fdiv fast float %x, 3.0; ret float %a',
    '%b = fmul fast float %x, 0x3FD5555560000000; ret float %b',
  ],
  'fast-math undoes a cancellation': [
    'float @f(float %x)',
    '%a = fadd fast float %x, 0x4415AF1D80000000; %b = fsub fast float %a, 0x4415AF1D80000000; ret float %b',
    'ret float %x',
  ],
  'pure calls are merged or dropped': [
    'i32 @f(i32 %x)',
    '%u = call i32 @reads(); %a = call i32 @pure(i32 %x); %b = call i32 @pure(i32 %x); %c = sub i32 %a, %b; ret i32 %c',
    'ret i32 0',
  ],
  'a slot is removed before one whose address is seen': [
    'i64 @f(ptr %p)',
    '%s = alloca i64; %i = ptrtoint ptr %s to i64; %a = ptrtoint ptr %p to i64; ret i64 %a',
    '%b = ptrtoint ptr %p to i64; ret i64 %b',
  ],
  'the heap is not needed': [
    'i32 @f(i32 %x)',
    '%p = call ptr @malloc(i64 4); store i32 %x, ptr %p; %a = load i32, ptr %p; call void @free(ptr %p); ret i32 %a',
    'ret i32 %x',
  ],
  'a slot is replaced by another': [
    'i32 @f()',
    '%s = alloca i32; call void @effect(ptr %s); %a = load i32, ptr %s; ret i32 %a',
    '%t = alloca [4 x i8], align 4; call void @effect(ptr %t); %b = load i32, ptr %t; ret i32 %b',
  ],
  'a load passes a call that cannot reach it': [
    'i32 @f(ptr noalias %p)',
    'call void @effect(ptr null); %a = load i32, ptr %p; ret i32 %a',
    '%b = load i32, ptr %p; call void @effect(ptr null); ret i32 %b',
  ],
  'a copy becomes a load and a store': [
    'void @f(ptr %p, ptr %q)',
    'call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 8, i1 false); ret void',
    '%a = load ptr, ptr %q, align 1; store ptr %a, ptr %p, align 1; ret void',
  ],
  'a dereferenceable load is hoisted': [
    'i32 @f(ptr align 4 dereferenceable(4) %p)',
    'ret i32 0',
    '%a = load i32, ptr %p; ret i32 0',
  ],
  'a range is used': ['i1 @f(i32 range(i32 0, 9) %x)', '%a = icmp ult i32 %x, 9; ret i1 %a', 'ret i1 true'],
  'a value is stored back no more': ['void @f()', '%a = load i32, ptr @g; store i32 %a, ptr @g; ret void', 'ret void'],
};

test.each(Object.entries(RIGHT))('no alarm when %s', (_, [signature, before, after]) => {
  expect(rewriting(signature, before, after).summary()).toEqual(['validated 1 of 1 changed function']);
});

const WRONG = {
  'a slot loses its alignment': [
    'void @f()',
    '%s = alloca i32, align 16; store i32 0, ptr %s, align 16; ret void',
    '%t = alloca i32; store i32 0, ptr %t, align 16; ret void',
  ],
  'a store sinks below a call that reads': [
    'i32 @f()',
    'store i32 77, ptr @g; %a = call i32 @reads(); ret i32 %a',
    '%b = call i32 @reads(); store i32 77, ptr @g; ret i32 %b',
  ],
  'reads are merged across a store': [
    'i32 @f()',
    '%a = call i32 @reads(); store i32 77, ptr @g; %b = call i32 @reads(); %c = sub i32 %a, %b; ret i32 %c',
    'store i32 77, ptr @g; ret i32 0',
  ],
  'a private global is taken to be out of reach': [
    'void @f()',
    'store i32 77, ptr @hidden; call void @effect(ptr null); store i32 1, ptr @hidden; ret void',
    'call void @effect(ptr null); store i32 1, ptr @hidden; ret void',
  ],
  'a value becomes undef': ['i32 @f()', 'ret i32 0', 'ret i32 undef'],
  'undef becomes poison': ['i32 @f()', 'ret i32 undef', 'ret i32 poison'],
  'a NaN becomes infinity': ['float @f()', '%a = fdiv float 0.0, 0.0; ret float %a', 'ret float 0x7FF0000000000000'],
  'select becomes and': [
    'i1 @f(i1 %c, i1 %d)',
    '%a = select i1 %c, i1 %d, i1 false; ret i1 %a',
    '%b = and i1 %c, %d; ret i1 %b',
  ],
  'an initializer is trusted': ['i32 @f()', '%a = load i32, ptr @hidden; ret i32 %a', 'ret i32 0'],
  'a global is written that was not': ['void @f()', 'ret void', 'store i32 77, ptr @g; ret void'],
  'a read passes a write': [
    'i32 @f()',
    'call void @effect(ptr null); %a = call i32 @reads(); ret i32 %a',
    '%b = call i32 @reads(); call void @effect(ptr null); ret i32 %b',
  ],
  'a slot is handed over unfilled': [
    'void @f()',
    '%s = alloca i32; store i32 1, ptr %s; call void @effect(ptr %s); ret void',
    '%t = alloca i32; call void @effect(ptr %t); ret void',
  ],
  'a store two pointers deep is lost': [
    'void @f(ptr %p)',
    '%q = load ptr, ptr %p; store i32 77, ptr %q; ret void',
    'ret void',
  ],
};

test.each(Object.entries(WRONG))('an alarm when %s', (_, [signature, before, after]) => {
  expect(() => rewriting(signature, before, after)).toThrow(ValidationError);
});

const DOUBTFUL = {
  unreachable: ['void @f()', 'unreachable', 'ret void'],
  'more than 20000 steps': ['void @f()', 'br label %loop; loop: br label %loop', 'ret void'],
  'scalable vectors': [
    'i32 @f()',
    '%a = add <vscale x 2 x i32> zeroinitializer, zeroinitializer; ret i32 0',
    'ret i32 0',
  ],
  'where memory is allocated': [
    'i64 @f()',
    '%s = alloca i8; %a = ptrtoint ptr %s to i64; ret i64 %a',
    '%t = alloca i8; %b = ptrtoint ptr %t to i64; ret i64 %b',
  ],
  'undef given to an external function': [
    'i32 @f()',
    '%a = call i32 @pure(i32 undef); ret i32 %a',
    '%b = call i32 @pure(i32 5); ret i32 %b',
  ],
};

test.each(Object.entries(DOUBTFUL))('a function is named as unchecked: %s', (reason, [signature, before, after]) => {
  const validator = rewriting(signature, before, after);
  expect(validator.unchecked).toEqual([{ pass: 'rewrite', function: '@f', reason: expect.stringContaining(reason) }]);
  expect(validator.summary()).toEqual([
    expect.stringMatching(/^warning: @f was not validated/),
    'validated 0 of 1 changed function',
  ]);
});

test('a function that loads a struct without a body is named as unchecked', () => {
  const text = '%s = type opaque\ndefine void @f(%s* %p) {\n%v = load %s, %s* %p\nret void\nafter:\nret void\n}';
  expect(validate(text, functionPass).unchecked).toMatchObject([{ reason: expect.stringContaining('has no size') }]);
});

test("a target's handle is the same after it has been through a slot", () => {
  const image = 'target("image")';
  const { checked } = rewriting(
    `i32 @f(${image} %h)`,
    `%s = alloca ${image}; store ${image} %h, ptr %s; %l = load ${image}, ptr %s; %a = call i32 @width(${image} %l); ret i32 %a`,
    `%b = call i32 @width(${image} %h); ret i32 %b`,
    functionPass,
    `declare i32 @width(${image}) memory(none)`,
  );
  expect(checked).toHaveLength(1);
});

describe('a module pass', () => {
  const caller = (argument) => `define i32 @caller() {\n%r = call i32 @f(i32 ${argument})\nret i32 %r\n}`;

  test('may fit a private function to its callers', () => {
    expect(
      rewriting('internal i32 @f(i32 %x)', 'ret i32 %x', 'ret i32 5', modulePass, caller(5)).unchecked,
    ).toHaveLength(1);
    expect(() => rewriting('internal i32 @f(i32 %x)', 'ret i32 %x', 'ret i32 5', modulePass, caller(6))).toThrow(
      'of @caller',
    );
  });

  test('may drop stores to a private global that nothing reads', () => {
    const drop = (rest) => rewriting('void @f()', 'store i32 1, ptr @hidden; ret void', 'ret void', modulePass, rest);
    expect(drop('').checked).toHaveLength(1);
    expect(() => drop('define i32 @get() {\n%a = load i32, ptr @hidden\nret i32 %a\n}')).toThrow('@hidden+0 held');
  });

  test('may not change an exported initializer, even if no function uses it', () => {
    const run = (module) => module.getVariable('g').setInitializer(constantInt(module.types.i32, 1));
    expect(() => validate(HEADER, defineModulePass({ name: 'edit', description: '', run }))).toThrow('behavior of @g');
  });

  test('is in doubt if it hides an exported name, unless that is what it is for', () => {
    const run = (module) => module.getVariable('g').update({ linkage: 'internal' });
    const doubts = (name) => validate(HEADER, defineModulePass({ name, description: '', run })).unchecked;
    expect(doubts('edit')).toMatchObject([{ function: '@g', reason: expect.stringContaining('is now internal') }]);
    expect(doubts('internalize')).toEqual([]);
  });

  test('is held to what a private alias stood for', () => {
    const text = `@x = internal alias i32, ptr @seven\ndefine i32 @f() {\n%v = load i32, ptr @x\nret i32 %v\n}\n${HEADER}`;
    const editing = (run) => validate(text, defineModulePass({ name: 'edit', description: '', run }));
    expect(() => editing((module) => module.getGlobal('x').setTarget(module.getVariable('g')))).toThrow(
      'returned i32 7',
    );
    const resolve = (module) => {
      const alias = module.getGlobal('x');
      alias.replaceAllUsesWith(alias.target);
      alias.erase();
    };
    expect(editing(resolve).checked).toHaveLength(1);
  });

  test('may not lead an alias elsewhere, or change how a declaration takes its arguments', () => {
    const text = `@x = alias i32, ptr @g\ndeclare void @put(i8 signext)
      define void @f() {\ncall void @put(i8 -1)\nret void\n}\n${HEADER}`;
    const editing = (run) => () => validate(text, defineModulePass({ name: 'edit', description: '', run }));
    expect(editing((module) => module.getGlobal('x').setTarget(module.getVariable('hidden')))).toThrow(
      'now for @hidden',
    );
    const strip = (module) => module.getFunction('put').update({ attributes: module.getFunction('f').attributes });
    expect(editing(strip)).toThrow('in a call of @put');
  });
});

test('invalid IR is left for the verifier to report', () => {
  const run = (fn) => fn.entry.terminator.erase();
  expect(() =>
    validate('define void @f() {\nret void\n}', defineFunctionPass({ name: 'break', description: '', run })),
  ).toThrow('left invalid IR');
});

test('a function that a pass leaves alone is not counted', () => {
  expect(validate('define void @f() {\nunreachable\n}', functionPass).summary()).toEqual([
    'validated 0 of 0 changed functions',
  ]);
});
