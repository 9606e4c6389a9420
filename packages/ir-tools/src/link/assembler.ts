/** Builds the module that a resolution describes, with one mapper for each input. The inputs are left as they are. */
import { type Constant, constantAggregate, constantCast, type Dialect, type GlobalValue } from '@gpuir/ir-core';
import { elementOf, Module, type PointerType, printName, type Type } from '@gpuir/ir-core';
import { Mapper } from '@gpuir/ir-editing';
import { ModuleFlags } from './module-flags.js';
import { NodeMerger } from './node-merger.js';
import type { Resolution } from './resolution.js';
import { StructMerger } from './struct-merger.js';
import { clash, type LinkedSymbol, propertyOf } from './symbols.js';

export type Warn = (message: string, input: Module) => void;

export function assemble(resolution: Resolution, dialect: Dialect, warn: Warn): Module {
  const modules = resolution.inputs.map(({ module }) => module);
  const [triple, dataLayout] = [(each: Module) => each.triple, (each: Module) => each.dataLayout.text].map((textOf) =>
    modules.map(textOf).find(Boolean),
  );
  const target = new Module({ name: modules[0].name, dialect, triple, dataLayout });
  target.setSourceFileName(modules[0].sourceFileName);
  target.setAssembly(modules.flatMap((module) => module.assembly));
  new Assembler(resolution, target, warn).run();
  return target;
}

class Assembler {
  private readonly mappers = new Map<Module, Mapper>();
  private readonly copies = new Map<LinkedSymbol, GlobalValue>();
  private readonly structs: StructMerger;
  private readonly nodes: NodeMerger;
  private readonly flags: ModuleFlags;
  private lastSuffix = 0;
  private hasLeftComdat = false;

  constructor(
    private readonly resolution: Resolution,
    private readonly target: Module,
    warn: Warn,
  ) {
    this.structs = new StructMerger(target);
    this.nodes = new NodeMerger(target, (global) => resolution.symbolOf(global) !== undefined);
    this.flags = new ModuleFlags(target, warn);
    for (const { module } of resolution.inputs) {
      const mapper = new Mapper(target, {
        type: (type, self) => this.structs.map(type, self),
        node: (node, self) => this.nodes.map(node, self),
        contentsOf: (node) => this.nodes.contentsOf(node),
        global: (global, self) => this.reference(global, self),
        nameOf: (global) => this.nameOf(global),
        valueTypeOf: (global) => this.appendedType(global),
        initializer: (global) => this.appendedInitializer(global),
      });
      this.mappers.set(module, mapper);
    }
  }

  run(): void {
    const { resolution, target } = this;
    for (const { module, taken } of resolution.inputs) {
      const mapper = this.mappers.get(module)!;
      for (const global of taken) {
        const symbol = resolution.bound.get(global)!;
        if (symbol.global !== global) continue;
        const copy = this.copyOf(symbol);
        if (symbol.isDefined || global.isDeclaration) mapper.define(global, copy);
      }
      this.appendNamedMetadata(module, mapper);
    }
    this.nodes.finish();
    if (this.flags.nodes.length > 0) target.setNamedMetadata('llvm.module.flags', this.flags.nodes);
    if (this.hasLeftComdat) target.dropUnreferenced();
  }

  private appendNamedMetadata(module: Module, mapper: Mapper): void {
    const { target } = this;
    const isFirst = module === this.resolution.inputs[0].module;
    for (const name of module.namedMetadataNames()) {
      // These describe one whole shader, and two cannot be joined as lists.
      if (target.dialect.family === 'dxil' && !isFirst && name.startsWith('dx.')) continue;
      const nodes = module.getNamedMetadata(name).map((node) => mapper.node(node)!);
      const isFlags = name === 'llvm.module.flags';
      if (isFlags) this.flags.add(module, nodes);
      const held = target.getNamedMetadata(name);
      target.setNamedMetadata(name, isFlags ? [] : [...new Set([...held, ...nodes])]);
    }
  }

  /** What stands for a global where its own input names it. */
  private reference(global: GlobalValue, mapper: Mapper): Constant {
    const copy = this.copyOf(this.resolution.symbolOf(global)!);
    this.structs.unify(global.valueType, copy.valueType, mapper);
    const type = mapper.type(global.type) as PointerType;
    const pointer = this.target.types.pointer(type.pointee ?? copy.valueType, copy.addressSpace);
    return constantCast('addrspacecast', constantCast('bitcast', copy, pointer), type);
  }

  private copyOf(symbol: LinkedSymbol): GlobalValue {
    let copy = this.copies.get(symbol);
    if (copy !== undefined) return copy;
    const { target } = this;
    const { global, isDefined, changes } = symbol;
    const mapper = this.mappers.get(global.module)!;
    if (isDefined || global.kind === 'function' || global.kind === 'variable') {
      copy = mapper.declare(global);
    } else {
      const [type, { name, addressSpace }] = [mapper.type(global.valueType), global];
      copy =
        type.kind === 'function'
          ? target.addFunction(name, type, { addressSpace })
          : target.addVariable(name, type, { addressSpace });
    }
    if (!isDefined && !global.isDeclaration) copy.update({ linkage: 'external' });
    const comdat = isDefined ? propertyOf(symbol, 'comdat') : undefined;
    this.hasLeftComdat ||= global.comdat !== undefined && comdat === undefined;
    copy.update({ ...changes, comdat: comdat && target.setComdat(comdat.name, comdat.selection) });
    // Hidden and protected imply it.
    if (copy.visibility !== undefined && copy.linkage !== 'extern_weak') copy.update({ preemption: undefined });
    this.copies.set(symbol, copy);
    return copy;
  }

  /** A name that other modules see is never changed, so a local global gives way even to one that comes later. */
  private nameOf(global: GlobalValue): string {
    const { visible, bound } = this.resolution;
    if (global.name === '' || visible.get(global.name) === bound.get(global)) return global.name;
    let { name } = global;
    while (visible.has(name) || this.target.getGlobal(name)) name = `${global.name}.${++this.lastSuffix}`;
    return name;
  }

  private appendedType(global: GlobalValue): Type | undefined {
    const { elements } = this.resolution.bound.get(global)!;
    if (elements === undefined || global.valueType.kind !== 'array') return undefined;
    const element = elements.at(0)?.type ?? global.valueType.element;
    return this.target.types.array(this.mappers.get(element.types.module)!.type(element), elements.length);
  }

  private appendedInitializer(global: GlobalValue): Constant | undefined {
    const symbol = this.resolution.bound.get(global)!;
    const type = this.copyOf(symbol).valueType;
    if (symbol.elements === undefined || type.kind !== 'array') return undefined;
    const elements = symbol.elements.map((element) => {
      const { module } = element.type.types;
      const copy = retyped(this.mappers.get(module)!.constant(element), type.element);
      if (copy !== undefined) return copy;
      throw clash(global, { module }, `the appending array ${printName(global)} has two types of element`);
    });
    return constantAggregate(type, elements);
  }
}

/** The constant as one of that type, if they differ only in pointees, which a conversion from `ptr` has had to guess. */
function retyped(constant: Constant, type: Type): Constant | undefined {
  const own = constant.type;
  if (own === type) return constant;
  if (own.kind === 'pointer' && type.kind === 'pointer' && own.addressSpace === type.addressSpace)
    return constantCast('bitcast', constant, type);
  if (own.kind !== 'struct' || type.kind !== 'struct' || own.fields.length !== type.fields.length) return undefined;
  const fields = type.fields.map((field, i) => retyped(elementOf(constant, i)!, field));
  return fields.every((field) => field !== undefined) ? constantAggregate(type, fields) : undefined;
}
