import { bufferShown } from './buffers.js';

test.each([
  ['f32', Float32Array.of(0.1, -Infinity, NaN), ['0.1', '-Infinity', 'NaN']],
  ['f16', Uint16Array.of(0x3c00, 0xc100), ['1', '-2.5']],
  ['u64', BigUint64Array.of(2n ** 64n - 1n), ['18446744073709551615']],
])('values of %s are shown as they would be written', (type, contents, items) => {
  expect(bufferShown('b', contents, { type }).values.items).toEqual(items);
});

test('an image keeps its shape and its colours', () => {
  const { picture } = bufferShown('b', Float32Array.of(1, 0, 0, 9, 0, 0, 1, 9), {
    type: 'f32',
    channels: 4,
    size: [1, 2],
  });
  expect(picture).toMatchObject({ width: 1, height: 2, least: 0, most: 1 });
  expect([...picture.rgba]).toEqual([255, 0, 0, 255, 0, 0, 255, 255]);
});
