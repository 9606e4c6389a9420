/** Questions about an instruction that its opcode and its attributes answer. */
import type { AttributeSet } from '../attributes/attribute-set.js';
import { MEMORY_LOCATIONS, type MemoryAccess, type MemoryLocation } from '../attributes/attribute.js';
import type { IrFunction } from '../globals/function.js';
import type { Value } from '../values/value.js';
import type { CallSite, Instruction, InstructionOf, Terminator } from './instruction-views.js';
import * as Form from './form.js';
import type { BinaryOpcode, CastOpcode, Opcode } from './opcodes.js';

/** Whether the value is an instruction with this opcode. */
export function isOpcode<O extends Opcode>(value: Value, opcode: O): value is InstructionOf<O> {
  return value.kind === 'instruction' && value._info.name === opcode;
}

/** Whether the value is an instruction of two-operand arithmetic. */
export function isBinary(value: Value): value is InstructionOf<BinaryOpcode> {
  return value.kind === 'instruction' && value._info.form === Form.Binary;
}

/** Whether the value is a conversion instruction. */
export function isCast(value: Value): value is InstructionOf<CastOpcode> {
  return value.kind === 'instruction' && value._info.form === Form.Cast;
}

/** Whether the value is a `call`, an `invoke` or a `callbr`. */
export function isCallSite(value: Value): value is CallSite {
  return value.kind === 'instruction' && value._info.form === Form.Call;
}

/** Whether the value is an instruction that ends a block. */
export function isTerminator(value: Value): value is Terminator {
  return value.kind === 'instruction' && value._info.terminator;
}

/** Whether the instruction starts a block that an exception enters. */
export function isExceptionPad(instruction: Instruction): boolean {
  return instruction._info.pad;
}

/** What an instruction may do to memory. */
export interface MemoryEffects {
  readonly reads: boolean;
  readonly writes: boolean;
  /** It touches only what its pointer operands point into, and memory that the module cannot name. */
  readonly onlyThroughOperands: boolean;
}

const NO_EFFECTS: MemoryEffects = { reads: false, writes: false, onlyThroughOperands: true };
const READS_OPERAND: MemoryEffects = { reads: true, writes: false, onlyThroughOperands: true };
const WRITES_OPERAND: MemoryEffects = { reads: false, writes: true, onlyThroughOperands: true };
const ANY_EFFECTS: MemoryEffects = { reads: true, writes: true, onlyThroughOperands: false };

/**
 * What an instruction's opcode and attributes promise, or a function's attributes, in the spelling of any LLVM release. A volatile or ordered
 * access counts as reading and writing anything, as in LLVM.
 */
export function memoryEffectsOf(instruction: Instruction | IrFunction): MemoryEffects {
  if (instruction.kind === 'function') return promisedBy(instruction.attributes.fn);
  if (instruction._info.memory === undefined) return NO_EFFECTS;
  if (instruction.opcode === 'load' || instruction.opcode === 'store') {
    if (instruction.isVolatile || (instruction.ordering ?? 'unordered') !== 'unordered') return ANY_EFFECTS;
    return instruction.opcode === 'load' ? READS_OPERAND : WRITES_OPERAND;
  }
  if (!isCallSite(instruction)) return ANY_EFFECTS;
  const callee = instruction.callee;
  if (callee.kind === 'asm' && callee.flags.includes('sideeffect')) return ANY_EFFECTS;
  const own = promisedBy(instruction.attributes.fn);
  const fn = instruction.calledFunction;
  // A bundle may add effects that the callee's attributes know nothing of.
  if (fn === undefined || instruction.bundles().some(({ tag }) => tag !== 'convergencectrl')) return own;
  const declared = promisedBy(fn.attributes.fn);
  return {
    reads: own.reads && declared.reads,
    writes: own.writes && declared.writes,
    onlyThroughOperands: own.onlyThroughOperands || declared.onlyThroughOperands,
  };
}

const promises = new WeakMap<AttributeSet, MemoryEffects>();

function promisedBy(attributes: AttributeSet): MemoryEffects {
  let effects = promises.get(attributes);
  if (effects === undefined) promises.set(attributes, (effects = readPromises(attributes)));
  return effects;
}

function readPromises(attributes: AttributeSet): MemoryEffects {
  const memory = attributes.get('memory');
  if (memory?.form === 'memory') {
    const accessOf = (location: MemoryLocation): MemoryAccess => memory.locations[location] ?? memory.other;
    const accesses = [memory.other, ...MEMORY_LOCATIONS.map(accessOf)];
    return {
      reads: accesses.includes('read') || accesses.includes('readwrite'),
      writes: accesses.includes('write') || accesses.includes('readwrite'),
      onlyThroughOperands: memory.other === 'none' && accessOf('errnomem') === 'none',
    };
  }
  if (attributes.has('readnone')) return NO_EFFECTS;
  return {
    reads: !attributes.has('writeonly'),
    writes: !attributes.has('readonly'),
    onlyThroughOperands: ['argmemonly', 'inaccessiblememonly', 'inaccessiblemem_or_argmemonly'].some((name) =>
      attributes.has(name),
    ),
  };
}
