/** Edits of edges that keep the phis at their ends right. */
import { type BasicBlock, Builder, type InstructionOf, type Terminator, type Value } from '@gpuir/ir-core';

/** These say how a branch chooses, and so mean nothing on one that does not. */
const CHOICE_METADATA = new Set(['prof', 'unpredictable', 'make.implicit', 'dx.controlflow.hints']);

/** Where the block goes, if it ends in an unconditional branch. */
export function jumpTargetOf(block: BasicBlock): BasicBlock | undefined {
  const { terminator } = block;
  if (terminator.opcode !== 'br' || terminator.condition !== undefined) return undefined;
  return terminator.operand(0) as BasicBlock;
}

/** Whether the terminator's edges may be sent elsewhere. The others' are tied to addresses, funclets or a token's users. */
export function canRedirect(terminator: Terminator): boolean {
  if (terminator.opcode === 'invoke') return terminator.type.kind !== 'token';
  return terminator.opcode === 'br' || terminator.opcode === 'switch';
}

/** Takes the entries for `predecessor` out of the block's phis. A phi that is left with one value stays. */
export function removePredecessor(block: BasicBlock, predecessor: BasicBlock): void {
  for (const phi of block.phis()) phi.setIncoming(phi.incoming().filter((entry) => entry.block !== predecessor));
}

/** Takes out of the block's phis every entry whose edge has gone. Each is written once, however many edges went. */
export function removeStaleEntries(block: BasicBlock): void {
  const phis = block.phis();
  if (phis.length === 0) return;
  const edges = new Map<BasicBlock, number>();
  for (const predecessor of block.predecessors()) edges.set(predecessor, (edges.get(predecessor) ?? 0) + 1);
  for (const phi of phis) {
    const left = new Map(edges);
    const entries = phi.incoming().filter((entry) => {
      const count = left.get(entry.block) ?? 0;
      left.set(entry.block, count - 1);
      return count > 0;
    });
    if (2 * entries.length !== phi.operandCount) phi.setIncoming(entries);
  }
}

/**
 * Puts `br label %destination` in the terminator's place, and returns it. The old condition stays. So do phis, so
 * that many terminators can be replaced in linear time: call `removeStaleEntries` on the old successors afterwards.
 */
export function replaceWithJump(terminator: Terminator, destination: BasicBlock): InstructionOf<'br'> {
  const block = terminator.parent;
  // Appending after erasing keeps the debug records that stood before the terminator before the new one.
  const metadata = terminator.allMetadata();
  terminator.erase();
  const jump = Builder.atEnd(block).br(destination);
  for (const [kind, node] of metadata) if (!CHOICE_METADATA.has(kind)) jump.setMetadata(kind, node);
  return jump;
}

/** Makes the terminator go only to `destination`, one of its successors, and mends the phis of all of them. */
export function foldTerminator(terminator: Terminator, destination: BasicBlock): InstructionOf<'br'> {
  const successors = new Set(terminator.successors());
  if (!successors.has(destination)) throw new Error('a terminator can only be folded to one of its successors');
  const jump = replaceWithJump(terminator, destination);
  for (const successor of successors) removeStaleEntries(successor);
  return jump;
}

/**
 * Sends every edge from `from` to `old` to `destination` instead. `valueFor` says what each phi of `destination` gets
 * along them. It is needed if there are phis, unless `from` leads there already.
 */
export function redirectEdge(
  from: BasicBlock,
  old: BasicBlock,
  destination: BasicBlock,
  valueFor?: (phi: InstructionOf<'phi'>) => Value,
): void {
  const edges = requireMovableEdges(from, old);
  if (old === destination) return;
  const phis = destination.phis();
  const values = phis.map((phi) => {
    const known = phi.incomingValueFor(from);
    const value = valueFor?.(phi) ?? known;
    if (value === undefined) throw new Error('the destination has phis: say what they get along the new edge');
    if (known !== undefined && known !== value) throw new Error('two edges from one block must bring a phi one value');
    return value;
  });
  from.terminator.replaceOperand(old, destination);
  removePredecessor(old, from);
  phis.forEach((phi, i) => {
    for (let edge = 0; edge < edges; edge++) phi.addIncoming(values[i], from);
  });
}

/** Puts a new block on the edges from `from` to `to`, and returns it. */
export function splitEdge(from: BasicBlock, to: BasicBlock, name = ''): BasicBlock {
  return splitPredecessors(to, [from], name);
}

/**
 * Makes `predecessors` reach `block` through a new block, and returns that: a preheader, a single latch or a
 * dedicated exit. It gets a phi where they bring different values.
 */
export function splitPredecessors(block: BasicBlock, predecessors: Iterable<BasicBlock>, name = ''): BasicBlock {
  const moved = new Set(predecessors);
  if (moved.size === 0) throw new Error('there must be a predecessor to split off');
  for (const predecessor of moved) requireMovableEdges(predecessor, block);
  const middle = block.parent.addBlock(name, block);
  const builder = Builder.atEnd(middle);
  for (const phi of block.phis()) {
    const entries = phi.incoming();
    const taken = entries.filter((entry) => moved.has(entry.block));
    const isUniform = taken.every((entry) => entry.value === taken[0].value);
    const value = isUniform ? taken[0].value : builder.phi(phi.type, taken, { name: phi.name, flags: phi.flags() });
    phi.setIncoming([...entries.filter((entry) => !moved.has(entry.block)), { value, block: middle }]);
  }
  const jump = builder.br(block);
  for (const { terminator } of moved) {
    terminator.replaceOperand(block, middle);
    if (moved.size === 1) jump.setDebugLocation(terminator.debugLocation);
  }
  return middle;
}

/** Returns how many edges there are. */
function requireMovableEdges(from: BasicBlock, to: BasicBlock): number {
  const { terminator } = from;
  const edges = terminator.successors().filter((each) => each === to).length;
  if (edges === 0) throw new Error('there is no edge between these blocks');
  if (!canRedirect(terminator) || (terminator.opcode === 'invoke' && terminator.unwindDestination === to)) {
    throw new Error(`this edge of ${terminator.opcode} cannot be moved`);
  }
  return edges;
}
