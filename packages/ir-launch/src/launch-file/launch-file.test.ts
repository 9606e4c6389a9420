import { launchFileSchema, readLaunchFile } from '@gpuir/ir-launch';
import fc from 'fast-check';
import { launch } from '../../test/launch.js';
import { ELEMENT_TYPE_NAMES, sizeOfElement } from '../numbers/element-types.js';
import { readNpy, writeNpy } from './npy.js';

const read = (file, files = {}) =>
  readLaunchFile(JSON.stringify(file), { name: 'l.json', readFile: (path) => files[path] });
const valuesOf = (buffer, files?) => [...read({ buffers: { b: buffer } }, files).description.buffers.b['data']];

test('a .npy file comes back as it was written, and a cut one is refused', () => {
  fc.assert(
    fc.property(
      fc.constantFrom(...ELEMENT_TYPE_NAMES),
      fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 1, maxLength: 3 }),
      (type, shape) => {
        const bytes = Uint8Array.from(
          { length: shape.reduce((all, side) => all * side, sizeOfElement(type)) },
          (_, i) => 7 * i,
        );
        const file = writeNpy(type, shape, bytes);
        expect([readNpy(file), (file.length - bytes.length) % 64]).toEqual([{ type, bytes }, 0]);
        expect(readNpy(file.subarray(0, -1))).toMatch(/cut short/);
      },
    ),
    { seed: 18 },
  );
});

test.each([
  [{ type: 'f32', data: [1.5, 'nan', '-inf', '-0'] }, [1.5, NaN, -Infinity, -0]],
  [{ type: 'u64', data: ['0xffffffffffffffff', 3] }, [2n ** 64n - 1n, 3n]],
  [{ type: 'u32', data: [1, { f32: 1 }, { u16: [1, 2] }] }, [1, 0x3f800000, 0x20001]],
  [{ type: 'i8', count: 3, range: [1, -2] }, [1, -1, -3]],
  [{ type: 'f16', count: 2, fill: 1 }, [0x3c00, 0x3c00]],
  [{ file: 'a.NPY' }, [258]],
])('contents: %j', (buffer, values) => {
  expect(valuesOf(buffer, { 'a.NPY': writeNpy('i16', [1], Uint8Array.of(2, 1)) })).toEqual(values);
});

test('a fault of syntax is given by its line', () => {
  expect(() => readLaunchFile('{\r\n  "groups": [1],\r\n}')).toThrow(/is not JSON: .* on line 3$/);
});

test('a long range of integers wraps exactly', () => {
  const { buffers } = read({ buffers: { b: { type: 'u32', count: 2 ** 22, range: [0, 2 ** 32 - 1] } } }).description;
  expect(buffers.b['data'].at(-1)).toBe(2 ** 32 - (2 ** 22 - 1));
});

test.each([
  [{ group: [1] }, /l\.json: .*"group"/],
  [{ version: 2 }, /version: this release reads version 1/],
  [{ groups: [1, 0] }, /groups\[1\]/],
  [{ buffers: { b: { type: 'float', count: 1 } } }, /buffers\.b\.type: .*"f32"/],
  [{ buffers: { b: { type: 'u8', data: [1, 256] } } }, /buffers\.b\.data\[1\]: 256 is not a value of type u8/],
  [{ buffers: { b: { type: 'u8', count: 1, fill: 0, random: 1 } } }, /only one of fill and random/],
  [{ buffers: { b: { type: 'f64', count: 2 ** 30, fill: 0 } } }, /2 GiB/],
])('refuses %j', (file, message) => {
  expect(() => read(file)).toThrow(message);
});

test('a byte-order mark and CRLF change nothing', () => {
  const text = '\uFEFF{\r\n"groups": [2]\r\n}';
  for (const source of [text, Buffer.from(text), Buffer.from(text, 'utf16le')])
    expect(readLaunchFile(source).description).toEqual({ groups: [2] });
});

test('the schema knows every key', () => {
  expect(launchFileSchema()).toMatchObject({ additionalProperties: false, properties: { groups: { type: 'array' } } });
});

describe('arguments and expectations', () => {
  const text = `target triple = "nvptx64"
    define ptx_kernel void @_Z4fillv(ptr byval({ i8, ptr, <2 x float> }) %s) {
      %v = load { i8, ptr, <2 x float> }, ptr %s
      %p = extractvalue { i8, ptr, <2 x float> } %v, 1
      %x = extractvalue { i8, ptr, <2 x float> } %v, 2
      store <2 x float> %x, ptr %p
      ret void
    }`;
  const run = (out, list: unknown[] = [[1, 'out', [0.5, 3]]]) =>
    launch(
      text,
      read({ kernel: 'fill', groupSize: [1], buffers: { out: { type: 'f32', count: 2, ...out } }, arguments: list })
        .description,
    );

  test.each([
    [{ expect: [0.5, 3] }, []],
    [{ expect: [0.5, 3.0000002], ulps: 1 }, []],
    [{ expect: [0.4, 3], epsilon: 0.11 }, []],
    [
      { expect: [0.5, 3.0000005], ulps: 1 },
      ["the buffer 'out' differs from what is expected in 1 of 2 values: [1] is 3, not 3.0000005"],
    ],
  ])('%j', (out, messages) => {
    expect(run(out).findings.map((finding) => finding.message)).toEqual(messages);
  });

  test.each([
    [[], /argument 1 \('s'\) is missing/],
    [[[1, 'in', [0, 0]]], /\[1\]: there is no buffer 'in'/],
    [[[0.5, 'out', [0, 0]]], /\[0\] is i8, which cannot be 0.5/],
    [[[1, 'out', 0]], /needs a list of 2/],
  ])('refuses %j', (list, message) => {
    expect(() => run({}, list)).toThrow(message);
  });
});
