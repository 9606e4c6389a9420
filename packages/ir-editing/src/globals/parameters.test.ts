import { AttributeSet, constantInt } from '@gpuir/ir-core';
import { checked, plain, read } from '../../test/modules.js';
import { addParameter, changeParameters, dropParameter, replaceGlobal } from '../index.js';

const CALLS = `@llvm.used = appending global [1 x i8*] [i8* bitcast (i32 (i32, i8, ...)* @f to i8*)]
define internal fastcc i32 @f(i32 noundef %x, i8 signext %unused, ...) {
  %sum = add i32 %x, 1
  ret i32 %sum
}
define i32 @g() {
  %r = tail call fastcc i32 (i32, i8, ...) @f(i32 noundef 1, i8 signext 2, i16 zeroext 3)
  ret i32 %r
}
!kernels = !{!0}
!0 = !{i32 (i32, i8, ...)* @f}`.replaceAll(' fastcc', ' spir_func');

test('a dropped parameter goes from the function and its calls, with its attributes', () => {
  const { module, unused, sum } = read(CALLS);
  const changed = dropParameter(unused);
  expect(sum.function).toBe(changed);
  expect(plain(checked(module))).toBe(plain(CALLS).replace(/, i8( signext (%unused|2))?,/g, ','));
});

test('a new parameter gets its value at each call, which is then no tail call', () => {
  const { module, fn } = read(CALLS);
  const { i64 } = module.types;
  addParameter(fn, { type: i64, name: 'id', attributes: AttributeSet.of('inreg'), valueAt: () => constantInt(i64, 9) });
  const text = checked(module);
  expect(text).toContain('@f(i32 noundef %x, i8 signext %unused, i64 inreg %id, ...)');
  expect(text).toContain(
    '%r = call spir_func i32 (i32, i8, i64, ...) @f(i32 noundef 1, i8 signext 2, i64 inreg 9, i16 zeroext 3)',
  );
});

test('a recursive call passes the parameters in their new order', () => {
  const { module, fn, a, b } = read('define void @f(i8 %a, i16 %b) {\n call void @f(i8 %a, i16 %b)\n ret void\n}');
  changeParameters(fn, [b, a]);
  expect(checked(module).match(/@f\(i16 %b, i8 %a\)/g)).toHaveLength(2);
});

test('a used parameter, or a function whose address is taken, is refused before any change', () => {
  const used = read(CALLS);
  expect(() => dropParameter(used.x)).toThrow('still has uses');
  const taken = read(`${CALLS}\n@p = global i32 (i32, i8, ...)* @f`);
  expect(() => dropParameter(taken.unused)).toThrow('address is taken');
  for (const { module } of [used, taken]) expect(module.editCount).toBe(read(CALLS).module.editCount);
});

test('a global of another type and address space takes the name and the place of the old one', () => {
  const { module } = read(`@old = external global [2 x i16]
  @p = global i16* getelementptr ([2 x i16], [2 x i16]* @old, i32 0, i32 1)
  !named = !{!0}
  !0 = !{[2 x i16]* @old}`);
  replaceGlobal(module.getVariable('old'), module.addVariable('new', module.types.i32, { addressSpace: 3 }));
  expect(plain(checked(module))).toBe(
    plain(`@old = external addrspace(3) global i32
      @p = global i16* getelementptr ([2 x i16], [2 x i16]* addrspacecast ([2 x i16] addrspace(3)* bitcast (i32 addrspace(3)* @old to [2 x i16] addrspace(3)*) to [2 x i16]*), i32 0, i32 1)
      !named = !{!0}
      !0 = !{i32 addrspace(3)* @old}`),
  );
});
