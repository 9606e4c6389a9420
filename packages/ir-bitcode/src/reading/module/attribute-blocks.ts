/** Reads attributes: groups, each for one place, and the lists of groups that functions and calls name. */
import { type Attribute, AttributeList, AttributeSet } from '@gpuir/ir-core';
import { AttributeGroup } from '@gpuir/ir-core/internal';
import { type Block, END_BLOCK } from '../../bitstream/bitstream.js';
import { lazily, namesByCode } from '../../records/name-tables.js';
import type { BitRecord } from '../../bitstream/record.js';
import { readRange } from '../values/numbers.js';
import { unpackAttribute } from './packed-attributes.js';
import type { ModuleContext } from './module-context.js';

const attributeNames = lazily(() =>
  namesByCode(`1=align alwaysinline byval inlinehint inreg minsize naked nest noalias nobuiltin
    11=nocapture noduplicate noimplicitfloat noinline nonlazybind noredzone noreturn nounwind optsize readnone
    21=readonly returned returns_twice signext alignstack ssp sspreq sspstrong sret sanitize_address
    31=sanitize_thread sanitize_memory uwtable zeroext builtin cold optnone inalloca nonnull jumptable
    41=dereferenceable dereferenceable_or_null convergent safestack argmemonly swiftself swifterror norecurse
    49=inaccessiblememonly inaccessiblemem_or_argmemonly allocsize writeonly speculatable strictfp sanitize_hwaddress
    56=nocf_check optforfuzzing shadowcallstack speculative_load_hardening immarg willreturn nofree nosync
    64=sanitize_memtag preallocated nomerge null_pointer_is_valid noundef byref mustprogress nocallback hot noprofile
    74=vscale_range swiftasync nosanitize_coverage elementtype disable_sanitizer_instrumentation nosanitize_bounds
    80=allocalign allocptr allockind presplitcoroutine fn_ret_thunk_extern skipprofile memory nofpclass optdebug
    89=writable coro_only_destroy_when_complete dead_on_unwind range sanitize_numerical_stability initializes
    95=hybrid_patchable sanitize_realtime sanitize_realtime_blocking coro_elide_safe noext nodivergencesource
    101=sanitize_type captures dead_on_return sanitize_alloc_token nocreateundeforpoison`),
);

const Code = { List: 2, Group: 3 } as const;
const Kind = { Flag: 0, Integer: 1, Key: 3, KeyAndValue: 4, NoType: 5, Type: 6, Range: 7, Ranges: 8 } as const;
/** Any other place is one more than the index of a parameter. */
const Place = { Function: -1, Result: 0 } as const;

export type AttributeGroups = Map<number, { readonly place: number; readonly set: AttributeSet }>;

export function readAttributeGroups(context: ModuleContext, block: Block, groups: AttributeGroups): void {
  const { stream, record } = context;
  stream.enter(block);
  for (let code; (code = stream.nextRecord()) !== END_BLOCK;) {
    if (code !== Code.Group) throw record.unknown(`attribute group record ${code}`);
    const id = record.next();
    const place = record.next();
    const items: Attribute[] = [];
    while (record.remaining > 0) items.push(readAttribute(context));
    const isNumbered = place === Place.Function && items.length > 0;
    const entries = isNumbered ? [Object.assign(new AttributeGroup(), { items })] : items;
    groups.set(id, { place, set: AttributeSet._from(entries) });
  }
}

export function readAttributeLists(context: ModuleContext, block: Block, groups: AttributeGroups): void {
  const { stream, record } = context;
  stream.enter(block);
  for (let code; (code = stream.nextRecord()) !== END_BLOCK;) {
    if (code !== Code.List) throw record.unknown(`attribute record ${code}`);
    const sets = new Map<number, AttributeSet>();
    let length = 0;
    while (record.remaining > 0) {
      const id = record.next();
      const group = groups.get(id);
      if (group === undefined) throw record.error(`attribute group ${id >>> 0} is not defined`);
      if (sets.has(group.place)) throw record.error('an attribute list has two groups for one place');
      sets.set(group.place, group.set);
      if (group.place !== Place.Function) length = Math.max(length, group.place >>> 0);
    }
    context.allocate(8 * length);
    const parameters = Array.from({ length }, (_, index) => sets.get(index + 1) ?? AttributeSet.empty);
    context.attributeLists.push(new AttributeList(sets.get(Place.Function), sets.get(Place.Result), parameters));
  }
}

function readAttribute(context: ModuleContext): Attribute {
  const { record } = context;
  const kind = record.next();
  if (kind === Kind.Key || kind === Kind.KeyAndValue) {
    return { form: 'string', name: nextCString(record), value: kind === Kind.Key ? '' : nextCString(record) };
  }
  const name = record.nextIn(attributeNames(), 'attribute');
  switch (kind) {
    case Kind.Flag:
    case Kind.NoType:
      return { form: 'flag', name };
    case Kind.Integer:
      return unpackAttribute(context, name, record.nextBig());
    case Kind.Type:
      return { form: 'type', name, type: context.nextType() };
    case Kind.Range: {
      const bits = record.next();
      const { start, end } = readRange(record, bits);
      return { form: 'list', name, items: [`i${bits} ${start}`, `${end}`] };
    }
    case Kind.Ranges: {
      const count = record.next() >>> 0;
      const bits = record.next();
      const items: string[] = [];
      while (items.length < count) {
        const { start, end } = readRange(record, bits);
        items.push(`(${start}, ${end})`);
      }
      return { form: 'list', name, items };
    }
    default:
      throw record.unknown(`kind ${kind} of attribute '${name}'`);
  }
}

function nextCString(record: BitRecord): string {
  let length = 0;
  while (record.at(record.cursor + length) !== 0) length++;
  const text = record.nextString(length);
  record.next();
  return text;
}
