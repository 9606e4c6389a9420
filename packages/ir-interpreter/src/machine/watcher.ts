/** The promises that code makes and that no single instruction can check, and the hooks for whoever checks them. */
import type { Instruction, MetadataNode } from '@gpuir/ir-core';
import type { Allocation } from '../memory/allocation.js';
import type { Datum, Pointer } from '../values/datum.js';
import type { Frame } from './thread.js';

/** What a load, a store or an atomic operation says of the memory that it touches. */
export interface AccessClaims {
  readonly instruction: Instruction;
  readonly addressSpace: number;
  readonly typeTag: MetadataNode | undefined;
  /** The lists of `!alias.scope` and `!noalias`. */
  readonly scopes: MetadataNode | undefined;
  readonly excludedScopes: MetadataNode | undefined;
  readonly isInvariant: boolean;
}

/** Sees what one thread does. A broken promise does not stop the run, since real programs break many harmlessly. */
export interface Watcher {
  /** A function starts, and has its arguments. The watcher may give its pointers a basis. */
  enter(frame: Frame): void;
  leave(frame: Frame): void;
  /** A call is about to be made. If it is marked `tail`, `touched` are the arguments that a declaration may access. */
  call(caller: Frame, isTail: boolean, touched: readonly Datum[]): void;
  access(pointer: Pointer, size: number, isWrite: boolean, claims?: AccessClaims): void;
  /** The allocation's lifetime starts or ends, so what was done with it says nothing of what will be. */
  forget(allocation: Allocation): void;
  /** `llvm.experimental.noalias.scope.decl` starts a new instance of some scopes. */
  declareScopes(): void;
  /** Notes a promise that the machine itself found broken. */
  breach(reason: string): void;
}
