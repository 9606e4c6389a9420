import { printModule } from '@gpuir/ir-core';
import { runPasses } from '@gpuir/toolkit';
import fc from 'fast-check';
import { after, bytesOf, names, open, partsOf, registry } from '../../test/shaders.js';
import { describeBinding } from '../shader/resources.js';

const remap = (source, options) => after(source, `dxil-remap-binding<${options}>`);
const bindings = (bytes) => Object.fromEntries(open(bytes).resources.map((each) => [each.name, describeBinding(each)]));

test.each([
  ['from=t4;to=t9', { particles: 't9-' }],
  ['from=U1;to=u7;to-space=2', { images: 'u7-u9 in space 2' }],
  ['from=u0-u1;to=u10', { images: 'u11-u13' }],
  ['from=t;to=t1', { particles: 't5-' }],
  ['from=b2;from-space=1;to=b0', { Scene: 'b0 in space 1' }],
  ['to-space=6', { particles: 't4- in space 6', images: 'u1-u3 in space 6' }],
  ['from=s0;to=s1', {}],
])('%s', (options, changes) => {
  const moved = remap('layouts', options);
  expect(bindings(moved)).toEqual({ ...bindings('layouts'), ...changes });
  expect(bindings(partsOf(moved).STAT.subarray(24))).toEqual(bindings(moved));
});

test('a register that nothing is bound to gets a warning', () => {
  const { module } = open('layouts');
  runPasses(module, 'dxil-remap-binding<from=s0;to=s1>', registry);
  expect(module.warnings.map(({ message }) => message)).toEqual(['no resource is bound to s0 in space 0']);
});

test('every handle reaches the element that it did, and moving back gives the same file', () => {
  const elementsOf = (shader) =>
    shader.module
      .definitions()
      .flatMap((fn) => fn.instructions())
      .flatMap((instruction) => shader.sourcesOf(instruction) ?? [])
      .map(({ resource, index, firstIndex }) => {
        const constant = index?.opcode === 'add' ? index.right : index;
        return [resource.name, constant?.kind === 'int' ? Number(constant.unsigned) - firstIndex : undefined];
      });
  const bound = names.filter((name) => !name.endsWith('.debug') && open(name).resources.length > 0);
  const cases = [
    fc.constantFrom(...bound),
    fc.constantFrom(...'tubs'),
    fc.nat(1000),
    fc.integer({ min: 3, max: 99 }),
  ] as const;
  fc.assert(
    fc.property(...cases, (name, letter, shift, space) => {
      const moved = remap(name, `from=${letter};to=${letter}${shift};to-space=${space};root-signature=move`);
      expect(elementsOf(open(moved))).toEqual(elementsOf(open(name)));
      const back = remap(
        moved,
        `from=${letter}${shift}-;from-space=${space};to=${letter}0;to-space=0;root-signature=move`,
      );
      expect(Buffer.compare(back, bytesOf(name))).toBe(0);
    }),
    { seed: 1, numRuns: 25 },
  );
});

test('from model 6.6 the code repeats the binding', () => {
  const text = printModule(open(remap('handles', 'from=u2;to=u5;to-space=7')).module);
  expect(text).toContain('%dx.types.ResBind { i32 5, i32 5, i32 7, i8 1 }, i32 5,');
});

test('an index that something else uses too is left to it', () => {
  const shader = open('layouts');
  const instructions = shader.entryPoints[0].fn.instructions();
  const { creation, index } = instructions
    .flatMap((each) => shader.sourcesOf(each) ?? [])
    .find(({ isNonUniform }) => isNonUniform)!;
  instructions.findLast((each) => each.opcode === 'and')!.setOperand(0, index!);
  shader.moveResources([{ resource: shader.resourceOf(creation)!, register: 1, space: 0 }]);
  expect([index.right.signed, creation.operand(3).left, creation.operand(3).right.signed]).toEqual([4n, index, -3n]);
});

describe('the root signature', () => {
  const tableOf = (bytes) => open(bytes).rootSignature!.parameters[0].ranges.map(describeBinding);

  test('is kept while it covers the resources', () => {
    expect(partsOf(remap('material', 'from=t1;to=t3')).RTS0).toEqual(partsOf(bytesOf('material')).RTS0);
  });

  test('is moved on request, and a range is split around the register', () => {
    expect(tableOf(remap('material', 'from=t1;to=t9;root-signature=move'))).toEqual(['t0', 't9', 't2-t7']);
    const { parameters, staticSamplers } = open(remap('material', 'to-space=3;root-signature=move')).rootSignature!;
    expect([parameters[0].ranges[0].space, parameters[1].space, staticSamplers[0].space]).toEqual([3, 3, 3]);
  });

  test('is dropped on request', () => {
    expect(open(remap('material', 'from=t1;to=t9;root-signature=drop')).parts).not.toContain('RTS0');
  });

  test('of a library is a subobject', () => {
    expect(() => remap('stages', 'from=u0;to=u1')).toThrow(
      "the root signature 'everything' would no longer cover 'sums'",
    );
    const subobjects = (mode) => open(remap('stages', `from=u0;to=u1;root-signature=${mode}`)).subobjects;
    expect(subobjects('move')[0].rootSignature.parameters[1]).toMatchObject({ type: 'UAV', register: 1 });
    expect(subobjects('drop').map(({ name }) => name)).toEqual(['opaque']);
  });
});

test.each([
  ['material', 'from=t1;to=t9', "the root signature would no longer cover 'albedo' (t9)"],
  ['material', 'from=t1;to=t3;root-signature=move', 'it would bind t2-t7 twice'],
  ['histogram', 'from=u0;to=u1', "cannot bind 'bins' (u1): it would clash with 'total' (u1)"],
  ['layouts', 'from=u2;to=u9', "u2 is in the middle of 'images' (u1-u3)"],
  ['layouts', 'from=u1;to=u4294967294', 'go from 0 to 2^32 - 2'],
  ['layouts', 'from=t4;to=u4', 'cannot change its class'],
  ['layouts', 'from=x4;to=t4', "'x4' names no registers"],
  ['layouts', 'from=t4-t2;to=t0', 'ends before it starts'],
  ['layouts', 'from=t4', 'say where the resources go'],
  ['layouts', 'to=t4', 'say which register'],
])('%s: %s is refused, and nothing is changed', (name, options, message) => {
  const { module } = open(name);
  const before = module.editCount;
  expect(() => runPasses(module, `dxil-remap-binding<${options}>`, registry)).toThrow(message);
  expect(module.editCount).toBe(before);
});
