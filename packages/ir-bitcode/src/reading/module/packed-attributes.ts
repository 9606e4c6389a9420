/** Unpacks the attributes whose arguments bitcode keeps in one number. */
import {
  type Attribute,
  type DenormalMode,
  FLOAT_CLASSES,
  type MemoryAccess,
  type MemoryLocation,
} from '@gpuir/ir-core';
import { ALLOCATION_KINDS, ATTRIBUTES, DENORMAL_KINDS, MEMORY_ACCESSES } from '@gpuir/ir-core/internal';
import { memoryLocationsOf, NO_ARGUMENT } from '../../records/attribute-fields.js';
import type { ModuleContext } from './module-context.js';

/** Gives undefined for a number that no release writes. */
type Unpacker = (low: number, high: number, release: number) => Attribute | undefined;

const UNWIND_TABLES: readonly (Attribute | undefined)[] = [
  undefined,
  { form: 'uwtable', name: 'uwtable', kind: 'sync' },
  { form: 'flag', name: 'uwtable' },
];

const UNPACKERS: Readonly<Record<string, Unpacker | undefined>> = {
  allockind: (bits) =>
    bits < 64
      ? { form: 'allockind', name: 'allockind', kinds: ALLOCATION_KINDS.filter((_, i) => bits & (1 << i)) }
      : undefined,
  allocsize: (count, size) => ({
    form: 'allocsize',
    name: 'allocsize',
    size,
    count: count === NO_ARGUMENT ? undefined : count,
  }),
  captures: (bits) =>
    bits < 256 ? { form: 'captures', name: 'captures', result: bits & 15, other: bits >>> 4 } : undefined,
  denormal_fpenv: (bits) =>
    bits < 256
      ? { form: 'denormal_fpenv', name: 'denormal_fpenv', other: denormalMode(bits), float: denormalMode(bits >> 4) }
      : undefined,
  memory: unpackMemory,
  nofpclass: (classes) =>
    classes > 0 && classes <= FLOAT_CLASSES.all ? { form: 'nofpclass', name: 'nofpclass', classes } : undefined,
  uwtable: (kind) => UNWIND_TABLES[kind],
  vscale_range: (most, least) => ({ form: 'vscale_range', name: 'vscale_range', least, most }),
};

export function unpackAttribute(context: ModuleContext, name: string, value: bigint): Attribute {
  if (ATTRIBUTES.get(name)?.form === 'integer') return { form: 'integer', name, value };
  const attribute = UNPACKERS[name]?.(Number(BigInt.asUintN(32, value)), Number(value >> 32n), context.release);
  if (attribute === undefined) throw context.record.unknown(`argument ${value} of attribute '${name}'`);
  return attribute;
}

function denormalMode(bits: number): DenormalMode {
  return { output: DENORMAL_KINDS[bits & 3], input: DENORMAL_KINDS[(bits >> 2) & 3] };
}

/** Two bits for each location. The top byte is the version of this list. */
function unpackMemory(bits: number, high: number, release: number): Attribute | undefined {
  if (high !== 0 && high !== 1 << 24) return undefined;
  const order = memoryLocationsOf(high >>> 24, release);
  if (bits >>> (2 * order.length) !== 0) return undefined;
  const accessAt = (index: number): MemoryAccess => MEMORY_ACCESSES[(bits >> (2 * index)) & 3];
  const other = accessAt(order.indexOf('other'));
  const locations: Partial<Record<MemoryLocation, MemoryAccess>> = {};
  order.forEach((location, index) => {
    if (location !== 'other' && accessAt(index) !== other) locations[location] = accessAt(index);
  });
  return { form: 'memory', name: 'memory', other, locations };
}
