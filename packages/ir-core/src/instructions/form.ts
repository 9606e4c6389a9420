/**
 * Groups of opcodes that share a syntax and an operand layout, imported as `Form`. They are separate constants
 * so that the build can put in their numbers, which makes a switch on them a jump.
 */
export const Binary = 0;
export const Unary = 1;
export const Cast = 2;
export const Compare = 3;
export const Select = 4;
export const Phi = 5;
export const Alloca = 6;
export const Load = 7;
export const Store = 8;
export const GetElementPointer = 9;
export const Call = 10;
export const Return = 11;
export const Branch = 12;
export const Switch = 13;
export const IndirectBranch = 14;
export const Unreachable = 15;
export const Vector = 16;
export const Aggregate = 17;
export const Atomic = 18;
export const Exception = 19;
export const VariadicArgument = 20;
