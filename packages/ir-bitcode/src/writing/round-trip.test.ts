import { dialectOfRelease, dialects, RELEASES, verifyModule } from '@gpuir/ir-core';
import fc from 'fast-check';
import { buildModule, modulePlans } from '../../../ir-core/test/generated-module.js';
import { canonicalLines } from '../../test/same-module.js';
import { readBitcode, writeBitcode } from '../index.js';

const everyDialect = fc.noBias(fc.constantFrom(dialects.dxil, ...RELEASES.map((release) => dialectOfRelease(release))));
const plans = fc.tuple(modulePlans, everyDialect).map(([plan, dialect]) => ({ ...plan, dialect }));

test('a module of any release reads back as itself', () => {
  const property = fc.property(plans, (plan) => {
    const module = buildModule(plan);
    const read = readBitcode(writeBitcode(module));
    expect(read.dialect).toMatchObject({ oldest: plan.dialect.oldest, newest: plan.dialect.newest });
    expect(verifyModule(read)).toEqual([]);
    expect(canonicalLines(read)).toEqual(canonicalLines(module));
  });
  fc.assert(property, { seed: 37, numRuns: 120 });
});

test('what was read from our bitcode is written as the same bytes', () => {
  const property = fc.property(plans, (plan) => {
    const written = writeBitcode(readBitcode(writeBitcode(buildModule(plan))));
    expect(Buffer.from(writeBitcode(readBitcode(written))).equals(written)).toBe(true);
  });
  fc.assert(property, { seed: 38, numRuns: 30 });
});
