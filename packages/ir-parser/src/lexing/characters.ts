/** Classes of bytes, as tables. */

function tableOf(characters: string): Uint8Array {
  const table = new Uint8Array(256);
  for (let i = 0; i < characters.length; i++) table[characters.charCodeAt(i)] = 1;
  return table;
}

const ALPHANUMERIC = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_';

/** May be part of a keyword. */
export const IN_KEYWORD = tableOf(ALPHANUMERIC);

/** May be part of an unquoted name or label. */
export const IN_NAME = tableOf(`${ALPHANUMERIC}-$.`);

/** May be part of the name of metadata, which has escapes but no quotes. */
export const IN_METADATA_NAME = tableOf(`${ALPHANUMERIC}-$.\\`);

/** Is a token by itself. */
export const PUNCTUATION = tableOf(',=*()[]{}<>|:');

export function isDigit(byte: number): boolean {
  return byte >= 48 && byte <= 57;
}
