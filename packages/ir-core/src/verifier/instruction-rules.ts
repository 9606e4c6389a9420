/** The rules of memory accesses and terminators, and the way in to those of every other form. */
import type { IrFunction } from '../globals/function.js';
import { FLAG_BITS } from '../instructions/flags.js';
import type { AtomicDetail } from '../instructions/instruction-details.js';
import type { CallSite, Instruction } from '../instructions/instruction-views.js';
import * as Form from '../instructions/form.js';
import { ATOMIC_OPERATIONS, type AtomicOrdering, ORDERINGS } from '../instructions/opcodes.js';
import { mayBeLlvm37 } from '../releases/dialect.js';
import { printName } from '../printer/print.js';
import { isSized, scalarTypeOf } from '../types/type-queries.js';
import type { Type } from '../types/type.js';
import type { Value } from '../values/value.js';
import { checkCall, isPlainCall } from './call-rules.js';
import { checkExceptionHandling } from './exception-rules.js';
import type { Problem } from './faults.js';
import { checkOperation, requirePointee, requireType } from './operation-rules.js';

export function checkInstruction(instruction: Instruction, fn: IrFunction): Problem {
  switch (instruction._info.form) {
    case Form.Load:
      return checkAccess(instruction, instruction._operand0!, instruction.type);
    case Form.Store:
      return checkAccess(instruction, instruction._operand1!, instruction._operand0!.type);
    case Form.Alloca:
      return checkAlloca(instruction);
    case Form.Call:
      return checkCall(instruction as CallSite, fn);
    case Form.Branch:
    case Form.IndirectBranch:
      return checkBranch(instruction);
    case Form.Return:
      return requireType(
        'the returned value',
        instruction._operand0?.type ?? fn.module.types.void,
        fn.functionType.returnType,
      );
    case Form.Switch:
      return checkSwitch(instruction);
    case Form.Atomic:
      return checkAtomic(instruction);
    case Form.Exception:
      return checkExceptionHandling(instruction, fn);
    case Form.VariadicArgument:
      if (instruction._operand0!.type.kind === 'token') return 'va_arg cannot take a token';
      return isSized(instruction.type) ? undefined : `va_arg cannot give ${instruction.type}`;
    case Form.Phi:
    case Form.Unreachable:
      return undefined;
    default:
      return checkOperation(instruction);
  }
}

/** Whether `checkInstruction` looks only at its types, its constants and the module's globals, and not at its place. */
export function isSelfContained(instruction: Instruction): boolean {
  const { form } = instruction._info;
  return form === Form.Call ? isPlainCall(instruction as CallSite) : form !== Form.Return && form !== Form.Exception;
}

function checkAlloca(alloca: Instruction): Problem {
  if (!isSized(alloca._secondType!)) return `cannot allocate ${alloca._secondType}, which has no size`;
  if (alloca._flags & FLAG_BITS.swifterror && (alloca._secondType!.kind !== 'pointer' || alloca._operand0 !== null))
    return 'a swifterror alloca holds one pointer';
  const count = alloca._operand0?.type;
  return count === undefined || count.kind === 'integer'
    ? undefined
    : `the number of elements cannot be of type ${count}`;
}

function checkAccess(instruction: Instruction, pointer: Value, type: Type): Problem {
  const pointerType = pointer.type;
  const name = instruction._info.name;
  if (pointerType.kind !== 'pointer') return `${name} needs a pointer, not ${pointerType}`;
  if (!isSized(type) && !(instruction._detail === null && mayAccessUnsized(type)))
    return `cannot ${name} ${type}, which has no size`;
  if (instruction._flags & FLAG_BITS.elementwise && (instruction._detail === null || type.kind !== 'vector')) {
    return 'only an atomic access of a vector can be elementwise';
  }
  const problem = requirePointee(pointerType, type);
  return problem ?? (instruction._detail === null ? undefined : checkAtomicAccess(instruction, type));
}

/** LLVM 3.7 loads and stores opaque structs. */
function mayAccessUnsized(type: Type): boolean {
  return type.kind === 'struct' && mayBeLlvm37(type.types.module.dialect);
}

const FORBIDDEN_ORDERINGS: Readonly<Record<string, readonly AtomicOrdering[]>> = {
  load: ['release', 'acq_rel'],
  store: ['acquire', 'acq_rel'],
  fence: ['unordered', 'monotonic'],
  cmpxchg: ['unordered'],
  atomicrmw: ['unordered'],
};

function checkOrdering({ opcode, _detail }: Instruction): Problem {
  const { ordering, failureOrdering } = _detail as AtomicDetail;
  if (!ORDERINGS.includes(ordering) || FORBIDDEN_ORDERINGS[opcode].includes(ordering))
    return `${opcode} cannot be ${ordering}`;
  const cannotFail = failureOrdering === 'unordered' || FORBIDDEN_ORDERINGS.load.includes(failureOrdering!);
  return cannotFail ? `the failure of a cmpxchg cannot be ${failureOrdering}` : undefined;
}

function checkAtomicAccess(instruction: Instruction, type: Type): Problem {
  const { opcode } = instruction;
  const { operation } = instruction._detail as AtomicDetail;
  if (instruction._alignment === 0 && instruction._info.form !== Form.Atomic)
    return `an atomic ${opcode} needs an alignment`;
  if (operation !== undefined && !ATOMIC_OPERATIONS.includes(operation))
    return `atomicrmw has no operation '${operation}'`;
  const lane = instruction._flags & FLAG_BITS.elementwise ? scalarTypeOf(type) : type;
  const kind = (opcode === 'cmpxchg' || operation === 'xchg' ? lane : scalarTypeOf(type)).kind;
  let fits =
    kind === 'integer' || kind === 'pointer' || ((kind === 'float' || kind === 'byte') && opcode !== 'cmpxchg');
  if (operation !== undefined && operation !== 'xchg')
    fits = operation[0] === 'f' ? kind === 'float' : lane.kind === 'integer';
  if (!fits) return `an atomic ${operation ?? opcode} cannot work on ${type}`;
  const bits = type.types.module.dataLayout.bitSizeOf(type);
  if (bits < 8 || !Number.isInteger(Math.log2(bits)))
    return `an atomic access needs a power of two of bytes, not ${type}`;
  return checkOrdering(instruction);
}

function checkAtomic(instruction: Instruction): Problem {
  if (instruction.opcode === 'fence') return checkOrdering(instruction);
  const type = instruction._operand1!.type;
  return (
    checkAccess(instruction, instruction._operand0!, type) ??
    (instruction.opcode === 'cmpxchg' ? requireType('the new value', instruction.value.type, type) : undefined)
  );
}

function checkBranch(branch: Instruction): Problem {
  const isIndirect = branch._info.form === Form.IndirectBranch;
  const first = branch._operand0!;
  const hasSelector = isIndirect || branch._operandCount > 1;
  for (let i = hasSelector ? 1 : 0; i < branch._operandCount; i++) {
    if (branch._operand(i).kind !== 'block') return 'a destination must be a block';
  }
  if (isIndirect) return first.type.kind === 'pointer' ? undefined : `indirectbr needs a pointer, not ${first.type}`;
  return hasSelector ? requireType('the condition', first.type, first.type.types.i1) : undefined;
}

function checkSwitch(instruction: Instruction): Problem {
  const type = instruction._operand0!.type;
  if (type.kind !== 'integer') return `switch needs an integer, not ${type}`;
  const seen = new Set<Value>();
  for (let i = 0; i < instruction._operandCount; i += 2) {
    const value = instruction._operand(i);
    if (instruction._operand(i + 1).kind !== 'block') return 'a destination must be a block';
    if (i === 0) continue;
    if (value.kind !== 'int') return 'a case must be a constant integer';
    if (value.type !== type) return requireType('a case', value.type, type);
    if (seen.has(value)) return `the case ${printName(value)} appears twice`;
    seen.add(value);
  }
  return undefined;
}
