/** Reads the records of variables, functions, aliases, ifuncs and comdats. */
import type { Comdat, GlobalProperties, GlobalValue, Linkage, VariableProperties } from '@gpuir/ir-core';
import { FUNCTION_OPERANDS, GlobalAlias, GlobalVariable, IrFunction } from '@gpuir/ir-core/internal';
import type { BitRecord } from '../../bitstream/record.js';
import {
  CODE_MODELS,
  comdatSelections,
  DLL_STORAGES,
  LINKAGE_CODES,
  SANITIZERS,
  THREAD_MODELS,
  UNNAMED_ADDRESSES,
  VISIBILITIES,
  FORMER_LINKAGES,
} from '../../records/global-fields.js';
import type { ModuleContext } from './module-context.js';

const LINKAGES: (Linkage | undefined)[] = Object.assign([], FORMER_LINKAGES);
for (const [linkage, code] of Object.entries(LINKAGE_CODES)) LINKAGES[code] = linkage as Linkage;

type Writable<T> = { -readonly [K in keyof T]: T[K] };

export class GlobalRecords {
  /** In the order of their records. They join the module once all have their names. */
  readonly globals: GlobalValue[] = [];
  /** The functions that have a body, in the order in which the bodies follow. */
  readonly definitions: IrFunction[] = [];
  readonly sections: string[] = [];
  readonly collectors: string[] = [];
  /** Since LLVM 5, each record starts with where its name is in this table. Before, a block gave the names. */
  strings: string | undefined = undefined;
  private readonly comdats: Comdat[] = [];
  /** Operands are constants, which come later. */
  private readonly operands: { global: GlobalValue; index: number; id: number; offset: number }[] = [];
  private readonly record: BitRecord;

  constructor(private readonly context: ModuleContext) {
    this.record = context.record;
  }

  readComdat(): void {
    const { record } = this;
    const stored = this.nextName();
    const selection = record.nextIn([undefined, ...comdatSelections(this.context.release)], 'comdat kind');
    this.comdats.push({ name: this.strings === undefined ? record.nextString(record.next()) : stored, selection });
    record.finish('a comdat');
  }

  readVariable(): void {
    const { context, record } = this;
    const name = this.nextName();
    const typeId = record.next();
    const flags = record.next();
    const type = context.type(typeId);
    const isValueType = (flags & 2) !== 0;
    const valueType = isValueType ? type : context.pointee(typeId);
    const addressSpace = isValueType || type.kind !== 'pointer' ? flags >>> 2 : type.addressSpace;
    const global = new GlobalVariable(context.module, valueType, context.addressSpace(addressSpace));
    const properties: Writable<VariableProperties> = global;
    properties.isConstant = (flags & 1) !== 0;
    this.expectOperand(global, 0, record.next());
    properties.linkage = record.nextIn(LINKAGES, 'linkage');
    this.readPlacement(properties);
    properties.threadLocal = this.optionalIn(THREAD_MODELS, 'thread-local model');
    properties.unnamedAddress = this.optionalIn(UNNAMED_ADDRESSES, 'unnamed_addr');
    properties.externallyInitialized = record.optional() !== 0;
    properties.dllStorage = this.optionalIn(DLL_STORAGES, 'DLL storage class');
    properties.comdat = this.optionalIn(this.comdats, 'comdat');
    properties.attributes = context.attributes(record.optional()).fn;
    this.readPreemption(properties);
    this.readPartition(properties);
    const sanitizers = record.optional();
    if (sanitizers >>> SANITIZERS.length !== 0) throw record.unknown(`sanitizer flags ${sanitizers}`);
    if (sanitizers !== 0) properties.sanitizers = SANITIZERS.filter((_, bit) => sanitizers & (1 << bit));
    properties.codeModel = this.optionalIn(CODE_MODELS, 'code model');
    this.add(global, name);
  }

  readFunction(): void {
    const { context, record } = this;
    const name = this.nextName();
    const typeId = record.next();
    const type = context.pointees.get(typeId) ?? context.type(typeId);
    if (type.kind !== 'function') throw record.error(`a function cannot have the type ${type}`);
    context.allocate(100 * type.parameters.length);
    const spaceIndex = record.cursor + 15;
    const space = spaceIndex < record.length ? record.at(spaceIndex) : context.module.dataLayout.programAddressSpace;
    const fn = new IrFunction(context.module, type, context.addressSpace(space));
    const properties: Writable<IrFunction> = fn;
    properties.callingConvention = context.callingConvention(record.next());
    if (record.next() === 0) this.definitions.push(fn);
    properties.linkage = record.nextIn(LINKAGES, 'linkage');
    properties.attributes = context.withPointees(context.attributes(record.next()), typeId);
    this.readPlacement(properties);
    properties.garbageCollector = this.optionalIn(this.collectors, 'garbage collector') || undefined;
    properties.unnamedAddress = this.optionalIn(UNNAMED_ADDRESSES, 'unnamed_addr');
    this.expectOperand(fn, FUNCTION_OPERANDS.indexOf('prologue'), record.optional());
    properties.dllStorage = this.optionalIn(DLL_STORAGES, 'DLL storage class');
    properties.comdat = this.optionalIn(this.comdats, 'comdat');
    this.expectOperand(fn, FUNCTION_OPERANDS.indexOf('prefix'), record.optional());
    this.expectOperand(fn, FUNCTION_OPERANDS.indexOf('personality'), record.optional());
    this.readPreemption(properties);
    record.optional();
    this.readPartition(properties);
    const preferred = context.alignment(record.optional());
    if (preferred !== 0) properties.preferredAlignment = 2 ** (preferred - 1);
    this.add(fn, name);
  }

  /** Before LLVM 3.8, an alias had the type of its pointer and no address space of its own. */
  readAlias(kind: 'alias' | 'ifunc', hasValueType: boolean): void {
    const { context, record } = this;
    const name = this.nextName();
    const typeId = record.next();
    const type = context.type(typeId);
    const valueType = hasValueType ? type : context.pointee(typeId);
    const addressSpace = hasValueType || type.kind !== 'pointer' ? record.next() : type.addressSpace;
    const global = new GlobalAlias(kind, context.module, valueType, context.addressSpace(addressSpace));
    const properties: Writable<GlobalProperties> = global;
    this.expectOperand(global, 0, (record.next() >>> 0) + 1);
    properties.linkage = record.nextIn(LINKAGES, 'linkage');
    properties.visibility = this.optionalIn(VISIBILITIES, 'visibility');
    if (kind === 'alias') {
      properties.dllStorage = this.optionalIn(DLL_STORAGES, 'DLL storage class');
      properties.threadLocal = this.optionalIn(THREAD_MODELS, 'thread-local model');
      properties.unnamedAddress = this.optionalIn(UNNAMED_ADDRESSES, 'unnamed_addr');
    }
    this.readPreemption(properties);
    this.readPartition(properties);
    this.add(global, name);
  }

  /** Gives the globals their operands and adds them to the module, with the comdats that they use. */
  finish(): void {
    const { module, values } = this.context;
    for (const { global, index, id, offset } of this.operands) {
      this.record.offset = offset;
      const operand = values.constant(id);
      if (global.kind === 'variable' && operand.type !== global.valueType) {
        throw this.record.error(`@${global.name} holds ${global.valueType}, not ${operand.type}`);
      }
      global._setOperand(index, operand);
    }
    for (const global of this.globals) {
      if (module.getGlobal(global.name) !== undefined) throw this.record.error(`two globals are named @${global.name}`);
      module._register(global);
    }
    for (const { comdat } of [...module._functions, ...module._variables]) {
      if (comdat === undefined) continue;
      if ((module._comdats.get(comdat.name) ?? comdat) !== comdat) {
        throw this.record.error(`two comdats are named $${comdat.name}`);
      }
      module._comdats.set(comdat.name, comdat);
    }
  }

  private add(global: GlobalValue, name: string): void {
    this.record.finish(`a global ${global.kind}`);
    global._name = name;
    this.globals.push(global);
    this.context.values.add(global);
  }

  /** `field` is one more than the number of a value, or 0 for none. */
  private expectOperand(global: GlobalValue, index: number, field: number): void {
    if (field !== 0) this.operands.push({ global, index, id: (field >>> 0) - 1, offset: this.record.offset });
  }

  private optionalIn<T>(table: readonly T[], what: string): T | undefined {
    const code = this.record.optional();
    if (code !== 0 && table[code - 1] === undefined) throw this.record.unknown(`${what} ${code >>> 0}`);
    return code === 0 ? undefined : table[code - 1];
  }

  private nextName(): string {
    if (this.strings === undefined) return '';
    const start = this.record.next() >>> 0;
    const end = start + (this.record.next() >>> 0);
    if (end > this.strings.length) throw this.record.error('a name lies outside the string table');
    this.context.allocate(end - start);
    return this.strings.slice(start, end);
  }

  private readPlacement(properties: Writable<GlobalProperties>): void {
    const alignment = this.context.alignment(this.record.next());
    if (alignment !== 0) properties.alignment = 2 ** (alignment - 1);
    properties.section = this.optionalIn(this.sections, 'section');
    properties.visibility = this.optionalIn(VISIBILITIES, 'visibility');
  }

  /** The text leaves out `dso_local` where linkage or visibility implies it. */
  private readPreemption(properties: Writable<GlobalProperties>): void {
    const { linkage, visibility } = properties;
    const isLocal = linkage === 'internal' || linkage === 'private';
    const isImplied = isLocal || (visibility !== undefined && linkage !== 'extern_weak');
    if (this.record.optional() !== 0 && !isImplied) properties.preemption = 'dso_local';
  }

  private readPartition(properties: Writable<GlobalProperties>): void {
    if (this.record.remaining >= 2) properties.partition = this.nextName() || undefined;
  }
}
