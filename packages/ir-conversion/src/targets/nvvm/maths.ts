/** The general intrinsics of floating point that libNVVM's verifier refuses, that crash it, or that it gets wrong. */
import { baseNameOf } from '@gpuir/ir-analysis';
import { type Builder, type FloatType, scalarTypeOf, type Value } from '@gpuir/ir-core';
import type { Conversion } from '../../conversion.js';
import { bitsOf, number, signBit } from '../../intrinsics/arithmetic.js';
import { type Call, callNamed } from '../../intrinsics/calls.js';
import { forEachLane } from '../../intrinsics/library-calls.js';

/** Those that one of NVVM's own does. Its `round` is to the nearest even number. */
const COUNTERPARTS = {
  fabs: 'fabs',
  trunc: 'trunc',
  rint: 'round',
  nearbyint: 'round',
  minnum: 'fmin',
  maxnum: 'fmax',
};

/** Those that libdevice has. */
const LIBRARY = /^(?:a?(?:sin|cos|tan)|(?:sin|cos|tan)h|atan2|exp|exp2|exp10|log|log2|log10|pow|powi)$/;

/** Calls `compute` for each lane, on a `float` where the lane is a `half`. Undefined for any other type. */
function forEachNumber(
  call: Call,
  builder: Builder,
  compute: (lanes: Value[], isFloat: boolean) => Value,
): Value | undefined {
  const scalar = scalarTypeOf(call.type);
  const { half, float, double } = scalar.types;
  if (![half, float, double].includes(scalar as FloatType)) return undefined;
  return forEachLane(builder, call.type, call.arguments(), (lanes) => {
    if (scalar !== half) return compute(lanes, scalar === float);
    const wide = lanes.map((lane) => (lane.type === half ? builder.cast('fpext', lane, float) : lane));
    return builder.cast('fptrunc', compute(wide, true), half);
  });
}

function copySign(builder: Builder, magnitude: Value, model: Value): Value {
  const [bits, modelBits] = [bitsOf(builder, magnitude), bitsOf(builder, model)];
  const sign = signBit(bits.type);
  const parts = [
    builder.binary('and', bits, number(bits.type, sign - 1n)),
    builder.binary('and', modelBits, number(bits.type, sign)),
  ] as const;
  return builder.cast('bitcast', builder.binary('or', ...parts), magnitude.type);
}

export function lowerMaths(conversion: Conversion): void {
  const own = (builder: Builder, name: string, lanes: Value[], isFloat: boolean): Value =>
    callNamed(conversion, builder, `llvm.nvvm.${name}.${isFloat ? 'f' : 'd'}`, lanes[0].type, lanes);
  for (const [base, name] of Object.entries(COUNTERPARTS)) {
    conversion.replaceCalls(base, (call, builder) =>
      forEachNumber(call, builder, (lanes, isFloat) => own(builder, name, lanes, isFloat)),
    );
  }
  conversion.replaceCalls('copysign', (call, builder) => copySign(builder, call.operand(0), call.operand(1)));
  // libNVVM would round a tie to even. Adding the number just below a half carries exactly the ties and what is above.
  conversion.replaceCalls('round', (call, builder) =>
    forEachNumber(call, builder, ([value], isFloat) => {
      const nearlyHalf = copySign(builder, number(value.type, 0.5 - 2 ** (isFloat ? -25 : -54)), value);
      return own(builder, 'trunc', [own(builder, 'add.rn', [value, nearlyHalf], isFloat)], isFloat);
    }),
  );
  conversion.replaceCalls(LIBRARY, (call, builder) =>
    forEachNumber(call, builder, (lanes, isFloat) => {
      const { module } = conversion;
      const name = `__nv_${baseNameOf(call.calledFunction!)}${isFloat ? 'f' : ''}`;
      const type = module.types.function(
        lanes[0].type,
        lanes.map((lane) => lane.type),
      );
      const known = module.getGlobal(name);
      if (known !== undefined && known.valueType !== type)
        conversion.stop(`@${name} is not libdevice's, which nvvm needs here`, call);
      if (known?.isDeclaration !== false)
        conversion.dropHint(`@${call.calledFunction!.name}, in favour of libdevice's ${name}`, call.function);
      return builder.call(module.declareFunction(name, type), lanes);
    }),
  );
}
