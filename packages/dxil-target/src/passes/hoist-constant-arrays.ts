/**
 * Turns a local array that only ever receives constants into a constant global.
 *
 *     %A = alloca [2 x i32]                    @A.hca = internal unnamed_addr constant [2 x i32] [i32 7, i32 undef]
 *     store i32 7, ptr %A               =>
 *     %p = getelementptr i32, ptr %A, i32 %i   %p = getelementptr i32, ptr @A.hca, i32 %i
 *
 * It does not matter where the stores are. Each element only ever holds one constant or, before its store has
 * run, `undef`, which may be taken to be that constant. The address is never compared or passed on, so nothing
 * can tell that every call now shares one array.
 */
import { isFoldable, isLifetimeMarker, leafCountOf } from '@gpuir/ir-analysis';
import {
  type ArrayType,
  type Constant,
  type GlobalVariable,
  type Instruction,
  type InstructionOf,
  isAggregateType,
  isOpcode,
  type Module,
  printName,
  type Type,
} from '@gpuir/ir-core';
import { defineFunctionPass } from '@gpuir/pass-registry';
import { type AddressUse, addressUsesOf, isSimpleBlockWrite } from '../memory/address-uses.js';
import { loadsOnlyMembers } from '../memory/member-loads.js';
import { TableContents } from '../memory/table-contents.js';

type Alloca = InstructionOf<'alloca'>;

/** Every element is spelled out in the initializer, so one store to a vast array would make a vast output. */
const MOST_UNWRITTEN_LEAVES = 2 ** 20;

/** The globals that `merge` may use again, by contents. They are remembered because a function pass sees one body. */
const sharedTables = new WeakMap<Module, Map<Constant, GlobalVariable>>();

/** `hlsl-hca`: hoists constant local arrays into constant globals. */
export const hoistConstantArrays = defineFunctionPass({
  name: 'hlsl-hca',
  description: 'Hoist local arrays that only receive constants into constant globals',
  options: {
    nested: {
      type: 'boolean',
      default: false,
      description: 'Also take arrays of arrays or structs, whole-aggregate stores, and memcpy or memset of constants',
    },
    merge: { type: 'boolean', default: false, description: 'Let equal tables share one global' },
  },
  run(fn, { options, remark, decline, count }) {
    const hoisted: [Alloca, Table, GlobalVariable][] = [];
    for (const alloca of fn.entry.instructions()) {
      if (alloca.opcode !== 'alloca' || alloca.allocatedType.kind !== 'array') continue;
      const table = readTable(alloca, alloca.allocatedType, options.nested);
      if (typeof table === 'string') {
        decline(() => `did not hoist ${printName(alloca)}: ${table}`, alloca);
        continue;
      }
      const global = globalFor(alloca, table.contents, options.merge);
      remark(() => `hoisted ${printName(alloca)} into ${printName(global)}`, alloca);
      count('arrays hoisted');
      hoisted.push([alloca, table, global]);
    }
    // Editing comes last, so that remarks call unnamed arrays by the numbers that the input gave them.
    for (const [alloca, table, global] of hoisted) hoist(alloca, table, global);
  },
});

interface Table {
  readonly contents: Constant;
  /** The writes and the lifetime markers. */
  readonly obsolete: readonly Instruction[];
  readonly casts: readonly Instruction[];
}

/** What the array holds, or why it is not a constant table. */
function readTable(alloca: Alloca, type: ArrayType, nested: boolean): Table | string {
  if (alloca.count !== undefined) return 'it allocates more than one array';
  if (alloca.addressSpace !== 0) return `it is in address space ${alloca.addressSpace}`;
  if (!nested && isAggregateType(type.element)) return "its elements are aggregates, which takes the option 'nested'";
  if (!canBeGlobal(type)) return `a global cannot hold ${type}`;
  const { uses, casts } = addressUsesOf(alloca);
  if (leafCountOf(type) > uses.length + MOST_UNWRITTEN_LEAVES) return 'it is too large to spell out';
  let mayReadPadding: boolean | undefined;
  const contents = new TableContents(type, () => (mayReadPadding ??= !loadsOnlyMembers(alloca, type)));
  const obsolete: Instruction[] = [];
  for (const use of uses) {
    const obstacle = recordUse(use, contents, nested);
    if (obstacle !== undefined) return obstacle;
    if (!isOpcode(use.user, 'load')) obsolete.push(use.user as Instruction);
  }
  if (obsolete.every(isLifetimeMarker)) return 'nothing is stored to it';
  return { contents: contents.toConstant(), obsolete, casts: casts as readonly Instruction[] };
}

function canBeGlobal(type: Type): boolean {
  if (!isFoldable(type)) return false;
  if (type.kind === 'struct') return [...new Set(type.fields)].every(canBeGlobal);
  if (type.kind === 'array' || (type.kind === 'vector' && !type.scalable)) return canBeGlobal(type.element);
  return type.kind === 'integer' || type.kind === 'float' || type.kind === 'pointer';
}

/** Returns why this use keeps the array local, if it does. */
function recordUse(
  { user, index, offset, isCast }: AddressUse,
  contents: TableContents,
  nested: boolean,
): string | undefined {
  const needsNested = "it is written more than an element at a time, which takes the option 'nested'";
  const unknownPlace = 'it is written at an offset that is not constant';
  if (isOpcode(user, 'call') && isLifetimeMarker(user)) return undefined;
  if (index === 0 && isSimpleBlockWrite(user)) {
    if (!nested) return needsNested;
    return offset === undefined ? unknownPlace : contents.writeBlock(offset, user);
  }
  if (!isOpcode(user, 'load') && !(isOpcode(user, 'store') && index === 1)) {
    return `its address is an operand of '${(user as Instruction).opcode}'`;
  }
  if (!user.isSimple) return `it has a volatile or atomic ${user.opcode}`;
  if (isCast) return `it has a ${user.opcode} through a cast`;
  if (user.opcode === 'load') return undefined;
  if (!nested && isAggregateType(user.accessType)) return needsNested;
  return offset === undefined ? unknownPlace : contents.store(offset, user.value);
}

function globalFor(alloca: Alloca, initializer: Constant, merge: boolean): GlobalVariable {
  const { module } = alloca.function;
  let global = merge ? sharedTables.get(module)?.get(initializer) : undefined;
  // Another pass may have run since it was made.
  if (global === undefined || global.isErased || !global.isConstant || global.definitiveInitializer !== initializer) {
    const properties = { linkage: 'internal', unnamedAddress: 'unnamed_addr', isConstant: true } as const;
    global = module.addVariable(`${alloca.name}.hca`, initializer.type, { ...properties, initializer });
    if (merge) sharedTables.set(module, (sharedTables.get(module) ?? new Map()).set(initializer, global));
  }
  const written = alloca.writtenAlignment ?? 1;
  if (written > (global.alignment ?? module.dataLayout.abiAlignmentOf(initializer.type))) {
    // An array without `align` may share the table, and relies on the preferred alignment.
    const least = merge ? module.dataLayout.preferredAlignmentOf(initializer.type) : 1;
    global.update({ alignment: Math.max(written, least) });
  }
  return global;
}

function hoist(alloca: Alloca, { obsolete, casts }: Table, global: GlobalVariable): void {
  alloca.function.eraseInstructions(obsolete);
  for (const cast of [...casts].reverse()) if (!cast.hasUses) cast.erase();
  alloca.replaceAllUsesWith(global);
  alloca.erase();
}
