/** Splits the two sets of debug-info flags into their keywords. Bits without one stay a number, as in LLVM. */
import type { DebugKeywords } from '@gpuir/ir-core';
import { namesByCode } from './name-tables.js';

/** A keyword stands for `value` in the bits of `mask`. */
type FlagRow = readonly [name: string, mask: number, value: number];

const NODE_FLAGS = `2=FwdDecl AppleBlock ReservedBit4 Virtual Artificial Explicit Prototyped ObjcClassComplete
  ObjectPointer Vector StaticMember LValueReference RValueReference ExportSymbols 18=IntroducedVirtual BitField
  NoReturn 22=TypePassByValue TypePassByReference EnumClass Thunk NonTrivial BigEndian LittleEndian AllCallsDescribed
  NameIsSimplified`;

/** What some bits were called, by the first release that no longer calls them so. */
const FORMER_FLAGS: readonly [until: number, names: string][] = [
  [10, '4=BlockByrefStruct 15=Reserved'],
  [9, '21=MainSubprogram 26=Trivial'],
  [8, '24=FixedEnum'],
  [5, '15=ExternalTypeRef'],
];

const SUBPROGRAM_FLAGS = `Virtual PureVirtual LocalToUnit Definition Optimized Pure Elemental Recursive MainSubprogram
  Deleted 11=ObjCDirect`;

function bitRows(list: string): FlagRow[] {
  return namesByCode(list).flatMap((name, bit): FlagRow[] => [[name!, 1 << bit, 1 << bit]]);
}

function fieldRows(names: string, shift: number): FlagRow[] {
  return names.split(' ').map((name, i) => [name, 3 << shift, (i + 1) << shift]);
}

/** Remembers each answer, so that nodes with the same flags share their keywords. */
function splitter(prefix: string, rows: readonly FlagRow[]): (bits: number) => DebugKeywords {
  const known = new Map<number, DebugKeywords>();
  return (bits) => {
    let keywords = known.get(bits);
    if (keywords !== undefined) return keywords;
    const words: string[] = [];
    let rest = bits;
    for (const [name, mask, value] of rows) {
      if ((rest & mask) !== value) continue;
      words.push(prefix + name);
      rest &= ~mask;
    }
    if (rest !== 0) words.push(`${rest >>> 0}`);
    known.set(bits, (keywords = { kind: 'keywords', words }));
    return keywords;
  };
}

export class DebugFlags {
  readonly ofNode: (bits: number) => DebugKeywords;
  readonly ofSubprogram = splitter('DISPFlag', bitRows(SUBPROGRAM_FLAGS));

  constructor(release: number) {
    const former = FORMER_FLAGS.filter(([until]) => release < until).map(([, names]) => names);
    this.ofNode = splitter('DIFlag', [
      ...fieldRows('Private Protected Public', 0),
      ...fieldRows('SingleInheritance MultipleInheritance VirtualInheritance', 16),
      ...(release >= 4 ? [['IndirectVirtualBase', 0x24, 0x24] as const] : []),
      ...bitRows([NODE_FLAGS, ...former].join(' ')),
    ]);
  }
}
