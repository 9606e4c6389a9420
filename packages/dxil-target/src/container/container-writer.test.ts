import { containerDigest, readBitcode } from '@gpuir/ir-bitcode';
import { printModule } from '@gpuir/ir-core';
import { readModule, runPasses, writeModule } from '@gpuir/toolkit';
import { after, bytesOf, names, open, partsOf, registry, touched, write } from '../../test/shaders.js';

const FROM_THE_MODULE = ['SFI0', 'ISG1', 'OSG1', 'PSG1', 'PSV0', 'RDAT'];
const pick = (parts, wanted) => Object.fromEntries(Object.entries(parts).filter(([name]) => wanted.includes(name)));

/** The container with other parts, and signed. */
function rebuilt(parts) {
  const entries = Object.entries<Buffer>(parts);
  const word = (value) => Buffer.from(Uint32Array.of(value).buffer);
  let end = 32 + 4 * entries.length;
  const offsets = entries.map(([, data]) => word((end += 8 + data.length) - 8 - data.length));
  const contents = entries.flatMap(([name, data]) => [Buffer.from(name), word(data.length), data]);
  const header = [Buffer.from('DXBC'), Buffer.alloc(16), word(1), word(end), word(entries.length)];
  const bytes = new Uint8Array(Buffer.concat([...header, ...offsets, ...contents]));
  bytes.set(containerDigest(bytes), 4);
  return bytes;
}

/** A string in bitcode starts at any bit. */
function holds(bytes, text) {
  const shifted = (by) => Buffer.from(bytes.map((byte, at) => (byte | ((bytes[at + 1] ?? 0) << 8)) >> by));
  return [0, 1, 2, 3, 4, 5, 6, 7].some((by) => shifted(by).includes(text));
}

describe.each(names)('%s', (name) => {
  const bytes = bytesOf(name);

  test("made anew, it is DXC's very bytes", () => {
    const written = write(touched(open(name).module));
    expect(partsOf(written)).toEqual(partsOf(bytes));
    expect(Buffer.compare(written, bytes)).toBe(0);
  });

  test.each(['text', 'bitcode'] as const)('from %s it gets the parts that follow from the module', (format) => {
    const { module, subobjects } = open(name);
    const bare = open(writeModule(module, { format }));
    if (subobjects.length > 0) bare.setSubobjects(subobjects);
    const parts = partsOf(write(bare.module));
    expect(pick(parts, FROM_THE_MODULE)).toEqual(pick(partsOf(bytes), FROM_THE_MODULE));
    expect('ILDB' in parts).toBe('ILDB' in partsOf(bytes));
  });
});

test('an unchanged container is copied, and signed if it never was', () => {
  const unsigned = bytesOf('material').fill(0, 4, 20);
  expect(write(readModule(unsigned))).toEqual(bytesOf('material'));
  expect(unsigned[4]).toBe(0);
  const bypassed = bytesOf('material').fill(1, 4, 20);
  expect(write(readModule(bypassed))).toEqual(bypassed);
});

test('an edit changes the hash, and the name of the PDB with it', () => {
  const [before, parts] = [partsOf(bytesOf('unoptimized')), partsOf(after('unoptimized', 'dce'))];
  expect(parts.HASH).not.toEqual(before.HASH);
  expect(parts.ILDN.toString('latin1', 4, 40)).toBe(`${parts.HASH.toString('hex', 4)}.pdb`);
  expect(parts.ILDB).not.toEqual(before.ILDB);
});

test('what only the container holds outlives an edit, and a part that it lacked is not added', () => {
  const { STAT, HASH, DXIL, ...rest } = partsOf(bytesOf('material'));
  const own = { ILDN: Buffer.from('\0\0\x05\0a.pdb\0\0\0'), DXIL, XTRA: Buffer.from('four'), PRIV: Buffer.from('odd') };
  const parts = partsOf(after(rebuilt({ ...rest, ...own }), 'dxil-remap-binding<from=t1;to=t2>'));
  expect(Object.keys(parts)).toEqual([...Object.keys(rest), ...Object.keys(own)]);
  expect(pick(parts, ['RTS0', 'ILDN', 'XTRA', 'PRIV'])).toEqual({ ...own, RTS0: rest.RTS0, DXIL: undefined });
});

test('a part that would go stale is left out with a warning', () => {
  const module = touched(readModule(rebuilt({ ...partsOf(bytesOf('handles')), PDBI: Buffer.from('info') })));
  expect(partsOf(write(module)).PDBI).toBeUndefined();
  expect(module.warnings.map(({ message }) => message)).toEqual([expect.stringContaining('PDBI')]);
});

test("the reflection follows the program's edits", () => {
  const { module } = open('handles');
  const [entry] = module.getNamedMetadata('dx.entryPoints');
  const size = entry.getNode(4)!.operands.find((operand) => operand?.kind === 'node')!;
  size.set(1, size.operands[0]);
  const reflection = open(partsOf(write(module)).STAT.subarray(24));
  expect(reflection.entryPoints[0].groupSize).toEqual([4, 4, 1]);
  expect(reflection.resources[0].name).toBe('counts');
  expect(reflection.module.definitions()).toEqual([]);
});

describe('strip-debug', () => {
  test('leaves the program that DXC wrote, and no source in any part', () => {
    const [before, stripped] = [bytesOf('unoptimized'), after('unoptimized', 'strip-debug')];
    for (const text of ['trade secret', 'unoptimized.hlsl']) {
      expect([holds(before, text), holds(stripped, text)]).toEqual([true, false]);
    }
    const { ILDB, ILDN, ...rest } = partsOf(before);
    expect(partsOf(stripped)).toEqual(rest);
  });

  test('drops the parts about the source where the module has no debug info', () => {
    const { ILDB, ...rest } = partsOf(bytesOf('unoptimized'));
    const stripped = after(rebuilt({ ...rest, SRCI: Buffer.from('a secret') }), 'strip-debug');
    expect(Object.keys(partsOf(stripped))).toEqual(['SFI0', 'ISG1', 'OSG1', 'PSV0', 'STAT', 'HASH', 'DXIL']);
  });

  test('leaves no source in text', () => {
    const { module } = open('unoptimized');
    runPasses(module, 'strip-debug', registry);
    expect(printModule(module)).not.toMatch(/trade secret|!DI|dx\.source/);
  });
});

test('the program of a module with debug info has none', () => {
  const { DXIL } = partsOf(after('rays.debug', 'instsimplify,simplifycfg,dxil-remap-binding<to-space=1>'));
  expect(printModule(readBitcode(DXIL.subarray(24)))).not.toMatch(/!DI|dx\.source|llvm\.dbg/);
});

describe('refuses', () => {
  const text = printModule(open('handles').module);
  test.each([
    ['a module with no shader model', text.replace(/^!dx.shaderModel.*$/m, ''), 'no !dx.shaderModel'],
    [
      'a model from the future',
      text.replace('!"cs", i32 6, i32 6', '!"cs", i32 6, i32 11'),
      'model 6.11 is not one of',
    ],
    ['a shader with no entry point', text.replace('void ()* @main, !"main"', 'null, !"main"'), 'needs one entry point'],
    ['high-level IR', `${text}\ndeclare void @"dx.hl.op..void (i32)"(i32)`, "the middle of DXC's pipeline"],
    ['a module of another target', 'target triple = "spir64"', 'not a module of dxil'],
  ])('%s', (_, source, message) => {
    expect(() => write(readModule(source))).toThrow(message);
  });

  test('a later dialect', () => {
    expect(() => write(readModule(text, { opaquePointers: true }))).toThrow('add --to=dxil');
  });

  test('a resource that the root signature does not cover', () => {
    const shader = open('material');
    shader.addResource({ name: 'log', class: 'UAV', kind: 'RawBuffer', register: 0 });
    expect(() => write(shader.module)).toThrow("the root signature does not cover 'log' (u0)");
  });
});
