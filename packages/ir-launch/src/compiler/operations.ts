/** The instructions that only compute, which constant expressions share. */
import type { Flagged } from '@gpuir/ir-analysis';
import {
  type BinaryOpcode,
  type CastOpcode,
  type FloatPredicate,
  type IntegerPredicate,
  memberTypeOf,
  type Opcode,
  scalarTypeOf,
  type Type,
  type Value,
} from '@gpuir/ir-core';
import { LaunchError } from '../launch-error.js';
import { shuffleMaskOf } from './access-intent.js';
import { offsetPointer } from './accesses.js';
import { reinterpret } from './bits.js';
import { cast, select } from './casts.js';
import type { Code } from './code.js';
import { floatBinary, floatComparison, floatNegation, isFloatOpcode } from './floats.js';
import type { FunctionCompiler } from './function-compiler.js';
import { integerBinary, integerComparison } from './integers.js';
import { bitsOf, constantOf, integerConstant, type Scalar, scalarIndexOf, scalarTypesOf, zeroOf } from './scalars.js';

/** What an instruction and a constant expression have in common. */
export interface Operation extends Flagged {
  readonly opcode: Opcode;
  readonly type: Type;
  readonly predicate?: IntegerPredicate | FloatPredicate | undefined;
  readonly sourceElementType?: Type | undefined;
  readonly indices?: readonly number[] | undefined;
  operand(index: number): Value;
  operands(): Value[];
}

const BINARY = /^(f?(add|sub|mul)|[fsu](div|rem)|shl|[al]shr|and|x?or)$/;
const CAST = /^((fp)?trunc|[sz]ext|fpext|fpto[su]i|[su]itofp|ptrto(int|addr)|inttoptr|addrspacecast)$/;

/** With `flags`, breaking them makes poison, unless the target defines overflow. */
export function binary(
  { code, kernel }: FunctionCompiler,
  opcode: BinaryOpcode,
  a: Scalar,
  b: Scalar,
  flags?: Flagged,
): Scalar {
  if (isFloatOpcode(opcode)) return floatBinary(code, opcode, a, b, kernel.flushesSubnormals);
  const { definesDivision, definesOverflow } = kernel;
  return integerBinary(code, opcode, a, b, { flags: definesOverflow ? undefined : flags, definesDivision });
}

export function compare(code: Code, predicate: IntegerPredicate | FloatPredicate, a: Scalar, b: Scalar): Scalar {
  if (a.type.kind === 'float') return floatComparison(code, predicate as FloatPredicate, a, b);
  return integerComparison(code, predicate as IntegerPredicate, a, b);
}

/** The lane of a vector, or the scalar that stands for all lanes. */
export function laneOf(scalars: readonly Scalar[], lane: number): Scalar {
  return scalars[scalars.length === 1 ? 0 : lane];
}

export function compileOperation(compiler: FunctionCompiler, operation: Operation): readonly Scalar[] {
  const { code } = compiler;
  const { opcode, type } = operation;
  const operands = operation.operands().map((operand) => compiler.scalarsOf(operand));
  const [a, b, c] = operands;
  if (BINARY.test(opcode)) return a.map((each, i) => binary(compiler, opcode as BinaryOpcode, each, b[i], operation));
  if (CAST.test(opcode)) return a.map((each) => cast(code, opcode as CastOpcode, each, scalarTypeOf(type)));
  const isLane = (index: Scalar, lane: number): Scalar => {
    const known = lane < 2 ** bitsOf(index.type) ? constantOf(index) : -1;
    if (known !== undefined) return integerConstant(type.types.i1, BigInt(known === lane));
    return integerComparison(code, 'eq', index, integerConstant(index.type, BigInt(lane)));
  };
  switch (opcode) {
    case 'bitcast':
      if (a.length !== scalarTypesOf(type).length) return reinterpret(code, a, type);
      return a.map((each) => cast(code, opcode, each, scalarTypeOf(type)));
    case 'fneg':
      return a.map((each) => floatNegation(code, each));
    case 'freeze':
      return a.map((each) => ({ ...each, taint: '0' }));
    case 'icmp':
    case 'fcmp':
      return a.map((each, i) => compare(code, operation.predicate!, each, b[i]));
    case 'select':
      return b.map((each, i) => select(code, laneOf(a, i), each, c[i]));
    case 'extractelement':
      return [a.reduce((soFar, each, lane) => select(code, isLane(b[0], lane), each, soFar))];
    case 'insertelement':
      return a.map((each, lane) => select(code, isLane(c[0], lane), b[0], each));
    case 'shufflevector':
      return shuffleMaskOf(operation).map((lane) =>
        lane === undefined ? zeroOf(a[0].type) : (a[lane] ?? b[lane - a.length]),
      );
    case 'extractvalue':
      return a.slice(scalarIndexOf(operation.operand(0).type, operation.indices!)).slice(0, scalarTypesOf(type).length);
    case 'insertvalue': {
      const start = scalarIndexOf(type, operation.indices!);
      return a.map((each, i) => b[i - start] ?? each);
    }
    case 'getelementptr':
      return scalarTypesOf(type).map((pointerType, lane) => {
        const [pointer, ...indices] = operands.map((each) => laneOf(each, lane));
        return { ...elementPointer(code, operation.sourceElementType!, pointer, indices), type: pointerType };
      });
    default:
      throw new LaunchError(`'${opcode}' cannot be launched`);
  }
}

function elementPointer(code: Code, source: Type, base: Scalar, indices: readonly Scalar[]): Scalar {
  const layout = source.types.module.dataLayout;
  let [pointer, type, fixed] = [base, source, 0];
  indices.forEach((index, depth) => {
    const known = constantOf(index);
    if (depth > 0 && type.kind === 'struct') {
      fixed += layout.fieldOffsetsOf(type)[known!];
      type = type.fields[known!];
      return;
    }
    if (depth > 0) type = type.kind === 'array' || type.kind === 'vector' ? type.element : memberTypeOf(type, 0)!;
    if (known !== undefined && known < 2 ** (Math.min(bitsOf(index.type), 32) - 1))
      fixed += known * layout.allocSizeOf(type);
    else pointer = offsetPointer(code, pointer, index, layout.allocSizeOf(type));
  });
  return offsetPointer(code, pointer, fixed, 1);
}
