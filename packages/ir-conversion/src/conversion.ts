/** What a step works with: the copy, ways to find things in it, and ways to tell the user. */
import { baseNameOf } from '@gpuir/ir-analysis';
import {
  Builder,
  debugPositionOf,
  dialectName,
  inputLocationOf,
  type Instruction,
  type InstructionOf,
  IrError,
  type IrFunction,
  type MetadataField,
  type MetadataNode,
  type Module,
  type Opcode,
  type Place,
  printInstruction,
  printName,
  type Release,
  type Value,
} from '@gpuir/ir-core';
import type { Mapper } from '@gpuir/ir-editing';

/** Says that something which is only a hint, or only debug info, has been dropped. */
export interface ConversionRemark {
  readonly message: string;
  /** The first place where it happened, if it has one. */
  readonly at: Place | undefined;
  /** How often it happened. */
  readonly count: number;
  /** It was debug info, whose loss a user will notice, rather than a hint to the optimizer. */
  readonly isLoss: boolean;
}

/** Builds what stands for an instruction. Null erases one without a result, and undefined leaves it as it is. */
export type Replacement<T> = (instruction: T, builder: Builder) => Value | null | undefined;

/** One conversion, while it runs. */
export class Conversion {
  /** The release that is wanted. */
  readonly release: Release;
  /** What has been dropped so far, by its message. */
  readonly remarks = new Map<string, ConversionRemark>();
  /** The parts of the data layout that the copy is to have. It gets them last, with whatever keeps its offsets. */
  layout: readonly string[];
  /** Finds the copy of anything in the input. Set as soon as copying starts. */
  mapper!: Mapper;
  private byOpcode: Map<Opcode, Instruction[]> | undefined;
  private byName: Map<string, MetadataNode[]> | undefined;
  private readonly spaces = new Set<number>();
  private readonly aggregates: Instruction[] = [];
  private readonly declared = new Set<IrFunction>();

  constructor(
    /** Never edited. Once it has been copied, its bodies may be gone. */
    readonly input: Module,
    /** The copy. Until the last step has run it may hold what its dialect lacks. */
    readonly module: Module,
  ) {
    this.release = module.dialect.newest;
    this.layout = input.dataLayout.text.split('-').filter((part) => part !== '');
  }

  /** The instructions with this opcode. The index is built once, so that a step costs only what it finds. */
  instructions<O extends Opcode>(opcode: O): InstructionOf<O>[] {
    const all = this.instructionIndex().get(opcode) ?? [];
    return all.filter((instruction) => !instruction.isErased) as InstructionOf<O>[];
  }

  /** The opcodes that `instructions` may find. */
  opcodes(): Opcode[] {
    return [...this.instructionIndex().keys()];
  }

  /** The address spaces of the pointers that instructions compute. */
  addressSpaces(): ReadonlySet<number> {
    this.instructionIndex();
    return this.spaces;
  }

  /** The instructions of the input that give a struct or an array, and are still there. */
  aggregateInstructions(): Instruction[] {
    this.instructionIndex();
    return this.aggregates.filter((instruction) => !instruction.isErased);
  }

  /** The nodes of these kinds, such as `DISubprogram`; with none, all nodes. */
  nodes(...names: string[]): MetadataNode[] {
    const index = this.nodeIndex();
    return (names.length === 0 ? [...index.keys()] : names).flatMap((name) => index.get(name) ?? []);
  }

  /** Makes a debug-info node that later steps will see. */
  addNode(
    name: string,
    fields: Readonly<Record<string, MetadataField>> | readonly MetadataField[],
    distinct = false,
  ): MetadataNode {
    const node = this.module.debugNode(name, fields, distinct);
    append(this.nodeIndex(), name, node);
    return node;
  }

  /** The declarations of an intrinsic, named without `llvm.` and without its types, or of all that match. */
  intrinsics(name: string | RegExp): IrFunction[] {
    const matches = (base: string): boolean => (typeof name === 'string' ? base === name : name.test(base));
    return [...this.declared].filter((fn) => !fn.isErased && matches(baseNameOf(fn) ?? ''));
  }

  /** Lets `instructions` find one that a step has made other than through `replace`. */
  noteInstruction(instruction: Instruction): void {
    if (this.byOpcode !== undefined) append(this.byOpcode, instruction.opcode, instruction);
  }

  /** Lets `intrinsics` find a declaration. */
  noteIntrinsic(fn: IrFunction): void {
    this.declared.add(fn);
  }

  /** Offers each instruction with this opcode to `build`. */
  replaceInstructions<O extends Opcode>(opcode: O, build: Replacement<InstructionOf<O>>): void {
    for (const instruction of this.instructions(opcode)) this.replace(instruction, build);
  }

  /** Offers each call of the intrinsic to `build`, and erases the declarations that this leaves unused. */
  replaceCalls(intrinsic: string | RegExp | IrFunction, build: Replacement<InstructionOf<'call'>>): void {
    const isName = typeof intrinsic === 'string' || intrinsic instanceof RegExp;
    for (const fn of isName ? this.intrinsics(intrinsic) : [intrinsic]) {
      for (const user of fn.users()) {
        if (user.kind === 'instruction' && user.opcode === 'call' && user.callee === fn) this.replace(user, build);
      }
      if (!fn.hasUses) fn.erase();
    }
  }

  /** Puts what `build` makes in the place of the instruction, with its name. */
  replace<T extends Instruction>(instruction: T, build: Replacement<T>): void {
    const before = instruction.previous;
    const value = build(instruction, Builder.before(instruction));
    if (value === undefined) return;
    let isNew = false;
    for (let made = instruction.previous; made !== before && made !== undefined; made = made.previous) {
      this.noteInstruction(made);
      isNew ||= made === value;
    }
    if (isNew && instruction.name !== '') (value as Instruction).takeName(instruction);
    if (value !== null && instruction.type.kind !== 'void') instruction.replaceAllUsesWith(value);
    instruction.erase();
  }

  /** Remarks that a hint has been dropped. `what` completes "dropped ...". */
  dropHint(what: string, at?: Place, count = 1): void {
    this.remark(`dropped ${what}`, at, false, count);
  }

  /** Remarks that debug info has been dropped. `what` completes "dropped ...". */
  dropDebugInfo(what: string, at?: Place): void {
    this.remark(`dropped ${what}`, at, true, 1);
  }

  /** Stops, because the wanted dialect lacks a construct that came with the release `since`. */
  refuse(what: string, at: Place | undefined, since: Release): never {
    return this.stop(`${dialectName(this.module.dialect)} has no ${what}: it came with LLVM ${since}`, at);
  }

  /** Stops with a message of one's own. */
  stop(message: string, place: Place | undefined): never {
    // A call of an intrinsic says more than its declaration.
    const [user] = place?.kind === 'function' && place.isIntrinsic ? place.users() : [];
    const at = user?.kind === 'instruction' ? user : place;
    const location = at && inputLocationOf(at);
    const instruction = at?.kind === 'instruction' && !at.isErased ? at : undefined;
    const global = instruction?.function ?? (at !== undefined && 'linkage' in at ? at : undefined);
    const source = debugPositionOf(instruction?.debugLocation);
    const where = [global && `in ${printName(global)}`, source && `at ${source.file}:${source.line}`].filter(Boolean);
    throw new IrError([
      {
        severity: 'error',
        file: this.input.name || undefined,
        ...(location && { file: location.file, line: location.line }),
        message: where.length === 0 ? message : `${message} (${where.join(', ')})`,
        excerpt: instruction && printInstruction(instruction),
      },
    ]);
  }

  private remark(message: string, at: Place | undefined, isLoss: boolean, count: number): void {
    const known = this.remarks.get(message);
    if (known === undefined) this.remarks.set(message, { message, at, count, isLoss });
    else (known as { count: number }).count += count;
  }

  private instructionIndex(): Map<Opcode, Instruction[]> {
    if (this.byOpcode !== undefined) return this.byOpcode;
    const index = new Map<Opcode, Instruction[]>();
    // Each walk over a large module costs as much as the work of most steps, so this one gathers all that they ask for.
    for (const fn of this.module.definitions()) {
      for (const block of fn.blocks()) {
        for (let each = block.first; each !== undefined; each = each.next) {
          const { type } = each;
          append(index, each.opcode, each);
          if (type.kind === 'pointer') this.spaces.add(type.addressSpace);
          else if (type.kind === 'struct' || type.kind === 'array') this.aggregates.push(each);
        }
      }
    }
    return (this.byOpcode = index);
  }

  private nodeIndex(): Map<string, MetadataNode[]> {
    if (this.byName !== undefined) return this.byName;
    const index = new Map<string, MetadataNode[]>();
    for (const node of this.mapper.madeNodes) append(index, node.name, node);
    return (this.byName = index);
  }
}

function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list === undefined) lists.set(key, [item]);
  else list.push(item);
}
