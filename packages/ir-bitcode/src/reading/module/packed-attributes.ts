/** Unpacks the attributes whose arguments bitcode keeps in one number, into the items that the text has. */
import type { Attribute } from '@gpuir/ir-core';
import { ATTRIBUTES } from '@gpuir/ir-core/internal';
import type { ModuleContext } from './module-context.js';

/** Gives undefined for a number that no release writes. */
type Unpacker = (low: number, high: number, release: number) => string[] | undefined;

const ALLOCATION_KINDS = ['alloc', 'realloc', 'free', 'uninitialized', 'zeroed', 'aligned'];
const ACCESSES = ['none', 'read', 'write', 'readwrite'];
const NO_ARGUMENT = 2 ** 32 - 1;

/** In the order in which LLVM tries them. */
const FLOAT_CLASSES = {
  ...{ all: 0x3ff, nan: 0x3, snan: 0x1, qnan: 0x2, inf: 0x204, ninf: 0x4, pinf: 0x200, zero: 0x60 },
  ...{ nzero: 0x20, pzero: 0x40, sub: 0x90, nsub: 0x10, psub: 0x80, norm: 0x108, nnorm: 0x8, pnorm: 0x100 },
};
const CAPTURES = { address: 0x3, address_is_null: 0x1, provenance: 0xc, read_provenance: 0x4 };

const UNPACKERS: Readonly<Record<string, Unpacker>> = {
  allockind: (bits) => (bits < 64 ? [`"${ALLOCATION_KINDS.filter((_, i) => bits & (1 << i)).join()}"`] : undefined),
  allocsize: (count, size) => (count === NO_ARGUMENT ? [`${size}`] : [`${size}`, `${count}`]),
  captures: unpackCaptures,
  memory: unpackMemory,
  nofpclass: (bits) => (bits > 0 && bits <= FLOAT_CLASSES.all ? [split(bits, FLOAT_CLASSES)!.join(' ')] : undefined),
  uwtable: (kind) => [undefined, ['sync'], []][kind],
  vscale_range: (most, least) => [`${least}`, `${most}`],
};

export function unpackAttribute(context: ModuleContext, name: string, value: bigint): Attribute {
  if (ATTRIBUTES.get(name)?.form === 'integer') return { form: 'integer', name, value };
  const items = UNPACKERS[name]?.(Number(BigInt.asUintN(32, value)), Number(value >> 32n), context.release);
  if (items === undefined) throw context.record.unknown(`argument ${value} of attribute '${name}'`);
  return items.length === 0 ? { form: 'flag', name } : { form: 'list', name, items };
}

function split(bits: number, masks: Readonly<Record<string, number>>): string[] | undefined {
  const names: string[] = [];
  let rest = bits;
  for (const [name, mask] of Object.entries(masks)) {
    if ((rest & mask) !== mask) continue;
    names.push(name);
    rest &= ~mask;
  }
  return rest === 0 ? names : undefined;
}

/** Four bits for what the result captures, then four for everything else. */
function unpackCaptures(bits: number): string[] | undefined {
  const [result, other] = [bits & 15, bits >>> 4].map((each) => (each === 0 ? ['none'] : split(each, CAPTURES)));
  if (result === undefined || other === undefined) return undefined;
  if ((bits & 15) === bits >>> 4) return other;
  return [...(bits < 16 ? [] : other), `ret: ${result[0]}`, ...result.slice(1)];
}

/** Two bits for each location, where '' is all other memory. The top byte is the version of this list. */
function unpackMemory(bits: number, high: number, release: number): string[] | undefined {
  if (high !== 0 && high !== 1 << 24) return undefined;
  const locations = ['argmem', 'inaccessiblemem', ...(high === 0 ? [] : ['errnomem']), ''];
  if (high !== 0 && release >= 22) locations.push('target_mem0', 'target_mem1');
  if (bits >>> (2 * locations.length) !== 0) return undefined;
  const accesses = locations.map((_, i) => ACCESSES[(bits >> (2 * i)) & 3]);
  const other = accesses[locations.indexOf('')];
  const exceptions = locations.flatMap((name, i) => (accesses[i] === other ? [] : `${name}: ${accesses[i]}`));
  return other !== 'none' || bits === 0 ? [other, ...exceptions] : exceptions;
}
