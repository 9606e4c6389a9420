/** What is worked out about a function before it is compiled: the order of its blocks, and which slots need no memory. */
import { type Cycle, CycleForest, isLifetimeMarker, pointerSourceOf } from '@gpuir/ir-analysis';
import {
  type BasicBlock,
  ControlFlowGraph,
  type Instruction,
  type InstructionOf,
  type IrFunction,
  isCallSite,
  isOpcode,
  type Value,
} from '@gpuir/ir-core';

export class FunctionFacts {
  readonly cycles: CycleForest;
  readonly isRecursive: boolean;
  /** Each block comes after those that dominate it. */
  readonly reachable: readonly BasicBlock[];
  /** A numbering that runs forward along all edges but those to a header, and keeps each cycle together. */
  readonly ranks = new Map<BasicBlock, number>();
  /** The stack slots that become variables, each under its own name and those of its casts. */
  readonly slots = new Map<Value, InstructionOf<'alloca'>>();
  private readonly storedValues = new Map<Value, Value[]>();
  private readonly roots = new Map<Value, Value | undefined>();

  constructor(fn: IrFunction) {
    const graph = new ControlFlowGraph(fn);
    this.isRecursive = isRecursive(fn);
    this.cycles = new CycleForest(graph);
    this.reachable = graph.reversePostOrder();
    this.rank(this.reachable, undefined);
    for (const instruction of fn.entry.instructions()) if (isOpcode(instruction, 'alloca')) this.promote(instruction);
  }

  /** The cycles that hold the block, the outermost first. */
  cyclesAround(block: BasicBlock): Cycle[] {
    const all: Cycle[] = [];
    for (let cycle = this.cycles.cycleOf(block); cycle; cycle = cycle.parent) all.unshift(cycle);
    return all;
  }

  /** The one value that a pointer, or the pointer in a promoted slot, is always derived from. */
  rootOf(pointer: Value): Value | undefined {
    if (this.roots.has(pointer)) return this.roots.get(pointer);
    const found = new Set<Value>();
    const visited = new Set([pointer]);
    for (const value of visited) {
      const sources = this.sourcesOf(value);
      if (sources) for (const source of sources) visited.add(source);
      else if (value.kind !== 'undef' && value.kind !== 'poison' && found.add(value).size > 1) break;
    }
    const root = found.size === 1 ? [...found][0] : undefined;
    this.roots.set(pointer, root);
    return root;
  }

  private sourcesOf(value: Value): readonly Value[] | undefined {
    if (this.slots.has(value)) return this.storedValues.get(this.slots.get(value)!);
    if (isOpcode(value, 'phi')) return value.incoming().map((each) => each.value);
    if (isOpcode(value, 'select')) return [value.trueValue, value.falseValue];
    if (isOpcode(value, 'load') && this.slots.has(value.pointer)) return [value.pointer];
    if (isOpcode(value, 'addrspacecast')) return [value.value];
    const source = pointerSourceOf(value);
    return source && [source];
  }

  private rank(blocks: readonly BasicBlock[], around: Cycle | undefined): void {
    for (const block of blocks) {
      if (this.ranks.has(block)) continue;
      const child = this.cyclesAround(block)[around?.depth ?? 0];
      if (child === undefined) this.ranks.set(block, this.ranks.size);
      else
        this.rank(
          blocks.filter((each) => child.contains(each)),
          child,
        );
    }
  }

  private promote(slot: InstructionOf<'alloca'>): void {
    const type = slot.allocatedType;
    const isSingle = slot.count === undefined || (slot.count.kind === 'int' && slot.count.unsigned === 1n);
    if (!isSingle || type.kind === 'struct' || type.kind === 'array') return;
    const names: Instruction[] = [slot];
    const stored: Value[] = [];
    for (const name of names) {
      for (const user of name.users()) {
        if (user.kind !== 'instruction') return;
        if (user.opcode === 'addrspacecast' || user.opcode === 'bitcast') names.push(user);
        else if (user.opcode === 'store' && user.value !== name && user.accessType === type) stored.push(user.value);
        else if (!(user.opcode === 'load' && user.accessType === type) && !isLifetimeMarker(user)) return;
      }
    }
    for (const name of names) this.slots.set(name, slot);
    this.storedValues.set(slot, stored);
  }
}

/** The function behind casts and aliases. */
export function functionBehind(value: Value): IrFunction | undefined {
  while (value.kind === 'alias' || (value.kind === 'expression' && value.operandCount === 1))
    value = value.kind === 'expression' ? value.operand(0) : value.target;
  return value.kind === 'function' ? value : undefined;
}

/** Whether it calls itself, by way of any direct calls. */
function isRecursive(fn: IrFunction): boolean {
  const callers = new Set<IrFunction>();
  const queue = [fn];
  for (const callee of queue) {
    const names = [callee, ...callee.users().filter((user) => user.kind === 'alias' || user.kind === 'expression')];
    for (const user of names.flatMap((name) => name.users())) {
      if (!isCallSite(user) || functionBehind(user.callee) !== callee || callers.has(user.function)) continue;
      callers.add(user.function);
      queue.push(user.function);
    }
  }
  return callers.has(fn);
}
