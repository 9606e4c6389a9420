/** How names and strings are quoted and escaped. */
import type { Dialect } from '../module/dialect.js';

const PLAIN_NAME = /^[-a-zA-Z._][-a-zA-Z._0-9]*$/;

function escapeByte(character: string): string {
  return '\\' + character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0');
}

function escapeByteOrDouble(character: string): string {
  return character === '\\' ? '\\\\' : escapeByte(character);
}

/** A byte string in quotes. */
export function quote(bytes: string, dialect: Dialect): string {
  return `"${bytes.replace(/[^ !#-[\]-~]/g, dialect.doubledBackslash ? escapeByteOrDouble : escapeByte)}"`;
}

/** A name without its sigil, in quotes if it needs them. */
export function spellName(name: string, dialect: Dialect): string {
  return PLAIN_NAME.test(name) ? name : quote(name, dialect);
}

/** The name of a named metadata node or of an attachment. These are escaped but never quoted. */
export function spellMetadataName(name: string): string {
  return name.replace(/^\d|[^-a-zA-Z$._0-9]/g, escapeByte);
}
