/** The edits that LLVM IR passes share: cloning, the SSA updater, edges and blocks, dead code and signatures. */
export {};
