/** The process that `damage.test.ts` runs. It throws at the first outcome that is neither a module nor a diagnostic. */
import assert from 'node:assert';
import { IrError, printModule, verifyModule } from '@gpuir/ir-core';
import fc from 'fast-check';
import { readBitcode } from '../src/index.js';
import { sample, sampleNames } from './samples.js';

const counts = { read: 0, refused: 0 };

function readOrRefuse(bytes: Uint8Array): void {
  let module;
  try {
    module = readBitcode(bytes, { name: 'damaged', ignoreDigest: true });
    for (const fn of module.definitions()) fn.blocks();
  } catch (error) {
    if (!(error instanceof IrError)) throw error;
    const offset = /^damaged: error: at byte (\d+): /.exec(error.message)?.[1];
    assert(Number(offset) <= bytes.length, `the diagnostic has no offset within the file: ${error.message}`);
    counts.refused++;
    return;
  }
  if (verifyModule(module).length === 0) printModule(module);
  counts.read++;
}

for (const name of sampleNames) {
  const original = sample(name);
  const offset = fc.noBias(fc.nat(original.length - 1));
  const flips = fc.array(fc.tuple(offset, fc.nat(7)), { minLength: 1, maxLength: 3 });
  const properties = [
    fc.property(offset, (length) => readOrRefuse(original.subarray(0, length))),
    fc.property(flips, (bits) => {
      const bytes = original.slice();
      for (const [at, bit] of bits) bytes[at] ^= 1 << bit;
      readOrRefuse(bytes);
    }),
    fc.property(offset, fc.integer({ min: 1, max: 8 }), fc.constantFrom(0, 0x7f, 0xff), (at, length, byte) =>
      readOrRefuse(original.slice().fill(byte, at, at + length)),
    ),
  ];
  for (const property of properties as fc.IProperty<unknown[]>[]) fc.assert(property, { seed: 20_251, numRuns: 100 });
}

console.log(JSON.stringify({ ...counts, residentMegabytes: process.resourceUsage().maxRSS / 1024 }));
