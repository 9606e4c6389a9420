/** The constraints of inline assembly. */

/** All do but clobbers, labels and the outputs that are the result. */
export function takesArgument(constraint: string): boolean {
  return constraint.includes('*') || !/^(?:[=~!]|$)/.test(constraint);
}
