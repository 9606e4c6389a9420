import { parseModule } from '@gpuir/ir-parser';
import { areIdentical } from '../index.js';

function compare(first, second) {
  const text = `declare i8 @g(ptr)
    define void @f(i8 %x, ptr %p, { i8, i8 } %s) {
      %a = ${first}
      %b = ${second}
      ret void
    }
    attributes #0 = { nounwind cold }`;
  const [a, b] = parseModule(text).getFunction('f').instructions();
  return [areIdentical(a, b), areIdentical(b, a)];
}

const DIFFERENT = [
  ['add i8 %x, 1', 'sub i8 %x, 1'],
  ['add i8 %x, 1', 'add i8 %x, 2'],
  ['add i8 %x, 1', 'add nsw i8 %x, 1'],
  ['zext i8 %x to i16', 'zext i8 %x to i32'],
  ['icmp ult i8 %x, 1', 'icmp slt i8 %x, 1'],
  ['getelementptr i8, ptr %p, i8 1', 'getelementptr i16, ptr %p, i8 1'],
  ['extractvalue { i8, i8 } %s, 0', 'extractvalue { i8, i8 } %s, 1'],
  ['load i8, ptr %p, align 1', 'load i8, ptr %p, align 2'],
  ['load i8, ptr %p, align 1', 'load atomic i8, ptr %p acquire, align 1'],
  ['atomicrmw add ptr %p, i8 1 monotonic', 'atomicrmw sub ptr %p, i8 1 monotonic'],
  ['atomicrmw add ptr %p, i8 1 monotonic', 'atomicrmw add ptr %p, i8 1 syncscope("agent") monotonic'],
  ['call i8 @g(ptr %p)', 'call fastcc i8 @g(ptr %p)'],
  ['call i8 @g(ptr byval(i8) %p)', 'call i8 @g(ptr byval(i16) %p)'],
  ['call i8 @g(ptr %p) memory(read)', 'call i8 @g(ptr %p) memory(none)'],
  ['call i8 @g(ptr %p) [ "a"(i8 1) ]', 'call i8 @g(ptr %p) [ "b"(i8 1) ]'],
];

test.each(DIFFERENT)('%s is not %s', (first, second) => {
  expect(compare(first, second)).toEqual([false, false]);
  expect(compare(second, second)).toEqual([true, true]);
});

test.each([
  ['call i8 @g(ptr %p) #0', 'call i8 @g(ptr %p) cold nounwind'],
  ['load i8, ptr %p', 'load i8, ptr %p, !noundef !{}'],
])('%s is %s', (first, second) => {
  expect(compare(first, second)).toEqual([true, true]);
});
