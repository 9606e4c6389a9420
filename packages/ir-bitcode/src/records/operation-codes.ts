/** The codes of opcodes, predicates and flags, which instructions and constant expressions share. */
import type { Opcode, Type } from '@gpuir/ir-core';
import { FLAG_BITS, FLOAT_PREDICATES, INTEGER_PREDICATES, type OpcodeInfo, OPCODES } from '@gpuir/ir-core/internal';
import type { BitRecord } from '../bitstream/record.js';

/** By the index of an opcode. */
const CODES = new Int8Array(Object.keys(OPCODES).length);

function rows(...names: (Opcode | undefined)[]): (OpcodeInfo | undefined)[] {
  names.forEach((name, code) => name && (CODES[OPCODES[name].index] = code));
  return names.map((name) => name && OPCODES[name]);
}

// prettier-ignore
const INTEGER_OPCODES = rows('add', 'sub', 'mul', 'udiv', 'sdiv', 'urem', 'srem', 'shl', 'lshr', 'ashr', 'and', 'or', 'xor');
const FLOAT_OPCODES = rows('fadd', 'fsub', 'fmul', undefined, 'fdiv', undefined, 'frem');
const UNARY_OPCODES = rows('fneg');
// prettier-ignore
const CAST_OPCODES = rows(
  'trunc', 'zext', 'sext', 'fptoui', 'fptosi', 'uitofp', 'sitofp', 'fptrunc', 'fpext', 'ptrtoint', 'inttoptr',
  'bitcast', 'addrspacecast', 'ptrtoaddr',
);
const FIRST_INTEGER_PREDICATE = 32;
const { fast, inbounds, nusw, nuw, nsw, nneg, reassoc } = FLAG_BITS;

/** One code stands for `add` or for `fadd`, by the type of the operands. */
export function nextBinaryOpcode(record: BitRecord, type: Type): OpcodeInfo {
  const isFloat = (type.kind === 'vector' ? type.element : type).kind === 'float';
  return record.nextIn(isFloat ? FLOAT_OPCODES : INTEGER_OPCODES, 'binary operation');
}

export function nextUnaryOpcode(record: BitRecord): OpcodeInfo {
  return record.nextIn(UNARY_OPCODES, 'unary operation');
}

export function nextCastOpcode(record: BitRecord): OpcodeInfo {
  return record.nextIn(CAST_OPCODES, 'cast');
}

export function compareOpcode(code: number): OpcodeInfo {
  return code < FIRST_INTEGER_PREDICATE ? OPCODES.fcmp : OPCODES.icmp;
}

export function predicateOf(record: BitRecord, code: number): string {
  const isFloat = code < FIRST_INTEGER_PREDICATE;
  const predicate = isFloat ? FLOAT_PREDICATES[code] : INTEGER_PREDICATES[code - FIRST_INTEGER_PREDICATE];
  if (predicate === undefined) throw record.unknown(`predicate ${code >>> 0}`);
  return predicate;
}

/** What each bit of `field` means follows from the flags that the opcode allows. */
export function decodeFlags(record: BitRecord, info: OpcodeInfo, field: number): number {
  if (field === 0) return 0;
  const allowed = info.flags;
  // It had `nneg` first, so its fast-math flags are a bit higher than usual.
  if (info === OPCODES.uitofp) return decodeFlags(record, OPCODES.sitofp, field >>> 1) | (field & 1 ? nneg : 0);
  if (allowed & fast) {
    // Bit 0 is the old `fast`, bits 1 to 6 are where we keep them too, and bit 7 is `reassoc`.
    if (field >>> 8 === 0) return field & 1 ? fast : (field & fast) | (field >> 7 ? reassoc : 0);
  } else if (allowed & inbounds) {
    if (field >>> 3 === 0) return (field & 1 ? inbounds : field & 2 ? nusw : 0) | (field & 4 ? nuw : 0);
  } else if (allowed & nsw) {
    if (field >>> 2 === 0) return (field & 1 ? nuw : 0) | (field & 2 ? nsw : 0);
  } else if (allowed !== 0 && field === 1) {
    return allowed;
  }
  throw record.unknown(`flags ${field >>> 0} of ${info.name}`);
}

/** The code of a binary operation, a unary one or a cast, among those of its kind. */
export function operationCode(info: OpcodeInfo): number {
  return CODES[info.index];
}

export function predicateCode(info: OpcodeInfo, predicate: string): number {
  if (info === OPCODES.fcmp) return (FLOAT_PREDICATES as readonly string[]).indexOf(predicate);
  return FIRST_INTEGER_PREDICATE + (INTEGER_PREDICATES as readonly string[]).indexOf(predicate);
}

/** The field that `decodeFlags` reads as `flags`. */
export function encodeFlags(info: OpcodeInfo, flags: number, release: number): number {
  if (flags === 0) return 0;
  const allowed = info.flags;
  if (info === OPCODES.uitofp)
    return (encodeFlags(OPCODES.sitofp, flags & fast, release) << 1) | (flags & nneg ? 1 : 0);
  if (allowed & fast) {
    if (release < 6 && (flags & fast) === fast) return release < 5 ? 0x1f : 0x3f;
    return (flags & fast & ~reassoc) | (flags & reassoc ? 0x80 : 0);
  }
  if (allowed & inbounds) {
    if (release < 19) return flags & inbounds ? 1 : 0;
    return (flags & inbounds ? 3 : flags & nusw ? 2 : 0) | (flags & nuw ? 4 : 0);
  }
  return allowed & nsw ? (flags & nuw ? 1 : 0) | (flags & nsw ? 2 : 0) : 1;
}
