/**
 * `early-cse`: uses a result that is already there in place of computing or loading it again.
 *
 *     %a = add i32 %x, %y                 %a = add i32 %x, %y
 *     %b = add i32 %y, %x                 store i32 %a, ptr %p
 *     store i32 %b, ptr %p          =>    ret i32 %a
 *     %v = load i32, ptr %p
 *     ret i32 %v
 *
 * It walks the dominator tree, so whatever it has seen is available. It knows nothing of aliasing: every write, and
 * every block with more than one way in, starts a new generation of memory, and a load is reused only within one.
 * A convergent call is never reused, since other threads may take part in the second.
 */
import {
  type CallModel,
  callModels,
  dominatorTree,
  effectsOf,
  intrinsicNameOf,
  isConvergent,
  isGuard,
  isRemovable,
  Simplifier,
} from '@gpuir/ir-analysis';
import {
  type BasicBlock,
  constantInt,
  type DominatorTree,
  type Instruction,
  type InstructionOf,
  isCallSite,
  isDebugIntrinsic,
  type Value,
} from '@gpuir/ir-core';
import { DeadCode } from '@gpuir/ir-editing';
import { defineFunctionPass, type Reporting } from '@gpuir/pass-registry';
import { mayReplace } from '../dxil-literals.js';
import { isPinned } from '../instsimplify.js';
import { isWaveGuard } from '../wave-guards.js';
import { ExpressionTable, ScopedMap } from './expression-table.js';

/** Promises and hints, which an instruction may lose. Any other metadata must be the same on both. */
const DROPPABLE_METADATA = new Set([
  ...['range', 'nonnull', 'align', 'noundef', 'nofpclass', 'dereferenceable', 'dereferenceable_or_null', 'fpmath'],
  ...['tbaa', 'alias.scope', 'noalias', 'noalias.addrspace', 'invariant.load', 'invariant.group', 'nontemporal'],
  ...['llvm.access.group', 'llvm.mem.parallel_loop_access', 'prof', 'unpredictable', 'srcloc', 'annotation'],
]);

/** These count as writes only so that they stay in their place. */
const MARKERS = new Set(['assume', 'experimental.noalias.scope.decl', 'sideeffect', 'pseudoprobe']);

export const earlyCse = defineFunctionPass({
  name: 'early-cse',
  description: 'Reuse results that are already computed or loaded, and erase stores that are at once overwritten',
  run(fn, { analysis, extensions, count }) {
    const models = extensions(callModels);
    const tree = analysis(dominatorTree);
    const deadCode = new DeadCode(fn, (each) => isRemovable(each, models));
    // A dead load would keep an overwritten store, and cost its twin the flags that it lacks.
    let erased = deadCode.sweep(fn.instructions());
    const walk = new Walk(tree, models, count);
    walk.run(fn.entry);
    erased += deadCode.sweep(walk.unused);
    if (erased > 0) count('instructions erased', erased);
  },
});

/** What a load of some address gives, as long as memory is in this generation. */
interface Contents {
  readonly value: Value;
  readonly generation: number;
  readonly load: InstructionOf<'load'> | undefined;
}

class Walk {
  readonly unused: Instruction[] = [];
  private readonly expressions = new ExpressionTable();
  private readonly memory = new ScopedMap<Value, Contents>();
  /** The conditions of the branches that were taken to get here. */
  private readonly conditions = new ScopedMap<Value, Value>();
  private readonly simplifier: Simplifier;
  private generation = 1;
  private lastGeneration = 1;
  /** The latest store of this block, while nothing can have seen it. */
  private unseenStore: InstructionOf<'store'> | undefined = undefined;

  constructor(
    private readonly tree: DominatorTree,
    private readonly models: readonly CallModel[],
    private readonly count: Reporting['count'],
  ) {
    this.simplifier = new Simplifier({ models, dominators: () => tree });
  }

  run(entry: BasicBlock): void {
    const tables = [this.expressions.entries, this.memory, this.conditions];
    const pending = [{ block: entry, generation: this.generation, marks: [0, 0, 0] }];
    for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
      const { block, generation, marks } = next;
      tables.forEach((table, i) => table.returnTo(marks[i]));
      this.generation = generation;
      this.enter(block);
      for (const instruction of block.instructions()) this.visit(instruction);
      const state = { generation: this.generation, marks: tables.map((table) => table.mark) };
      for (const child of this.tree.children(block).toReversed()) pending.push({ block: child, ...state });
    }
  }

  private enter(block: BasicBlock): void {
    const { graph } = this.tree;
    const predecessors = graph.predecessors[graph.indexOf(block)];
    this.unseenStore = undefined;
    if (predecessors.length !== 1) return this.changeMemory();
    const branch = graph.blocks[predecessors[0]].terminator;
    if (branch.opcode !== 'br' || branch.condition?.kind !== 'instruction' || isWaveGuard(branch, this.models)) return;
    this.conditions.set(branch.condition, constantInt(block.type.types.i1, branch.operand(1) === block));
  }

  private changeMemory(): void {
    this.generation = ++this.lastGeneration;
  }

  private visit(instruction: Instruction): void {
    if (isDebugIntrinsic(instruction)) return;
    if (instruction.opcode !== 'phi') this.useKnownConditions(instruction);
    const simpler = isPinned(instruction) ? undefined : this.simplifier.simplify(instruction);
    if (simpler !== undefined && mayReplace(instruction, simpler)) {
      this.replace(instruction, simpler, 'instructions simplified');
      if (isRemovable(instruction, this.models)) return;
    }
    if (instruction.opcode === 'load' && instruction.isSimple) this.visitLoad(instruction);
    else if (instruction.opcode === 'store' && instruction.isSimple) this.visitStore(instruction);
    else this.visitOther(instruction);
  }

  private useKnownConditions(instruction: Instruction): void {
    for (let i = 0; i < instruction.operandCount; i++) {
      const operand = instruction.operand(i);
      const known = operand.type === operand.type.types.i1 ? this.conditions.get(operand) : undefined;
      if (known === undefined || instruction.getMetadata('dx.break.br') !== undefined) continue;
      instruction.setOperand(i, known);
      this.unused.push(operand as Instruction);
    }
  }

  private visitLoad(load: InstructionOf<'load'>): void {
    const known = this.contentsAt(load.pointer);
    if (
      known?.value.type === load.type &&
      mayReplace(load, known.value) &&
      !isGuard(load, this.models) &&
      (!known.load || reconcile(known.load, load))
    ) {
      return this.replace(load, known.value, 'loads reused');
    }
    this.memory.set(load.pointer, { value: load, generation: this.generation, load });
    this.unseenStore = undefined;
  }

  private visitStore(store: InstructionOf<'store'>): void {
    const { pointer, value } = store;
    const known = this.contentsAt(pointer);
    if (known?.value === value) return this.eraseStore(store);
    const earlier = this.unseenStore;
    if (earlier?.pointer === pointer && earlier.accessType === value.type) this.eraseStore(earlier);
    this.changeMemory();
    this.memory.set(pointer, { value, generation: this.generation, load: undefined });
    this.unseenStore = store;
  }

  private visitOther(instruction: Instruction): void {
    if (MARKERS.has(intrinsicNameOf(instruction) ?? '')) return;
    const { reads, writes } = effectsOf(instruction, this.models);
    const isPure = isRemovable(instruction, this.models) && !isConvergent(instruction, this.models);
    // A barrier may say that it writes nothing, and yet show what other threads wrote.
    if (writes || isConvergent(instruction, this.models)) this.changeMemory();
    if (reads || writes || !isPure) this.unseenStore = undefined;
    if (!isPure || writes || !this.isReusable(instruction)) return;
    const twin = this.expressions.findOrAdd(instruction, reads ? this.generation : 0);
    if (twin !== undefined && reconcile(twin, instruction)) this.replace(instruction, twin, 'results reused');
  }

  private isReusable(instruction: Instruction): boolean {
    if (instruction.opcode === 'phi' || instruction.opcode === 'alloca' || instruction.opcode === 'load') return false;
    if (instruction.type.kind === 'void' || isPinned(instruction)) return false;
    if (!isCallSite(instruction)) return true;
    // A result that is `noalias` is a new object each time.
    const isFresh =
      instruction.attributes.result.has('noalias') || instruction.calledFunction?.attributes.result.has('noalias');
    return (
      !isFresh &&
      !isGuard(instruction, this.models) &&
      !instruction.hasAttribute('strictfp') &&
      !instruction.hasAttribute('nomerge')
    );
  }

  private contentsAt(pointer: Value): Contents | undefined {
    const contents = this.memory.get(pointer);
    return contents?.generation === this.generation ? contents : undefined;
  }

  private replace(instruction: Instruction, value: Value, statistic: string): void {
    instruction.replaceAllUsesWith(value);
    this.unused.push(instruction);
    this.count(statistic);
  }

  private eraseStore(store: InstructionOf<'store'>): void {
    for (const operand of store.operands()) if (operand.kind === 'instruction') this.unused.push(operand);
    store.erase();
    this.count('stores erased');
  }
}

/** Makes `kept` promise only what both do, so that it can stand for `other`. Says whether it can. */
function reconcile(kept: Instruction, other: Instruction): boolean {
  const kinds = [...kept.allMetadata(), ...other.allMetadata()].map(([kind]) => kind);
  const differing = kinds.filter((kind) => kind !== 'dbg' && kept.getMetadata(kind) !== other.getMetadata(kind));
  if (!differing.every((kind) => DROPPABLE_METADATA.has(kind))) return false;
  for (const kind of differing) kept.setMetadata(kind, undefined);
  // Clearing one flag may uncover another, as `inbounds` hides `nusw`.
  for (let extra = kept.flags(); extra.length > 0;) {
    extra = kept.flags().filter((flag) => !other.hasFlag(flag));
    for (const flag of extra) kept.setFlag(flag, false);
  }
  return true;
}
