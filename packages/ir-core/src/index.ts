/** LLVM IR in memory: types, constants, instructions, metadata, and the builder, verifier and printer. */

// Modules and globals.
export { Module, type ModuleOptions } from './module/module.js';
export { limits } from './module/limits.js';
export type { BodyTranslation } from './globals/adoption.js';
export type { FunctionProperties, IrFunction } from './globals/function.js';
export type { Comdat, GlobalBase, GlobalProperties, GlobalValue, Linkage } from './globals/global-value.js';
export type { GlobalAlias, GlobalVariable, VariableProperties } from './globals/global-variable.js';
export {
  type Attribute,
  type AttributeArguments,
  type AttributeOf,
  CAPTURE_COMPONENTS,
  type DenormalMode,
  FLOAT_CLASSES,
  type Interval,
  type MemoryAccess,
  type MemoryLocation,
} from './attributes/attribute.js';
export type { AttributePlace } from './attributes/attribute-table.js';
export { callingConventionCode, callingConventionName } from './attributes/calling-conventions.js';
export { AttributeList, AttributeSet } from './attributes/attribute-set.js';

// Releases and dialects.
export { type Release, RELEASES, type Releases } from './releases/release.js';
export {
  type Dialect,
  dialectName,
  dialectNamed,
  dialectOfRelease,
  dialects,
  maySupport,
  supports,
} from './releases/dialect.js';
export type { Feature } from './releases/features.js';
export { releasesOf } from './releases/releases-of.js';

// Types.
export type {
  ArrayType,
  ByteType,
  FloatFormat,
  FloatType,
  FunctionType,
  IntegerType,
  PointerType,
  SimpleType,
  StructType,
  TargetType,
  Type,
  TypeBase,
  VectorType,
} from './types/type.js';
export type { TypeTable } from './types/type-table.js';
export {
  isAggregateType,
  isSized,
  memberCountOf,
  memberTypeOf,
  scalarTypeOf,
  withShapeOf,
} from './types/type-queries.js';
export { DataLayout } from './types/data-layout.js';

// Values.
export { isConstant, isGlobal, type Use, type User, type Value, type ValueBase } from './values/value.js';
export type { Argument } from './values/argument.js';
export type { BasicBlock } from './values/basic-block.js';
export { InlineAssembly } from './values/inline-assembly.js';
export { fromByteString, toByteString } from './values/byte-strings.js';

// Constants.
export type {
  BlockAddress,
  Constant,
  ConstantAggregate,
  ConstantBase,
  ConstantExpression,
  ConstantFloat,
  ConstantInt,
  ConstantKeyword,
  ConstantSplat,
  ConstantString,
  ConstantWrapper,
} from './constants/constant.js';
export {
  constantFloat,
  constantFloatFromBits,
  constantInt,
  constantString,
  nullValue,
  poison,
  undef,
} from './constants/constant-factories.js';
export {
  blockAddress,
  constantAggregate,
  constantByte,
  constantCast,
  constantElementPointer,
  constantLike,
  constantSplat,
} from './constants/compound-constants.js';
export { elementOf, isNullValue, splatValueOf } from './constants/constant-queries.js';
export { convertFloatBits, floatFromNumber, floatToNumber } from './constants/float-formats.js';

// Instructions.
export type { Flag } from './instructions/flags.js';
export {
  allowsFlag,
  type AtomicOrdering,
  type BinaryOpcode,
  type CastOpcode,
  type FloatPredicate,
  type IntegerPredicate,
  isCommutative,
  type Opcode,
  type TerminatorOpcode,
} from './instructions/opcodes.js';
export type { InstructionBase } from './instructions/instruction-base.js';
export type {
  AccessMembers,
  AlignedMembers,
  CallMembers,
  CallSite,
  Incoming,
  Instruction,
  InstructionOf,
  OpcodeMembers,
  PhiMembers,
  SwitchCase,
  SwitchMembers,
  Terminator,
  TerminatorMembers,
} from './instructions/instruction-views.js';
export { areIdentical } from './instructions/instruction-equality.js';
export { cloneInstruction, type InstructionChanges } from './instructions/instruction-node.js';
export {
  isBinary,
  isCallSite,
  isCast,
  isExceptionPad,
  isOpcode,
  isTerminator,
  type MemoryEffects,
  memoryEffectsOf,
} from './instructions/instruction-queries.js';
export { type AccessOptions, Builder, type BuildOptions, type CallOptions } from './builder/builder.js';

// Metadata and debug info.
export {
  type DebugKeywords,
  type DebugOperands,
  type Metadata,
  type MetadataField,
  type MetadataNode,
  MetadataOperand,
  type MetadataString,
  metadataString,
  ValueAsMetadata,
} from './metadata/metadata.js';
export { debugConstant, debugConstantValue, debugOperationArgumentCount } from './metadata/debug-constants.js';
export type { DebugRecord } from './metadata/debug-record.js';
export {
  type DebugPosition,
  debugPositionOf,
  type DebugVariableUse,
  debugVariableUses,
  isDebugIntrinsic,
} from './metadata/debug-variables.js';

// Control flow.
export { ControlFlowGraph, type Graph } from './control-flow/control-flow-graph.js';
export { GraphDominators } from './control-flow/graph-dominators.js';
export { DominatorTree } from './control-flow/dominator-tree.js';

// Checking and showing.
export { type Diagnostic, formatDiagnostic, IrError, type SourceLocation } from './diagnostics/diagnostic.js';
export { copyInputLocation, inputLocationOf, type Place } from './diagnostics/places.js';
export { verifyFunction, verifyModule } from './verifier/verifier.js';
export {
  printFunction,
  printGlobal,
  printInstruction,
  printModule,
  printName,
  printOperand,
  type PrintOptions,
} from './printer/print.js';
