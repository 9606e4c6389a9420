/** The names of overloaded intrinsics, which spell some of their types. */
import { type FloatFormat, type FunctionType, type IrFunction, type Type } from '@gpuir/ir-core';

const FLOAT_SUFFIXES: Readonly<Record<FloatFormat, string>> = {
  half: 'f16',
  bfloat: 'bf16',
  float: 'f32',
  double: 'f64',
  x86_fp80: 'f80',
  fp128: 'f128',
  ppc_fp128: 'ppcf128',
};

/** A type as an intrinsic's name spells it: `v4f32`, `p1`, `p1i8`. */
export function typeSuffix(type: Type): string {
  const all = (types: readonly Type[]): string => types.map(typeSuffix).join('');
  switch (type.kind) {
    case 'float':
      return FLOAT_SUFFIXES[type.format];
    case 'pointer':
      return `p${type.addressSpace}${type.pointee === undefined ? '' : typeSuffix(type.pointee)}`;
    case 'array':
      return `a${type.length}${typeSuffix(type.element)}`;
    case 'vector':
      return `${type.scalable ? 'nx' : ''}v${type.length}${typeSuffix(type.element)}`;
    case 'struct':
      return type.name === undefined
        ? `sl_${all(type.fields)}s`
        : `s_${typeof type.name === 'string' ? type.name : ''}s`;
    case 'function':
      return `f_${typeSuffix(type.returnType)}${all(type.parameters)}${type.variadic ? 'vararg' : ''}f`;
    case 'target':
      return `t${[type.name, ...type.parameters.map(typeSuffix), ...type.integers].join('_')}t`;
    case 'void':
      return 'isVoid';
    default:
      return type.kind === 'x86_mmx' ? 'x86mmx' : String(type);
  }
}

/** `llvm.memcpy.p0i8.p1i8.i64`, from `memcpy` and three types. */
export function intrinsicName(base: string, overloads: readonly Type[] = []): string {
  return ['llvm', base, ...overloads.map(typeSuffix)].join('.');
}

/** The name that an intrinsic needs once its type is `type`. Suffixes follow the order of the signature. */
export function nameForType(fn: IrFunction, type: FunctionType): string {
  // The other pointer of these is a marker, which the name does not spell.
  const first = /^llvm\.invariant\.(?:start|end)\./.test(fn.name) ? -1 : 0;
  const [before, after] = [fn.functionType, type].map((each) => overloadable(each).slice(first));
  let [done, rest] = ['', `${fn.name}.`];
  before.forEach((each, index) => {
    const [old, wanted] = [typeSuffix(each), typeSuffix(after[index])];
    const start = old === wanted ? -1 : rest.indexOf(`.${old}.`);
    if (start >= 0) [done, rest] = [`${done}${rest.slice(0, start)}.${wanted}`, rest.slice(start + old.length + 1)];
  });
  return (done + rest).slice(0, -1);
}

function overloadable({ returnType, parameters }: FunctionType): readonly Type[] {
  const isSeveral = returnType.kind === 'struct' && returnType.name === undefined;
  return [...(isSeveral ? returnType.fields : [returnType]), ...parameters];
}
