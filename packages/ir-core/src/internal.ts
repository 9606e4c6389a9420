/**
 * What the readers and the pass runner need beyond the public API. It carries no promise of compatibility:
 * a package that imports it, or uses a member whose name starts with `_`, pins the exact version of this one.
 */
export { ALLOCATION_KINDS, DENORMAL_KINDS, MEMORY_ACCESSES, MEMORY_LOCATIONS } from './attributes/attribute.js';
export { type AttributeInfo, ATTRIBUTES } from './attributes/attribute-table.js';
export { AttributeGroup } from './attributes/attribute-set.js';
export {
  aggregateOfCheckedMembers,
  blockAddressOfType,
  constantExpression,
  constantWrapper,
  type ExpressionParts,
} from './constants/compound-constants.js';
export { floatFromLiteral } from './constants/float-literals.js';
export { SourceFile } from './diagnostics/source-file.js';
export { FUNCTION_OPERANDS, IrFunction } from './globals/function.js';
export { COMDAT_SELECTIONS } from './globals/global-value.js';
export { GlobalAlias, GlobalVariable } from './globals/global-variable.js';
export { FLAG_BITS } from './instructions/flags.js';
export {
  type AtomicDetail,
  type CallDetail,
  decodeAlignment,
  encodeAlignment,
  type InRange,
  type InstructionDetail,
} from './instructions/instruction-details.js';
export * as Form from './instructions/form.js';
export { InstructionNode } from './instructions/instruction-node.js';
export {
  ATOMIC_OPERATIONS,
  FLOAT_PREDICATES,
  INTEGER_PREDICATES,
  type OpcodeInfo,
  OPCODES,
  ORDERINGS,
} from './instructions/opcodes.js';
export {
  compareResultType,
  elementPointerType,
  indexedMemberType,
  operandListOf,
  vectorResultType,
} from './instructions/result-types.js';
export { Attachment } from './metadata/attachments.js';
export type { DebugConstantFamily } from './metadata/debug-constant-table.js';
export { debugConstantsByCode, debugFlagSplitter, isDebugConstantOf } from './metadata/debug-constants.js';
export {
  type DebugFieldInfo,
  type DebugFieldKind,
  type DebugNodeInfo,
  debugNodeInfo,
  debugNodeNames,
} from './metadata/debug-nodes.js';
export { DEBUG_RECORD_OPERANDS, DebugRecord, joinRecords } from './metadata/debug-record.js';
export { INLINE_NODE, MetadataNode } from './metadata/metadata.js';
export type { BodyReader, InstructionShape, UnreadInitializer, UseListOrder } from './module/reader-hooks.js';
export { HashTable } from './module/hash-table.js';
export { spellFloatLiteral } from './printer/float-spelling.js';
export { ModulePrinter } from './printer/module-printer.js';
export { LineSpeller } from './printer/line-speller.js';
export { quote, spellName } from './printer/spelling.js';
export {
  type Report,
  reportAttributeSet,
  reportConstant,
  reportGlobal,
  reportInstruction,
  reportNode,
  reportType,
} from './releases/dated-constructs.js';
export { accepts, describeAbsence, statedDialect } from './releases/dialect.js';
export { FEATURES } from './releases/features.js';
export { between, NEWEST_RELEASE, OLDEST_RELEASE, since, until } from './releases/release.js';
export { sharedDataLayout } from './types/data-layout.js';
export { findDeepestStruct, isValidAs } from './types/type-queries.js';
export { BasicBlock } from './values/basic-block.js';
export { byteStringOf } from './values/byte-strings.js';
export { ASSEMBLY_FLAGS } from './values/inline-assembly.js';
export { verifyModuleHeader } from './verifier/verifier.js';
export { InstructionDialect } from './verifier/dialect-rules.js';
export { mismatchMessage } from './verifier/mismatch.js';
export { checkOperation } from './verifier/operation-rules.js';
