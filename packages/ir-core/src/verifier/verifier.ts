/**
 * The verifier. Valid IR keeps these invariants:
 *
 * - Structure: parents and links agree, and use lists match operands. An operand is in the same function or
 *   module as its user, and has not been erased.
 * - Blocks: each ends in its only terminator, phis come first and then any pad, and nothing enters the entry.
 * - Phis have one entry for each incoming edge, and entries for one block agree.
 * - Every use in reachable code is dominated by its definition.
 * - Nothing is there that the module's dialect lacks, or that belongs to another module.
 * - Funclets nest, and all edges that leave one unwind to the same place.
 * - Operands, results, calls and attributes have the types that they need, in the module's dialect.
 * - Globals have a linkage that suits them, aliases lead to definitions, and `llvm.*` globals, well-known
 *   intrinsics and well-known metadata have their shape.
 *
 * It reports every error that it finds, each at its place. Broken debug info is only a warning, in
 * `Module.warnings`.
 */
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { IrFunction } from '../globals/function.js';
import type { Module } from '../module/module.js';
import { BodyVerifier } from './body-verifier.js';
import { Faults } from './faults.js';
import { checkGlobals } from './global-rules.js';
import { checkNamedMetadata } from './metadata-rules.js';

/** Every error in the module; none if it is valid. It reads all bodies, and so throws for one that cannot be read. */
export function verifyModule(module: Module): Diagnostic[] {
  return [...verifyModuleHeader(module), ...module.definitions().flatMap(verifyFunction)];
}

/** Every error in the function's body; none if it is valid. */
export function verifyFunction(fn: IrFunction): Diagnostic[] {
  const faults = new Faults(fn.module);
  if (!fn.isDeclaration) new BodyVerifier(fn, faults).run();
  return faults.diagnostics;
}

/** Every error outside the bodies of functions. */
export function verifyModuleHeader(module: Module): Diagnostic[] {
  const faults = new Faults(module);
  checkGlobals(module, faults);
  checkNamedMetadata(module, faults);
  return faults.diagnostics;
}
