/** Edits every set of a list of attributes, and keeps what does not change. */
import {
  type Attribute,
  AttributeList,
  type AttributePlace,
  AttributeSet,
  type MemoryAccess,
  type MemoryLocation,
} from '@gpuir/ir-core';

/** The list with `edit` applied to each set. `index` is that of a parameter. */
export function editSets(
  list: AttributeList,
  edit: (set: AttributeSet, place: AttributePlace, index: number) => AttributeSet,
): AttributeList {
  const [fn, result] = [edit(list.fn, 'function', -1), edit(list.result, 'result', -1)];
  const parameters = list.parameters.map((set, index) => edit(set, 'parameter', index));
  const isSame = fn === list.fn && result === list.result && parameters.every((set, i) => set === list.parameters[i]);
  return isSame ? list : new AttributeList(fn, result, parameters);
}

/** The set with others in the place of the attribute of that name, if it has one. */
export function replaceAttribute(
  set: AttributeSet,
  name: string,
  replacements: (attribute: Attribute) => readonly (Attribute | string)[],
): AttributeSet {
  if (!set.has(name)) return set;
  return AttributeSet.of(...set.all().flatMap((each) => (each.name === name ? replacements(each) : [each])));
}

/** The list with others in the place of the attribute of that name, wherever it stands. */
export function replaceEverywhere(
  list: AttributeList,
  name: string,
  replacements: (attribute: Attribute, index: number) => readonly (Attribute | string)[],
): AttributeList {
  return editSets(list, (set, _place, index) => replaceAttribute(set, name, (each) => replacements(each, index)));
}

/** `"name"="value"`. */
export function stringAttribute(name: string, value: string): Attribute {
  return { form: 'string', name, value };
}

/** The value of a string attribute, if the set has it. */
export function stringValueOf(set: AttributeSet, name: string): string | undefined {
  const attribute = set.get(name);
  return attribute?.form === 'string' ? attribute.value : undefined;
}

/** The list with what `memory(...)` says of some locations added to what it says of the one that used to hold them. */
export function mergeLocations(
  list: AttributeList,
  merged: readonly MemoryLocation[],
  into: MemoryLocation | 'other',
): AttributeList {
  const memory = list.fn.get('memory');
  if (memory?.form !== 'memory' || merged.every((location) => memory.locations[location] === undefined)) return list;
  const accessTo = (location: MemoryLocation | 'other'): MemoryAccess =>
    (location !== 'other' && memory.locations[location]) || memory.other;
  const accesses = new Set([...merged, into].map(accessTo).filter((access) => access !== 'none'));
  const [access = 'none'] = accesses.size > 1 ? (['readwrite'] as const) : accesses;
  const other = into === 'other' ? access : memory.other;
  const kept = (['argmem', 'inaccessiblemem', 'errnomem'] as const).filter((location) => !merged.includes(location));
  const entries = kept.map((location) => [location, location === into ? access : accessTo(location)]);
  const locations = Object.fromEntries(entries.filter(([, each]) => each !== other));
  return list.withFunction(list.fn.with({ ...memory, other, locations }));
}
