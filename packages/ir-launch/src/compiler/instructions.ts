/** The instructions that touch memory, and the way to all others. */
import { type AtomicOperation, intrinsicNameOf, type MemoryOptions } from '@gpuir/ir-analysis';
import {
  type AtomicOrdering,
  type Instruction,
  type InstructionOf,
  isBinary,
  isOpcode,
  type User,
} from '@gpuir/ir-core';
import { LaunchError } from '../launch-error.js';
import { UNWRITTEN } from '../memory/storage.js';
import { isBitFieldUpdate, isLaneDemanded, isWrittenBack } from './access-intent.js';
import { atomic, fence, fieldsOf, load, offsetPointer, packedTypeOf, store } from './accesses.js';
import { compareExchange, updateOf } from './atomic-updates.js';
import { reinterpret } from './bits.js';
import { compileCall } from './calls.js';
import type { FunctionCompiler } from './function-compiler.js';
import { compileOperation } from './operations.js';
import { assignScalar, constantOf, copyScalar, type Scalar, zeroOf } from './scalars.js';
import { labelOfSlot } from './source-names.js';

const releases = (ordering: AtomicOrdering | undefined): boolean =>
  ordering === 'release' || ordering === 'acq_rel' || ordering === 'seq_cst';

const isArithmetic = (user: User): boolean =>
  isBinary(user) ||
  isOpcode(user, 'fcmp') ||
  intrinsicNameOf(user) === 'fmuladd' ||
  (isOpcode(user, 'extractelement') && user.users().every(isArithmetic));

function optionsOf({
  alignment,
  ordering,
  opcode,
}: InstructionOf<'load' | 'store' | 'atomicrmw' | 'cmpxchg'>): MemoryOptions {
  return { alignment, atomic: ordering && (releases(ordering) && opcode !== 'load' ? 'release' : 'relaxed') };
}

export function compileInstruction(compiler: FunctionCompiler, instruction: Instruction): readonly Scalar[] {
  const { code, facts } = compiler;
  const slot = facts.slots.get(instruction);
  if (slot !== undefined && slot !== instruction) return compiler.scalarsOf(slot);
  switch (instruction.opcode) {
    case 'alloca':
      return compileSlot(compiler, instruction);
    case 'load':
      return facts.slots.has(instruction.pointer)
        ? readSlot(compiler, instruction)
        : compileLoad(compiler, instruction);
    case 'store':
      compileStore(compiler, instruction);
      return [];
    case 'fence':
      if (releases(instruction.ordering)) fence(code);
      return [];
    case 'atomicrmw': {
      // Each lane of a vector is atomic by itself.
      const fields = fieldsOf(instruction.type)!;
      return compiler.scalarsOf(instruction.value).map((value, i) => {
        const pointer = offsetPointer(code, compiler.scalarOf(instruction.pointer), fields[i].offset, 1);
        const update = updateOf(compiler, instruction.operation as AtomicOperation, value);
        return atomic(code, value.type, pointer, update, { atomic: optionsOf(instruction).atomic });
      });
    }
    case 'cmpxchg': {
      const [pointer, expected, value] = [instruction.pointer, instruction.expected, instruction.value].map((each) =>
        compiler.scalarOf(each),
      );
      return compareExchange(code, pointer, expected, value, optionsOf(instruction));
    }
    case 'call':
      return compileCall(compiler, instruction);
    case 'select':
      compiler.deferredReads.atSelect(instruction, compiler.scalarOf(instruction.condition).parts[0]);
      return compileOperation(compiler, instruction);
    default:
      return compileOperation(compiler, instruction);
  }
}

/** The scalars of a promoted slot are its contents. Those of any other are its address. */
function compileSlot(compiler: FunctionCompiler, slot: InstructionOf<'alloca'>): readonly Scalar[] {
  const count = slot.count === undefined ? 1 : constantOf(compiler.scalarOf(slot.count));
  if (count === undefined) throw new LaunchError('a stack allocation whose size is not constant cannot be launched');
  const isPromoted = compiler.facts.slots.has(slot);
  const scalars = isPromoted
    ? compiler.declare(slot.allocatedType, slot)
    : [compiler.addPrivate(slot.allocatedType, count, labelOfSlot(slot), slot.type)];
  renewSlot(compiler, scalars, isPromoted);
  return scalars;
}

/** From here on, a slot holds nothing. */
export function renewSlot({ code }: FunctionCompiler, scalars: readonly Scalar[], isPromoted: boolean): void {
  if (isPromoted) for (const each of scalars) assignScalar(code, each, { ...zeroOf(each.type), taint: `${UNWRITTEN}` });
  else if (code.program.hasChecks) code.run(`machine.renew(${scalars[0].parts[1]})`);
}

function readSlot(compiler: FunctionCompiler, instruction: InstructionOf<'load'>): Scalar[] {
  const { code } = compiler;
  const slot = compiler.facts.slots.get(instruction.pointer)!;
  const contents = compiler.scalarsOf(slot).map((each) => copyScalar(code, each));
  if (!code.program.hasChecks) return contents;
  // Half of the numbers are kept for the origins that a run finds.
  const { origins } = code.program;
  const origin = origins.length < UNWRITTEN / 2 ? origins.push({ site: code.site, label: labelOfSlot(slot) }) : 0;
  return contents.map((each) => ({
    ...each,
    taint: code.define('i', `${each.taint} === ${UNWRITTEN} ? ${origin} : ${each.taint}`),
  }));
}

function compileLoad(compiler: FunctionCompiler, instruction: InstructionOf<'load'>): Scalar[] {
  const { code, deferredReads } = compiler;
  const { type } = instruction;
  const pointer = compiler.scalarOf(instruction.pointer);
  const options = {
    ...optionsOf(instruction),
    isVolatile: instruction.isVolatile,
    isForArithmetic: instruction.users().every(isArithmetic),
  };
  if (!code.program.hasChecks || !instruction.isSimple) return load(code, type, pointer, options);
  const values = load(code, type, pointer, {
    ...options,
    demanded:
      type.kind === 'vector'
        ? Array.from({ length: type.length }, (_, lane) => isLaneDemanded(instruction, lane))
        : undefined,
    defer: deferredReads.atLoad(instruction),
  });
  return isBitFieldUpdate(instruction) ? values.map((each) => ({ ...each, taint: '0' })) : values;
}

function compileStore(compiler: FunctionCompiler, instruction: InstructionOf<'store'>): void {
  const { code } = compiler;
  const { type } = instruction.value;
  const values = compiler.scalarsOf(instruction.value);
  const target = compiler.scalarsOf(instruction.pointer);
  if (compiler.facts.slots.has(instruction.pointer))
    return target.forEach((each, i) => assignScalar(code, each, values[i]));
  const fields = fieldsOf(type);
  if (fields === undefined)
    return store(code, target[0], fieldsOf(packedTypeOf(type))!, reinterpret(code, values, packedTypeOf(type)), {
      alignment: 1,
    });
  const changed = values.map((value, lane) => (isWrittenBack(instruction, lane) ? undefined : value));
  store(code, target[0], fields, changed, optionsOf(instruction));
}
