/** The tables of one module, which its records refer to by number. Every look-up is checked. */
import { callingConventionName, AttributeList, type Constant, type Module, type Type } from '@gpuir/ir-core';
import type { Bitstream } from '../../bitstream/bitstream.js';
import type { BitRecord } from '../../bitstream/record.js';
import { FIXED_SYNC_SCOPES } from '../../records/instruction-fields.js';
import { OriginalEncoding, originalEncodings } from '../../records/original-encoding.js';
import { DXIL_RELEASE } from '../../records/releases.js';
import { DebugNodeReader } from '../metadata/debug-node-reader.js';
import { Locations } from '../metadata/locations.js';
import { MetadataTable } from '../metadata/metadata-table.js';
import { AddressedBlocks } from '../values/addressed-blocks.js';
import { ValueTable } from '../values/value-table.js';

const BY_POINTEE = ['byval', 'sret', 'inalloca'];

export class ModuleContext {
  readonly record: BitRecord;
  readonly types: (Type | undefined)[] = [];
  /** By the number of a typed pointer. Old records rely on these even when pointers are read as opaque. */
  readonly pointees = new Map<number, Type>();
  /** By the number of a function type: the numbers of its parameters' types, while typed pointers are read as opaque. */
  readonly parameterIds = new Map<number, Int32Array>();
  readonly attributeLists: AttributeList[] = [AttributeList.empty];
  readonly values: ValueTable;
  readonly metadata: MetadataTable;
  readonly locations: Locations;
  readonly debugNodes: DebugNodeReader;
  readonly addressedBlocks: AddressedBlocks;
  /** For each constant that has operands: how deeply it nests, and how many parts its text has. */
  readonly constantSizes = new Map<Constant, { readonly depth: number; readonly parts: number }>();
  readonly original = new OriginalEncoding();
  /** Whether to note all that the writer needs to make the same bytes again. */
  readonly keepsEncoding: boolean;
  /** By the number of a type: whether it has an identified struct in it. */
  readonly hasStruct: boolean[] = [];
  /** Goes up whenever a record names such a type. */
  structMentions = 0;
  /** Whether any metadata so far has a constant that may lead to one. */
  metadataHasStructs = false;
  bundleTags: readonly string[] = [];
  syncScopes: readonly string[] = FIXED_SYNC_SCOPES;
  private readonly conventions: string[] = [];
  private allowance: number;

  constructor(
    readonly module: Module,
    readonly stream: Bitstream,
    /** The LLVM release that wrote the module. Layouts are told from the records; this decides spelling. */
    readonly release: number,
    moduleSize: number,
  ) {
    this.record = stream.record;
    this.keepsEncoding = release === DXIL_RELEASE;
    originalEncodings.set(module, this.original);
    this.values = new ValueTable(this.record);
    this.metadata = new MetadataTable(module, this.record);
    this.locations = new Locations(module, this.record, this.metadata);
    this.debugNodes = new DebugNodeReader(this.record, this.metadata, release);
    this.addressedBlocks = new AddressedBlocks(this.record);
    this.allowance = 2 ** 24 + 256 * moduleSize;
  }

  /** Accounts for memory that the size of a record does not bound, since it repeats what others say. */
  allocate(bytes: number): void {
    this.allowance -= bytes;
    if (this.allowance < 0) throw this.record.error('the module expands to far more than a file of its size can need');
  }

  type(id: number): Type {
    const type = this.types[id];
    if (type === undefined) throw this.record.error(`type ${id >>> 0} is not defined`);
    if (this.hasStruct[id]) this.structMentions++;
    return type;
  }

  nextType(): Type {
    return this.type(this.record.next());
  }

  pointee(id: number): Type {
    const type = this.pointees.get(id);
    if (type === undefined) throw this.record.error(`expected a typed pointer, not ${this.type(id)}`);
    return type;
  }

  addressSpace(field: number): number {
    if (field >>> 24 !== 0) throw this.record.error(`there is no address space ${field >>> 0}`);
    return field;
  }

  /** Bitcode and `_alignment` both hold one more than the logarithm, or 0 for none. */
  alignment(field: number): number {
    if (field >>> 0 > 33) throw this.record.error(`an alignment of 2^${(field >>> 0) - 1} is too large`);
    return field;
  }

  attributes(id: number): AttributeList {
    const list = this.attributeLists[id];
    if (list === undefined) throw this.record.error(`attribute list ${id >>> 0} is not defined`);
    return list;
  }

  /** A bare `byval`, `sret` or `inalloca` means its pointer's pointee, which an opaque pointer no longer says. */
  withPointees(list: AttributeList, functionTypeId: number): AttributeList {
    const ids = this.pointees.size === 0 ? undefined : this.parameterIds.get(functionTypeId);
    if (ids === undefined) return list;
    let typed = list;
    list.parameters.forEach((set, index) => {
      const type = this.pointees.get(ids[index]);
      const name = BY_POINTEE.find((each) => set.get(each)?.form === 'flag');
      if (type !== undefined && name !== undefined)
        typed = typed.withParameter(index, set.with({ form: 'type', name, type }));
    });
    return typed;
  }

  callingConvention(code: number): string {
    if (code >>> 10 !== 0) throw this.record.unknown(`calling convention ${code >>> 0}`);
    return (this.conventions[code] ??= callingConventionName(code, this.release));
  }
}
