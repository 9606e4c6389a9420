/** Names and strings as text, for the places that are not hot enough to write bytes. */
import type { Dialect } from '../releases/dialect.js';
import { ByteWriter } from './byte-writer.js';

const scratch = new ByteWriter();

/** A byte string in quotes. */
export function quote(bytes: string, dialect: Dialect): string {
  scratch.quoted(bytes, dialect);
  return scratch.text();
}

/** A name without its sigil, in quotes if it needs them. */
export function spellName(name: string, dialect: Dialect): string {
  scratch.name(name, dialect);
  return scratch.text();
}

function escapeByte(character: string): string {
  return '\\' + character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0');
}

/** The name of a named metadata node or of an attachment. These are escaped but never quoted. */
export function spellMetadataName(name: string): string {
  return name.replace(/^\d|[^-a-zA-Z$._0-9]/g, escapeByte);
}
