/**
 * What a function has agreed with the code around it, and no run of it shows: how values are passed to it and to the
 * external functions that it calls, and what the hardware is to do with subnormal numbers.
 */
import { type DenormalMode, denormalModeOf } from '@gpuir/ir-analysis';
import {
  type AttributeList,
  type Instruction,
  type IrFunction,
  isCallSite,
  type Opcode,
  scalarTypeOf,
} from '@gpuir/ir-core';
import { labelOfGlobal } from '../values/datum-text.js';

/** The passing attributes of the result and then of each parameter; '' for none. */
type Passing = readonly string[];

/** One function as it was when this was made. */
export interface Conventions {
  readonly passing: Passing;
  /** For each external function, by its printed name, the ways in which it is declared and called. */
  readonly calls: ReadonlyMap<string, readonly Passing[]>;
  /** For each format that it computes with, unless the function accepts any mode. */
  readonly denormalModes: ReadonlyMap<string, DenormalMode>;
}

/** A caller and its callee must agree on these. */
const PASSING: readonly string[] = ['signext', 'zeroext', 'inreg', 'byval', 'sret', 'nest', 'inalloca'];

const ARITHMETIC: readonly Opcode[] = ['fadd', 'fsub', 'fmul', 'fdiv', 'frem', 'fcmp', 'fpext', 'fptrunc'];

export function conventionsOf(fn: IrFunction): Conventions {
  const calls = new Map<string, Passing[]>();
  const denormalModes = new Map<string, DenormalMode>();
  const note = (callee: IrFunction, ...lists: AttributeList[]): void => {
    const [label, passing] = [labelOfGlobal(callee), passingOf(callee, lists)];
    const ways = calls.get(label) ?? [];
    if (!ways.some((way) => differenceIn(way, passing) === undefined)) calls.set(label, [...ways, passing]);
  };
  for (const instruction of fn.instructions()) {
    const callee = isCallSite(instruction) ? instruction.calledFunction : undefined;
    // A back end follows an attribute that either the call or the declaration has.
    if (isCallSite(instruction) && callee?.isDeclaration && !callee.isIntrinsic)
      note(callee, instruction.attributes, callee.attributes);
    if (!ARITHMETIC.includes(instruction.opcode) && !callee?.isDeclaration) continue;
    for (const type of typesIn(instruction).map(scalarTypeOf)) {
      if (type.kind !== 'float' || denormalModes.has(type.format)) continue;
      if (type.format !== 'float' || !acceptsAnyMode(fn)) denormalModes.set(type.format, denormalModeOf(fn, type));
    }
  }
  return { passing: passingOf(fn, [fn.attributes]), calls, denormalModes };
}

/** How the new form of a function breaks with the old. Only its own module calls a private one, and is changed with it. */
export function breachBetween(old: Conventions, now: Conventions, isPrivate: boolean): string | undefined {
  const own = isPrivate ? undefined : differenceIn(old.passing, now.passing);
  if (own !== undefined) return `its ${own}`;
  for (const [callee, ways] of now.calls) {
    const earlier = old.calls.get(callee) ?? [];
    for (const way of ways) {
      const differences = earlier.map((each) => differenceIn(each, way));
      if (differences.length > 0 && !differences.includes(undefined))
        return `in a call of ${callee}, ${differences[0]}`;
    }
  }
  for (const [format, was] of old.denormalModes) {
    const is = now.denormalModes.get(format);
    if (is !== undefined && !mayBecome(was, is, isPrivate)) {
      return `its denormal mode for ${format} was ${was.output},${was.input}, and is now ${is.output},${is.input}`;
    }
  }
  return undefined;
}

/** A result may be flushed, but need not be. A private function that takes its callers' mode may be given that. */
function mayBecome(old: DenormalMode, now: DenormalMode, isPrivate: boolean): boolean {
  const isKept = (side: keyof DenormalMode): boolean =>
    old[side] === now[side] || (isPrivate && old[side] === 'dynamic');
  return isKept('input') && (isKept('output') || now.output === 'ieee');
}

/** DXIL leaves the mode of `float` to the driver, unless the function names one. */
function acceptsAnyMode(fn: IrFunction): boolean {
  const stated = fn.attributes.fn.get('fp32-denorm-mode');
  return stated?.form === 'string' ? stated.value === 'any' : fn.module.dialect.family === 'dxil';
}

function typesIn(instruction: Instruction): Instruction['type'][] {
  return [instruction, ...instruction.operands()].map(({ type }) => type);
}

function passingOf({ functionType, callingConvention }: IrFunction, lists: readonly AttributeList[]): Passing {
  // A kernel's arguments come from the runtime, and AMDGPU's passes mark `inreg` those that are loaded early.
  const names = callingConvention === 'amdgpu_kernel' ? PASSING.filter((name) => name !== 'inreg') : PASSING;
  const places = [
    lists.map((list) => list.result),
    ...functionType.parameters.map((_, index) => lists.map((list) => list.parameter(index))),
  ];
  return places.map((sets) => names.filter((name) => sets.some((set) => set.has(name))).join(' '));
}

function differenceIn(old: Passing, now: Passing): string | undefined {
  const place = old.length === now.length ? old.findIndex((each, i) => each !== now[i]) : -1;
  if (place < 0) return undefined;
  const [was, is] = [old, now].map((passing) => passing[place] || 'plain');
  return `${place === 0 ? 'result' : `parameter ${place}`} was ${was}, and is now ${is}`;
}
