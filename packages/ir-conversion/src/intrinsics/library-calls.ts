/** Expands the intrinsics that are defined as a function of C's maths library into a call of that function. */
import { type Builder, scalarTypeOf, type Type, undef, type Value } from '@gpuir/ir-core';
import { baseNameOf } from '@gpuir/ir-analysis';
import type { Conversion } from '../conversion.js';
import type { Call } from './calls.js';

/** How the library of each target names a function of `float` or of `double`. Other GPUs have none. */
const LIBRARIES: readonly { readonly triple: RegExp; name?(base: string, isFloat: boolean, count: number): string }[] =
  [
    {
      triple: /^spir/,
      name: (base, isFloat, count) => `_Z${base.length}${base}${(isFloat ? 'f' : 'd').repeat(count)}`,
    },
    { triple: /^(?:nvptx|amdg|r600|dxil|genx)/ },
    { triple: /^/, name: (base, isFloat) => (isFloat ? `${base}f` : base) },
  ];

/** Applies `compute` to each lane of the operands, or to the operands themselves if they are not vectors. */
export function forEachLane(
  builder: Builder,
  type: Type,
  operands: readonly Value[],
  compute: (lanes: Value[]) => Value,
): Value {
  if (type.kind !== 'vector') return compute([...operands]);
  let result: Value = undef(type);
  for (let lane = 0; lane < type.length; lane++) {
    const lanes = operands.map((each) => (each.type.kind === 'vector' ? builder.extractelement(each, lane) : each));
    result = builder.insertelement(result, compute(lanes), lane);
  }
  return result;
}

/** Undefined where the target has no such library, or the library has no such type. */
export function callLibrary(conversion: Conversion, call: Call, builder: Builder): Value | undefined {
  const { module } = conversion;
  const { types, triple } = module;
  const scalar = scalarTypeOf(call.type);
  const wide = scalar === types.half || scalar === types.bfloat ? types.float : scalar;
  if ((wide !== types.float && wide !== types.double) || (call.type.kind === 'vector' && call.type.scalable))
    return undefined;
  const library = LIBRARIES.find((each) => each.triple.test(triple))!;
  const name = library.name?.(baseNameOf(call.calledFunction!)!, wide === types.float, call.argumentCount);
  const type = types.function(
    wide,
    call.arguments().map(() => wide),
  );
  const known = name === undefined ? undefined : module.getGlobal(name);
  // A function of that name that the module defines may be the very one that uses the intrinsic.
  if (name === undefined || (known !== undefined && (known.valueType !== type || !known.isDeclaration)))
    return undefined;
  const callee = module.declareFunction(name, type, {
    callingConvention: triple.startsWith('spir') ? 'spir_func' : '',
  });
  return forEachLane(builder, call.type, call.arguments(), (lanes) => {
    if (wide === scalar) return builder.call(callee, lanes);
    return builder.cast(
      'fptrunc',
      builder.call(
        callee,
        lanes.map((lane) => builder.cast('fpext', lane, wide)),
      ),
      scalar,
    );
  });
}
