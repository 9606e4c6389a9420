import { parseModule } from '@gpuir/ir-parser';
import { effectsOf, isConvergent, isRemovable } from '../index.js';

function callOf(name: string, attributes = '') {
  const text = `declare i32 @llvm.${name}() ${attributes}\ndefine void @f() {\ncall i32 @llvm.${name}()\nret void\n}`;
  return parseModule(text).getFunction('f')!.entry.first!;
}

test.each([
  ['amdgcn.readfirstlane.i32', '', true],
  ['amdgcn.ballot.i64', 'nounwind readnone', true],
  ['amdgcn.image.sample.2d.f32.f32', 'nounwind', true],
  ['amdgcn.image.sample.lz.2d.f32.f32', '', false],
  ['nvvm.shfl.sync.down.i32', 'nounwind', true],
  ['nvvm.barrier0.popc', '', true],
  ['spv.wave.readlane.i32', 'nounwind', true],
  ['experimental.convergence.anchor', '', true],
  ['nvvm.read.ptx.sreg.tid.x', '', false],
  ['nvvm.not.yet.invented', '', true],
  ['nvvm.not.yet.invented', 'nounwind', false],
  ['x86.rdpid', '', false],
])('llvm.%s, declared with "%s", is convergent: %s', (name, attributes, expected) => {
  expect(isConvergent(callOf(name, attributes))).toBe(expected);
});

test.each([
  ['amdgcn.workitem.id.x', true, false],
  ['amdgcn.image.load.1d.i32.i32', true, true],
  ['nvvm.read.ptx.sreg.clock', false, true],
])('a bare llvm.%s may be removed: %s, and reads memory: %s', (name, removable, reads) => {
  const call = callOf(name);
  expect([isRemovable(call), effectsOf(call).reads]).toEqual([removable, reads]);
});
