import dxil from '@gpuir/dxil-target';
import { formatDiagnostic } from '@gpuir/ir-core';
import { parseModule } from '@gpuir/ir-parser';
import { Registry, UsageError } from '@gpuir/pass-registry';
import { ExecutionError, runFunction, runMain } from '../index.js';

const HEADER = `
  @table = constant [2 x i16] [i16 1, i16 258]
  @huge = global [1000000000000 x i32] zeroinitializer
  @outside = external global i32
  declare ptr @malloc(i64)
  declare void @free(ptr)
  declare i32 @system(ptr)
  declare void @abort()
  declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
  declare void @llvm.lifetime.end.p0(ptr)
  declare { i8, i1 } @llvm.sadd.with.overflow.i8(i8, i8)`;

/** Runs lines that `;` separates, the last of which is the value to return. */
function evaluate(type, lines, options = {}, header = HEADER) {
  const body = lines.split(';');
  const text = `${header}\ndefine ${type} @f() {\n${body.slice(0, -1).join('\n')}\n%r = ${body.at(-1)}\nret ${type} %r\n}`;
  return runFunction(parseModule(text), 'f', [], options)[0].slice(type.length + 1);
}

function failureOf(action) {
  try {
    action();
  } catch (error) {
    if (error instanceof ExecutionError) return error;
    throw error;
  }
  throw new Error('the run did not stop');
}

test.each([
  ['i129', 'shl i129 1, 127', String(2n ** 127n)],
  ['half', 'fadd half 0xH3C00, 0xH1000', '1.0'],
  ['i8', 'add nsw i8 127, 1', 'poison'],
  ['i8', 'and i8 undef, 0', '0'],
  ['i8', '%a = or i8 undef, 15; lshr i8 %a, 2', '0x3 with undef in 0x3c'],
  ['i1', '%a = or i8 undef, 1; icmp ugt i8 %a, 0', 'true'],
  ['i1', '%a = or i8 undef, 1; icmp sgt i8 %a, 0', 'undef'],
  ['i8', 'select i1 false, i8 poison, i8 3', '3'],
  ['i8', 'freeze i8 poison', '0'],
  ['<2 x i16>', 'bitcast <4 x i8> <i8 1, i8 2, i8 poison, i8 4> to <2 x i16>', '<513, poison>'],
  [
    '<3 x i8>',
    'shufflevector <2 x i8> <i8 1, i8 2>, <2 x i8> <i8 3, i8 4>, <3 x i32> <i32 3, i32 poison, i32 0>',
    '<4, poison, 1>',
  ],
  ['{ i8, i1 }', 'call { i8, i1 } @llvm.sadd.with.overflow.i8(i8 127, i8 1)', '{ -128, true }'],
  ['i32', 'load i32, ptr @table, align 2', String(1 + 258 * 65536)],
  [
    'i8',
    '%s = alloca i8; store <8 x i1> <i1 1, i1 0, i1 1, i1 0, i1 0, i1 0, i1 0, i1 0>, ptr %s; load i8, ptr %s',
    '5',
  ],
  [
    'i8',
    '%s = alloca i8; %a = load i8, ptr %s; %b = and i8 %a, -8; %c = or i8 %b, 5; store i8 %c, ptr %s; %d = load i8, ptr %s; and i8 %d, 7',
    '5',
  ],
  [
    'ptr',
    '%s = alloca ptr; %t = alloca ptr; store ptr @table, ptr %s; call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %s, i64 8, i1 false); load ptr, ptr %t',
    '@table+0',
  ],
  ['i16', '%a = ptrtoint ptr @table to i64; %b = add i64 %a, 2; %p = inttoptr i64 %b to ptr; load i16, ptr %p', '258'],
  ['ptr', 'getelementptr inbounds i16, ptr @table, i32 3', 'poison'],
  [
    'i32',
    '%p = getelementptr i32, ptr @huge, i64 999999999999; %a = atomicrmw sub ptr %p, i32 4 seq_cst; load i32, ptr %p',
    '-4',
  ],
  ['{ i32, i1 }', 'cmpxchg ptr @huge, i32 1, i32 2 seq_cst seq_cst', '{ 0, false }'],
])('%s: %s', (type, lines, expected) => {
  expect(evaluate(type, lines)).toBe(expected);
});

test('the bytes of a string are as far apart as the data layout says', () => {
  const header = 'target datalayout = "e-i8:32"\n@text = constant [3 x i8] c"abc"';
  expect(evaluate('[3 x i8]', 'load [3 x i8], ptr @text', {}, header)).toBe('[97, 98, 99]');
});

test('memory follows the byte order of the data layout', () => {
  expect(evaluate('i32', 'load i32, ptr @table, align 2', {}, `target datalayout = "E"${HEADER}`)).toBe(
    String(65536 + 258),
  );
});

test.each([
  [
    'undefined-behavior',
    'a load of 8 bytes at @table+0 is out of bounds: @table has 4 bytes',
    '%a = load i64, ptr @table, align 1',
  ],
  ['undefined-behavior', 'is misaligned: it claims align 4', '%a = load i32, ptr @table, align 4'],
  ['undefined-behavior', 'writes to a constant', 'store i8 0, ptr @table'],
  ['undefined-behavior', 'a load through a null pointer', '%a = load i8, ptr null'],
  ['undefined-behavior', 'a branch on poison', 'br i1 poison, label %a, label %a; a:'],
  ['undefined-behavior', 'a switch on undef', 'switch i8 undef, label %a []; a:'],
  ['undefined-behavior', 'a signed division overflows', '%a = sdiv i8 -128, -1'],
  [
    'undefined-behavior',
    'after its memory was freed',
    '%p = call ptr @malloc(i64 1); call void @free(ptr %p); store i8 0, ptr %p',
  ],
  [
    'undefined-behavior',
    'after its lifetime ended',
    '%p = alloca i8; call void @llvm.lifetime.end.p0(ptr %p); store i8 0, ptr %p',
  ],
  ['undefined-behavior', 'noundef', 'call void @free(ptr noundef undef)'],
  ['unsupported', '@system cannot be run', '%a = call i32 @system(ptr @table)'],
  ['unsupported', '@outside is defined outside the module', '%a = load i32, ptr @outside'],
  ['trap', 'abort', 'call void @abort()'],
  ['limit', 'more than 50000 steps', 'br label %a; a: br label %a; b:'],
  ['limit', 'more than 3000 deep', '%a = call i8 @f()'],
  ['limit', 'more than 100000 bytes', 'br label %a; a: %p = call ptr @malloc(i64 8); br label %a; b:'],
  ['limit', 'too large to hold', '%a = load [1000000000 x i32], ptr @huge'],
])('stops with %s: %s', (kind, reason, lines) => {
  const error = failureOf(() =>
    evaluate('i8', `${lines}; add i8 0, 0`, { maxSteps: 50_000, maxDepth: 3000, maxMemory: 100_000 }),
  );
  expect(error).toMatchObject({ kind, reason: expect.stringContaining(reason) });
});

test('an error shows the instruction, its place and the calls', () => {
  const text =
    'define i32 @inner() {\n  %q = udiv i32 1, 0\n  ret i32 %q\n}\ndefine i32 @main() {\n  %r = call i32 @inner()\n  ret i32 %r\n}';
  const error = failureOf(() => runMain(parseModule(text, { name: 'a.ll' })));
  expect(formatDiagnostic(error.diagnostic)).toBe(
    'a.ll:2:3: error: undefined behavior: a division by zero\n    2 |   %q = udiv i32 1, 0\n      |   ^',
  );
  expect(error.callStack).toEqual(['@inner', '@main']);
});

test("calls may go deeper than JavaScript's own stack", () => {
  const module = parseModule(`define i32 @count(i32 %n) {
    %done = icmp eq i32 %n, 0
    br i1 %done, label %end, label %more
  more:
    %less = sub i32 %n, 1
    %rest = call i32 @count(i32 %less)
    %r = add i32 %rest, 1
    ret i32 %r
  end:
    ret i32 0
  }`);
  expect(runFunction(module, 'count', ['50000'])).toEqual(['i32 50000']);
});

test('main runs between constructors and destructors, by priority, and prints through the callback', () => {
  const say = (name, letter) =>
    `define void @${name}() {\n%a = call i32 @putchar(i32 ${letter.charCodeAt(0)})\nret void\n}`;
  const entry = (priority, name) => `{ i32, ptr, ptr } { i32 ${priority}, ptr @${name}, ptr null }`;
  const module = parseModule(`
    @llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [${entry(9, 'b')}, ${entry(1, 'a')}]
    @llvm.global_dtors = appending global [1 x { i32, ptr, ptr }] [${entry(1, 'z')}]
    @format = constant [19 x i8] c"[%s %04x %.0f %g]\\0A\\00"
    declare i32 @putchar(i32)
    declare i32 @printf(ptr, ...)
    declare void @exit(i32)
    ${say('a', 'a')} ${say('b', 'b')} ${say('z', 'z')}
    define i32 @main(i32 %count, ptr %vector) {
      %p = getelementptr ptr, ptr %vector, i32 1
      %word = load ptr, ptr %p
      %n = call i32 (ptr, ...) @printf(ptr @format, ptr %word, i32 255, double 2.5, double 1.0e+07)
      call void @exit(i32 258)
      unreachable
    }`);
  let output = '';
  expect(runMain(module, ['né'], { write: (bytes) => (output += Buffer.from(bytes)) })).toBe(2);
  expect(output).toBe('ab[né 00ff 2 1e+07]\nz');
});

test('va_arg reads the arguments in order', () => {
  const header = `declare void @llvm.va_start.p0(ptr)
    define i64 @second(...) {
      %list = alloca ptr
      call void @llvm.va_start.p0(ptr %list)
      %a = va_arg ptr %list, i32
      %b = va_arg ptr %list, i64
      ret i64 %b
    }`;
  expect(evaluate('i64', 'call i64 (...) @second(i32 1, i64 -2)', {}, header)).toBe('-2');
});

test('a plugin gives calls their meaning', () => {
  const maximum = (options) =>
    evaluate(
      'i32',
      'call i32 @dx.op.binary.i32(i32 37, i32 -5, i32 3)',
      options,
      'declare i32 @dx.op.binary.i32(i32, i32, i32)',
    );
  expect(maximum({ registry: new Registry([dxil]) })).toBe('3');
  expect(failureOf(() => maximum({})).kind).toBe('unsupported');
});

describe('arguments', () => {
  const module = parseModule(`define { i8, <2 x float> } @f(ptr %out, { i8, <2 x float> } %pair) {
    %a = extractvalue { i8, <2 x float> } %pair, 0
    store i8 %a, ptr %out
    ret { i8, <2 x float> } %pair
  }`);

  test('are read by type, and buffers are shown afterwards', () => {
    expect(runFunction(module, 'f', ['[i8 1, 2]', '{-0x10, <0.1, -inf>}'])).toEqual([
      '{ i8, <2 x float> } { -16, <0.1, -inf> }',
      '%out = [2 x i8] [-16, 2]',
    ]);
    expect(runFunction(module, '@f', ['[2 x i16]', '{255, undef}'])[1]).toBe('%out = [2 x i16] [255, 0]');
  });

  test.each([
    ['g', []],
    ['f', ['null']],
    ['f', ['5', 'undef']],
    ['f', ['[1, 2]', 'undef']],
    ['f', ['null', '{256, <1, 2>}']],
    ['f', ['null', '{1, <1>}']],
    ['f', ['null', '{1, <1, 2>} 3']],
  ])('are refused: %s %j', (name, args) => {
    expect(() => runFunction(module, name, args)).toThrow(UsageError);
  });
});

describe("the target's own answers", () => {
  const runWith = (header, attributes, type, instruction) =>
    runFunction(
      parseModule(`${header}\ndefine ${type} @f() ${attributes} {\n${instruction}\nret ${type} %r\n}`),
      'f',
      [],
    )[0];
  const TINY = '0x36A0000000000000';

  test.each([
    ['preserve-sign', 'i1', `%r = fcmp oeq float ${TINY}, 0.0`, 'true'],
    ['preserve-sign,ieee', 'i1', `%r = fcmp oeq float ${TINY}, 0.0`, 'false'],
    ['preserve-sign', 'float', '%r = fmul float 0x3810000000000000, -0.5', '-0.0'],
    ['positive-zero', 'float', '%r = fmul float 0x3810000000000000, -0.5', '0.0'],
    ['preserve-sign', 'float', `%r = fneg float ${TINY}`, '-1e-45'],
    ['dynamic', 'float', '%r = fadd float 1.0, 2.0', '3.0'],
  ])('in the denormal mode %s, %s %s is %s', (mode, type, instruction, expected) => {
    expect(runWith('', `"denormal-fp-math"="${mode}"`, type, instruction)).toBe(`${type} ${expected}`);
  });

  test('a subnormal number in a mode that is not known stops the run', () => {
    const run = () => runWith('', '"denormal-fp-math"="dynamic"', 'float', `%r = fadd float ${TINY}, 0.0`);
    expect(failureOf(run).kind).toBe('unsupported');
  });

  test("AMDGPU's null in group memory is all ones, and its address 0 is not null", () => {
    const run = (type, lines) => runWith('target triple = "amdgcn-amd-amdhsa"', '', type, lines);
    const shared = '%p = addrspacecast ptr null to ptr addrspace(3)';
    expect(run('i32', `${shared}\n%r = ptrtoint ptr addrspace(3) %p to i32`)).toBe('i32 -1');
    expect(run('ptr', `${shared}\n%r = addrspacecast ptr addrspace(3) %p to ptr`)).toBe('ptr null');
    expect(failureOf(() => run('ptr', '%r = addrspacecast ptr addrspace(3) null to ptr')).kind).toBe('unsupported');
  });

  test("DXC's vectors lie in memory as arrays do", () => {
    const header = `target datalayout = "f16:32"\ntarget triple = "dxil-ms-dx"
      @rows = constant [2 x <3 x half>] [<3 x half> zeroinitializer, <3 x half> <half 1.0, half 2.0, half 3.0>]`;
    const load = '%r = load half, half* getelementptr (half, half* bitcast ([2 x <3 x half>]* @rows to half*), i32 4)';
    expect(runWith(header, '', 'half', load)).toBe('half 2.0');
  });

  test('a long double keeps all its digits, given and printed', () => {
    const module = parseModule(`@format = constant [7 x i8] c"%.25Lf\\00"
      declare i32 @printf(ptr, ...)
      define x86_fp80 @f(x86_fp80 %x) {
        %third = fdiv x86_fp80 %x, 0xK4000C000000000000000
        call i32 (ptr, ...) @printf(ptr @format, x86_fp80 %third)
        ret x86_fp80 %x
      }`);
    let printed = '';
    const write = (bytes) => (printed += Buffer.from(bytes).toString());
    expect(runFunction(module, 'f', ['1.0000000000000000001'], { write })).toEqual(['x86_fp80 1.0000000000000000001']);
    expect(printed).toBe('0.3333333333333333333694734');
  });

  test("LLVM 23's byte type stops the run", () => {
    expect(failureOf(() => runWith('', '', 'b8', '%r = bitcast i8 1 to b8')).kind).toBe('unsupported');
  });
});
