import fc from 'fast-check';
import { HashTable } from './hash-table.js';

test('finds every item of a hash, and no other, as it grows', () => {
  const hashes = fc.array(fc.oneof(fc.integer(), fc.integer({ min: -3, max: 3 })), { maxLength: 200, size: 'max' });
  const findsAll = (added, absent) => {
    const table = new HashTable(1);
    added.forEach((hash, index) => table.add(hash, index));
    for (const hash of [...added, absent]) {
      const found = [];
      for (let slot = table.first(hash); slot >= 0; slot = table.next(slot)) found.push(table.itemAt(slot));
      expect(found.sort((a, b) => a - b)).toEqual(added.flatMap((each, index) => (each === hash ? [index] : [])));
    }
  };
  fc.assert(fc.property(hashes, fc.integer(), findsAll), { seed: 1, numRuns: 50 });
});
