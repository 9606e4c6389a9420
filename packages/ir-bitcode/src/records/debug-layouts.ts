/**
 * Where each field of a debug-info node is in its record, in the order of the text. `name@2` is field 2; a `!`
 * means that it is printed even when it has its default; and `:reader` names a reader of `debug-fields.ts`
 * other than the one for the field's kind. Field 0 has `distinct` in its lowest bit, and often a version above
 * it. Fields were mostly added at the end, so a shorter record is an older one.
 */
import type { BitRecord } from '../bitstream/record.js';

/** The node's name, the most fields that its record may have, and the fields. */
export type Layout = readonly [name: string, length: number, fields: string];

const ANY = Infinity;
const TYPE = 'tag@1! name@2 scope@5 file@3 line@4';
const SUBPROGRAM = 'name@2 linkageName@3 scope@1! file@4 line@5 type@6';
const OLD_SUBPROGRAM = `${SUBPROGRAM} isLocal@7! isDefinition@8! scopeLine@9 containingType@10 virtuality@11
  virtualIndex@12:virtualIndex thisAdjustment@19:signed32 flags@13 isOptimized@14!`;
const GLOBAL = 'name@2 linkageName@3 scope@1! file@4 line@5 type@6 isLocal@7! isDefinition@8!';
const UNIT = `file@2! producer@3 isOptimized@4! flags@5 runtimeVersion@6! splitDebugFilename@7 emissionKind@8!
  enums@9 retainedTypes@10 subprograms@11 globals@12 imports@13 macros@15 dwoId@14 splitDebugInlining@16:unlessTrue
  debugInfoForProfiling@17`;
const UNIT_END = 'nameTableKind@18 rangesBaseAddress@19 sysroot@20 sdk@21';
const MODULE = 'scope@1! name@2 configMacros@3 includePath@4';
const STRING_TYPE = 'tag@1:unusualTag name@2 stringLength@3 stringLengthExpression@4';

/** Which layout a record has. The first that applies is taken, and the last has no condition. */
type Choice = readonly [layout: Layout, applies?: (record: BitRecord, release: number) => boolean];

function always(...layout: Layout): Choice[] {
  return [[layout]];
}

function hasFlag(bit: number): (record: BitRecord) => boolean {
  return (record) => (record.at(0) & bit) !== 0;
}

function hasLength(length: number): (record: BitRecord) => boolean {
  return (record) => record.length === length;
}

function isBefore(first: number): (record: BitRecord, release: number) => boolean {
  return (_, release) => release < first;
}

/** By the code of the record. */
export function debugLayouts(): Readonly<Record<number, readonly Choice[] | undefined>> {
  return {
    12: always('GenericDINode', ANY, 'tag@1! header@3 operands@4'),
    13: [
      [['DISubrange', 5, 'count@1 lowerBound@2 upperBound@3 stride@4'], hasFlag(4)],
      [['DISubrange', 3, 'count@1! lowerBound@2:rotated'], hasFlag(2)],
      [['DISubrange', 3, 'count@1!:signed64 lowerBound@2:rotated']],
    ],
    14: [
      [['DIEnumerator', ANY, 'name@2! value@1!:wideEnumerator isUnsigned@0:secondBit'], hasFlag(4)],
      [['DIEnumerator', 3, 'name@2! value@1!:enumerator isUnsigned@0:secondBit']],
    ],
    15: always(
      'DIBasicType',
      9,
      'tag@1:unusualTag name@2 size@3:size align@4 dataSize@8 encoding@5 num_extra_inhabitants@7 flags@6',
    ),
    16: always('DIFile', 6, 'filename@1! directory@2! checksumkind@3 checksum@4 source@5'),
    17: always(
      'DIDerivedType',
      15,
      `${TYPE} baseType@6! size@7:size align@8 offset@9:size flags@10 extraData@11 dwarfAddressSpace@12:plusOne
       annotations@13 ptrAuthKey@14:signing ptrAuthIsAddressDiscriminated@14:signing
       ptrAuthExtraDiscriminator@14:signing ptrAuthIsaPointer@14:signing ptrAuthAuthenticatesNullValues@14:signing`,
    ),
    18: always(
      'DICompositeType',
      26,
      `${TYPE} baseType@6 size@7:size align@8 offset@9:size num_extra_inhabitants@22 flags@10 elements@11 runtimeLang@12
       vtableHolder@13 templateParams@14 identifier@15 discriminator@16 dataLocation@17 associated@18 allocated@19
       rank@20 annotations@21 specification@23 enumKind@24 bitStride@25:metadata`,
    ),
    19: always('DISubroutineType', 4, 'flags@1 cc@3 types@2!'),
    20: [
      [
        ['DICompileUnit', 23, `sourceLanguageName@1! sourceLanguageVersion@22 ${UNIT} ${UNIT_END}`],
        (record) => record.isWide(1),
      ],
      [['DICompileUnit', 19, `language@1! ${UNIT} gnuPubnames@18`], isBefore(8)],
      [['DICompileUnit', 23, `language@1! ${UNIT} ${UNIT_END}`]],
    ],
    21: [
      [
        [
          'DISubprogram',
          21,
          `${SUBPROGRAM} scopeLine@7 containingType@8 virtualIndex@10:virtualIndex thisAdjustment@16:signed32 flags@11
           spFlags@9! unit@12 templateParams@13 declaration@14 retainedNodes@15 thrownTypes@17 annotations@18
           targetFuncName@19 keyInstructions@20`,
        ],
        hasFlag(4),
      ],
      [
        [
          'DISubprogram',
          21,
          `${OLD_SUBPROGRAM} unit@15 templateParams@16 declaration@17 retainedNodes@18 thrownTypes@20`,
        ],
        (record, release) => release >= 7 && hasFlag(2)(record),
      ],
      [
        ['DISubprogram', 21, `${OLD_SUBPROGRAM} unit@15 templateParams@16 declaration@17 variables@18 thrownTypes@20`],
        hasFlag(2),
      ],
      [['DISubprogram', 18, `${OLD_SUBPROGRAM} templateParams@15 declaration@16 variables@17`], hasLength(18)],
      [['DISubprogram', 19, `${OLD_SUBPROGRAM} function@15 templateParams@16 declaration@17 variables@18`]],
    ],
    22: always('DILexicalBlock', 5, 'scope@1! file@2 line@3 column@4'),
    23: always('DILexicalBlockFile', 4, 'scope@1! file@2 discriminator@3!'),
    24: [
      [['DINamespace', 3, 'name@2 scope@1! exportSymbols@0:secondBit'], hasLength(3)],
      [['DINamespace', 5, 'name@3 scope@1! file@2 line@4 exportSymbols@0:secondBit']],
    ],
    25: always('DITemplateTypeParameter', 4, 'name@1 type@2! defaulted@3'),
    26: [
      [['DITemplateValueParameter', 5, 'tag@1:unusualTag name@2 type@3 value@4!'], hasLength(5)],
      [['DITemplateValueParameter', 6, 'tag@1:unusualTag name@2 type@3 defaulted@4 value@5!']],
    ],
    27: [
      [['DIGlobalVariable', 13, `${GLOBAL} declaration@9 templateParams@10 align@11 annotations@12`], hasFlag(4)],
      [['DIGlobalVariable', 12, `${GLOBAL} variable@9 declaration@10 align@11`]],
    ],
    28: [
      [
        ['DILocalVariable', 10, 'tag@1! name@3 arg@7:taggedArgument scope@2! file@4 line@5 type@6 flags@8'],
        (record) => !hasFlag(2)(record) && record.length > 8,
      ],
      [['DILocalVariable', 10, 'name@2 arg@6 scope@1! file@3 line@4 type@5 flags@7 align@8 annotations@9']],
    ],
    30: [
      // Before release 22, LLVM's own reader swaps the two accessors.
      [['DIObjCProperty', 8, 'name@1 file@2 line@3 setter@5 getter@4 attributes@6 type@7'], isBefore(22)],
      [['DIObjCProperty', 8, 'name@1 file@2 line@3 setter@4 getter@5 attributes@6 type@7']],
    ],
    31: always('DIImportedEntity', 8, 'tag@1! name@5 scope@2! entity@3 file@6 line@4 elements@7'),
    32: [
      [
        ['DIModule', 9, 'scope@2! name@3 configMacros@4 includePath@5 apinotes@6 file@1 line@7 isDecl@8'],
        (record) => record.length >= 8,
      ],
      [['DIModule', 6, `${MODULE} isysroot@5`], isBefore(10)],
      [['DIModule', 6, `${MODULE} sysroot@5`]],
    ],
    33: always('DIMacro', 5, 'type@1! line@2 name@3 value@4'),
    34: always('DIMacroFile', 5, 'line@2 file@3! nodes@4'),
    37: always('DIGlobalVariableExpression', 3, 'var@1 expr@2'),
    40: always(
      'DILabel',
      7,
      'scope@1! name@2 file@3 line@4 column@5 isArtificial@0:secondBit coroSuspendIdx@6:unlessAllOnes',
    ),
    41: [
      [['DIStringType', 8, `${STRING_TYPE} size@5:size align@6 encoding@7`], hasLength(8)],
      [['DIStringType', 9, `${STRING_TYPE} stringLocationExpression@5 size@6:size align@7 encoding@8`]],
    ],
    44: always('DICommonBlock', 6, 'scope@1! declaration@2! name@3 file@4 line@5'),
    45: always(
      'DIGenericSubrange',
      5,
      'count@1:expressionBound lowerBound@2:expressionBound upperBound@3:expressionBound stride@4:expressionBound',
    ),
    47: always('DIAssignID', 1, ''),
    48: always(
      'DISubrangeType',
      13,
      `name@1 scope@4 file@2 line@3 size@5:size align@6 flags@7 baseType@8 lowerBound@9:metadata upperBound@10:metadata
       stride@11:metadata bias@12:metadata`,
    ),
    49: always(
      'DIFixedPointType',
      ANY,
      `tag@1:unusualTag name@2 size@3:size align@4 encoding@5 flags@6 kind@7! factor@8:signed32 numerator@9:ratio
       denominator@9:ratio`,
    ),
  };
}
