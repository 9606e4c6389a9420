/**
 * The ways in which an instruction can take in a value, or pass one to memory.
 *
 * A slot's fact stands for both its address and its contents. So a pointer into a slot that varies or has escaped
 * varies itself, wherever it goes, and a uniform pointer of unknown origin cannot point into one.
 */
import { type Instruction, isCallSite, isConstant, type Value } from '@gpuir/ir-core';
import type { SyncDependence } from '../control/sync-dependence.js';
import { choosesPointer, isSlot, type PointerRoots } from '../memory/pointer-roots.js';
import type { EqualValues } from './equal-values.js';
import { type CauseKind, type Fact, link } from '../graph/facts.js';
import { factIn, type FunctionFacts } from '../graph/function-facts.js';
import { GROUP_MEMORY, type ModuleContext } from './module-context.js';

export class DataFlow {
  /** For a choice between pointers: what is written through it varies. */
  private readonly writtenThrough = new Map<Instruction, Fact>();

  constructor(
    readonly context: ModuleContext,
    readonly facts: FunctionFacts,
    readonly roots: PointerRoots,
    private readonly syncDependence: SyncDependence,
    private readonly equalValues: EqualValues,
  ) {}

  /** Makes `to` follow the value itself, as it is seen from `block`. */
  useAddress(value: Value, user: Instruction, to: Fact, kind?: CauseKind, block = user.parent): void {
    if (value.kind !== 'instruction' && value.kind !== 'argument') return;
    link(this.facts.of(value), to, kind, user);
    if (value.kind === 'argument') return;
    this.syncDependence.forEachTemporalExit(this.equalValues.homeOf(value), block, (exit) => {
      link(exit, to, 'loop-exit', user);
      link(exit, factIn(this.facts.outlives, value));
    });
  }

  /** The same, and a pointer to a per-thread variable varies from here on, where it is read or lost sight of. */
  use(value: Value, user: Instruction, to: Fact, kind?: CauseKind, block = user.parent): void {
    this.useAddress(value, user, to, kind, block);
    const root = this.roots.rootOf(value);
    const reason = isConstant(root) && this.context.whyPerThread(root);
    if (reason) this.facts.addSource(to, user, reason);
  }

  /** Makes `to` follow what is in memory at `pointer`. */
  read(pointer: Value, user: Instruction, to: Fact, kind?: CauseKind): void {
    this.use(pointer, user, to, kind);
    const root = this.roots.rootOf(pointer);
    if (root.type.kind !== 'pointer') return;
    if (this.context.differsBetweenGroups(root) || this.context.differsBetweenGroups(pointer)) {
      this.facts.addSource(to, user, GROUP_MEMORY);
    }
    if (this.context.isShared(root.type.addressSpace)) return;
    if (this.isChoice(root)) return;
    const isComputed = root.kind === 'expression' || (root.kind === 'instruction' && root.opcode !== 'alloca');
    // A target's operation may point to what the group shares. LLVM's intrinsics only hand on a pointer.
    const isGiven =
      isCallSite(root) && this.context.operationOf(root)?.kind === 'pure' && root.calledFunction?.isIntrinsic === false;
    if (isComputed && !isGiven) {
      this.facts.addSource(to, user, 'reads memory that each work-item has its own copy of');
    }
  }

  /** The fact for what this function leaves at `pointer`, if that may be a slot of its own or of a caller. */
  contentsAt(pointer: Value): Fact | undefined {
    const root = this.roots.rootOf(pointer);
    if (root.kind !== 'instruction' && root.kind !== 'argument') return undefined;
    if (isSlot(root)) return this.facts.of(root);
    if (root.kind === 'instruction' && this.isChoice(root)) return factIn(this.writtenThrough, root);
    return root.kind === 'argument' && root.type.kind === 'pointer' ? factIn(this.facts.written, root) : undefined;
  }

  /** Notes that `writer` puts something at `pointer` that varies, or goes to a varying offset, if `what` holds. */
  write(pointer: Value, writer: Instruction, what: Fact, contents = this.contentsAt(pointer)): void {
    if (contents === undefined) return;
    link(what, contents, 'store', writer);
    link(this.facts.of(writer.parent), contents, 'conditional-store', writer);
    const root = this.roots.rootOf(pointer);
    if (isSlot(root)) this.facts.onStack.add(writer).add(root);
    else if (this.isChoice(root)) this.facts.onStack.add(writer);
  }

  /** Whether it is a phi or a select of pointers that is followed, so that the slots which it may point into do not escape. */
  isChoice(value: Value): boolean {
    return this.context.options.precise === true && choosesPointer(value);
  }

  /** Notes that `user` hands on the value. Unless that is a choice, nobody follows what is done with it. */
  handOn(value: Value, user: Instruction, to: Fact): void {
    if (!this.isChoice(user)) return this.escape(value, user);
    this.read(value, user, to, 'operand');
    const contents = this.contentsAt(value);
    if (contents !== undefined) link(factIn(this.writtenThrough, user), contents);
  }

  /** Notes that anything may be written through the value from here on, if it is a pointer. */
  escape(value: Value, user: Instruction): void {
    const contents = this.contentsAt(value);
    if (contents !== undefined) this.facts.addSource(contents, user, 'lets the address of private memory escape');
  }
}
