/** Link, diff and reduce LLVM IR modules of any release. */
export {};
