/** Writes the records of comdats, variables, functions, aliases and ifuncs, and the strings that they name. */
import {
  AttributeList,
  type Comdat,
  type Constant,
  type GlobalAlias,
  type GlobalValue,
  type GlobalVariable,
  type IrFunction,
} from '@gpuir/ir-core';
import { encodeAlignment, FUNCTION_OPERANDS } from '@gpuir/ir-core/internal';
import { type Abbreviation, array, fixed, literal, vbr, widthOf } from '../../bitstream/abbreviation.js';
import type { BitstreamWriter } from '../../bitstream/bitstream-writer.js';
import * as codes from '../../records/global-fields.js';
import { ModuleCode } from '../../records/record-codes.js';
import { StringList } from '../string-list.js';
import { placed, Unwritable } from '../unwritable.js';
import type { ModuleTables } from './module-tables.js';

/** A variable's record may end after its section, if all that would follow is zero. */
const SHORT_VARIABLE = 6;

/** The attributes that a global's record names. Text may give a function's alignment among them; bitcode may not. */
export function recordedAttributes(global: GlobalValue): AttributeList {
  if (global.kind === 'variable') return new AttributeList(global.attributes);
  if (global.kind !== 'function') return AttributeList.empty;
  const { attributes } = global;
  return attributes.fn.has('align') ? attributes.withFunction(attributes.fn.without('align')) : attributes;
}

export function functionOperand(fn: IrFunction, name: (typeof FUNCTION_OPERANDS)[number]): Constant | undefined {
  return fn._operands?.[FUNCTION_OPERANDS.indexOf(name)];
}

function alignmentOf(global: GlobalValue): number {
  const attribute = global.kind === 'function' ? global.attributes.fn.get('align') : undefined;
  return encodeAlignment(attribute?.form === 'integer' ? Number(attribute.value) : global.alignment);
}

/** One more than its index, or 0 for none. */
function codeIn(table: readonly string[], value: string | undefined): number {
  const code = value === undefined ? 0 : table.indexOf(value) + 1;
  if (code === 0 && value !== undefined) throw new Unwritable(`'${value}' has no known number`);
  return code;
}

export class GlobalRecords {
  /** The pieces of the string table, which has the names since LLVM 5. */
  readonly strings: string[] = [];
  private stringsSize = 0;
  private readonly release: number;
  private readonly comdats = new StringList();
  private readonly sections = new StringList();
  private readonly collectors = new StringList();
  private variableAbbreviations: Abbreviation[] = [];
  private functionAbbreviations: Abbreviation[] = [];

  constructor(
    private readonly stream: BitstreamWriter,
    private readonly tables: ModuleTables,
  ) {
    this.release = tables.target.release;
  }

  writeComdats(): void {
    for (const { comdat } of this.tables.globals) {
      const count = this.comdats.size;
      if (comdat !== undefined && this.comdats.indexOf(comdat.name) === count) this.writeComdat(comdat);
    }
  }

  writeGlobals(): void {
    const { globals, module } = this.tables;
    for (const global of globals) {
      this.declare(this.sections, ModuleCode.Section, global.section);
      if (global.kind === 'function') this.declare(this.collectors, ModuleCode.Collector, global.garbageCollector);
    }
    this.defineAbbreviations();
    for (const global of globals) {
      try {
        this.addName(global.name);
        if (global.kind === 'variable') this.writeVariable(global);
        else if (global.kind === 'function') this.writeFunction(global);
        else this.writeAlias(global);
      } catch (error) {
        throw placed(error, module, { owner: global, position: global._position });
      }
    }
  }

  private declare(list: StringList, code: number, text: string | undefined): void {
    const count = list.size;
    if (text && list.indexOf(text) === count) this.stream.stringRecord(code, text);
  }

  private defineAbbreviations(): void {
    const { stream } = this;
    const { globals, types } = this.tables;
    const name = this.release >= 5 ? [vbr(8), vbr(6)] : [];
    if (this.release >= 5) {
      this.functionAbbreviations = [stream.abbreviate(literal(ModuleCode.Function), ...name, array, vbr(4))];
    }
    const variables = globals.filter((global) => global.kind === 'variable');
    if (variables.length === 0) return;
    const largestType = variables.reduce((most, { valueType }) => Math.max(most, types.of(valueType)), 0);
    const largestAlignment = globals.reduce((most, global) => Math.max(most, alignmentOf(global)), 0);
    const optional = [largestAlignment, this.sections.size].map((most) => (most ? fixed(widthOf(most)) : literal(0)));
    const fields = [...name, fixed(widthOf(largestType)), vbr(6), vbr(6), fixed(5), ...optional];
    this.variableAbbreviations = [stream.abbreviate(literal(ModuleCode.Variable), ...fields)];
  }

  private writeComdat({ name, selection }: Comdat): void {
    const { fields } = this.stream;
    this.addName(name);
    fields.add(codeIn(codes.comdatSelections(this.release), selection));
    if (this.release < 5) fields.add(name.length).addString(name);
    this.stream.record(ModuleCode.Comdat);
  }

  private writeVariable(variable: GlobalVariable): void {
    const { release } = this;
    const { fields } = this.stream;
    const shortLength = fields.length + SHORT_VARIABLE;
    fields.addAll([
      this.tables.types.of(variable.valueType),
      (variable.addressSpace << 2) | 2 | Number(variable.isConstant),
      this.operand(variable.initializer),
      codes.LINKAGE_CODES[variable.linkage],
      ...this.placement(variable),
      codeIn(codes.THREAD_MODELS, variable.threadLocal),
      codeIn(codes.UNNAMED_ADDRESSES, variable.unnamedAddress),
      variable.externallyInitialized,
      codeIn(codes.DLL_STORAGES, variable.dllStorage),
      this.comdat(variable),
    ]);
    if (release >= 5) fields.add(this.tables.attributes.add(recordedAttributes(variable)));
    this.addPreemption(variable);
    this.addPartition(variable);
    const sanitizers = variable.sanitizers.map((name) => 1 << (codeIn(codes.SANITIZERS, name) - 1));
    if (release >= 15) fields.add(sanitizers.reduce((all, bit) => all | bit, 0));
    if (release >= 18) fields.add(codeIn(codes.CODE_MODELS, variable.codeModel));
    if (fields.low.subarray(shortLength, fields.length).every((field) => field === 0)) fields.length = shortLength;
    this.stream.record(ModuleCode.Variable, this.variableAbbreviations);
  }

  private writeFunction(fn: IrFunction): void {
    const { target, types, attributes } = this.tables;
    this.stream.fields.addAll([
      types.of(fn.functionType),
      target.conventionCode(fn.callingConvention),
      fn.isDeclaration,
      codes.LINKAGE_CODES[fn.linkage],
      attributes.add(recordedAttributes(fn)),
      ...this.placement(fn),
      fn.garbageCollector ? this.collectors.indexOf(fn.garbageCollector) + 1 : 0,
      codeIn(codes.UNNAMED_ADDRESSES, fn.unnamedAddress),
      this.operand(functionOperand(fn, 'prologue')),
      codeIn(codes.DLL_STORAGES, fn.dllStorage),
      this.comdat(fn),
      this.operand(functionOperand(fn, 'prefix')),
      this.operand(fn.personality),
    ]);
    this.addPreemption(fn);
    if (this.release >= 8) this.stream.fields.add(fn.addressSpace);
    this.addPartition(fn);
    if (this.release >= 23) this.stream.fields.add(encodeAlignment(fn.preferredAlignment));
    this.stream.record(ModuleCode.Function, this.functionAbbreviations);
  }

  /** In LLVM 3.7, an alias has the type of its pointer and no address space of its own. */
  private writeAlias(alias: GlobalAlias): void {
    const { target, types, values } = this.tables;
    const { fields } = this.stream;
    fields.addAll(target.isOldest ? [types.of(alias.type)] : [types.of(alias.valueType), alias.addressSpace]);
    fields.add(values.of(alias.target)).add(codes.LINKAGE_CODES[alias.linkage]);
    fields.add(codeIn(codes.VISIBILITIES, alias.visibility));
    if (alias.kind === 'alias') {
      fields.add(codeIn(codes.DLL_STORAGES, alias.dllStorage)).add(codeIn(codes.THREAD_MODELS, alias.threadLocal));
      fields.add(codeIn(codes.UNNAMED_ADDRESSES, alias.unnamedAddress));
    }
    this.addPreemption(alias);
    this.addPartition(alias);
    const aliasCode = target.isOldest ? ModuleCode.PointerAlias : ModuleCode.Alias;
    this.stream.record(alias.kind === 'ifunc' ? ModuleCode.IndirectFunction : aliasCode);
  }

  private operand(constant: Constant | undefined): number {
    return constant === undefined ? 0 : this.tables.values.of(constant) + 1;
  }

  private comdat({ comdat }: GlobalValue): number {
    return comdat === undefined ? 0 : this.comdats.indexOf(comdat.name) + 1;
  }

  private placement(global: GlobalValue): number[] {
    const section = global.section ? this.sections.indexOf(global.section) + 1 : 0;
    return [alignmentOf(global), section, codeIn(codes.VISIBILITIES, global.visibility)];
  }

  /** LLVM's reader adds the `dso_local` that linkage or visibility implies. */
  private addPreemption({ preemption }: GlobalValue): void {
    if (this.release >= 6) this.stream.fields.add(Number(preemption === 'dso_local'));
  }

  private addPartition({ partition }: GlobalValue): void {
    if (this.release >= 9) this.addName(partition ?? '');
  }

  private addName(name: string): void {
    if (this.release < 5) return;
    this.stream.fields.add(name === '' ? 0 : this.stringsSize).add(name.length);
    if (name !== '') this.strings.push(name);
    this.stringsSize += name.length;
  }
}
