/** Describes functions and constants by numbers that mean the same in two modules, to tell what differs between them. */
import {
  type AttributeList,
  type Constant,
  type Instruction,
  type IrFunction,
  isCallSite,
  isConstant,
  isDebugIntrinsic,
  isGlobal,
  type Metadata,
  type Opcode,
  type Type,
  type Value,
} from '@gpuir/ir-core';
import { labelOfGlobal } from '../values/datum-text.js';

/** One function, block by block and instruction by instruction. Names of values and debug info are left out. */
export interface Outline {
  readonly header: number;
  readonly blocks: readonly (readonly Line[])[];
}

export interface Line {
  readonly instruction: Instruction;
  /** With each operand by its position in the function. */
  readonly exact: number;
  /** With each operand by what kind of instruction it is, which edits elsewhere leave alone. */
  readonly loose: number;
}

/** The members, beyond its type and operands, that say what some kind of instruction or expression does. */
const DETAILS: Partial<Record<Opcode, readonly string[]>> = {
  icmp: ['predicate'],
  fcmp: ['predicate'],
  extractvalue: ['indices'],
  insertvalue: ['indices'],
  getelementptr: ['sourceElementType'],
  alloca: ['allocatedType', 'writtenAlignment'],
  load: ['writtenAlignment', 'ordering', 'syncScope'],
  store: ['writtenAlignment', 'ordering', 'syncScope'],
  fence: ['ordering', 'syncScope'],
  atomicrmw: ['operation', 'writtenAlignment', 'ordering', 'syncScope'],
  cmpxchg: ['writtenAlignment', 'ordering', 'failureOrdering', 'syncScope'],
};

/** The metadata that is a promise, and not a hint. */
// prettier-ignore
const PROMISES: readonly string[] = [
  'range', 'nonnull', 'align', 'noundef', 'nofpclass', 'dereferenceable', 'dereferenceable_or_null', 'tbaa',
  'alias.scope', 'noalias', 'invariant.load',
];

/** Metadata is followed this far, since a scope names itself. */
const METADATA_DEPTH = 4;

/** Gives equal numbers to equal things. A pointer's pointee, and a struct's name, make no difference. */
export class Outliner {
  private readonly numbers = new Map<string, number>();
  private readonly known = new WeakMap<object, number>();

  outlineOf(fn: IrFunction): Outline {
    const blocks = fn.blocks().map((block) => block.instructions().filter((each) => !isDebugIntrinsic(each)));
    const positions = new Map<Value, number>();
    for (const value of [...fn.arguments, ...fn.blocks(), ...blocks.flat()]) positions.set(value, positions.size);
    const kinds = new Map<Value, number>(blocks.flat().map((each) => [each, this.kindOf(each)]));
    const describe = (instruction: Instruction, local: (value: Value) => unknown): number =>
      this.number([
        kinds.get(instruction),
        ...instruction.operands().map((each) => this.foreign(each) ?? `%${local(each)}`),
      ]);
    const loosely = (value: Value): unknown =>
      value.kind === 'argument' ? `a${value.index}` : kinds.get(value.kind === 'block' ? value.terminator : value);
    return {
      header: this.interfaceOf(fn),
      blocks: blocks.map((block) =>
        block.map((instruction) => ({
          instruction,
          exact: describe(instruction, (value) => positions.get(value)),
          loose: describe(instruction, loosely),
        })),
      ),
    };
  }

  typeOf(type: Type): number {
    return this.remembered(type, () => {
      const of = (types: readonly Type[]): number[] => types.map((each) => this.typeOf(each));
      if (type.kind === 'pointer') return ['ptr', type.addressSpace];
      if (type.kind === 'struct') return ['struct', type.packed, type.opaque, ...of(type.fields)];
      if (type.kind === 'function') return ['function', type.variadic, ...of([type.returnType, ...type.parameters])];
      if (type.kind !== 'array' && type.kind !== 'vector') return [String(type)];
      return [type.kind, type.length, type.kind === 'vector' && type.scalable, this.typeOf(type.element)];
    });
  }

  constantOf(constant: Constant): number {
    if (isGlobal(constant)) {
      return this.number([labelOfGlobal(constant), constant.kind === 'alias' && this.constantOf(constant.target)]);
    }
    return this.remembered(constant, () => [constant.kind, this.typeOf(constant.type), ...this.partsOf(constant)]);
  }

  private partsOf(constant: Constant): readonly unknown[] {
    const of = (constants: readonly Constant[]): number[] => constants.map((each) => this.constantOf(each));
    switch (constant.kind) {
      case 'int':
        return [constant.unsigned.toString(16)];
      case 'float':
        return [constant.bits];
      case 'string':
        return [constant.bytes];
      case 'aggregate':
        return of(constant.elements);
      case 'splat':
        return of([constant.element]);
      case 'block-address':
        return [this.constantOf(constant.function), constant.block.name];
      case 'expression':
        return [constant.opcode, constant.flags(), ...this.detailsOf(constant), ...of(constant.operands())];
      default:
        return 'operands' in constant ? of(constant.operands()) : [];
    }
  }

  /** Undefined for a value of the function itself. */
  private foreign(value: Value): number | undefined {
    if (isConstant(value)) return this.constantOf(value);
    if (value.kind === 'asm') return this.number([value.assembly, value.constraints, value.flags]);
    return value.kind === 'metadata' ? this.metadataOf(value.metadata, METADATA_DEPTH) : undefined;
  }

  private kindOf(instruction: Instruction): number {
    const parts: unknown[] = [instruction.opcode, this.typeOf(instruction.type), instruction.flags()];
    parts.push(...this.detailsOf(instruction));
    if (isCallSite(instruction)) {
      const { attributes, callingConvention, calledFunction } = instruction;
      parts.push(
        callingConvention,
        this.attributesOf(attributes),
        instruction.bundles().map(({ tag }) => tag),
      );
      if (calledFunction?.isDeclaration) parts.push(this.interfaceOf(calledFunction));
      else parts.push(calledFunction?.callingConvention);
    }
    for (const [kind, node] of instruction.allMetadata()) {
      if (PROMISES.includes(kind))
        parts.push(
          kind,
          this.remembered(node, () => [this.metadataOf(node, METADATA_DEPTH)]),
        );
    }
    return this.number(parts);
  }

  private detailsOf(operation: { readonly opcode: Opcode }): string[] {
    return (DETAILS[operation.opcode] ?? []).map((name) => this.textOf(Reflect.get(operation, name)));
  }

  private interfaceOf({ functionType, callingConvention, attributes }: IrFunction): number {
    return this.number([this.typeOf(functionType), callingConvention, this.attributesOf(attributes)]);
  }

  private attributesOf(list: AttributeList): number {
    return this.remembered(list, () =>
      [list.fn, list.result, ...list.parameters].flatMap((set, place) =>
        set
          .all()
          .map((attribute) => `${place}${this.textOf(attribute)}`)
          .sort(),
      ),
    );
  }

  private metadataOf(metadata: Metadata | null, depth: number): number {
    if (metadata === null || depth === 0) return -1;
    if (metadata.kind === 'string') return this.number([metadata.value]);
    if (metadata.kind === 'value') return isConstant(metadata.value) ? this.constantOf(metadata.value) : -1;
    return this.number(metadata.name === '' ? metadata.operands.map((each) => this.metadataOf(each, depth - 1)) : []);
  }

  private textOf(value: unknown): string {
    return JSON.stringify(value ?? null, (_, each: unknown) => {
      if (typeof each === 'bigint') return String(each);
      return typeof each === 'object' && each !== null && 'types' in each ? this.typeOf(each as Type) : each;
    });
  }

  private remembered(key: object, parts: () => readonly unknown[]): number {
    if (!this.known.has(key)) this.known.set(key, this.number(parts()));
    return this.known.get(key)!;
  }

  private number(parts: readonly unknown[]): number {
    const text = parts.join('|');
    if (!this.numbers.has(text)) this.numbers.set(text, this.numbers.size);
    return this.numbers.get(text)!;
  }
}

export function areSameOutlines(a: Outline, b: Outline): boolean {
  const isSameBlock = (lines: readonly Line[], index: number): boolean =>
    lines.every((line, i) => line.exact === b.blocks[index][i].exact);
  return a.header === b.header && haveSameShape(a, b) && a.blocks.every(isSameBlock);
}

function haveSameShape(a: Outline, b: Outline): boolean {
  return a.blocks.length === b.blocks.length && a.blocks.every((lines, i) => lines.length === b.blocks[i].length);
}

/** What one version of a function has and the other lacks. */
export interface Novelty {
  /** By index. */
  readonly blocks: readonly number[];
  readonly instructions: ReadonlySet<Instruction>;
}

/** Where no block can be singled out, as when only the function's attributes differ, all count. */
export function noveltiesOf(before: Outline, after: Outline): [before: Novelty, after: Novelty] {
  const key = haveSameShape(before, after) ? 'exact' : 'loose';
  const noveltyOf = (own: Outline, other: Outline): Novelty => {
    const textOf = (lines: readonly Line[], index: number): string =>
      (key === 'exact' ? index : '') + lines.map((line) => `,${line[key]}`).join('');
    const otherBlocks = new Set(other.blocks.map(textOf));
    const otherLines = new Set(other.blocks.flat().map((line) => line[key]));
    return {
      blocks: [...own.blocks.keys()].filter(
        (i) => own.header !== other.header || !otherBlocks.has(textOf(own.blocks[i], i)),
      ),
      instructions: new Set(own.blocks.flat().flatMap((line) => (otherLines.has(line[key]) ? [] : line.instruction))),
    };
  };
  const [old, now] = [noveltyOf(before, after), noveltyOf(after, before)];
  if (old.blocks.length + now.blocks.length > 0) return [old, now];
  return [
    { ...old, blocks: [...before.blocks.keys()] },
    { ...now, blocks: [...after.blocks.keys()] },
  ];
}
