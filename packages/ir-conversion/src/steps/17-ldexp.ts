/** `llvm.ldexp` and `llvm.frexp`. */
import { type Builder, memberTypeOf, scalarTypeOf, undef, type Value, withShapeOf } from '@gpuir/ir-core';
import { bitsOf, choose, type FloatFields, floatFieldsOf, number, resize, widthOf } from '../intrinsics/arithmetic.js';
import type { Call } from '../intrinsics/calls.js';
import type { ConversionStep } from '../step.js';

/**
 * Multiplies by at most three powers of two. The first two bring a wild exponent into range, and go down only so far
 * that a result which they round is one that the last makes zero: so nothing is rounded twice.
 */
function scale(builder: Builder, value: Value, exponent: Value, { fractionBits, bias }: FloatFields): Value {
  const { type } = value;
  const { types } = type;
  const bitsType = withShapeOf(type, types.integer(widthOf(type)));
  const wide = withShapeOf(type, types.integer(Math.max(32, widthOf(exponent.type))));
  const power = (of: Value): Value => {
    const biased = resize(builder, builder.binary('add', of, number(wide, bias)), bitsType, 'zext');
    return builder.cast('bitcast', builder.binary('shl', biased, number(bitsType, fractionBits)), type);
  };
  const [most, least] = [number(wide, bias), number(wide, 1 - bias)];
  let [result, rest] = [value, resize(builder, exponent, wide, 'sext')];
  for (let round = 0; round < 2; round++) {
    const down = builder.select(
      builder.icmp('slt', rest, least),
      number(wide, 2 - bias + fractionBits),
      number(wide, 0),
    );
    const step = builder.select(builder.icmp('sgt', rest, most), most, down);
    [result, rest] = [builder.binary('fmul', result, power(step)), builder.binary('sub', rest, step)];
  }
  return builder.binary('fmul', result, power(choose(builder, 'sgt', choose(builder, 'slt', rest, most), least)));
}

function ldexp(call: Call, builder: Builder): Value | undefined {
  const { type } = call;
  const [value, exponent] = call.arguments();
  if (scalarTypeOf(type) !== type.types.half) {
    const fields = floatFieldsOf(type);
    return fields && scale(builder, value, exponent, fields);
  }
  // The range of `half` is too narrow for three steps. A `float` holds exactly every result that it rounds to.
  const wide = builder.cast('fpext', value, withShapeOf(type, type.types.float));
  return builder.cast('fptrunc', scale(builder, wide, exponent, floatFieldsOf(wide.type)!), type);
}

function frexp(call: Call, builder: Builder): Value | undefined {
  const value = call.operand(0);
  const fields = floatFieldsOf(value.type);
  if (fields === undefined) return undefined;
  const { fractionBits, bias, infinity } = fields;
  const original = bitsOf(builder, value);
  const { type } = original;
  const exponentOf = (bits: Value): Value => builder.binary('and', bits, number(type, infinity));
  const isSubnormal = builder.icmp('eq', exponentOf(original), number(type, 0));
  const scaled = builder.binary('fmul', value, number(value.type, 2 ** fractionBits));
  const bits = builder.select(isSubnormal, bitsOf(builder, scaled), original);
  const field = exponentOf(bits);
  // Zero, an infinity and a NaN are their own fraction.
  const isSpecial = builder.binary(
    'or',
    builder.icmp('eq', field, number(type, 0)),
    builder.icmp('eq', field, number(type, infinity)),
  );
  const half = number(type, BigInt(bias - 1) << BigInt(fractionBits));
  const fraction = builder.cast('bitcast', builder.binary('or', builder.binary('xor', bits, field), half), value.type);
  const offset = builder.select(isSubnormal, number(type, bias - 1 + fractionBits), number(type, bias - 1));
  const exponent = builder.binary('sub', builder.binary('lshr', field, number(type, fractionBits)), offset);
  const result = builder.insertvalue(undef(call.type), builder.select(isSpecial, value, fraction), [0]);
  const chosen = builder.select(isSpecial, number(type, 0), exponent);
  return builder.insertvalue(result, resize(builder, chosen, memberTypeOf(call.type, 1)!, 'sext'), [1]);
}

export const exponents: ConversionStep = {
  release: 17,
  down(conversion) {
    conversion.replaceCalls('ldexp', ldexp);
    conversion.replaceCalls('frexp', frexp);
  },
};
