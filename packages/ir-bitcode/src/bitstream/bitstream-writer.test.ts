import fc from 'fast-check';
import { array, char6, fixed, literal, vbr } from './abbreviation.js';
import { BitcodeInput } from './bitcode-input.js';
import { BitstreamWriter } from './bitstream-writer.js';
import { Bitstream, END_BLOCK } from './bitstream.js';

const field = fc.oneof(
  fc.bigInt(0n, 3n),
  fc.bigInt(46n, 122n),
  fc.bigInt(0n, 2n ** 32n),
  fc.bigInt(0n, 2n ** 64n - 1n),
);
const stored = fc.oneof(fc.nat(32).map(fixed), fc.integer({ min: 2, max: 32 }).map(vbr), fc.constant(char6));
const shape = fc
  .tuple(fc.array(fc.oneof(stored, fc.nat(3).map(literal)), { maxLength: 2 }), fc.option(stored))
  .map(([scalars, element]) => (element?.value ? [...scalars, array, element] : scalars));

test('records read back as they were written, whether or not an abbreviation fits them', () => {
  const property = fc.property(
    fc.array(shape, { maxLength: 8 }),
    fc.array(fc.array(field, { maxLength: 4 })),
    (shapes, records) => {
      const writer = new BitstreamWriter();
      writer.enter(99, 4);
      const abbreviations = shapes.map((operands) => writer.abbreviate(literal(7), ...operands));
      for (const record of records) {
        for (const each of record) writer.fields.addBig(each);
        writer.record(7, abbreviations);
      }
      writer.leave();

      const reader = new Bitstream(writer.bytes(), 0, new BitcodeInput(undefined));
      reader.next();
      reader.enter(reader.block);
      const read = [];
      while (reader.next() !== END_BLOCK)
        read.push(Array.from({ length: reader.record.length }, () => reader.record.nextBig()));
      expect(read.map(String)).toEqual(records.map(String));
    },
  );
  fc.assert(property, { seed: 5, numRuns: 300 });
});
