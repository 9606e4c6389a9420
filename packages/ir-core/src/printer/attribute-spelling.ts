/** Spells attributes. */
import { AttributeGroup, type AttributeSet } from '../attributes/attribute-set.js';
import type { Attribute } from '../attributes/attribute.js';
import type { Module } from '../module/module.js';
import { spellArgument } from './argument-spelling.js';
import { Snippet } from './snippet.js';
import { quote } from './spelling.js';

export function spellAttribute(attribute: Attribute, module: Module, inGroup = false): string {
  const name = attribute.name;
  switch (attribute.form) {
    case 'flag':
      return name;
    case 'integer':
      if (inGroup && (name === 'align' || name === 'alignstack')) return `${name}=${attribute.value}`;
      return name === 'align' ? `align ${attribute.value}` : `${name}(${attribute.value})`;
    case 'type':
      return `${name}(${attribute.type})`;
    case 'list':
      return `${name}(${attribute.items.join(', ')})`;
    case 'string':
      return quote(name, module.dialect) + (attribute.value && `=${quote(attribute.value, module.dialect)}`);
    default:
      return `${name}(${spellArgument(attribute)})`;
  }
}

/** Each attribute of the set with a space before it, so that an empty set is ''. */
export function spellAttributes(set: AttributeSet, module: Module): Snippet {
  // A set of plain attributes may be shared between modules, whose dialects spell strings differently.
  if (set._text !== undefined) return set._text;
  const parts = set._entries.map((entry) => {
    if (!(entry instanceof AttributeGroup)) return ` ${spellAttribute(entry, module)}`;
    if (entry.id < 0) module._numbering.addGroup(entry);
    return ` #${entry.id}`;
  });
  const text = parts.join('');
  const snippet = new Snippet(text);
  if (!text.includes('\\')) set._text = snippet;
  return snippet;
}
