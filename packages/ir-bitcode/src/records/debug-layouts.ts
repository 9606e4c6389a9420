/**
 * Where each field of a debug-info node is in its record. Field 0 has `distinct` in its lowest bit, and often a
 * version above it. Fields were mostly added at the end, so a shorter record is an older one.
 */
import type { BitRecord } from '../bitstream/record.js';

/** How a field is stored, where that does not follow from its kind. */
export type Coding =
  | ('metadata' | 'secondBit' | 'plusOne' | 'signed32' | 'signed64' | 'rotated' | 'size' | 'signing' | 'ratio')
  | ('enumerator' | 'wideEnumerator' | 'taggedArgument' | 'virtualIndex' | 'expressionBound' | 'optionalString');

export interface FieldLayout {
  readonly index: number;
  readonly coding?: Coding;
  /** It is printed even when it has its default. */
  readonly always?: boolean;
  /** What the record has where the text has nothing, if not 0. */
  readonly absent?: number | bigint;
}

/** From this release on, a record has this many fields, and these bits in field 0. */
export type Form = readonly [release: number, length: number, version?: number];

export interface DebugLayout {
  readonly node: string;
  readonly code: number;
  /** Oldest first. */
  readonly forms: readonly Form[];
  /** In the order of the text. A number is just an index. */
  readonly fields: Readonly<Record<string, FieldLayout | number>>;
  /** The record ends in a list, whose length varies. */
  readonly isOpen?: boolean;
  /** How many more fields than its last form a record may have, as long as they are 0. */
  readonly spare?: number;
  /** Whether a record has this layout. The first of its code that it matches is taken. */
  readonly matches?: (record: BitRecord, release: number) => boolean;
  /** Only a node that has this field is written so. */
  readonly needs?: string;
}

const always = (index: number, coding?: Coding): FieldLayout => ({ index, coding, always: true });
const coded = (index: number, coding: Coding): FieldLayout => ({ index, coding });
const unless = (index: number, absent: number | bigint): FieldLayout => ({ index, absent });
const hasBit =
  (bit: number) =>
  (record: BitRecord): boolean =>
    (record.at(0) & bit) !== 0;
const hasLength =
  (length: number) =>
  (record: BitRecord): boolean =>
    record.length === length;

const Tag = { StringType: 0x12, BaseType: 0x24, TemplateValue: 0x30 } as const;
const START_FILE = 3;

/** Since LLVM 21 a size or an offset may be metadata, and this bit of field 0 says so. */
export function sizeIsMetadataBit(node: string): number {
  return node === 'DICompositeType' ? 4 : 2;
}

/** The shift and the width of each part of a signed pointer's schema, which share one field. */
export const SIGNING_BITS: Readonly<Record<string, readonly [shift: number, width: number]>> = {
  ptrAuthKey: [0, 4],
  ptrAuthIsAddressDiscriminated: [4, 1],
  ptrAuthExtraDiscriminator: [5, 16],
  ptrAuthIsaPointer: [21, 1],
  ptrAuthAuthenticatesNullValues: [22, 1],
};

/** A node's layouts are newest first. The table is in a function, so that a module without debug info never builds it. */
// prettier-ignore
function makeLayouts(): readonly DebugLayout[] {
  const type = { tag: always(1), name: 2, scope: 5, file: 3, line: 4 };
  const extent = { size: coded(7, 'size'), align: 8, offset: coded(9, 'size') };
  const basic = { tag: unless(1, Tag.BaseType), name: 2, size: coded(3, 'size'), align: 4 };
  const signing = Object.fromEntries(Object.keys(SIGNING_BITS).map((name) => [name, coded(14, 'signing')]));
  const symbol = { name: 2, linkageName: 3, scope: always(1), file: 4, line: 5, type: 6 };
  const global = { ...symbol, isLocal: always(7), isDefinition: { ...always(8), absent: 1 } };
  const subprogram = {
    ...global, scopeLine: 9, containingType: 10, virtuality: 11, virtualIndex: coded(12, 'virtualIndex'),
    thisAdjustment: coded(19, 'signed32'), flags: 13, isOptimized: always(14),
  };
  const inUnit = { ...subprogram, unit: 15, templateParams: 16, declaration: 17 };
  const unit = {
    file: always(2), producer: 3, isOptimized: always(4), flags: 5, runtimeVersion: always(6), splitDebugFilename: 7,
    emissionKind: always(8), enums: 9, retainedTypes: 10, subprograms: 11, globals: 12, imports: 13, macros: 15,
    dwoId: 14, splitDebugInlining: unless(16, 1), debugInfoForProfiling: 17,
  };
  const laterUnit = { ...unit, nameTableKind: 18, rangesBaseAddress: 19, sysroot: 20, sdk: 21 };
  const module = { scope: always(1), name: 2, configMacros: 3, includePath: 4 };
  const stringType = { tag: unless(1, Tag.StringType), name: 2, stringLength: 3, stringLengthExpression: 4 };
  const templateValue = { tag: unless(1, Tag.TemplateValue), name: 2, type: 3 };
  const secondBit = coded(0, 'secondBit');
  const bounds = (coding: Coding, first: number, names: readonly string[]): Record<string, FieldLayout> =>
    Object.fromEntries(names.map((name, i) => [name, coded(first + i, coding)]));
  return [
    { node: 'GenericDINode', code: 12, forms: [[3.7, 4]], isOpen: true,
      fields: { tag: always(1), header: 3, operands: 4 } },
    { node: 'DISubrange', code: 13, forms: [[11, 5, 4]], matches: hasBit(4),
      fields: { count: 1, lowerBound: 2, upperBound: 3, stride: 4 } },
    { node: 'DISubrange', code: 13, forms: [[7, 3, 2]], matches: hasBit(2),
      fields: { count: always(1), lowerBound: coded(2, 'rotated') } },
    { node: 'DISubrange', code: 13, forms: [[3.7, 3]],
      fields: { count: always(1, 'signed64'), lowerBound: coded(2, 'rotated') } },
    { node: 'DIEnumerator', code: 14, forms: [[11, 3, 4]], isOpen: true, matches: hasBit(4),
      fields: { name: always(2), value: always(1, 'wideEnumerator'), isUnsigned: secondBit } },
    { node: 'DIEnumerator', code: 14, forms: [[3.7, 3]],
      fields: { name: always(2), value: always(1, 'enumerator'), isUnsigned: secondBit } },
    { node: 'DIBasicType', code: 15, forms: [[3.7, 6], [8, 7], [20, 8], [22, 9], [23, 12]], fields: {
      tag: basic.tag, name: 2, scope: 11, file: 9, line: 10, size: basic.size, align: 4, dataSize: 8, encoding: 5,
      num_extra_inhabitants: 7, flags: 6 } },
    { node: 'DIFile', code: 16, forms: [[3.7, 3], [4, 5], [7, 6]], fields: {
      filename: always(1), directory: always(2), checksumkind: 3, checksum: 4, source: coded(5, 'optionalString') } },
    { node: 'DIDerivedType', code: 17, forms: [[3.7, 12], [5, 13], [14, 14], [19, 15]], fields: {
      ...type, baseType: always(6), ...extent, flags: 10, extraData: 11, dwarfAddressSpace: coded(12, 'plusOne'),
      annotations: 13, ...signing } },
    { node: 'DICompositeType', code: 18,
      forms: [[3.7, 16], [3.9, 16, 2], [7, 17, 2], [11, 18, 2], [12, 21, 2], [14, 22, 2], [20, 24, 2], [21, 26, 2]],
      fields: {
        ...type, baseType: 6, ...extent, num_extra_inhabitants: 22, flags: 10, elements: 11, runtimeLang: 12,
        vtableHolder: 13, templateParams: 14, identifier: 15, discriminator: 16, dataLocation: 17, associated: 18,
        allocated: 19, rank: 20, annotations: 21, specification: 23, enumKind: unless(24, 2 ** 32 - 1),
        bitStride: coded(25, 'metadata') } },
    { node: 'DISubroutineType', code: 19, forms: [[3.7, 3], [3.9, 4, 2]],
      fields: { flags: 1, cc: 3, types: always(2) } },
    { node: 'DICompileUnit', code: 20, forms: [[22, 23]], spare: 1, matches: (record) => record.isWide(1),
      needs: 'sourceLanguageName', fields: { sourceLanguageName: always(1), sourceLanguageVersion: 22, ...laterUnit } },
    { node: 'DICompileUnit', code: 20, forms: [[8, 19], [11, 22], [22, 23]], spare: 1,
      matches: (_, release) => release >= 8, fields: { language: always(1), ...laterUnit } },
    { node: 'DICompileUnit', code: 20, forms: [[3.7, 15], [3.8, 16], [4, 17], [5, 18], [6, 19]],
      fields: { language: always(1), ...unit, gnuPubnames: 18 } },
    { node: 'DISubprogram', code: 21, forms: [[8, 18, 6], [14, 19, 6], [15, 20, 6], [21, 21, 6]], matches: hasBit(4),
      fields: {
        ...symbol, scopeLine: 7, containingType: 8, virtualIndex: coded(10, 'virtualIndex'),
        thisAdjustment: coded(16, 'signed32'), flags: 11, spFlags: always(9), unit: 12, templateParams: 13,
        declaration: 14, retainedNodes: 15, thrownTypes: 17, annotations: 18, targetFuncName: 19, keyInstructions: 20 } },
    { node: 'DISubprogram', code: 21, forms: [[7, 21, 2]],
      matches: (record, release) => release >= 7 && hasBit(2)(record),
      fields: { ...inUnit, retainedNodes: 18, thrownTypes: 20 } },
    { node: 'DISubprogram', code: 21, forms: [[3.9, 20, 2], [5, 21, 2]], matches: hasBit(2),
      fields: { ...inUnit, variables: 18, thrownTypes: 20 } },
    { node: 'DISubprogram', code: 21, forms: [[3.8, 18]], matches: hasLength(18),
      fields: { ...subprogram, templateParams: 15, declaration: 16, variables: 17 } },
    { node: 'DISubprogram', code: 21, forms: [[3.7, 19]],
      fields: { ...subprogram, function: 15, templateParams: 16, declaration: 17, variables: 18 } },
    { node: 'DILexicalBlock', code: 22, forms: [[3.7, 5]], fields: { scope: always(1), file: 2, line: 3, column: 4 } },
    { node: 'DILexicalBlockFile', code: 23, forms: [[3.7, 4]],
      fields: { scope: always(1), file: 2, discriminator: always(3) } },
    { node: 'DINamespace', code: 24, forms: [[5, 3]], matches: hasLength(3),
      fields: { name: 2, scope: always(1), exportSymbols: secondBit } },
    { node: 'DINamespace', code: 24, forms: [[3.7, 5]],
      fields: { name: 3, scope: always(1), file: 2, line: 4, exportSymbols: secondBit } },
    { node: 'DITemplateTypeParameter', code: 25, forms: [[3.7, 3], [11, 4]],
      fields: { name: 1, type: always(2), defaulted: 3 } },
    { node: 'DITemplateValueParameter', code: 26, forms: [[11, 6]], matches: (record) => record.length !== 5,
      fields: { ...templateValue, defaulted: 4, value: always(5) } },
    { node: 'DITemplateValueParameter', code: 26, forms: [[3.7, 5]], fields: { ...templateValue, value: always(4) } },
    { node: 'DIGlobalVariable', code: 27, forms: [[8, 12, 4], [14, 13, 4]], matches: hasBit(4),
      fields: { ...global, declaration: 9, templateParams: 10, align: 11, annotations: 12 } },
    { node: 'DIGlobalVariable', code: 27, forms: [[3.7, 11], [4, 12, 2]],
      fields: { ...global, variable: 9, declaration: 10, align: 11 } },
    { node: 'DILocalVariable', code: 28, forms: [[3.8, 8], [4, 9, 2], [14, 10, 2]],
      matches: (record) => hasBit(2)(record) || record.length <= 8,
      fields: { name: 2, arg: 6, scope: always(1), file: 3, line: 4, type: 5, flags: 7, align: 8, annotations: 9 } },
    { node: 'DILocalVariable', code: 28, forms: [[3.7, 9]], spare: 1, fields: {
      tag: always(1), name: 3, arg: coded(7, 'taggedArgument'), scope: always(2), file: 4, line: 5, type: 6, flags: 8 } },
    // Before release 22, LLVM's own reader swaps the two accessors.
    { node: 'DIObjCProperty', code: 30, forms: [[22, 8]], matches: (_, release) => release >= 22,
      fields: { name: 1, file: 2, line: 3, setter: 4, getter: 5, attributes: 6, type: 7 } },
    { node: 'DIObjCProperty', code: 30, forms: [[3.7, 8]],
      fields: { name: 1, file: 2, line: 3, setter: 5, getter: 4, attributes: 6, type: 7 } },
    { node: 'DIImportedEntity', code: 31, forms: [[3.7, 6], [5, 7], [14, 8]],
      fields: { tag: always(1), name: 5, scope: always(2), entity: 3, file: 6, line: 4, elements: 7 } },
    { node: 'DIModule', code: 32, forms: [[11, 8], [12, 9]], matches: (record) => record.length >= 8, fields: {
      scope: always(2), name: 3, configMacros: 4, includePath: 5, apinotes: 6, file: 1, line: 7, isDecl: 8 } },
    { node: 'DIModule', code: 32, forms: [[10, 6]], matches: (_, release) => release >= 10,
      fields: { ...module, sysroot: 5 } },
    { node: 'DIModule', code: 32, forms: [[3.7, 6]], fields: { ...module, isysroot: 5 } },
    { node: 'DIMacro', code: 33, forms: [[3.8, 5]], fields: { type: always(1), line: 2, name: 3, value: 4 } },
    { node: 'DIMacroFile', code: 34, forms: [[3.8, 5]],
      fields: { type: unless(1, START_FILE), line: 2, file: always(3), nodes: 4 } },
    { node: 'DIGlobalVariableExpression', code: 37, forms: [[4, 3]], fields: { var: 1, expr: 2 } },
    { node: 'DILabel', code: 40, forms: [[7, 5], [21, 7]], fields: {
      scope: always(1), name: 2, file: 3, line: 4, column: 5, isArtificial: secondBit,
      coroSuspendIdx: unless(6, 2n ** 64n - 1n) } },
    { node: 'DIStringType', code: 41, forms: [[14, 9]], matches: (record) => record.length !== 8,
      fields: { ...stringType, stringLocationExpression: 5, size: coded(6, 'size'), align: 7, encoding: 8 } },
    { node: 'DIStringType', code: 41, forms: [[12, 8]],
      fields: { ...stringType, size: coded(5, 'size'), align: 6, encoding: 7 } },
    { node: 'DICommonBlock', code: 44, forms: [[9, 6]],
      fields: { scope: always(1), declaration: always(2), name: 3, file: 4, line: 5 } },
    { node: 'DIGenericSubrange', code: 45, forms: [[12, 5]],
      fields: bounds('expressionBound', 1, ['count', 'lowerBound', 'upperBound', 'stride']) },
    { node: 'DIAssignID', code: 47, forms: [[16, 1]], fields: {} },
    { node: 'DISubrangeType', code: 48, forms: [[21, 13]], fields: {
      name: 1, scope: 4, file: 2, line: 3, size: coded(5, 'size'), align: 6, flags: 7, baseType: 8,
      ...bounds('metadata', 9, ['lowerBound', 'upperBound', 'stride', 'bias']) } },
    { node: 'DIFixedPointType', code: 49, forms: [[21, 9]], isOpen: true, fields: {
      ...basic, encoding: 5, flags: 6, kind: always(7), factor: coded(8, 'signed32'), numerator: coded(9, 'ratio'),
      denominator: coded(9, 'ratio') } },
  ];
}

let layouts: readonly DebugLayout[] | undefined;

export function debugLayouts(): readonly DebugLayout[] {
  return (layouts ??= makeLayouts());
}

export function fieldsOf({ fields }: DebugLayout): [name: string, field: FieldLayout][] {
  return Object.entries(fields).map(([name, field]) => [name, typeof field === 'number' ? { index: field } : field]);
}
