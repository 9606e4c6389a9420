/** Spells what stands between the parentheses of an attribute whose argument has a shape of its own. */
import {
  type AttributeArguments,
  type AttributeOf,
  CAPTURE_COMPONENTS,
  type DenormalMode,
  FLOAT_CLASSES,
  MEMORY_LOCATIONS,
} from '../attributes/attribute.js';

export function spellArgument(attribute: AttributeOf<keyof AttributeArguments>): string {
  switch (attribute.form) {
    case 'memory':
      return spellMemory(attribute);
    case 'range':
      return `i${attribute.bits} ${attribute.start}, ${attribute.end}`;
    case 'initializes':
      return attribute.intervals.map(({ start, end }) => `(${start}, ${end})`).join(', ');
    case 'captures':
      return spellCaptures(attribute);
    case 'nofpclass':
      return namesOfBits(attribute.classes, FLOAT_CLASSES).join(' ');
    case 'allocsize':
      return attribute.count === undefined ? `${attribute.size}` : `${attribute.size},${attribute.count}`;
    case 'allockind':
      return `"${attribute.kinds.join()}"`;
    case 'vscale_range':
      return `${attribute.least},${attribute.most}`;
    case 'uwtable':
      return attribute.kind;
    case 'denormal_fpenv':
      return spellDenormalModes(attribute);
  }
}

function namesOfBits(bits: number, masks: Readonly<Record<string, number>>): string[] {
  const names: string[] = [];
  let rest = bits;
  for (const [name, mask] of Object.entries(masks)) {
    if ((rest & mask) !== mask) continue;
    names.push(name);
    rest &= ~mask;
  }
  return names;
}

function spellMemory({ other, locations }: AttributeOf<'memory'>): string {
  const differing = MEMORY_LOCATIONS.filter((location) => (locations[location] ?? other) !== other);
  const exceptions = differing.map((location) => `${location}: ${locations[location]}`);
  return (other === 'none' && exceptions.length > 0 ? exceptions : [other, ...exceptions]).join(', ');
}

function spellCaptures({ result, other }: AttributeOf<'captures'>): string {
  const spell = (bits: number): string => namesOfBits(bits, CAPTURE_COMPONENTS).join(', ') || 'none';
  if (result === other) return spell(other);
  return `${other === 0 ? '' : `${spell(other)}, `}ret: ${spell(result)}`;
}

function spellDenormalModes(modes: AttributeOf<'denormal_fpenv'>): string {
  const spell = ({ output, input }: DenormalMode): string => (output === input ? output : `${output}|${input}`);
  const [float, other] = [spell(modes.float), spell(modes.other)];
  if (float === other) return other;
  return `${other === 'ieee' ? '' : `${other}, `}float: ${float}`;
}
