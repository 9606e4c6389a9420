/** What the argument of an attribute may be. */
import type { AttributeInfo } from '../attributes/attribute-table.js';
import { type Attribute, type AttributeOf, FLOAT_CLASSES } from '../attributes/attribute.js';
import { scalarTypeOf } from '../types/type-queries.js';
import type { Type } from '../types/type.js';
import type { Problem } from './faults.js';

const LARGEST_ALIGNMENTS: Readonly<Record<string, bigint | undefined>> = { align: 2n ** 32n, alignstack: 256n };

/** These once had no argument, or may still do without. */
const MAY_BE_BARE = ['byval', 'sret', 'inalloca', 'uwtable'];

const isPowerOfTwo = (value: bigint): boolean => value > 0n && (value & (value - 1n)) === 0n;

/** `type` is that of the parameter or the result. */
export function checkArgument(attribute: Attribute, info: AttributeInfo, type: Type): Problem {
  const { name, form } = attribute;
  const isAllowedForm = form === 'flag' ? MAY_BE_BARE.includes(name) : form === 'integer' && name === 'dead_on_return';
  if (form !== info.form && !isAllowedForm) {
    return `the attribute ${name} ${info.form === 'flag' ? 'takes no argument' : `must have the form '${info.form}'`}`;
  }
  switch (attribute.form) {
    case 'flag':
      return info.form === 'type' && type.types.module.dialect.opaquePointers
        ? `with opaque pointers ${name} needs a type`
        : undefined;
    case 'integer':
      return checkNumber(name, attribute.value);
    case 'type':
      return attribute.type.types === type.types ? undefined : `the type of ${name} belongs to another module`;
    case 'range':
      return checkRange(attribute, scalarTypeOf(type));
    case 'initializes': {
      const { intervals } = attribute;
      const inOrder = intervals.every(({ start, end }, i) => start < end && (i === 0 || intervals[i - 1].end < start));
      return inOrder && intervals.length > 0
        ? undefined
        : 'the intervals of initializes must be in order, and neither empty nor touching';
    }
    case 'nofpclass':
      if (attribute.classes <= 0 || attribute.classes > FLOAT_CLASSES.all) return 'nofpclass must rule out some class';
      return holdsFloats(type) ? undefined : `the attribute nofpclass does not apply to ${type}`;
    case 'allockind':
      return checkAllocationKinds(attribute);
    case 'vscale_range': {
      const { least, most } = attribute;
      const fits = isPowerOfTwo(BigInt(least)) && (most === 0 || (most >= least && isPowerOfTwo(BigInt(most))));
      return fits || type.types.module.dialect.oldest < 14
        ? undefined
        : 'vscale_range takes powers of two, the lesser first';
    }
    default:
      return undefined;
  }
}

function checkNumber(name: string, value: bigint): Problem {
  const largest = LARGEST_ALIGNMENTS[name];
  if (largest !== undefined)
    return isPowerOfTwo(value) && value <= largest ? undefined : `${name} must be a power of two up to ${largest}`;
  return value > 0n && value >> 64n === 0n ? undefined : `${name} needs a number above zero that fits in 64 bits`;
}

function checkRange({ bits, start, end }: AttributeOf<'range'>, type: Type): Problem {
  if (type.kind !== 'integer' || type.bits !== bits) return `a range of i${bits} does not apply to ${type}`;
  if ([start, end].some((bound) => bound !== BigInt.asIntN(bits, bound) && bound !== BigInt.asUintN(bits, bound))) {
    return `the bounds of this range do not fit in ${bits} bits`;
  }
  return BigInt.asUintN(bits, end - start) === 0n && start !== 0n
    ? 'an empty range must be written from 0 to 0'
    : undefined;
}

/** Floating-point numbers, or an array or a literal struct of one type of them. */
export function holdsFloats(type: Type): boolean {
  if (type.kind === 'array') return holdsFloats(type.element);
  if (type.kind !== 'struct') return scalarTypeOf(type).kind === 'float';
  const [first] = type.fields;
  return (
    type.name === undefined && first !== undefined && type.fields.every((each) => each === first) && holdsFloats(first)
  );
}

function checkAllocationKinds({ kinds }: AttributeOf<'allockind'>): Problem {
  const count = (...among: string[]): number => kinds.filter((kind) => among.includes(kind)).length;
  if (count('alloc', 'realloc', 'free') !== 1) return 'allockind needs exactly one of alloc, realloc and free';
  if (kinds.includes('free') && kinds.length > 1) return 'the allockind free goes with no other';
  return count('zeroed', 'uninitialized') === 2 ? 'memory cannot be both zeroed and uninitialized' : undefined;
}

/** `typeOf` gives the type of each of the `count` parameters. */
export function checkAllocationSize(
  { size, count: second }: AttributeOf<'allocsize'>,
  count: number,
  typeOf: (index: number) => Type,
): Problem {
  return size !== second && [size, second ?? size].every((index) => index < count && typeOf(index).kind === 'integer')
    ? undefined
    : 'allocsize must name different integer parameters';
}
