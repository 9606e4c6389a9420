import fc from 'fast-check';
import { functionOf, simplified } from '../../test/functions.js';
import { Simplifier } from '../index.js';

const copyFirst = '%a = extractvalue { i32, i32 } %pair, 0\n%i = insertvalue { i32, i32 } undef, i32 %a, 0';

test.each([
  ['and i32 %x, 0', '0'],
  ['mul <2 x i32> <i32 1, i32 1>, %v', '%v'],
  ['%a = add i32 %y, %x\n%r = sub i32 %a, %y', '%x'],
  ['%a = mul nuw i32 %x, %y\n%r = udiv i32 %a, %y', '%x'],
  ['%a = mul nsw i32 %x, %y\n%r = udiv i32 %a, %y', undefined],
  ['%a = zext i8 %byte to i32\n%r = and i32 %a, 255', '%a'],
  ['%a = zext i8 %byte to i32\n%r = icmp sgt i32 %a, 255', 'false'],
  ['%a = zext i1 %c to i32\n%r = icmp ne i32 %a, 0', '%c'],
  ['%a = sext i8 %byte to i32\n%r = trunc i32 %a to i8', '%byte'],
  ['%a = trunc i32 %x to i8\n%r = zext i8 %a to i32', undefined],
  ['%a = alloca i8\n%r = icmp eq ptr %a, null', 'false'],
  ['%a = alloca i8\n%b = ptrtoint ptr %a to i64\n%r = inttoptr i64 %b to ptr', undefined],
  ['%a = alloca i8\n%r = getelementptr [2 x i8], ptr %a, i32 0, i32 0', '%a'],
  ['fadd float %f, -0.0', '%f'],
  ['fadd float %f, 0.0', undefined],
  ['fadd nsz float %f, 0.0', '%f'],
  ['fmul float %f, 0.0', undefined],
  ['fmul nnan float %f, 0.0', undefined],
  ['fmul nsz float %f, 0.0', undefined],
  ['fmul nnan nsz float %f, 0.0', '0.000000e+00'],
  ['fsub float %f, %f', undefined],
  ['fsub nnan float %f, %f', '0.000000e+00'],
  ['fcmp oeq float %f, %f', undefined],
  ['fcmp nnan oeq float %f, %f', 'true'],
  ['fcmp ogt float %f, 0x7FF0000000000000', 'false'],
  ['fcmp ogt float 0x7FF0000000000000, %f', undefined],
  ['select i1 %c, i32 %x, i32 poison', '%x'],
  ['select i1 %c, i32 %x, i32 undef', undefined],
  ['select i1 %c, i32 %sure, i32 undef', '%sure'],
  ['freeze i32 %x', undefined],
  ['freeze i32 %sure', '%sure'],
  ['call i32 @llvm.umax.i32(i32 0, i32 %x)', '%x'],
  ['call i32 @llvm.umin.i32(i32 %x, i32 0)', '0'],
  ['call i32 @llvm.smin.i32(i32 %x, i32 0)', undefined],
  ['%a = insertelement <2 x i32> %v, i32 %x, i32 1\n%r = extractelement <2 x i32> %a, i64 1', '%x'],
  ['%a = insertelement <2 x i32> <i32 1, i32 2>, i32 %x, i32 %y\n%r = extractelement <2 x i32> %a, i32 1', undefined],
  ['shufflevector <2 x i32> poison, <2 x i32> %v, <2 x i32> <i32 2, i32 3>', '%v'],
  [`${copyFirst}\n%b = extractvalue { i32, i32 } %pair, 1\n%r = insertvalue { i32, i32 } %i, i32 %b, 1`, '%pair'],
  [`${copyFirst}\n%r = insertvalue { i32, i32 } %i, i32 %a, 0`, undefined],
  [`${copyFirst}\n%r = insertvalue { i32, i32 } %i, i32 %a, 1`, undefined],
  ['ret void\ndead:\n%r = add i32 %r, 0', undefined],
  ['ret void\ndead:\n%a = insertvalue { i32, i32 } %a, i32 1, 0\n%r = extractvalue { i32, i32 } %a, 1', undefined],
])('%s gives %s', (text, expected) => {
  expect(simplified(text)).toBe(expected);
});

test('multiplying by one stays where it flushes', () => {
  expect(simplified('fmul float %f, 1.0')).toBe('%f');
  expect(simplified('fmul float %f, 1.0', { attributes: '"fp32-denorm-mode"="ftz"' })).toBeUndefined();
});

test.each([
  ['%early', '%early', '%early'],
  ['%early', 'poison', '%early'],
  ['%late', 'poison', undefined],
  ['%early', 'undef', undefined],
  ['7', 'undef', '7'],
  ['poison', 'undef', 'undef'],
  ['%x', '%y', undefined],
])('a phi of %s and %s gives %s', (first, second, expected) => {
  const body = `%early = add i32 %x, 1
    br i1 %c, label %side, label %join
    side: %late = add i32 %x, 2
    br label %join
    join: %r = phi i32 [ ${first}, %side ], [ ${second}, %entry ]`;
  expect(simplified(body)).toBe(expected);
});

test('substituted operands are used, and nothing is edited', () => {
  const { fn, value } = functionOf('%r = xor i32 %x, %y');
  expect(new Simplifier().simplify(value('r'), [value('y'), value('y')]).unsigned).toBe(0n);
  expect(fn.editCount).toBe(0);
});

test('every member of a long chain of insertions is found', () => {
  const count = 20000;
  const type = `[${count} x i32]`;
  const lines = Array.from({ length: count }, (_, i) => [
    `%v${i} = add i32 %x, ${i}\n%a${i} = insertvalue ${type} ${i === 0 ? 'undef' : `%a${i - 1}`}, i32 %v${i}, ${i}`,
    `%e${i} = extractvalue ${type} %a${count - 1}, ${i}`,
  ]);
  const { value } = functionOf([0, 1].flatMap((part) => lines.map((line) => line[part])).join('\n'));
  const simplifier = new Simplifier();
  expect(lines.every((_, i) => simplifier.simplify(value(`e${i}`)) === value(`v${i}`))).toBe(true);
});

test('an extraction from a tree of insertions gives what was last put there, in any order of questions', () => {
  const type = '[2 x [2 x i32]]';
  const link = fc.record({ parent: fc.nat(), row: fc.nat(1), column: fc.nat(2), order: fc.nat() });
  const property = fc.property(fc.array(link, { minLength: 1, maxLength: 12 }), (links) => {
    const contents = [['0', '0', '0', '0']];
    const lines = [`%a0 = insertvalue ${type} zeroinitializer, i32 0, 0, 0`];
    links.forEach(({ parent, row, column }, i) => {
      const from = Math.max(i - (parent % 3), 0);
      const now = [...contents[from]];
      // Column 2 stands for the whole row.
      if (column === 2) now.splice(2 * row, 2, '7', '8');
      else now[2 * row + column] = String(100 + i);
      const inserted = column === 2 ? `[2 x i32] [i32 7, i32 8], ${row}` : `i32 ${100 + i}, ${row}, ${column}`;
      lines.push(`%a${i + 1} = insertvalue ${type} %a${from}, ${inserted}`);
      now.forEach((_, n) => lines.push(`%e${i}.${n} = extractvalue ${type} %a${i + 1}, ${n >> 1}, ${n & 1}`));
      contents.push(now);
    });
    const { value } = functionOf(lines.join('\n'));
    const simplifier = new Simplifier();
    for (const i of [...links.keys()].sort((a, b) => links[a].order - links[b].order)) {
      expect([0, 1, 2, 3].map((n) => String(simplifier.simplify(value(`e${i}.${n}`)).unsigned))).toEqual(
        contents[i + 1],
      );
    }
  });
  fc.assert(property, { seed: 4, numRuns: 300 });
});
