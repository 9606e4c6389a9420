/**
 * The one table of debug-info nodes, with the fields that any LLVM from 3.7 to 22 has given them. A node or
 * a field that is not here is read with a warning, and kept.
 */

/** What a field holds. `metadata` may be null; `bound` is a number or metadata; `keyword` may be a number. */
export type DebugFieldKind = 'metadata' | 'string' | 'number' | 'boolean' | 'keyword' | 'bound' | 'operands';

export interface DebugNodeInfo {
  /** Null for a node whose operands have no names. */
  readonly fields: ReadonlyMap<string, DebugFieldKind> | null;
  /** The fields that every release requires. */
  readonly required: readonly string[];
}

/** A field's kind follows from its name, unless a row says otherwise. Any name not here holds metadata. */
const NAMES_BY_KIND: Record<Exclude<DebugFieldKind, 'metadata'>, string> = {
  string: `name linkageName filename directory producer header splitDebugFilename sysroot sdk identifier checksum
    source getter setter configMacros includePath isysroot apinotes targetFuncName`,
  number: `line column align runtimeVersion dwoId scopeLine virtualIndex thisAdjustment arg discriminator attributes
    dwarfAddressSpace num_extra_inhabitants atomGroup atomRank ptrAuthKey ptrAuthExtraDiscriminator dataSize
    coroSuspendIdx factor numerator denominator sourceLanguageVersion`,
  boolean: `isLocal isDefinition isOptimized isUnsigned isImplicitCode exportSymbols splitDebugInlining isDecl defaulted
    debugInfoForProfiling gnuPubnames rangesBaseAddress isArtificial keyInstructions ptrAuthIsAddressDiscriminated
    ptrAuthIsaPointer ptrAuthAuthenticatesNullValues`,
  keyword: `tag encoding language sourceLanguageName runtimeLang flags spFlags virtuality emissionKind nameTableKind cc
    checksumkind enumKind kind`,
  bound: 'count lowerBound upperBound stride bias size offset rank bitStride',
  operands: 'operands',
};

const TYPE = 'tag name scope file line baseType size align offset flags';

/** A `!` marks a required field, and `:kind` overrides the kind that the name implies. */
const ROWS: Record<string, string | null> = {
  DIArgList: null,
  DIAssignID: '',
  DIBasicType: 'tag name size align encoding num_extra_inhabitants dataSize flags',
  DICommonBlock: 'scope! declaration name file line',
  DICompileUnit: `language sourceLanguageName sourceLanguageVersion file! producer isOptimized flags:string runtimeVersion
    splitDebugFilename emissionKind enums retainedTypes subprograms globals imports macros dwoId splitDebugInlining
    debugInfoForProfiling gnuPubnames nameTableKind rangesBaseAddress sysroot sdk`,
  DICompositeType: `${TYPE} tag! num_extra_inhabitants elements runtimeLang enumKind vtableHolder templateParams identifier
    discriminator:metadata dataLocation associated allocated rank annotations specification bitStride`,
  DIDerivedType: `${TYPE} tag! baseType! extraData dwarfAddressSpace annotations ptrAuthKey ptrAuthIsAddressDiscriminated
    ptrAuthExtraDiscriminator ptrAuthIsaPointer ptrAuthAuthenticatesNullValues`,
  DIEnumerator: 'name! value:number! isUnsigned',
  DIExpression: null,
  DIFile: 'filename! directory! checksumkind checksum source',
  DIFixedPointType: 'tag name size align encoding flags kind factor numerator denominator',
  DIGenericSubrange: 'count lowerBound upperBound stride',
  DIGlobalVariable: `name linkageName scope file line type isLocal isDefinition variable expr declaration templateParams
    align annotations`,
  DIGlobalVariableExpression: 'var! expr',
  DIImportedEntity: 'tag! name scope! entity file line elements',
  DILabel: 'scope! name! file! line! column isArtificial coroSuspendIdx',
  DILexicalBlock: 'scope! file line column',
  DILexicalBlockFile: 'scope! file discriminator!',
  DILocalVariable: 'tag name arg scope! file line type flags align annotations',
  DILocation: 'line column scope! inlinedAt isImplicitCode atomGroup atomRank',
  DIMacro: 'type:keyword! line name! value:string',
  DIMacroFile: 'type:keyword line file! nodes',
  DIModule: 'scope! name! configMacros includePath isysroot sysroot apinotes file line isDecl',
  DINamespace: 'name scope! file line exportSymbols',
  DIObjCProperty: 'name file line setter getter attributes type',
  DIStringType: 'tag name stringLength stringLengthExpression stringLocationExpression size align encoding',
  DISubprogram: `name linkageName scope file line type isLocal isDefinition scopeLine containingType virtuality virtualIndex
    thisAdjustment flags spFlags isOptimized function unit templateParams declaration variables retainedNodes
    thrownTypes annotations targetFuncName keyInstructions`,
  DISubrange: 'count lowerBound upperBound stride',
  DISubrangeType: `${TYPE} lowerBound upperBound stride bias`,
  DISubroutineType: 'flags cc types!',
  DITemplateTypeParameter: 'name type! defaulted',
  DITemplateValueParameter: 'tag name type defaulted value!',
  GenericDINode: 'tag! header operands',
};

let kindsByName: Map<string, DebugFieldKind> | undefined;
const expanded = new Map<string, DebugNodeInfo>();

/** The row for a node, expanded when it is first asked for so that start-up does not pay for it. */
export function debugNodeInfo(name: string): DebugNodeInfo | undefined {
  let info = expanded.get(name);
  if (info === undefined && Object.hasOwn(ROWS, name)) expanded.set(name, (info = expand(ROWS[name])));
  return info;
}

function expand(row: string | null): DebugNodeInfo {
  if (row === null) return { fields: null, required: [] };
  kindsByName ??= new Map(
    Object.entries(NAMES_BY_KIND).flatMap(([kind, names]) =>
      names.split(/\s+/).map((name) => [name, kind as DebugFieldKind]),
    ),
  );
  const fields = new Map<string, DebugFieldKind>();
  const required: string[] = [];
  for (const [, name, kind, mark] of row.matchAll(/(\w+)(?::(\w+))?(!)?/g)) {
    fields.set(name, (kind as DebugFieldKind | undefined) ?? kindsByName.get(name) ?? 'metadata');
    if (mark) required.push(name);
  }
  return { fields, required };
}
