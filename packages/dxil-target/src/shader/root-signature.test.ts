import { IrError, Module } from '@gpuir/ir-core';
import fc from 'fast-check';
import { bytesOf, open, partsOf } from '../../test/shaders.js';
import { covers, withMovedRegisters } from './root-coverage.js';
import { decodeRootSignature, encodeRootSignature, type RootSignature } from './root-signature.js';

const module = new Module();
const settings = { seed: 1, numRuns: 200 };
const plain = (data) => JSON.parse(JSON.stringify(data, (_, value) => (value === Infinity ? 'unbounded' : value)));

const place = { register: fc.nat(20), space: fc.nat(2) };
const visibility = fc.constantFrom('all', 'pixel', 'mesh');
const count = fc.oneof(fc.integer({ min: 1, max: 9 }), fc.constant(Infinity));
const signatures = fc.constantFrom('1.0', '1.1', '1.2').chain((version) => {
  const flags = fc.nat(version === '1.0' ? 0 : 15);
  const range = fc.record({
    ...place,
    class: fc.constantFrom('SRV', 'UAV'),
    count,
    flags,
    offset: fc.option(fc.nat(50), { nil: undefined }),
  });
  const parameter = fc.oneof(
    fc.record({ type: fc.constant('table'), visibility, ranges: fc.array(range, { maxLength: 4 }) }),
    fc.record({ type: fc.constant('constants'), visibility, ...place, count: fc.nat(16) }),
    fc.record({ type: fc.constantFrom('CBV', 'SRV', 'UAV'), visibility, ...place, flags }),
  );
  const sampler = fc
    .record({ ...place, visibility, mipBias: fc.float({ noNaN: true }), flags: fc.nat(version === '1.2' ? 3 : 0) })
    .map((own) => ({ ...open('material').rootSignature!.staticSamplers[0], ...own }));
  const lists = {
    parameters: fc.array(parameter, { maxLength: 5 }),
    staticSamplers: fc.array(sampler, { maxLength: 1 }),
  };
  return fc.record({ version: fc.constant(version), flags: fc.nat(1), ...lists }) as fc.Arbitrary<RootSignature>;
});

test("it is written as DXC's bytes", () => {
  expect(Buffer.from(encodeRootSignature(open('material').rootSignature!))).toEqual(partsOf(bytesOf('material')).RTS0);
});

test('what is written reads back the same', () => {
  const property = fc.property(signatures, (signature) => {
    expect(plain(decodeRootSignature(module, encodeRootSignature(signature)))).toEqual(plain(signature));
  });
  fc.assert(property, settings);
});

test('a damaged one is read, or refused as damaged', () => {
  const { RTS0 } = partsOf(bytesOf('material'));
  let refused = 0;
  const property = fc.property(fc.nat(RTS0.length - 1), fc.nat(255), (at, byte) => {
    try {
      decodeRootSignature(module, Uint8Array.from(RTS0).fill(byte, at, at + 1));
    } catch (error) {
      expect(error).toBeInstanceOf(IrError);
      refused++;
    }
  });
  fc.assert(property, settings);
  expect(refused).toBeGreaterThan(20);
});

test('moving registers leaves every descriptor in its place in its table', () => {
  const slotsOf = ({ parameters }: RootSignature) =>
    parameters.map((parameter) => {
      let next = 0;
      return (parameter.ranges ?? []).flatMap((range) => {
        const start = range.offset ?? next;
        next = start + range.count;
        const length = Math.max(0, Math.min(range.count, 100 - start));
        return Array.from({ length }, (_, i) => ({
          slot: start + i,
          class: range.class,
          register: range.register + i,
          space: range.space,
        }));
      });
    });
  const property = fc.property(signatures, fc.record({ ...place, count }), fc.record(place), (signature, from, to) => {
    const isMoved = (each) =>
      each.class === 'SRV' &&
      each.space === from.space &&
      each.register >= from.register &&
      each.register < from.register + from.count;
    const wanted = slotsOf(signature).map((table) =>
      table.map((each) =>
        isMoved(each) ? { ...each, register: each.register - from.register + to.register, space: to.space } : each,
      ),
    );
    expect(slotsOf(withMovedRegisters(signature, [{ from: { ...from, class: 'SRV' }, ...to }]))).toEqual(wanted);
  });
  fc.assert(property, settings);
});

test('a resource is covered only by one range that its stage sees, and that can describe it', () => {
  const { rootSignature, resources } = open('material');
  const [signature, albedo] = [rootSignature!, resources[2]];
  const only = (parameter) => ({ ...signature, parameters: [parameter] });
  const address = only({ type: 'SRV', visibility: 'all', register: 1, space: 0, flags: 0 });
  expect(covers(signature, 'pixel', { ...albedo, count: 7 })).toBe(true);
  expect(covers(signature, 'pixel', { ...albedo, count: Infinity })).toBe(true);
  expect(covers(address, 'pixel', { ...albedo, kind: 'RawBuffer' })).toBe(true);
  expect(covers(signature, 'pixel', { ...albedo, count: 8 })).toBe(false);
  expect(covers(signature, 'pixel', { ...albedo, space: 1 })).toBe(false);
  expect(covers({ ...signature, flags: 0x20 }, 'pixel', albedo)).toBe(false);
  expect(covers(only({ ...signature.parameters[0], visibility: 'vertex' }), 'pixel', albedo)).toBe(false);
  expect(covers(address, 'pixel', albedo)).toBe(false);
});
