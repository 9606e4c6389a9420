import { errorIn } from '../test/text.js';
import { parseModule } from './index.js';

const body = (lines) => `define void @f(i32 %x) {\n${lines}\n  ret void\n}`;

test('an error shows its place, its line and a caret', () => {
  expect(() => parseModule('@a = global i32 0\n@"é" = global\ti32 @b', { name: 'in.ll' })).toThrow(
    'in.ll:2:19: error: use of undefined value @b\n    2 | @"é" = global\ti32 @b\n      |              \t    ^',
  );
});

test('a very long line is shown only around the column', () => {
  const text = `@g = global [1000 x i32] [${'i32 1, '.repeat(900)}oops]`;
  expect(() => parseModule(text)).toThrow(
    /^<input>:1:6327: error: expected a type\n {4}1 \| \.\.\..{80}oops\]\n {6}\| {84}\^$/,
  );
});

test.each([
  [body('  %y = add i32 %z, 1'), '2:16: use of undefined value %z'],
  [body('  br label %nowhere\nnext:'), '2:12: use of undefined label %nowhere'],
  [body('  %y = add i64 %x, 1'), '2:16: %x has the type i32, but i64 is needed'],
  [body('  %a = add i64 %b, 1\n  %b = add i32 1, 1'), '2:16: %b has the type i32, but i64 is needed'],
  [body('  %x = add i32 1, 1'), '2:3: redefinition of %x'],
  [body('  %0 = add i32 1, 1'), '2:3: this should be numbered 1, not 0'],
  [body('  %v = fence seq_cst'), '2:3: an instruction without a result cannot have a name'],
  [body('  %p = alloca i32, align 3'), '2:26: an alignment must be a power of two'],
  [body('  unreachable, !tag !{i32 %x}'), '2:27: a constant or a metadata node cannot name a local value'],
  [body('  unreachable, !tag !4'), '2:21: use of undefined metadata !4'],
  [
    'define void @f() {\n  %a = alloca i8\n}',
    '3:1: expected an instruction: a block must end in a terminator, such as ret or br',
  ],
  [
    'define void @f() {\n  ret void\ndefine void @g() {\n  ret void\n}',
    "3:1: expected '}' to end the function before this",
  ],
  ['@g = global %missing zeroinitializer', '1:13: use of undefined type %missing'],
  ['@g = global i8 0\n@g = global i8 0', '2:1: redefinition of @g'],
  ['@g = global [2 x i32] [i32 1]', '1:23: [2 x i32] has 2 members, not 1'],
  ['@g = global float 0.1 @p = global i8* null', '1:19: 0.1 is not exactly a value of type float'],
  ['@g = global i8 trunc (i8 1 to i8)', '1:16: cannot trunc i8 to i8'],
  ['@g = global i8 0, comdat($c)', '1:19: use of undefined comdat $c'],
  ['@g = global void* null', '1:17: nothing can point to void: write i8*'],
  ['target datalayout = "e-i64:64:16"', "1:21: the preferred alignment in 'i64:64:16' is less than the required one"],
  ['!0 = !DILocation(line: 1)', "1:25: DILocation needs the field 'scope'"],
  ['!0 = !DILocation(line: 1, line: 2)', "1:27: the field 'line' is given twice"],
  ['!0 = !DILocation(column: 65536, scope: !0)', "1:26: the field 'column' takes a number from 0 to 65535"],
  ['!0 = !DIFile(filename: 3, directory: "")', "1:24: the field 'filename' takes a string"],
  [
    'define i32 @f(i32 %x) {\n  ret i32 %x\n  uselistorder i32 %x, { 1, 0 }\n}',
    '3:3: this use-list order has 2 indices, but the number of uses is 1',
  ],
])('%j is refused', (text, error) => {
  expect(errorIn(text)).toBe(error);
});

test.each([
  ['float4 main(float2 uv : TEXCOORD) : SV_Target { return 0; }', 'HLSL source'],
  ['// scale\n__kernel void k(global int *p) { p[get_global_id(0)] *= 2; }', 'OpenCL C source'],
  ['; SPIR-V\nOpCapability Kernel\n%1 = OpTypeVoid', 'SPIR-V assembly'],
  [body('  %v = load i32* null'), 'LLVM 3.6'],
  [`declare i32 @v(...)\n${body('  call i32 (...)* @v()')}`, 'LLVM 3.6'],
  ['!0 = metadata !{i32 1}', 'LLVM 3.5'],
  ['define void @f() {\n  %a = add i32 1,', 'cut short'],
  ['@s = global [3 x i8] c"ab', 'cut short'],
])('%j is named as what it is', (text, cause) => {
  expect(errorIn(text)).toContain(cause);
});

test('no line of an error can pass for a command to a CI service', () => {
  const messageOf = (text) => {
    try {
      return parseModule(text);
    } catch (error) {
      return error.message;
    }
  };
  expect(messageOf('::error::x ##vso[task.complete]')).toContain('    1 | ::error::x # #vso[task.complete]');
  expect(messageOf('@"\\0A::stop" = global i8 0 '.repeat(2))).toMatch(/redefinition of @\n\.\/::stop/);
});
