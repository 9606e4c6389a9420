/** The scalars of a constant. */
import { elementOf, isGlobal, memberCountOf, type Value } from '@gpuir/ir-core';
import { LaunchError } from '../launch-error.js';
import { reinterpret } from './bits.js';
import { floatConstant } from './floats.js';
import type { FunctionCompiler } from './function-compiler.js';
import { compileOperation } from './operations.js';
import { integerConstant, pointerConstant, type Scalar, scalarTypesOf, zeroOf } from './scalars.js';

/** `undef` and `poison` are zero and have no taint: compilers write them wherever a value does not matter. */
export function constantScalars(compiler: FunctionCompiler, value: Value): readonly Scalar[] {
  const { type } = value;
  if (isGlobal(value)) {
    const { allocation, offset } = compiler.kernel.globals.pointerOf(value);
    return [pointerConstant(type, allocation, offset)];
  }
  switch (value.kind) {
    case 'int':
      return [integerConstant(type, value.unsigned)];
    case 'float':
      if (!Number.isNaN(value.value)) return [floatConstant(type, value.value)];
      return reinterpret(compiler.code, [integerConstant(type.types.integer(value.type.bits), value.bits)], type);
    case 'null':
    case 'zero':
    case 'undef':
    case 'poison':
    case 'none':
    case 'metadata':
      return scalarTypesOf(type).map(zeroOf);
    case 'aggregate':
    case 'splat':
    case 'string':
      return Array.from({ length: memberCountOf(type) }, (_, i) => compiler.scalarsOf(elementOf(value, i)!)).flat();
    case 'expression':
      return compileOperation(compiler, value);
    default:
      throw new LaunchError(`a constant of the kind '${value.kind}' cannot be launched`);
  }
}
