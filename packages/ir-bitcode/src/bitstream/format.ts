/** The numbers that frame a bitstream, for reading and for writing. */

/** What starts each entry of a block. */
export const Entry = { End: 0, Block: 1, Abbreviation: 2, Record: 3, FirstAbbreviated: 4 } as const;
/** How an abbreviation stores one operand. */
export const Encoding = { Literal: 0, Fixed: 1, Vbr: 2, Array: 3, Char6: 4, Blob: 5 } as const;
/** The block that gives abbreviations to other blocks, and its record that says to which. */
export const BLOCK_INFO = 0;
export const SET_BLOCK_ID = 1;
export const CHAR6 = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._';
/** `BC`, 0xC0, 0xDE as a little-endian word. */
export const BITCODE_MAGIC = 0xdec04342;
