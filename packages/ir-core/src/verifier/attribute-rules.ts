/** Where attributes may stand, on what types, and with which others. Unknown ones may stand anywhere. */
import { type AttributeList, AttributeSet } from '../attributes/attribute-set.js';
import { type AttributePlace, ATTRIBUTES, PLACE_BITS } from '../attributes/attribute-table.js';
import type { Attribute } from '../attributes/attribute.js';
import { mayBeLlvm37 } from '../releases/dialect.js';
import { isSized, scalarTypeOf } from '../types/type-queries.js';
import type { Type } from '../types/type.js';
import { checkAllocationSize, checkArgument } from './argument-rules.js';
import { checkAttributeDialect } from './dialect-rules.js';
import type { Problem } from './faults.js';
import { requirePointee } from './operation-rules.js';

const MEMORY = ['readnone', 'readonly', 'writeonly'];

/** At most one of each row may stand in one place. */
const EXCLUSIVE = [
  ['byval', 'inalloca', 'preallocated', 'nest', 'byref', 'sret'],
  ['byval', 'inalloca', 'preallocated', 'nest', 'byref', 'inreg'],
  ['inalloca', 'readonly'],
  ['sret', 'returned'],
  ['zeroext', 'signext'],
  ['noinline', 'alwaysinline'],
  ['optnone', 'optsize'],
  ['optnone', 'minsize'],
  ['optdebug', 'optnone'],
  ['optdebug', 'optsize'],
  ['optdebug', 'minsize'],
  ['writable', 'readnone'],
  ['writable', 'readonly'],
  ['noext', 'zeroext'],
  ['noext', 'signext'],
  ['sanitize_realtime', 'sanitize_realtime_blocking'],
  ['inaccessiblememonly', 'readnone'],
  ['inaccessiblemem_or_argmemonly', 'readnone'],
  MEMORY,
];

/** At most one parameter may have each of these. */
const UNIQUE = ['nest', 'returned', 'sret', 'swiftself', 'swiftasync', 'swifterror', 'inalloca'];

/** These say more of the other parameters, or of the function, so a set with one is looked at in each list. */
const SPECIAL = [
  ...UNIQUE,
  'allocsize',
  'writable',
  'preallocated',
  'speculatable',
  'jumptable',
  'optnone',
  'elementtype',
];

/** Any other attribute that needs a pointer or an integer takes no vector of them. */
const FOR_VECTORS = ['align', 'range', 'writeonly'];

/** `typeOf` gives the type of each parameter, or of each argument of a call; the first `fixed` are not variadic. */
export function checkAttributeList(
  list: AttributeList,
  returnType: Type,
  count: number,
  fixed: number,
  typeOf: (index: number) => Type,
): Problem {
  let problem = checkSet(list.fn, 'function', returnType) ?? checkSet(list.result, 'result', returnType);
  let hasSpecial = list.fn._isSpecial;
  for (let i = 0; i < list.parameters.length && problem === undefined; i++) {
    const set = list.parameters[i];
    if (set === AttributeSet.empty) continue;
    problem = i < count ? checkSet(set, 'parameter', typeOf(i)) : 'there are attributes for more parameters than exist';
    hasSpecial ||= set._isSpecial;
  }
  return problem ?? (hasSpecial ? checkSpecialParameters(list, returnType, count, fixed, typeOf) : undefined);
}

function checkSet(set: AttributeSet, place: AttributePlace, type: Type): Problem {
  const bit = placeBit(place, type);
  const { dialect } = type.types.module;
  // A set may be shared between modules.
  if (set._validDialect !== dialect) [set._validDialect, set._validPlaces] = [dialect, 0];
  const isKnownValid = (set._validPlaces & bit) !== 0 || (set._validType === type && set._validPlace === place);
  return set === AttributeSet.empty || isKnownValid ? undefined : checkNewPlace(set, place, type, bit);
}

/** Most sets are valid or not by the place and the kind of type alone. Other kinds of type have no bit. */
function placeBit(place: AttributePlace, { kind }: Type): number {
  if (place === 'function') return 1;
  const bit = kind === 'integer' ? 2 : kind === 'pointer' ? 4 : kind === 'float' ? 8 : kind === 'vector' ? 16 : 0;
  return place === 'parameter' ? bit : bit << 4;
}

function checkNewPlace(set: AttributeSet, place: AttributePlace, type: Type, bit: number): Problem {
  if (type.kind === 'metadata') return 'metadata takes no attributes';
  const attributes = set.all();
  const absence = checkAttributeDialect(type.types.module.dialect, set, place);
  if (absence !== undefined) return absence;
  for (const attribute of attributes) {
    const problem = checkAttribute(attribute, place, type, !set._entries.includes(attribute));
    if (problem !== undefined) return problem;
  }
  if (set._validPlaces === 0) {
    const names = attributes.filter((attribute) => attribute.form !== 'string').map((attribute) => attribute.name);
    const clash = EXCLUSIVE.map((row) => row.filter((name) => names.includes(name))).find((row) => row.length > 1);
    // With `memory(...)` came the rule that a function's old memory attributes simply add up.
    const addsUp =
      place === 'function' &&
      clash?.every((name) => MEMORY.includes(name) || name.startsWith('inaccessible')) &&
      type.types.module.dialect.opaquePointers;
    if (clash && !addsUp) return `the attributes ${clash.join(' and ')} cannot go together`;
    if (
      names.includes('immarg') &&
      names.some((name) => name !== 'immarg' && name !== 'range') &&
      place === 'parameter'
    ) {
      return 'immarg goes with no other attribute but range';
    }
    set._isSpecial = SPECIAL.some((name) => names.includes(name));
  }
  const dependsOnMore = ({ name }: Attribute): boolean => {
    const info = ATTRIBUTES.get(name);
    return (
      info?.form === 'type' ||
      name === 'swifterror' ||
      name === 'range' ||
      name === 'nofpclass' ||
      (type.kind === 'vector' && info?.needs !== undefined)
    );
  };
  if (place === 'function' || !attributes.some(dependsOnMore)) set._validPlaces |= bit;
  set._validType = type;
  set._validPlace = place;
  return undefined;
}

function checkAttribute(attribute: Attribute, place: AttributePlace, type: Type, isInGroup: boolean): Problem {
  const { name } = attribute;
  const info = attribute.form === 'string' ? undefined : ATTRIBUTES.get(name);
  if (info === undefined) return undefined;
  if ((info.places & PLACE_BITS[place]) === 0) return `the attribute ${name} does not apply to a ${place}`;
  // In a group, LLVM reads `align` as the function's own alignment. Anywhere else it is not an attribute of one.
  if (name === 'align' && place === 'function' && !isInGroup)
    return 'a function has an alignment, and not the attribute align';
  if (name === 'alignstack' && place === 'result' && type.types.module.dialect.newest < 19)
    return 'alignstack does not apply to a result';
  const problem = checkArgument(attribute, info, type);
  if (problem !== undefined) return problem;
  if (place === 'function' || (name === 'align' && mayBeLlvm37(type.types.module.dialect))) return undefined;
  const scalar = FOR_VECTORS.includes(name) ? scalarTypeOf(type) : type;
  if (info.needs ? scalar.kind !== info.needs : name === 'noundef' && type.kind === 'void') {
    return `the attribute ${name} does not apply to ${type}`;
  }
  if (name === 'swifterror' && type.kind === 'pointer' && (type.pointee ?? type).kind !== 'pointer')
    return 'swifterror needs the address of a pointer';
  if (info.form !== 'type' || scalar.kind !== 'pointer') return undefined;
  const pointee = attribute.form === 'type' ? attribute.type : scalar.pointee;
  if (pointee === undefined) return undefined;
  const needsSize = name !== 'elementtype' && (name !== 'sret' || attribute.form === 'type');
  return needsSize && !isSized(pointee)
    ? `${name} cannot pass ${pointee}, which has no size`
    : requirePointee(scalar, pointee);
}

function checkSpecialParameters(
  list: AttributeList,
  returnType: Type,
  count: number,
  fixed: number,
  typeOf: (index: number) => Type,
): Problem {
  const allocation = list.fn.get('allocsize');
  const problem = allocation?.form === 'allocsize' ? checkAllocationSize(allocation, fixed, typeOf) : undefined;
  if (problem !== undefined) return problem;
  if (list.parameters.some((set) => set.has('writable')) && !mayWriteArguments(list.fn)) {
    return 'a parameter cannot be writable if the function never writes through its arguments';
  }
  for (const name of UNIQUE) {
    const [index, second] = list.parameters.flatMap((set, i) => (set.has(name) ? [i] : []));
    if (index === undefined) continue;
    if (second !== undefined) return `only one parameter may be ${name}`;
    if (name === 'sret' && (index > 1 || index >= fixed)) return 'only the first or second parameter may be sret';
    if (name === 'inalloca' && index !== count - 1) return 'only the last parameter may be inalloca';
    const type = typeOf(index);
    const canReturn = type === returnType || areSameBits(type, returnType);
    if (name === 'returned' && !canReturn) return `a returned parameter of type ${type} does not suit the result`;
  }
  return undefined;
}

function areSameBits(a: Type, b: Type): boolean {
  if (a.kind === 'pointer') return b.kind === 'pointer' && a.addressSpace === b.addressSpace;
  const layout = a.types.module.dataLayout;
  return a.kind === 'vector' && b.kind === 'vector' && layout.bitSizeOf(a) === layout.bitSizeOf(b);
}

function mayWriteArguments(set: AttributeSet): boolean {
  const memory = set.get('memory');
  if (memory?.form === 'memory') return (memory.locations.argmem ?? memory.other).endsWith('write');
  return !['readnone', 'readonly', 'inaccessiblememonly'].some((name) => set.has(name));
}
