/** Compiles the operations that only compute a value, whether instructions or constant expressions. */
import { nullAddressOf, type NumberType } from '@gpuir/ir-analysis';
import {
  type BinaryOpcode,
  type CastOpcode,
  type ConstantExpression,
  elementOf,
  type FloatPredicate,
  type FloatType,
  floatToNumber,
  type Instruction,
  type IntegerPredicate,
  type Opcode,
  type PointerType,
  scalarTypeOf,
  type Type,
} from '@gpuir/ir-core';
import { unsupported } from '../machine/execution-error.js';
import type { Machine } from '../machine/machine.js';
import { type Bits, bitsOf, type Datum, filled, isList, type Lane, Pointer, requireHoldable } from '../values/datum.js';
import { binary, cast, comparison, type Flags, flagsOf, negation } from './arithmetic.js';
import { reinterpret } from './bit-casts.js';
import { FloatLatitude } from './float-latitude.js';
import { freeze, insertMember, laneIndexOf, select, shuffleIndicesOf } from './members.js';
import { comparePointers, elementPointer } from './pointers.js';

export type Operation = (operands: readonly Datum[], machine: Machine) => Datum;
type LaneOperation = (lanes: readonly Lane[], machine: Machine) => Lane;

/** An instruction and a constant expression spell their parts alike. */
type Node = Pick<ConstantExpression, 'opcode' | 'type' | 'flags' | 'predicate' | 'indices' | 'sourceElementType'> &
  Pick<Instruction, 'operand' | 'operands'> &
  Partial<Pick<Instruction, 'function'>>;

/** Applies an operation to each lane of a vector, repeating the operands that are not vectors. */
export function laneByLane(type: Type, operation: LaneOperation): Operation {
  if (type.kind !== 'vector') return operation as Operation;
  const { length } = type;
  return (operands, machine) =>
    Array.from({ length }, (_, index) =>
      operation(
        operands.map((each) => (isList(each) ? each[index] : each) as Lane),
        machine,
      ),
    );
}

/** Lane by lane, with whatever latitude its floating-point operands and result have. */
function arithmetic(node: Node, flags: Flags, operation: LaneOperation): Operation {
  const type = scalarTypeOf(node.type);
  const types = node.operands().map((operand) => scalarTypeOf(operand.type));
  if (type.kind !== 'float' && types[0].kind !== 'float') return laneByLane(node.type, operation);
  const latitude = new FloatLatitude(node.opcode, flags, node.function, [type, ...types]);
  return laneByLane(node.type, (lanes, machine) => {
    if (latitude.isPlainOn(machine)) return operation(lanes, machine);
    const operands = lanes.map((lane, index) => latitude.operand(lane, types[index], machine));
    const alike = operands.filter((_, index) => types[index] === type);
    return latitude.result(operation(operands, machine), alike, type, machine);
  });
}

/** The type that arithmetic sees in a lane: a pointer is an integer. */
function numberTypeOf(type: Type): NumberType {
  const lane = scalarTypeOf(type);
  return lane.kind === 'integer' || lane.kind === 'float'
    ? lane
    : type.types.integer(type.types.module.dataLayout.bitSizeOf(lane));
}

function compileBinary(node: Node, flags: Flags): Operation {
  const [opcode, type] = [node.opcode as BinaryOpcode, numberTypeOf(node.type)];
  return arithmetic(node, flags, (lanes, machine) =>
    binary(opcode, type, lanes[0] as Bits, lanes[1] as Bits, flags, machine),
  );
}

function compileCast(node: Node, flags: Flags): Operation {
  const source = scalarTypeOf(node.operand(0).type);
  const [opcode, from, to] = [node.opcode as CastOpcode, numberTypeOf(source), numberTypeOf(node.type)];
  if (opcode !== 'addrspacecast') {
    return arithmetic(node, flags, (lanes, machine) =>
      cast(opcode, from, to, machine.bitsOf(lanes[0], source), flags, machine),
    );
  }
  const [fromNull, toNull] = [source, scalarTypeOf(node.type)].map((type) =>
    nullAddressOf(type.types.module, (type as PointerType).addressSpace),
  );
  return laneByLane(node.type, ([lane], machine) => {
    if (lane instanceof Pointer) return lane;
    if (lane === fromNull) return toNull;
    if (lane !== 0n || toNull !== 0n) return cast('inttoptr', from, to, lane, flags, machine);
    // Address 0 of a segment is somewhere in the flat address space, and the driver decides where.
    if (machine.outcomes === 'strict') unsupported(`where address 0 of ${source} lies is only known at run time`);
    return 1n << BigInt(to.bits - 1);
  });
}

function compileComparison(node: Node, flags: Flags): Operation {
  const type = scalarTypeOf(node.operand(0).type);
  const predicate: IntegerPredicate | FloatPredicate = node.predicate!;
  return arithmetic(node, flags, (lanes, machine) =>
    type.kind === 'integer' || type.kind === 'float'
      ? comparison(predicate, type, lanes[0] as Bits, lanes[1] as Bits, flags, machine)
      : comparePointers(predicate as IntegerPredicate, type, lanes[0], lanes[1], flags, machine),
  );
}

function compileSelect(node: Node, flags: Flags): Operation {
  const { type } = node;
  const lane = scalarTypeOf(type);
  if (lane.kind !== 'float' && node.operand(0).type.kind !== 'vector') {
    return (operands, machine) => select(operands[0] as Lane, operands[1], operands[2], type, machine);
  }
  return arithmetic(node, flags, ([condition, whenTrue, whenFalse], machine) => {
    const chosen = select(condition, whenTrue, whenFalse, lane, machine) as Lane;
    if (!flags.canPoison || chosen === 'poison' || chosen instanceof Pointer) return chosen;
    const value = floatToNumber((lane as FloatType).format, bitsOf(chosen));
    return Number.isFinite(value) || !flags.hasFlag(Number.isNaN(value) ? 'nnan' : 'ninf') ? chosen : 'poison';
  });
}

function compileShuffle(node: Node): Operation {
  const indices = shuffleIndicesOf(node.operand(2));
  const type = scalarTypeOf(node.type);
  // An unset entry of the mask gave undef until LLVM 17, which began to write it as `poison`.
  const { oldest, newest } = type.types.module.dialect;
  const isSpelledPoison = indices.some((_, i) => elementOf(node.operand(2), i)?.kind === 'poison');
  const isPoison = oldest >= 17 || (newest >= 17 && isSpelledPoison);
  return (operands, machine) => {
    const lanes = (operands[0] as readonly Datum[]).concat(operands[1]);
    return indices.map((index) => lanes[index] ?? (isPoison ? 'poison' : machine.undefOf(type)));
  };
}

type Compiler = (node: Node, flags: Flags) => Operation;

// prettier-ignore
const BINARY_OPCODES: readonly Opcode[] = [
  'add', 'sub', 'mul', 'udiv', 'sdiv', 'urem', 'srem', 'shl', 'lshr', 'ashr', 'and', 'or', 'xor', 'fadd', 'fsub',
  'fmul', 'fdiv', 'frem',
];

// prettier-ignore
const CAST_OPCODES: readonly Opcode[] = [
  'trunc', 'zext', 'sext', 'fptrunc', 'fpext', 'fptoui', 'fptosi', 'uitofp', 'sitofp', 'ptrtoint', 'ptrtoaddr',
  'inttoptr', 'addrspacecast',
];

const ROWS: readonly [opcodes: readonly Opcode[], compiler: Compiler][] = [
  [BINARY_OPCODES, compileBinary],
  [CAST_OPCODES, compileCast],
  [['icmp', 'fcmp'], compileComparison],
  [['select'], compileSelect],
  [['shufflevector'], compileShuffle],
  [
    ['fneg'],
    (node, flags) => {
      const type = scalarTypeOf(node.type) as FloatType;
      return arithmetic(node, flags, (lanes, machine) => negation(type, lanes[0] as Bits, flags, machine));
    },
  ],
  [
    ['freeze'],
    ({ type }) =>
      (operands, machine) =>
        freeze(operands[0], type, machine),
  ],
  [
    ['bitcast'],
    (node) => {
      const [from, to] = [node.operand(0).type, node.type];
      requireHoldable(from);
      return from.kind === 'vector' || to.kind === 'vector'
        ? ([value]) => reinterpret(value, from, to)
        : (operands) => operands[0];
    },
  ],
  [
    ['getelementptr'],
    (node, flags) => {
      const type = scalarTypeOf(node.type) as PointerType;
      return laneByLane(node.type, elementPointer(type, node.sourceElementType!, node.operands().slice(1), flags));
    },
  ],
  [
    ['extractelement'],
    () => (operands, machine) => {
      const lanes = operands[0] as readonly Datum[];
      return lanes[laneIndexOf(operands[1], lanes.length, machine) ?? -1] ?? 'poison';
    },
  ],
  [
    ['insertelement'],
    ({ type }) =>
      ([vector, value, position], machine) => {
        const index = laneIndexOf(position, (vector as readonly Datum[]).length, machine);
        return index === undefined ? filled(type, () => 'poison') : insertMember(vector, value, [index]);
      },
  ],
  [
    ['extractvalue'],
    ({ indices }) =>
      (operands) =>
        indices!.reduce((whole, index) => (whole as readonly Datum[])[index], operands[0]),
  ],
  [
    ['insertvalue'],
    ({ indices }) =>
      (operands) =>
        insertMember(operands[0], operands[1], indices!),
  ],
];

let compilers: Map<Opcode, Compiler> | undefined;

/** Undefined for an instruction that does more than compute. */
export function pureOperationOf(node: Instruction | ConstantExpression): Operation | undefined {
  compilers ??= new Map(ROWS.flatMap(([opcodes, compiler]) => opcodes.map((opcode) => [opcode, compiler])));
  return compilers.get(node.opcode)?.(node as Node, flagsOf(node));
}
