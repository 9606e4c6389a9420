/** Fits the tables of results to calls. A call whose types are not those of its operation has no result. */
import { type CallMeaning, isSubnormal } from '@gpuir/ir-analysis';
import { type CallSite, floatToNumber, type FloatType, scalarTypeOf, type Type } from '@gpuir/ir-core';
import { CONVERSIONS } from './conversion-operations.js';
import { dotProduct, FLOAT_OPERATIONS, FLOAT_TESTS, type FloatOperation, ShaderFloats } from './float-operations.js';
import { INTEGER_OPERATIONS } from './integer-operations.js';
import type { DxilOperation } from './operations.js';

type Bits = bigint | readonly bigint[] | undefined;

/** Works on the operands after the opcode. */
type Computation = (operands: readonly bigint[], call: CallSite) => Bits;

const SHADER_FORMATS: readonly string[] = ['half', 'float', 'double'];

/** The operations that take whole vectors. They are given all the lanes of one operand, then all of the next. */
const REDUCTIONS: Readonly<Record<string, Computation>> = {
  VectorReduceAnd: (lanes, call) => (integerWidthOf(call) ? lanes.reduce((a, b) => a & b) : undefined),
  VectorReduceOr: (lanes, call) => (integerWidthOf(call) ? lanes.reduce((a, b) => a | b) : undefined),
  FDot: (lanes, call) => computeFloat(dotProduct, lanes, call),
};

/** How to work out the operation's result, if its operands alone decide that. */
export function computationOf(operation: DxilOperation): Pick<CallMeaning, 'compute' | 'reduce'> | undefined {
  const isWellFormed = (call: CallSite): boolean => call.argumentCount === operation.operands.length + 1;
  const reduction = REDUCTIONS[operation.name];
  if (reduction !== undefined) {
    return {
      reduce(operands, call) {
        const result = isWellFormed(call) ? fit(reduction(operands.slice(1).flat(), call), call) : undefined;
        return typeof result === 'bigint' ? result : undefined;
      },
    };
  }
  const lane = laneComputationOf(operation.name);
  return (
    lane && { compute: (operands, call) => (isWellFormed(call) ? fit(lane(operands.slice(1), call), call) : undefined) }
  );
}

function laneComputationOf(name: string): Computation | undefined {
  if (name in FLOAT_OPERATIONS) return (operands, call) => computeFloat(FLOAT_OPERATIONS[name], operands, call);
  if (name in FLOAT_TESTS) {
    return ([bits], call) => {
      const type = floatTypeOf(call);
      return type && BigInt(FLOAT_TESTS[name](floatToNumber(type.format, bits), isSubnormal(type, bits)));
    };
  }
  if (name in INTEGER_OPERATIONS) {
    return (operands, call) => {
      const bits = integerWidthOf(call);
      return bits === undefined ? undefined : INTEGER_OPERATIONS[name](operands, bits);
    };
  }
  if (!(name in CONVERSIONS)) return undefined;
  const { takes, gives, compute } = CONVERSIONS[name];
  const are = (types: readonly Type[], names: readonly string[]): boolean =>
    types.length === names.length && types.every((type, i) => String(scalarTypeOf(type)) === names[i]);
  return (operands, call) =>
    are(operandTypesOf(call), takes) && are(resultTypesOf(call), gives) ? compute(operands) : undefined;
}

function computeFloat(operation: FloatOperation, operands: readonly bigint[], call: CallSite): Bits {
  const type = floatTypeOf(call);
  if (type === undefined || type !== scalarTypeOf(call.type)) return undefined;
  const floats = new ShaderFloats(type, call);
  return operands.some((bits) => floats.isFlushable(bits)) ? undefined : operation(operands, floats);
}

/** Wraps each number to the width of its place in the result. */
function fit(result: Bits, call: CallSite): Bits {
  const numbers = typeof result === 'bigint' ? [result] : result;
  const widths = resultTypesOf(call).map((type) => (type.kind === 'integer' || type.kind === 'float' ? type.bits : 0));
  if (numbers?.length !== widths.length || widths.includes(0)) return undefined;
  const wrapped = numbers.map((number, i) => BigInt.asUintN(widths[i], number));
  return call.type.kind === 'struct' ? wrapped : wrapped[0];
}

function operandTypesOf(call: CallSite): readonly Type[] {
  return call.operands(1, call.argumentCount).map((operand) => operand.type);
}

function resultTypesOf({ type }: CallSite): Type[] {
  return (type.kind === 'struct' ? type.fields : [type]).map(scalarTypeOf);
}

/** The scalar type of the operands, if they all have one type. */
function overloadOf(call: CallSite): Type | undefined {
  const [first, ...rest] = operandTypesOf(call);
  return rest.every((type) => type === first) ? scalarTypeOf(first) : undefined;
}

function floatTypeOf(call: CallSite): FloatType | undefined {
  const type = overloadOf(call);
  return type?.kind === 'float' && SHADER_FORMATS.includes(type.format) ? type : undefined;
}

function integerWidthOf(call: CallSite): number | undefined {
  const type = overloadOf(call);
  return type?.kind === 'integer' && resultTypesOf(call).every(({ kind }) => kind === 'integer')
    ? type.bits
    : undefined;
}
