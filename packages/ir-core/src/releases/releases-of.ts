/** The way in to the tables that say which releases have what. */
import { type AttributePlace, ATTRIBUTES } from '../attributes/attribute-table.js';
import type { Attribute } from '../attributes/attribute.js';
import { callingConventionReleases } from '../attributes/calling-conventions.js';
import type { Flag } from '../instructions/flags.js';
import type { Opcode } from '../instructions/opcodes.js';
import { DATED_DEBUG_CONSTANTS } from '../metadata/debug-constants.js';
import { debugNodeInfo } from '../metadata/debug-nodes.js';
import type { Type } from '../types/type.js';
import { type Feature, FEATURES } from './features.js';
import { ALWAYS, between, intersect, type Releases, since, until, upgradedAfter } from './release.js';

type Table<Key extends string> = Readonly<Partial<Record<Key, Releases>>>;

// prettier-ignore
const OPCODES: Table<Opcode> = {
  catchswitch: since(3.8), catchpad: since(3.8), cleanuppad: since(3.8), catchret: since(3.8), cleanupret: since(3.8),
  fneg: since(8), callbr: since(9), freeze: since(10), ptrtoaddr: since(22),
};

/** The opcodes that a constant expression may have, where that differs from the instruction. */
// prettier-ignore
const EXPRESSIONS: Table<Opcode> = {
  extractvalue: until(14), insertvalue: until(14), udiv: until(14), sdiv: until(14), urem: until(14), srem: until(14),
  fadd: until(14), fsub: until(14), fmul: until(14), fdiv: until(14), frem: until(14), fneg: between(8, 15),
  select: until(16), and: until(17), or: until(17), lshr: until(17), ashr: until(17), zext: until(17), sext: until(17),
  fptrunc: until(17), fpext: until(17), fptoui: until(17), fptosi: until(17), uitofp: until(17), sitofp: until(17),
  icmp: until(18), fcmp: until(18), shl: until(18), mul: until(20),
};

/** `fast` as a whole is older than three of its parts. */
// prettier-ignore
const FLAGS: Table<Flag> = {
  notail: since(3.8), swifterror: since(3.9), contract: since(5), reassoc: since(6), afn: since(6), nneg: since(18),
  disjoint: since(18), nusw: since(19), samesign: since(20), elementwise: since(23),
};

/** The opcodes that took up an older flag late. */
const LATE_FLAGS: Readonly<Partial<Record<Opcode, Table<Flag>>>> = {
  trunc: { nuw: since(19), nsw: since(19) },
  uitofp: { nneg: since(19) },
  getelementptr: { nuw: since(19) },
};

// prettier-ignore
const LATE_FAST_MATH: Table<Opcode> = {
  call: since(3.8), select: since(9), phi: since(10), fptrunc: since(20), fpext: since(20), sitofp: since(23),
  uitofp: since(23),
};

const FAST_MATH: readonly Flag[] = ['fast', 'reassoc', 'nnan', 'ninf', 'nsz', 'arcp', 'contract', 'afn'];

// prettier-ignore
const ATOMIC_OPERATIONS: Table<string> = {
  fadd: since(9), fsub: since(9), fmax: since(15), fmin: since(15), uinc_wrap: since(16), udec_wrap: since(16),
  usub_cond: since(20), usub_sat: since(20), fmaximum: since(21), fminimum: since(21), fmaximumnum: since(23),
  fminimumnum: since(23),
};

/** The attributes that gained a type: the releases with it, and those without. */
const TYPED_ATTRIBUTES: Readonly<Record<string, { typed: Releases; bare: Releases } | undefined>> = {
  byval: { typed: since(9), bare: until(11) },
  sret: { typed: since(12), bare: until(11) },
  inalloca: { typed: since(13), bare: until(12) },
};

const MEMORY_LOCATIONS: Table<string> = { errnomem: since(21), target_mem0: since(22), target_mem1: since(22) };

/** On a function, `memory(...)` took their place. */
const MEMORY_FLAGS = ['readnone', 'readonly', 'writeonly'];

function ofAttribute(attribute: Attribute, place: AttributePlace): Releases {
  const { name, form } = attribute;
  const own = form === 'string' ? undefined : ATTRIBUTES.get(name)?.releases;
  if (own === undefined) return ALWAYS;
  if (attribute.form === 'memory') {
    const named = Object.entries(attribute.locations).filter(([, access]) => access !== attribute.other);
    return named.reduce((all, [location]) => intersect(all, MEMORY_LOCATIONS[location] ?? ALWAYS), own);
  }
  if (form === 'uwtable') return since(15);
  if (name === 'dead_on_return' && form === 'integer') return since(23);
  if (place === 'function' && MEMORY_FLAGS.includes(name)) return intersect(own, upgradedAfter(15));
  if (place !== 'function' && name === 'nofree') return since(10);
  return TYPED_ATTRIBUTES[name]?.[form === 'type' ? 'typed' : 'bare'] ?? own;
}

function ofFlag(opcode: Opcode, flag: Flag): Releases {
  const late = FAST_MATH.includes(flag) ? LATE_FAST_MATH[opcode] : LATE_FLAGS[opcode]?.[flag];
  return intersect(FLAGS[flag] ?? ALWAYS, late ?? ALWAYS);
}

function ofDebugField(node: string, field: string): Releases {
  const info = debugNodeInfo(node);
  return intersect(info?.releases ?? ALWAYS, info?.fields?.get(field)?.releases ?? ALWAYS);
}

/**
 * The releases that have a construct, to give to `supports` or `maySupport`. What gpuir does not know counts as
 * being in all of them.
 */
export const releasesOf = {
  opcode: (opcode: Opcode): Releases => OPCODES[opcode] ?? ALWAYS,
  /** A constant expression with this opcode. */
  expression: (opcode: Opcode): Releases => EXPRESSIONS[opcode] ?? OPCODES[opcode] ?? ALWAYS,
  flag: ofFlag,
  /** The operation of an `atomicrmw`. */
  atomicOperation: (operation: string): Releases => ATOMIC_OPERATIONS[operation] ?? ALWAYS,
  /** The type and all its parts, but for the fields of an identified struct. The style of pointers does not count. */
  type: (type: Type): Releases => type._releases,
  attribute: ofAttribute,
  /** The keyword. Any release takes the number. */
  callingConvention: (convention: string): Releases => callingConventionReleases(convention) ?? ALWAYS,
  debugNode: (node: string): Releases => debugNodeInfo(node)?.releases ?? ALWAYS,
  debugField: ofDebugField,
  /** A constant such as `DW_OP_LLVM_arg`. LLVM's own operations and renamed flags are dated; DWARF's lists are not. */
  debugConstant: (word: string): Releases =>
    (Object.hasOwn(DATED_DEBUG_CONSTANTS, word) && DATED_DEBUG_CONSTANTS[word]) || ALWAYS,
  feature: (feature: Feature): Releases => FEATURES[feature],
};
