/** Where code that reads a value can go: the first place after its definition, whatever defines it. */
import { type BasicBlock, Builder, type Instruction, type InstructionOf } from '@gpuir/ir-core';
import { splitEdge } from '@gpuir/ir-editing';

/** Finds such places in one function. */
export class InsertionPoints {
  /** A stand-in just past each block's phis and pad. Walking there again for each of its phis would be quadratic. */
  private readonly markers = new Map<BasicBlock, Instruction>();

  /** A `catchswitch` block holds nothing but phis, `callbr` has no one edge for its result, and `musttail` must end its function. */
  hasPlaceAfter(definition: Instruction): boolean {
    if (definition.opcode === 'phi') return hasPlaceAtEnd(definition.parent);
    return definition.opcode !== 'callbr' && !definition.hasFlag('musttail');
  }

  /** A builder, with no debug location, at the first place where the value is available. */
  after(definition: Instruction): Builder {
    if (definition.opcode === 'invoke') return Builder.atStart(ownNormalDestination(definition));
    return unlocated(Builder.after(definition.opcode === 'phi' ? this.markerAfter(definition) : definition));
  }

  /** Erases the markers. Call it when done. */
  finish(): void {
    for (const marker of this.markers.values()) marker.erase();
  }

  private markerAfter(phi: Instruction): Instruction {
    if (!this.markers.has(phi.parent)) this.markers.set(phi.parent, Builder.after(phi).freeze(phi));
    return this.markers.get(phi.parent)!;
  }
}

/** Whether code can go just before the block's terminator. */
export function hasPlaceAtEnd(block: BasicBlock): boolean {
  return block.terminator.opcode !== 'catchswitch';
}

/** A builder, with no debug location, just before the block's terminator. */
export function atEnd(block: BasicBlock): Builder {
  return unlocated(Builder.before(block.terminator));
}

/** A block without phis that only the normal edge of `invoke` enters. The edge is split if that takes a new one. */
export function ownNormalDestination(invoke: InstructionOf<'invoke'>): BasicBlock {
  const { parent: source, normalDestination: destination } = invoke;
  if (destination.first!.opcode !== 'phi' && destination.predecessors().length === 1) return destination;
  const edge = splitEdge(source, destination, `${invoke.name}.normal`);
  if (source.next !== edge) edge.moveBefore(source.next);
  return edge;
}

function unlocated(builder: Builder): Builder {
  builder.debugLocation = undefined;
  return builder;
}
