/** Converts LLVM IR from one release or dialect to another. */
export {};
