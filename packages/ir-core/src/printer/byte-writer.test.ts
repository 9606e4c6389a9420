import fc from 'fast-check';
import { ByteWriter } from './byte-writer.js';

const input = Uint8Array.from({ length: 1 << 17 }, (_, i) => 32 + ((i * i) % 89));
const textOf = (bytes) => Buffer.from(bytes).toString('latin1');

/** Each step takes the next stretch of the input: copies it, writes it, writes something else for it, or skips it. */
const steps = fc.array(
  fc.tuple(fc.constantFrom('copy', 'copy', 'write', 'change', 'skip'), fc.oneof(fc.nat(9), fc.nat(30_000))),
);

test('copies and writes come out in order, with or without a drain', () => {
  const isInOrder = (plan, drains) => {
    const drained = [];
    const out = new ByteWriter(64, drains ? (bytes) => drained.push(textOf(bytes)) : undefined);
    let wanted = '';
    let at = 0;
    for (const [action, length] of plan) {
      const end = Math.min(at + length, input.length);
      const text = textOf(input.subarray(at, end));
      const written = action === 'skip' ? '' : action === 'change' ? text.replace(/.$/, '~') : text;
      if (action === 'copy') out.copy(input, at, end);
      else out.write(written);
      wanted += written;
      at = end;
      expect(out.length).toBe(wanted.length);
    }
    const kept = out.take().map(textOf);
    expect([...drained, ...kept].join('') === wanted).toBe(true);
  };
  fc.assert(fc.property(steps, fc.boolean(), isInOrder), { seed: 1, numRuns: 300 });
});

test('copies with the same text between them as in the input are one view of it', () => {
  const out = new ByteWriter();
  out.copy(input, 0, 10_000);
  out.write(textOf(input.subarray(10_000, 10_100)));
  out.copy(input, 10_100, 20_000);
  expect(out.take().map(({ buffer, length }) => [buffer === input.buffer, length])).toEqual([[true, 20_000]]);
});
