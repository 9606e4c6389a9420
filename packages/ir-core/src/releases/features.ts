/** The releases that have each construct that is neither an opcode, a flag, an attribute nor a debug-info field. */
import { between, type Releases, since, until, upgradedAfter } from './release.js';

export const FEATURES = {
  // Types.
  token: since(3.8),
  bfloat: since(11),
  x86_amx: since(12),
  x86_mmx: until(19),
  byte: since(23),
  /** Those of more than 2^23 bits. */
  widerIntegers: until(13),
  scalableVectors: since(9),
  targetTypes: since(16),
  opaquePointers: since(13),
  typedPointers: upgradedAfter(16),

  // Constants.
  poison: since(12),
  splat: since(18),
  dso_local_equivalent: since(12),
  no_cfi: since(14),
  ptrauth: since(19),
  inRangeIndex: between(4, 18),
  inRangeBytes: since(19),
  /** `f0x3F800000`, `+inf`, and decimals that are not exact. */
  floatLiterals: since(23),

  // Instructions.
  /** A phi without entries, as a block without predecessors may have. */
  emptyPhis: since(16),
  operandBundles: since(3.8),
  /** `syncscope("agent")`. Before it there was only the keyword `singlethread`. */
  namedSyncScopes: since(5),
  allocaAddressSpaces: since(5),
  /** `align` on `atomicrmw` and `cmpxchg`. */
  atomicAlignment: since(13),
  atomicFloatExchange: since(8),
  atomicPointerExchange: since(15),
  atomicFloatVectors: since(19),
  /** An atomic `load` or `store` of a vector. */
  atomicVectorAccess: since(22),
  unwindingAssembly: since(13),
  debugRecords: since(19),
  debugIntrinsics: upgradedAfter(18),
  /** Metadata, rather than a number, as the `size` or `offset` of a type in debug info. */
  computedSizes: since(21),

  // Globals.
  ifunc: since(3.9),
  local_unnamed_addr: since(3.9),
  preemption: since(6),
  partition: since(9),
  variableAttachments: since(3.9),
  declarationAttachments: since(3.9),
  variableAttributes: since(5),
  variableSanitizers: since(15),
  codeModel: since(18),
  functionAddressSpaces: since(8),
  noduplicates: until(12),
  nodeduplicate: since(13),
  preferredAlignment: since(23),
  assemblyProperties: since(23),
  sourceFileName: since(3.9),

  // Spellings of the text.
  aliasValueTypes: since(3.8),
  numberedLabels: since(9),
  numberedArguments: since(10),
  numberingGaps: since(19),
} as const satisfies Record<string, Releases>;

/** A construct that `releasesOf.feature` knows. */
export type Feature = keyof typeof FEATURES;
