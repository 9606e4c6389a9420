import { sample, sampleNames } from '../../test/samples.js';
import { containerDigest, containerParts, readBitcode } from '../index.js';

test.each(sampleNames.filter((name) => name.endsWith('.dxil')))(
  'the digest of %s is the one that DXC gave it',
  (name) => {
    const bytes = sample(name);
    expect(containerDigest(bytes)).toEqual(bytes.subarray(4, 20));
  },
);

test('a changed bit anywhere is refused, unless the digest is to be ignored', () => {
  const original = sample('early-return.dxil');
  const hash = containerParts(original).find(({ name }) => name === 'HASH').data.byteOffset;
  for (const at of [4, 20, hash + 8, original.length - 1]) {
    const bytes = original.slice();
    bytes[at] ^= 0x80;
    expect(() => readBitcode(bytes, { name: 'a.dxil' })).toThrow(/^a\.dxil: error: at byte 4: the digest is wrong/);
    if (at < original.length - 1) expect(readBitcode(bytes, { ignoreDigest: true }).definitions()).toHaveLength(1);
  }
});

test.each([0, 1, 2])('a digest that is all %i stands for no signature', (filler) => {
  expect(readBitcode(sample('early-return.dxil').fill(filler, 4, 20)).definitions()).toHaveLength(1);
});

test('the parts are listed in their order', () => {
  const names = containerParts(sample('early-return.dxil')).map(({ name }) => name);
  expect(names).toEqual(['SFI0', 'ISG1', 'OSG1', 'PSV0', 'STAT', 'HASH', 'DXIL']);
});
