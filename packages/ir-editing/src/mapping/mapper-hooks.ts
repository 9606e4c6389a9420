/** The places at which a user of `Mapper` can decide what something becomes. */
import type {
  AttributeList,
  Builder,
  CallSite,
  Constant,
  GlobalAlias,
  GlobalValue,
  GlobalVariable,
  Instruction,
  IrFunction,
  MetadataField,
  MetadataNode,
  StructType,
  Type,
  Value,
} from '@gpuir/ir-core';
import type { Mapper } from './mapper.js';

/** What a copy of a node is made of, in terms of the source: the mapper goes on to map each field. */
export interface NodeContents {
  /** '' for a tuple. */
  readonly name: string;
  readonly distinct: boolean;
  /** An array for a tuple, a `DIExpression` and a `DIArgList`. */
  readonly fields: Readonly<Record<string, MetadataField>> | readonly MetadataField[];
}

/**
 * Each hook is given something of the source and answers with something of the target, or with undefined to get
 * the default. Hooks may call the mapper back. Those for types, constants, globals and nodes are asked once for each.
 */
export interface MapperHooks {
  /** Asked at every depth of a type. */
  type?(type: Type, mapper: Mapper): Type | undefined;
  /** The fields of the copy of an identified struct. They may name that copy. */
  fieldsOf?(struct: StructType, mapper: Mapper): readonly Type[] | undefined;
  /** The type of an instruction's copy, where it does not follow from the original's. May be asked twice. */
  typeOf?(instruction: Instruction, mapper: Mapper): Type | undefined;
  /** The allocated type, the source element type, or the type of the function called. */
  secondTypeOf?(instruction: Instruction, mapper: Mapper): Type | undefined;

  /** An existing global to stand for this one, which is then neither declared nor defined. */
  global?(global: GlobalValue, mapper: Mapper): Constant | undefined;
  /** What the copy of a global holds; for a function, its type. */
  valueTypeOf?(global: GlobalValue, mapper: Mapper): Type | undefined;
  nameOf?(global: GlobalValue, mapper: Mapper): string | undefined;
  /** The initializer of a variable's copy, or the target of an alias's. */
  initializer?(global: GlobalVariable | GlobalAlias, mapper: Mapper): Constant | undefined;
  /** Asked at every depth, for all constants but globals. */
  constant?(constant: Constant, mapper: Mapper): Constant | undefined;

  /** Given the attributes after the default mapping, and the function or call of the source that has them. */
  attributes?(mapped: AttributeList, owner: IrFunction | CallSite, mapper: Mapper): AttributeList | undefined;

  /** An existing node to stand for this one, or null for none: it is left out of attachments and named metadata. */
  node?(node: MetadataNode, mapper: Mapper): MetadataNode | null | undefined;
  /** Whether to copy a node that is in the target already. By default such a node is shared. */
  duplicates?(node: MetadataNode): boolean;
  /** What the copy of a node holds. Unlike `node`, this is safe on cycles and on long chains. */
  contentsOf?(node: MetadataNode, mapper: Mapper): NodeContents | undefined;

  /**
   * Bodies of another module are moved rather than copied, which is several times faster and leaves that module of no
   * more use. Each instruction then stands for itself, and the hook `instruction` is not asked.
   */
  readonly movesBodies?: boolean;

  /** Builds what stands for an instruction, and returns its value; null if it has none. */
  instruction?(instruction: Instruction, builder: Builder, mapper: Mapper): Value | null | undefined;
}
