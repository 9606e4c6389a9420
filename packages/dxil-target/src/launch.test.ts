import { readFileSync } from 'node:fs';
import { createRegistry, readModule, runPasses } from '@gpuir/toolkit';
import blockCounter from '../../../examples/block-counter/count-blocks.js';
import { inFours, launch } from '../test/launches.js';
import { open } from '../test/shaders.js';
import dxil from './index.js';

const floats = (...values) => Float32Array.from(values);
const words = (...values) => Uint32Array.from(values);
const output = (count, type = 'f32') => ({ type, count });

describe('buffers', () => {
  const buffers = {
    wide: { data: floats(1, 2, 3, 4, 5, 6), channels: 2 },
    bytes: { data: Uint8Array.of(0, 255), channels: 1 },
    constants: words(0, 0x3f000000),
    levels: { ...output(4, 'u8'), channels: 1 },
    found: output(16),
    odd: words(0, 0, 0, 0),
    sums: new BigUint64Array(2),
    short: new BigUint64Array(1),
  };
  const bindings = {
    ...{ 't1,space2': 'wide', 't2,space2': 'bytes', b0: 'constants' },
    ...{ u0: 'levels', u1: 'found', u2: 'odd', heap5: 'sums', heap6: 'short' },
  };
  const run = (moreBindings = {}, moreBuffers = {}) =>
    launch('buffers', { buffers: { ...buffers, ...moreBuffers }, bindings: { ...bindings, ...moreBindings } });

  test('the elements of an array each have their format, and beyond the end only missing channels are set', () => {
    const { found, findings } = run();
    expect(inFours(found)).toEqual([
      [1, 2, 0, 1],
      [1, 0, 0, 1],
      [5, 6, 0, 1],
      [0, 0, 0, 1],
    ]);
    expect(findings).toEqual([]);
  });

  test('a normalized store clamps and rounds', () => expect(run().levels).toEqual([0, 64, 191, 255]));

  test('an atomic goes through the heap, and is dropped out of bounds', () =>
    expect(run()).toMatchObject({ sums: [0n, 6n << 31n], short: [0n] }));

  test('a counter starts at zero, unless one is bound', () => {
    expect(run().odd).toEqual([1, 3, 0, 0]);
    expect(run({ 'u2,counter': 'count' }, { count: words(2) })).toMatchObject({ odd: [0, 0, 1, 3], count: [4] });
  });

  test('an index of an empty register is undefined behaviour', () =>
    expect(run({}, { constants: words(1, 0) }).findings).toEqual([
      expect.stringMatching(/^undefined-behavior: work-item 1 .*array 'tables' .*nothing is bound/),
    ]));

  test('a missing or wrong binding is named before the run', () => {
    const { u1: _, ...rest } = bindings;
    expect(() => launch('buffers', { buffers, bindings: rest })).toThrow("nothing is bound to u1 ('found')");
    expect(() => run({ b0: { filter: 'linear', address: 'clamp' } })).toThrow("b0 ('Constants') needs a buffer's name");
  });

  test('two registers with one buffer can race', () =>
    expect(run({ u2: 'found' }).findings).toContainEqual(expect.stringMatching(/^data-race: .*'found'/)));

  test("a library's entry point runs, and reads only the components that it uses", () => {
    const given = { pairs: Int32Array.of(10, 0, 20, 0), a: Int32Array.of(0, -3), b: Int32Array.of(0, 5) };
    expect(launch('components', { buffers: given, bindings: { u0: 'pairs', t0: 'a', t1: 'b' } })).toMatchObject({
      pairs: [10, 20 - 3 - 1, 20, 10 + 5 + 7],
      findings: [],
    });
  });
});

describe('textures', () => {
  const run = (filter, address, ramp = { data: floats(10, 20, 30, 40, 90), size: [2, 2] }) => {
    const buffers = {
      ramp,
      sky: { data: floats(1, 2, 3, 4, 5, 6), size: [1, 1, 6] },
      layers: { data: floats(7, 8), size: [1, 1, 2] },
      samples: { data: floats(0, 1, 2, 3, 4, 5, 6, 7), size: [2, 1] },
      results: output(28),
    };
    const samplers = { s0: { filter, address }, s1: { filter, address, compare: 'greater' } };
    const bindings = { t0: 'ramp', t1: 'sky', t2: 'layers', t3: 'samples', u0: 'results', ...samplers };
    return inFours(launch('textures', { buffers, bindings }).results);
  };

  test.each([
    ['linear', 'clamp', [15, 20, 10, 30]],
    ['linear', 'repeat', [15, 10, 20, 30]],
    ['nearest', 'mirror', [20, 20, 10, 30]],
    ['nearest', 'border', [20, 0, 0, 30]],
  ])('a %s sampler that does %s', (filter, address, expected) => expect(run(filter, address)[0]).toEqual(expected));

  test('levels, gathers, comparisons, static samplers, layers, cubes and samples', () =>
    expect(run('linear', 'clamp').slice(1)).toEqual([
      [30, 90, 90, 0],
      [30, 40, 20, 10],
      [0.75, 1, 30, 8],
      [2, 3, 6, 2],
      [1, 1, 2, 6],
      [2, 4, 6 / 16, -2 / 16],
    ]));

  test('a texture needs a size', () =>
    expect(() => run('linear', 'clamp', { data: floats(1) })).toThrow('bound as a Texture2D, so it needs a size'));
});

describe('quads and waves', () => {
  const run = (waveSize?) =>
    launch('quads', {
      waveSize,
      buffers: { levels: { data: floats(1, 1, 1, 1, 2), size: [2, 2] }, slopes: output(64), lanes: output(64, 'u32') },
      bindings: { t0: 'levels', s0: { filter: 'nearest', address: 'repeat' }, u0: 'slopes', u1: 'lanes' },
    });
  const threads = Array.from({ length: 16 }, (_, index) => ({ index, x: index % 4, y: index >> 2 }));

  test.each([
    [undefined, 8],
    [4, 4],
    [16, 16],
  ])('a quad is a tile of the group, with a wave size of %s', (given, size) => {
    const { slopes, lanes, findings } = run(given);
    const earlier = (own) =>
      threads.filter(({ index }) => index < own && index >= own - (own % size) && (own - index) % 2 === 0);
    const sum = (some) => some.reduce((all, { index }) => all + index, 0);
    expect(inFours(slopes)).toEqual(threads.map(({ x, y }) => [y, x, y & ~1, 2]));
    expect(inFours(lanes)).toEqual(
      threads.map(({ index, x, y }) => [index ^ 5, Number(x < 2 && y < 2), size, sum(earlier(index))]),
    );
    expect(findings).toEqual([]);
  });

  const uneven = (waveSize, bindings = {}) =>
    launch('uneven-quads', {
      waveSize,
      buffers: { results: output(64, 'u32') },
      bindings: { u0: 'results', ...bindings },
    });

  test.each([4, 8, 32])('quads may take different paths, and waves of %i rejoin after them', (waveSize) => {
    const { results, findings } = uneven(waveSize);
    const sumOf = (index, rounds) => rounds * (index ^ 8) + (rounds * (rounds - 1)) / 2 || 0;
    expect(results).toEqual(Array.from({ length: 32 }, (_, i) => [sumOf(i, (i % 8) >> 1), waveSize]).flat());
    expect(findings).toEqual([]);
  });

  test('a buffer that is bound to a feedback map is refused', () =>
    expect(() => uneven(8, { u1: 'results' })).toThrow("u1 ('feedback') is a feedback map"));

  test("a wave size outside the shader's range is refused", () =>
    expect(() => run(32)).toThrow('requires waves of 4 to 16 lanes, not 32'));
});

test('a ray query follows its flags, masks and transforms', () => {
  const [FORCE_NON_OPAQUE, FIRST_HIT, CULL_BACK, CULL_FRONT, SKIP_BOXES] = [0x2, 0x4, 0x10, 0x20, 0x200];
  const triangleAt = (z) => [0, 0, z, 1, 0, z, 0, 1, z];
  const buffers = {
    points: floats(...triangleAt(5), ...triangleAt(2)),
    box: floats(0, 0, 3, 1, 1, 6),
    flags: words(0, FORCE_NON_OPAQUE, FORCE_NON_OPAQUE | SKIP_BOXES, FIRST_HIT, CULL_BACK | SKIP_BOXES, CULL_FRONT),
    hits: output(24),
  };
  const instances = [
    { geometries: [{ triangles: 'points' }], id: 7, transform: [1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1, 1] },
    { geometries: [{ boxes: 'box' }], id: 8 },
    { geometries: [{ triangles: 'points' }], id: 9, mask: 0xf0 },
  ];
  expect(inFours(launch('rays', { buffers, bindings: { t0: { instances }, t1: 'flags', u0: 'hits' } }).hits)).toEqual([
    [1, 3, 7, 0.25],
    [2, 4, 8, 0],
    [1, 6, 7, 0.25],
    [1, 6, 7, 0.25],
    [0, 100, 0, 0],
    [1, 3, 7, 0.25],
  ]);
});

test.each(['buffers', 'components', 'textures', 'quads', 'rays'])('%s runs on made-up inputs', (name) =>
  expect(launch(name, {}).findings).toEqual([]),
);

test('a shader of another stage is refused', () =>
  expect(() => launch(open('material').module, {})).toThrow('is not a compute shader: its stage is pixel'));

test('a shader that the example plugin has instrumented counts its blocks', () => {
  const module = readModule(
    new Uint8Array(readFileSync(new URL('../../../examples/shaders/collatz.dxil', import.meta.url))),
  );
  const blocks = module.definitions()[0].blocks();
  runPasses(module, 'count-blocks', createRegistry([dxil, blockCounter]));
  const { steps, counts, findings } = launch(module, {
    buffers: { steps: output(4, 'u32'), counts: new Uint32Array(blocks.length) },
    bindings: { u0: 'steps', 'u0,space1000': 'counts' },
  });
  const countOf = (opcode) =>
    counts[blocks.findIndex((block) => block.instructions().some((each) => each.opcode === opcode))];
  // From 1, 2, 3 and 4 there are ten steps, of which those from 3 and from 5 go up.
  expect(steps).toEqual([0, 1, 7, 2]);
  expect([counts[0], countOf('mul'), countOf('lshr'), countOf('ret')]).toEqual([4, 2, 8, 4]);
  expect(findings).toEqual([]);
});

test.each([
  ['last-group', []],
  ['last-group-unfenced', [expect.stringContaining('data-race')]],
])('only a barrier for device memory passes writes on to another group: %s', (name, findings) => {
  const description = { groups: [2], buffers: { values: new Uint32Array(5) }, bindings: { u0: 'values' } };
  expect(launch(name, description)).toEqual({ values: [0, 1, 0, 1, 2], findings });
});
