/** The bounds on input. Below them nothing overflows the stack; past them a reader refuses at once. */
export const limits = {
  /** How deeply types, constants and inline metadata may nest. */
  nesting: 1000,
  /** The size of one input, in bytes. */
  inputSize: 2 ** 30,
  /** The width of an integer type, in bits. */
  integerWidth: 2 ** 24 - 1,
} as const;
