/** Copies some blocks within their function, as unrolling, peeling, unswitching and tail duplication do. */
import type { BasicBlock, Instruction, Metadata, MetadataNode, Value } from '@gpuir/ir-core';
import { removeStaleEntries } from '../control-flow/edges.js';
import { DebugUsers } from '../debug-info/debug-users.js';
import type { BlockCopyOptions } from '../mapping/block-copier.js';
import { Mapper } from '../mapping/mapper.js';
import { SsaUpdater } from '../ssa/ssa-updater.js';
import { isIdentity } from './clone-function.js';

/** How a copy of a region differs from it. */
export interface CloneRegionOptions extends BlockCopyOptions {
  /** What the copy uses in place of these values. An instruction that is listed is not copied. */
  readonly values?: Iterable<readonly [Value, Value]>;
}

/**
 * Copies the blocks, and returns the mapper that finds the copy of each block and value. The copy leaves by the same
 * exits, whose phis get entries for it. Nothing enters it yet: use `redirectEdge`, and then `mergeCopies`.
 */
export function cloneRegion(blocks: readonly BasicBlock[], options: CloneRegionOptions = {}): Mapper {
  const fn = blocks[0].parent;
  const scopes = declaredScopesIn(blocks);
  const mapper = new Mapper(fn.module, { duplicates: (node) => isIdentity(node) || namesAny(node, scopes) });
  for (const [value, replacement] of options.values ?? []) mapper.set(value, replacement);
  for (const copy of mapper.copyBlocks(blocks, fn, options)) removeStaleEntries(copy);
  const inside = new Set(blocks);
  for (const exit of new Set(blocks.flatMap((block) => block.successors()))) {
    for (const phi of inside.has(exit) ? [] : exit.phis()) {
      for (const { value, block } of phi.incoming()) {
        if (inside.has(block)) phi.addIncoming(mapper.value(value), mapper.block(block));
      }
    }
  }
  return mapper;
}

/**
 * Once all edges are in place, makes the code outside a region and its copies use whichever of them it was reached
 * through, with new phis where that takes one.
 */
export function mergeCopies(blocks: readonly BasicBlock[], copies: readonly Mapper[]): void {
  const inside = new Set([...blocks, ...copies.flatMap((copy) => blocks.map((block) => copy.block(block)))]);
  const debugUsers = new DebugUsers(blocks[0].parent);
  for (const instruction of blocks.flatMap((block) => block.instructions())) {
    if (instruction.type.kind === 'void') continue;
    const updater = new SsaUpdater(instruction.type, instruction.name).define(instruction.parent, instruction);
    for (const copy of copies) updater.define(copy.block(instruction.parent), copy.value(instruction));
    for (const use of instruction.uses()) {
      const user = use.user as Instruction;
      if (!inside.has(user.opcode === 'phi' ? (user.operand(use.index + 1) as BasicBlock) : user.parent))
        updater.rewriteUse(use);
    }
    // No phi is made for debug info alone, or the code would depend on `-g`.
    for (const statement of debugUsers.of(instruction)) {
      if (inside.has(statement.instruction.parent)) continue;
      const known = updater.knownValueAtStart(statement.instruction.parent);
      if (known === undefined) statement.kill();
      else statement.setValues(statement.values.map((value) => (value === instruction ? known : value)));
    }
  }
}

/** A `noalias` scope that is declared in the region holds for one run of it, so each copy gets its own. */
function declaredScopesIn(blocks: readonly BasicBlock[]): Set<Metadata | null> {
  const scopes = new Set<Metadata | null>();
  const declare = blocks[0].parent.module.getFunction('llvm.experimental.noalias.scope.decl');
  for (const each of declare === undefined ? [] : blocks.flatMap((block) => block.instructions())) {
    const list = each.opcode === 'call' && each.callee === declare ? each.operand(0) : undefined;
    if (list?.kind === 'metadata' && list.metadata.kind === 'node')
      for (const scope of list.metadata.operands) scopes.add(scope);
  }
  return scopes;
}

function namesAny(node: MetadataNode, scopes: ReadonlySet<Metadata | null>): boolean {
  return scopes.has(node) || (scopes.size > 0 && node.operands.some((operand) => scopes.has(operand)));
}
