/** How attributes are stored, and the packing of those whose arguments share one number. */
import { type Attribute, type AttributeOf, type MemoryLocation } from '@gpuir/ir-core';
import { ALLOCATION_KINDS, DENORMAL_KINDS, MEMORY_ACCESSES } from '@gpuir/ir-core/internal';

export const AttributeKind = {
  Flag: 0,
  Integer: 1,
  Key: 3,
  KeyAndValue: 4,
  NoType: 5,
  Type: 6,
  Range: 7,
  Ranges: 8,
} as const;
/** Any other position is one more than the index of a parameter. */
export const AttributePosition = { Function: -1, Result: 0 } as const;

/** The count of an `allocsize` that has none. */
export const NO_ARGUMENT = 2 ** 32 - 1;

/** `memory` has two bits for each of these. Its top byte is the version of the list. */
export function memoryLocationsOf(version: number, release: number): (MemoryLocation | 'other')[] {
  if (version === 0) return ['argmem', 'inaccessiblemem', 'other'];
  return [
    'argmem',
    'inaccessiblemem',
    'errnomem',
    'other',
    ...(release >= 22 ? (['target_mem0', 'target_mem1'] as const) : []),
  ];
}

type Packed = Exclude<Attribute, { form: 'flag' | 'integer' | 'type' | 'string' | 'list' | 'range' | 'initializes' }>;

export function packAttribute(attribute: Packed, release: number): bigint {
  const halves = (high: number, low: number): bigint => (BigInt(high) << 32n) | BigInt(low);
  switch (attribute.form) {
    case 'memory': {
      const version = release >= 21 ? 1 : 0;
      const accesses = memoryLocationsOf(version, release).map((location) =>
        MEMORY_ACCESSES.indexOf((location !== 'other' && attribute.locations[location]) || attribute.other),
      );
      return halves(
        version << 24,
        accesses.reduce((bits, access, i) => bits | (access << (2 * i)), 0),
      );
    }
    case 'captures':
      return BigInt((attribute.other << 4) | attribute.result);
    case 'nofpclass':
      return BigInt(attribute.classes);
    case 'allocsize':
      return halves(attribute.size, attribute.count ?? NO_ARGUMENT);
    case 'allockind':
      return BigInt(attribute.kinds.reduce((bits, kind) => bits | (1 << ALLOCATION_KINDS.indexOf(kind)), 0));
    case 'vscale_range':
      return halves(attribute.least, attribute.most);
    case 'uwtable':
      return 1n;
    case 'denormal_fpenv':
      return BigInt(packDenormalMode(attribute.other) | (packDenormalMode(attribute.float) << 4));
  }
}

function packDenormalMode({ input, output }: AttributeOf<'denormal_fpenv'>['float']): number {
  return (DENORMAL_KINDS.indexOf(input) << 2) | DENORMAL_KINDS.indexOf(output);
}
