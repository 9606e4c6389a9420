/** The functions of math.h that LLVM has an intrinsic or an instruction for. */
import { computeBinary, computeIntrinsic } from '@gpuir/ir-analysis';
import type { OutsideCall } from '../calls/calls.js';
import { unsupported } from '../machine/execution-error.js';
import { flagsOf } from '../operations/arithmetic.js';
import { FloatLatitude } from '../operations/float-latitude.js';
import type { LibraryFunction } from './library-call.js';

const NAMES =
  /^(fabs|copysign|sqrt|fma|floor|ceil|trunc|rint|nearbyint|l{0,2}round|fmin|fmax|fmod|ldexp|a?sin|a?cos|a?tan|atan2|sinh|cosh|tanh|exp2?|log(?:2|10)?|pow)[fl]?$/;
const INTRINSIC_NAMES: Readonly<Record<string, string>> = { fmin: 'minnum', fmax: 'maxnum' };

/** Undefined unless the call is of one of them. */
export function mathematicsOf({ site, name: fullName, label }: OutsideCall): LibraryFunction | undefined {
  const name = site.argumentCount > 0 ? NAMES.exec(fullName)?.[1] : undefined;
  if (name === undefined) return undefined;
  const [type, other] = [
    site.operand(0).type,
    name === 'ldexp' ? site.operand(site.argumentCount - 1).type : site.type,
  ];
  if (type.kind !== 'float' || (other.kind !== 'float' && other.kind !== 'integer')) return undefined;
  const latitude = new FloatLatitude(INTRINSIC_NAMES[name] ?? name, flagsOf(site), site.function, [type]);
  return (call) => {
    const { machine } = call;
    const operands = site.arguments().map((each, index) => latitude.operand(call.integer(index), each.type, machine));
    const result =
      name === 'fmod'
        ? computeBinary('frem', type, operands[0], operands[1] ?? call.integer(1))
        : computeIntrinsic(INTRINSIC_NAMES[name] ?? name, type, operands, other);
    if (typeof result !== 'bigint') unsupported(`the result of ${label} is not known for these arguments`);
    return latitude.result(result, name === 'ldexp' ? [] : operands, site.type, machine);
  };
}
