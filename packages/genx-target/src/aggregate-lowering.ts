/**
 * Splits each `phi`, `select`, `load`, `store` and `freeze` of a struct or an array into one per leaf.
 *
 *     %v = select i1 %c, {i32, float} %a, {i32, float} %b
 *
 * becomes
 *
 *     %0 = extractvalue {i32, float} %a, 0                  ; and so on, for each leaf of %a and of %b
 *     %v.split.aggr = select i1 %c, i32 %0, i32 %2
 *     %v.split.aggr1 = select i1 %c, float %1, float %3
 *     %4 = insertvalue {i32, float} undef, i32 %v.split.aggr, 0
 *     %v = insertvalue {i32, float} %4, float %v.split.aggr1, 1
 *
 * Each rewrite is local: it reads whole operands and gives a whole result, so its neighbours need not be split
 * too. Where they are, `instsimplify` cancels the inserts against the extracts.
 */
import { leafCountOf, leavesOf, type Member } from '@gpuir/ir-analysis';
import {
  type BasicBlock,
  Builder,
  elementOf,
  type Instruction,
  type InstructionOf,
  isAggregateType,
  isOpcode,
  isSized,
  nullValue,
  type Type,
  undef,
  type Value,
} from '@gpuir/ir-core';
import { defineFunctionPass } from '@gpuir/pass-registry';
import { atEnd, hasPlaceAtEnd, InsertionPoints, ownNormalDestination } from './insertion-points.js';

type Splittable = InstructionOf<'phi' | 'select' | 'load' | 'store' | 'freeze'>;

const SPLITTABLE: ReadonlySet<string> = new Set(['phi', 'select', 'load', 'store', 'freeze']);

/** Each extract from a constant prints all of it, so the leaves of a longer one are used directly. */
const MOST_REPEATED_LEAVES = 1024;

/** `GenXAggregatePseudoLowering`: splits operations on structs and arrays into one per leaf. */
export const aggregatePseudoLowering = defineFunctionPass({
  name: 'GenXAggregatePseudoLowering',
  aliases: ['genx-aggregate-lowering'],
  description: 'Split phis, selects, loads, stores and freezes of structs and arrays into one per leaf',
  options: {
    'max-leaves': {
      type: 'integer',
      default: 65536,
      description: 'Leave an aggregate with more leaves than this whole',
    },
  },
  run(fn, { options, remark, decline, count }) {
    const places = new InsertionPoints();
    const originals: Instruction[] = [];
    for (const instruction of fn.instructions().filter(isSplittable)) {
      const type = aggregateTypeOf(instruction);
      const obstacle = findTypeObstacle(type, options['max-leaves']);
      const leaves = obstacle === undefined ? leavesOf(type) : [];
      const reason = obstacle ?? findObstacle(instruction, leaves, places);
      if (reason !== undefined) {
        decline(() => `left this ${instruction.opcode} of ${type} whole: ${reason}`, instruction);
        continue;
      }
      remark(() => `split this ${instruction.opcode} of ${type} into its leaves`, instruction);
      count('instructions split');
      split(instruction, leaves, places);
      originals.push(instruction);
    }
    places.finish();
    fn.eraseInstructions(originals);
  },
});

function isSplittable(instruction: Instruction): instruction is Splittable {
  return isAggregateType(aggregateTypeOf(instruction)) && SPLITTABLE.has(instruction.opcode);
}

function aggregateTypeOf(instruction: Instruction): Type {
  return instruction.opcode === 'store' ? instruction.value.type : instruction.type;
}

function findTypeObstacle(type: Type, limit: number): string | undefined {
  if (type.types.module.dialect.family === 'dxil') return "DXIL's aggregates, such as handles, must stay whole";
  if (!isSized(type)) return 'its layout is not known';
  const count = leafCountOf(type);
  return count > limit ? `it has ${count} leaves, and max-leaves is ${limit}` : undefined;
}

function findObstacle(instruction: Splittable, leaves: readonly Member[], places: InsertionPoints): string | undefined {
  if (instruction.opcode === 'load' || instruction.opcode === 'store') {
    if (instruction.ordering !== undefined) return 'it is atomic';
    if (instruction.isVolatile && leaves.length === 0) return 'it is volatile, and has no leaves to take its place';
    if (leaves.some(({ type }) => type.kind === 'vector' && type.scalable)) return 'its leaves have no fixed offsets';
  }
  if (!places.hasPlaceAfter(instruction)) return 'its block has no room for the code that rebuilds it';
  const canRead = (value: Value, from?: BasicBlock): boolean => {
    if (!isAggregateType(value.type)) return true;
    return value.kind === 'instruction' ? places.hasPlaceAfter(value) : from === undefined || hasPlaceAtEnd(from);
  };
  const isReadable =
    instruction.opcode === 'phi'
      ? instruction.incoming().every(({ value, block }) => canRead(value, block))
      : instruction.operands().every((value) => canRead(value));
  return isReadable ? undefined : 'there is no room for the code that takes an operand apart';
}

function split(original: Splittable, leaves: readonly Member[], places: InsertionPoints): void {
  if (leaves.length === 0) {
    // Such a type has one value. Spelled `undef`, it would break a `noundef` promise.
    if (original.opcode !== 'store') original.replaceAllUsesWith(nullValue(original.type));
    return;
  }
  if (original.opcode === 'phi') {
    const pieces = splitPhi(original, leaves, places);
    join(original, pieces, leaves, places.after(original));
    return;
  }
  const builder = Builder.before(original);
  builder.debugLocation = undefined;
  const operands = original.operands().map((value) => {
    if (!isAggregateType(value.type)) return leaves.map(() => value);
    return extract(value, leaves, value.kind === 'instruction' ? places.after(value) : builder);
  });
  builder.debugLocation = original.debugLocation;
  const pieces = leaves.map((leaf, i) =>
    makePiece(
      original,
      leaf,
      operands.map((values) => values[i]),
      builder,
    ),
  );
  if (original.opcode !== 'store') join(original, pieces, leaves, places.after(original));
}

function splitPhi(phi: InstructionOf<'phi'>, leaves: readonly Member[], places: InsertionPoints): Value[] {
  // Splitting an edge changes the phi's entries, so it comes before reading them.
  for (const value of phi.operands()) if (isOpcode(value, 'invoke')) ownNormalDestination(value);
  const entries = phi.incoming();
  // A block that is listed twice must be given the same value both times.
  const extracts = new Map<BasicBlock, Value[]>();
  for (const { value, block } of entries) {
    if (extracts.has(block)) continue;
    extracts.set(block, extract(value, leaves, value.kind === 'instruction' ? places.after(value) : atEnd(block)));
  }
  const builder = Builder.before(phi);
  return leaves.map((leaf, i) => {
    const incoming = entries.map(({ block }) => ({ value: extracts.get(block)![i], block }));
    return builder.phi(leaf.type, incoming, { name: pieceNameOf(phi) });
  });
}

function makePiece(
  original: Exclude<Splittable, { opcode: 'phi' }>,
  leaf: Member,
  operands: readonly Value[],
  builder: Builder,
): Value {
  const name = pieceNameOf(original);
  if (original.opcode === 'freeze') return builder.freeze(operands[0], { name });
  if (original.opcode === 'select') {
    const piece = builder.select(operands[0], operands[1], operands[2], { name });
    for (const [kind, node] of original.allMetadata()) piece.setMetadata(kind, node);
    return piece;
  }
  const address = builder.getelementptr(original.accessType, original.pointer, [0, ...leaf.indices], {
    name: `${original.name}aggr.gep`,
    flags: ['inbounds'],
  });
  const flags = original.isVolatile ? (['volatile'] as const) : [];
  const access = { name, flags, alignment: alignmentOfLeaf(leaf, original.alignment) };
  return original.opcode === 'load'
    ? builder.load(leaf.type, address, access)
    : builder.store(operands[0], address, access);
}

/** The largest power of two that divides both the aggregate's alignment and the leaf's offset. */
function alignmentOfLeaf({ offset }: Member, aggregateAlignment: number): number {
  let alignment = aggregateAlignment;
  while (offset % alignment !== 0) alignment /= 2;
  return alignment;
}

function pieceNameOf(original: Instruction): string {
  return `${original.name}.split.aggr`;
}

function extract(aggregate: Value, leaves: readonly Member[], builder: Builder): Value[] {
  const isLong =
    (aggregate.kind === 'aggregate' || aggregate.kind === 'string') && leaves.length > MOST_REPEATED_LEAVES;
  return leaves.map(({ indices }) => {
    const constant = isLong
      ? indices.reduce<Value | undefined>((outer, i) => outer && elementOf(outer, i), aggregate)
      : undefined;
    return constant ?? builder.extractvalue(aggregate, indices);
  });
}

function join(original: Instruction, pieces: readonly Value[], leaves: readonly Member[], builder: Builder): void {
  let link = builder.insertvalue(undef(original.type), pieces[0], leaves[0].indices);
  for (let i = 1; i < leaves.length; i++) link = builder.insertvalue(link, pieces[i], leaves[i].indices);
  link.setDebugLocation(original.debugLocation);
  link.takeName(original);
  original.replaceAllUsesWith(link);
}
