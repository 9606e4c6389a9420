/**
 * The one way in which IR is copied, within a module or into another: LLVM's `ValueMapper` and its value map.
 *
 * What belongs to the target already stands for itself, unless `set` or a hook says otherwise. What belongs to another
 * module is made again in the target the first time that it is asked for. The source is never changed, and nothing
 * is checked: neither that operands have fitting types, nor that the target's dialect has what is copied.
 */
import {
  AttributeList,
  AttributeSet,
  type BasicBlock,
  type Builder,
  type CallSite,
  type Constant,
  type FunctionType,
  type GlobalValue,
  InlineAssembly,
  type Instruction,
  type IrFunction,
  isConstant,
  isGlobal,
  type Metadata,
  type MetadataNode,
  MetadataOperand,
  type Module,
  type StructType,
  type Type,
  type Value,
} from '@gpuir/ir-core';
import { BlockCopier, type BlockCopyOptions } from './block-copier.js';
import { rebuildConstant } from './constants.js';
import { declareGlobal, defineGlobal } from './globals.js';
import type { MapperHooks } from './mapper-hooks.js';
import { MetadataMapper } from './metadata-mapper.js';
import { TypeMapper } from './type-mapper.js';

/** Says what each value, type and node becomes in `target`, and copies code accordingly. */
export class Mapper {
  private readonly values = new Map<Value, Value>();
  private readonly types = new TypeMapper(this);
  private readonly nodes = new MetadataMapper(this);
  private readonly blocks = new BlockCopier(this);
  private readonly attributeLists = new Map<AttributeList, AttributeList>();
  private readonly groupedLists = new Map<AttributeList, AttributeList>();
  private readonly attributeSets = new Map<AttributeSet, AttributeSet>();
  private readonly attributeGroups = new Map<AttributeSet, AttributeSet>();
  /** Globals of another module that were declared because something names them, with their copies. */
  private readonly undefinedGlobals = new Map<GlobalValue, GlobalValue>();

  constructor(
    readonly target: Module,
    readonly hooks: MapperHooks = {},
  ) {}

  /** From now on `from` becomes `to`. An instruction that has a value already is not copied with its block. */
  set(from: Value, to: Value): this {
    this.values.set(from, to);
    return this;
  }

  setType(from: Type, to: Type): this {
    this.types.known.set(from, to);
    return this;
  }

  setNode(from: MetadataNode, to: MetadataNode | null): this {
    this.nodes.known.set(from, to);
    return this;
  }

  /** What the value has been mapped to so far. Unlike `value`, this makes nothing. */
  lookup(value: Value): Value | undefined {
    return this.values.get(value);
  }

  /** Every node that it has made, in order. */
  get madeNodes(): readonly MetadataNode[] {
    return this.nodes.made;
  }

  type(type: Type): Type {
    return this.types.map(type);
  }

  /** Maps identified structs, so that their copies are made, and printed, in this order. */
  structs(structs: readonly StructType[]): void {
    this.types.mapInOrder(structs);
  }

  value(value: Value): Value {
    const known = this.values.get(value);
    if (known !== undefined) return known;
    if (isConstant(value)) return this.constant(value);
    switch (value.kind) {
      case 'block':
        return this.block(value);
      case 'metadata':
        return new MetadataOperand(this.target, this.metadata(value.metadata) ?? this.target.metadataTuple([]));
      case 'asm': {
        const type = this.type(value.functionType) as FunctionType;
        return type === value.functionType
          ? value
          : new InlineAssembly(type, value.assembly, value.constraints, value.flags);
      }
      default: {
        const placeholder = value.kind === 'instruction' ? this.blocks.placeholderFor(value) : undefined;
        if (placeholder !== undefined || this.owns(value)) return placeholder ?? value;
        throw new Error(`an ${value.kind} of another module is used before its function is copied`);
      }
    }
  }

  /** A global of another module is declared at once, and defined by `finish`. */
  constant(constant: Constant): Constant {
    let mapped = this.values.get(constant) as Constant | undefined;
    if (mapped !== undefined) return mapped;
    if (isGlobal(constant)) {
      mapped = this.hooks.global?.(constant, this) ?? (this.owns(constant) ? constant : undefined);
      if (mapped === undefined) this.undefinedGlobals.set(constant, (mapped = this.declare(constant)));
    } else {
      mapped = this.hooks.constant?.(constant, this) ?? rebuildConstant(constant, this);
    }
    this.values.set(constant, mapped);
    return mapped;
  }

  /** A block of another module may be named, by a `blockaddress`, before its function is defined. */
  block(block: BasicBlock): BasicBlock {
    if (!this.values.has(block)) {
      const fn = this.owns(block) ? undefined : this.constant(block.parent);
      if (fn?.kind !== 'function') return block;
      this.blocks.declare(block.parent.blocks(), fn, {});
    }
    return this.values.get(block) as BasicBlock;
  }

  /** Null where a hook or `setNode` has dropped the node. */
  metadata(metadata: Metadata): Metadata | null {
    return this.nodes.map(metadata);
  }

  /** Null where a hook or `setNode` has dropped the node. */
  node(node: MetadataNode): MetadataNode | null {
    return this.nodes.node(node);
  }

  /** The attributes for the copy of a function or of a call. */
  attributesOf(owner: IrFunction | CallSite): AttributeList {
    const { attributes } = owner;
    let mapped = this.owns(owner) && this.hooks.type === undefined ? attributes : this.attributeLists.get(attributes);
    if (mapped === undefined) {
      const parameters = attributes.parameters.map((set) => this.attributeSet(set));
      mapped = new AttributeList(
        this.attributeSet(attributes.fn, true),
        this.attributeSet(attributes.result),
        parameters,
      );
      this.attributeLists.set(attributes, mapped);
    }
    const changed = this.hooks.attributes?.(mapped, owner, this) ?? mapped;
    if (changed.fn === mapped.fn) return changed;
    let grouped = this.groupedLists.get(changed);
    if (grouped === undefined) {
      this.groupedLists.set(changed, (grouped = changed.withFunction(this.target.attributeGroup(changed.fn))));
    }
    return grouped;
  }

  /** With `asGroup`, the result is printed as `#N`. */
  attributeSet(set: AttributeSet, asGroup = false): AttributeSet {
    const known = asGroup ? this.attributeGroups : this.attributeSets;
    let mapped = known.get(set);
    if (mapped !== undefined) return mapped;
    const all = set.all().map((each) => (each.form === 'type' ? { ...each, type: this.type(each.type) } : each));
    mapped = asGroup ? this.target.attributeGroup(AttributeSet.of(...all)) : AttributeSet.of(...all);
    known.set(set, mapped);
    return mapped;
  }

  /** Adds a global like this one to the target, without its body, initializer or metadata, and maps it to that. */
  declare<T extends GlobalValue>(global: T): T {
    const copy = declareGlobal(global, this);
    this.values.set(global, copy);
    return copy as T;
  }

  /**
   * Gives `copy` the body or the initializer of `global`, and its metadata. The arguments that have no value yet
   * become those of `copy`, in order.
   */
  define(global: GlobalValue, copy: GlobalValue): void {
    this.undefinedGlobals.delete(global);
    defineGlobal(global, copy, this);
  }

  /** Defines every global that was declared because something names it, and those that they name in turn. */
  finish(): void {
    for (const [global, copy] of this.undefinedGlobals) this.define(global, copy);
  }

  /**
   * Copies blocks into a function, and returns the copies in the same order. Edges that leave the blocks lead where
   * the originals' do, and no phi outside them gets an entry. Use a new mapper for each copy of the same blocks.
   */
  copyBlocks(blocks: readonly BasicBlock[], into: IrFunction, options: BlockCopyOptions = {}): BasicBlock[] {
    return this.blocks.copy(blocks, into, options);
  }

  /** Copies one instruction, with the debug records before it, to the builder's place. */
  copyInstruction(instruction: Instruction, builder: Builder, suffix = ''): Value | undefined {
    return this.blocks.instruction(instruction, builder, suffix);
  }

  private owns(value: Value): boolean {
    return value.type.types.module === this.target;
  }
}
