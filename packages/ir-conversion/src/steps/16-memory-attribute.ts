/** `memory(...)` took the place of six attributes, which together said less. */
import type { Attribute, MemoryAccess } from '@gpuir/ir-core';
import { replaceEverywhere } from '../attribute-edits.js';
import type { ConversionStep } from '../step.js';

const ACCESS_FLAGS: Readonly<Partial<Record<MemoryAccess, string>>> = {
  none: 'readnone',
  read: 'readonly',
  write: 'writeonly',
};

const LOCATION_FLAGS = [
  { flag: 'argmemonly', locations: ['argmem'] },
  { flag: 'inaccessiblememonly', locations: ['inaccessiblemem'] },
  { flag: 'inaccessiblemem_or_argmemonly', locations: ['argmem', 'inaccessiblemem'] },
] as const;

export const memoryAttribute: ConversionStep = {
  release: 16,
  attributesDown(list, owner, conversion) {
    const memory = list.fn.get('memory');
    if (memory?.form !== 'memory') return list;
    const { other, locations } = memory;
    const accesses = new Set([other, ...Object.values(locations)].filter((access) => access !== 'none'));
    const [access] = accesses.size === 0 ? (['none'] as const) : accesses.size === 1 ? accesses : [];
    const touched = Object.entries(locations).flatMap(([location, each]) => (each === 'none' ? [] : [location]));
    const only =
      other === 'none' && touched.length > 0
        ? LOCATION_FLAGS.find((row) => row.locations.join() === touched.sort().join())
        : undefined;
    const isExact =
      accesses.size < 2 && (only !== undefined || Object.values(locations).every((each) => each === other));
    if (!isExact) conversion.dropHint('the finer points of memory(...)', owner);
    return replaceEverywhere(list, 'memory', () =>
      [only?.flag, access && ACCESS_FLAGS[access]].flatMap((flag) => flag ?? []),
    );
  },
  attributesUp(list) {
    const { fn } = list;
    const found = (Object.keys(ACCESS_FLAGS) as MemoryAccess[]).filter((access) => fn.has(ACCESS_FLAGS[access]!));
    const only = LOCATION_FLAGS.find(({ flag }) => fn.has(flag));
    if (found.length === 0 && only === undefined) return list;
    const access = found.length > 1 ? 'none' : (found.at(0) ?? 'readwrite');
    const flags = [...Object.values(ACCESS_FLAGS), ...LOCATION_FLAGS.map(({ flag }) => flag)];
    const locations = Object.fromEntries(
      (access === 'none' ? [] : (only?.locations ?? [])).map((each) => [each, access]),
    );
    const memory: Attribute = { form: 'memory', name: 'memory', other: only ? 'none' : access, locations };
    return list.withFunction(flags.reduce((set, flag) => set.without(flag), fn).with(memory));
  },
};
