/**
 * The one table of debug-info nodes, with every field that any release has given them. A node or a field that is
 * not here is read with a warning, and kept.
 */
import { ALWAYS, between, type Releases, since, until, upgradedAfter } from '../releases/release.js';
import type { DebugConstantFamily } from './debug-constant-table.js';

/** What a field holds. `metadata` may be null; `bound` is a number or metadata; `keyword` may be a number. */
export type DebugFieldKind = 'metadata' | 'string' | 'number' | 'boolean' | 'keyword' | 'bound' | 'operands';

export interface DebugFieldInfo {
  readonly kind: DebugFieldKind;
  /** The constants that a `keyword` field takes. */
  readonly family: DebugConstantFamily | undefined;
  readonly releases: Releases;
  /** Every release that has it requires it. */
  readonly isRequired: boolean;
  readonly isNeverNull: boolean;
  /** The numbers that it takes. */
  readonly range: readonly [least: number | bigint, most: number | bigint];
}

export interface DebugNodeInfo {
  readonly releases: Releases;
  /** Null for a node whose operands have no names. */
  readonly fields: ReadonlyMap<string, DebugFieldInfo> | null;
}

type Fields = Readonly<Record<string, DebugFieldInfo>>;

function field(kind: DebugFieldKind, family?: DebugConstantFamily): DebugFieldInfo {
  return { kind, family, releases: ALWAYS, isRequired: false, isNeverNull: false, range: [0, 2n ** 64n - 1n] };
}

const [metadata, string, number, boolean, bound] = (['metadata', 'string', 'number', 'boolean', 'bound'] as const).map(
  (kind) => field(kind),
);
const oneOf = (family: DebugConstantFamily): DebugFieldInfo => field('keyword', family);
const required = (info: DebugFieldInfo): DebugFieldInfo => ({ ...info, isRequired: true });
const only = (releases: Releases, info: DebugFieldInfo): DebugFieldInfo => ({ ...info, releases });
const added = (release: number, info: DebugFieldInfo): DebugFieldInfo => only(since(release), info);

const within = (least: number | bigint, most: number | bigint, info = number): DebugFieldInfo => ({
  ...info,
  range: [least, most],
});

const line = within(0, 2 ** 32 - 1);
const short = within(0, 0xffff);
const anyNumber = within(-Infinity, Infinity);
const signedBound = within(-(2n ** 63n), 2n ** 63n - 1n, bound);
const count = within(-1, 2n ** 63n - 1n, bound);
const node: DebugFieldInfo = { ...required(metadata), isNeverNull: true };
const tag = within(0, 0xffff, oneOf('tag'));
const flags = oneOf('flag');
const encoding = oneOf('encoding');
const annotations = added(14, metadata);
const PLACE: Fields = { scope: metadata, file: metadata, line };
const SIZE: Fields = { size: bound, align: number };
const TYPE: Fields = { tag, name: string, ...PLACE, baseType: metadata, ...SIZE, offset: bound, flags };
const BOUNDS: Fields = { lowerBound: signedBound, upperBound: signedBound, stride: signedBound };

/** Each row is a function, so that a run pays only for the nodes that it meets. */
// prettier-ignore
const ROWS: Readonly<Record<string, readonly [Releases, (() => Fields) | null]>> = {
  DIArgList: [since(13), null],
  DIAssignID: [since(16), () => ({})],
  DIBasicType: [ALWAYS, () => ({
    tag, name: string, ...SIZE, encoding, flags: added(8, flags), num_extra_inhabitants: added(20, number),
    dataSize: added(22, number), scope: added(23, metadata), file: added(23, metadata), line: added(23, number),
  })],
  DICommonBlock: [since(9), () => ({ ...PLACE, scope: required(metadata), declaration: metadata, name: string })],
  DICompileUnit: [ALWAYS, () => ({
    language: within(0, 0xffff, oneOf('language')), sourceLanguageName: added(22, oneOf('languageName')),
    sourceLanguageVersion: added(22, number), file: node, producer: string, isOptimized: boolean,
    flags: string, runtimeVersion: number, splitDebugFilename: string, emissionKind: oneOf('emissionKind'),
    enums: metadata, retainedTypes: metadata, subprograms: only(until(3.8), metadata), globals: metadata,
    imports: metadata, macros: added(3.8, metadata), dwoId: number, splitDebugInlining: added(4, boolean),
    debugInfoForProfiling: added(5, boolean), gnuPubnames: only(between(6, 7), boolean),
    nameTableKind: added(8, oneOf('nameTableKind')), rangesBaseAddress: added(8, boolean), sysroot: added(11, string),
    sdk: added(11, string),
  })],
  DICompositeType: [ALWAYS, () => ({
    ...TYPE, tag: required(tag), elements: metadata, runtimeLang: oneOf('language'), vtableHolder: metadata,
    templateParams: metadata, identifier: string, discriminator: added(7, metadata), dataLocation: added(11, metadata),
    associated: added(12, metadata), allocated: added(12, metadata), rank: added(12, signedBound), annotations,
    num_extra_inhabitants: added(20, number), specification: added(20, metadata),
    enumKind: added(21, oneOf('enumKind')), bitStride: added(21, bound),
  })],
  DIDerivedType: [ALWAYS, () => ({
    ...TYPE, tag: required(tag), baseType: required(metadata), extraData: metadata, dwarfAddressSpace: added(5, number),
    annotations, ptrAuthKey: added(19, number), ptrAuthIsAddressDiscriminated: added(19, boolean),
    ptrAuthExtraDiscriminator: added(19, number), ptrAuthIsaPointer: added(19, boolean),
    ptrAuthAuthenticatesNullValues: added(19, boolean),
  })],
  DIEnumerator: [ALWAYS, () => ({ name: required(string), value: required(anyNumber), isUnsigned: added(7, boolean) })],
  DIExpression: [ALWAYS, null],
  DIFile: [ALWAYS, () => ({
    filename: required(string), directory: required(string), checksumkind: added(4, oneOf('checksumKind')),
    checksum: added(4, string), source: added(7, string),
  })],
  DIFixedPointType: [since(21), () => ({
    tag, name: string, ...SIZE, encoding, flags, kind: oneOf('fixedPointKind'), factor: anyNumber,
    numerator: anyNumber, denominator: anyNumber,
  })],
  DIGenericSubrange: [since(12), () => ({ count, ...BOUNDS })],
  DIGlobalVariable: [ALWAYS, () => ({
    name: string, linkageName: string, ...PLACE, type: metadata, isLocal: boolean, isDefinition: boolean,
    variable: only(until(3.9), metadata), expr: only(between(4, 4), metadata), declaration: metadata,
    templateParams: added(8, metadata), align: added(4, number), annotations,
  })],
  DIGlobalVariableExpression: [since(4), () => ({ var: required(metadata), expr: metadata })],
  DIImportedEntity: [ALWAYS, () => ({
    tag: required(tag), name: string, scope: required(metadata), entity: metadata, file: added(5, metadata),
    line, elements: added(14, metadata),
  })],
  DILabel: [since(7), () => ({
    scope: node, name: required(string), file: required(metadata), line: required(line),
    column: added(21, short), isArtificial: added(21, boolean), coroSuspendIdx: added(21, number),
  })],
  DILexicalBlock: [ALWAYS, () => ({ ...PLACE, scope: node, column: short })],
  DILexicalBlockFile: [ALWAYS, () => ({ scope: node, file: metadata, discriminator: required(number) })],
  DILocalVariable: [ALWAYS, () => ({
    tag: only(until(3.7), tag), name: string, arg: short, ...PLACE, scope: node, type: metadata, flags,
    align: added(4, number), annotations,
  })],
  DILocation: [ALWAYS, () => ({
    line, column: short, scope: node, inlinedAt: metadata, isImplicitCode: added(8, boolean),
    atomGroup: added(21, number), atomRank: added(21, number),
  })],
  DIMacro: [since(3.8), () => ({
    type: required(oneOf('macroType')), line, name: required(string), value: string,
  })],
  DIMacroFile: [since(3.8), () => ({
    type: oneOf('macroType'), line, file: required(metadata), nodes: metadata,
  })],
  DIModule: [ALWAYS, () => ({
    scope: required(metadata), name: required(string), configMacros: string, includePath: string,
    isysroot: only(until(9), string), sysroot: only(between(10, 10), string), apinotes: added(11, string),
    file: added(11, metadata), line: added(11, number), isDecl: added(12, boolean),
  })],
  DINamespace: [ALWAYS, () => ({
    name: string, scope: required(metadata), file: only(until(4), metadata), line: only(until(4), number),
    exportSymbols: added(4, boolean),
  })],
  DIObjCProperty: [ALWAYS, () => ({
    name: string, file: metadata, line, setter: string, getter: string, attributes: number, type: metadata,
  })],
  DIStringType: [since(12), () => ({
    tag, name: string, stringLength: metadata, stringLengthExpression: metadata,
    stringLocationExpression: added(14, metadata), ...SIZE, encoding,
  })],
  DISubprogram: [ALWAYS, () => ({
    name: string, linkageName: string, ...PLACE, type: metadata, isLocal: only(upgradedAfter(7), boolean),
    isDefinition: only(upgradedAfter(7), boolean), scopeLine: line, containingType: metadata,
    virtuality: only(upgradedAfter(7), oneOf('virtuality')), virtualIndex: number, thisAdjustment: added(3.9, within(-(2 ** 31), 2 ** 31 - 1)),
    flags, spFlags: added(8, oneOf('subprogramFlag')), isOptimized: only(upgradedAfter(7), boolean),
    function: only(until(3.7), metadata), unit: added(3.9, metadata), templateParams: metadata, declaration: metadata,
    variables: only(until(6), metadata), retainedNodes: added(7, metadata), thrownTypes: added(5, metadata),
    annotations, targetFuncName: added(15, string), keyInstructions: added(21, boolean),
  })],
  DISubrange: [ALWAYS, () => ({
    count, lowerBound: signedBound, upperBound: added(11, signedBound), stride: added(11, signedBound),
  })],
  DISubrangeType: [since(21), () => ({
    name: string, ...PLACE, baseType: metadata, ...SIZE, flags, ...BOUNDS, bias: signedBound,
  })],
  DISubroutineType: [ALWAYS, () => ({ flags, cc: added(3.9, oneOf('convention')), types: required(metadata) })],
  DITemplateTypeParameter: [ALWAYS, () => ({ name: string, type: required(metadata), defaulted: added(11, boolean) })],
  DITemplateValueParameter: [ALWAYS, () => ({
    tag, name: string, type: metadata, defaulted: added(11, boolean), value: required(metadata),
  })],
  GenericDINode: [ALWAYS, () => ({ tag: required(tag), header: string, operands: field('operands') })],
};

const expanded = new Map<string, DebugNodeInfo>();

export function debugNodeNames(): string[] {
  return Object.keys(ROWS);
}

export function debugNodeInfo(name: string): DebugNodeInfo | undefined {
  let info = expanded.get(name);
  if (info === undefined && Object.hasOwn(ROWS, name)) {
    const [releases, fields] = ROWS[name];
    expanded.set(name, (info = { releases, fields: fields && new Map(Object.entries(fields())) }));
  }
  return info;
}
