/** Builds a call of one instruction of PTX, for an intrinsic that a release lacks. */
import {
  AttributeList,
  AttributeSet,
  type Builder,
  InlineAssembly,
  type Type,
  undef,
  type Value,
} from '@gpuir/ir-core';

/** How to spell an instruction, given the placeholders of its results and of its arguments. */
export type Spelling = (results: readonly string[], args: readonly string[]) => string;

const ATTRIBUTES = new AttributeList(AttributeSet.of('convergent', 'nounwind'));

/** PTX has no register for `half`, nor for a short vector: those travel as integers. */
function registerTypeOf(type: Type): Type {
  const { types } = type;
  const isNative = type.kind === 'integer' || type.kind === 'pointer' || type === types.float || type === types.double;
  return isNative ? type : types.integer(types.module.dataLayout.bitSizeOf(type));
}

const INTEGER_CONSTRAINTS: Readonly<Record<number, string | undefined>> = { 1: 'b', 16: 'h', 32: 'r', 64: 'l' };

/** Undefined if no register holds the type. */
export function constraintOf(type: Type): string | undefined {
  const { types } = type;
  if (type === types.float || type === types.double) return type === types.float ? 'f' : 'd';
  return type.kind === 'integer' || type.kind === 'pointer'
    ? INTEGER_CONSTRAINTS[types.module.dataLayout.bitSizeOf(type)]
    : undefined;
}

function reinterpret(builder: Builder, value: Value, type: Type): Value {
  return value.type === type ? value : builder.cast('bitcast', value, type);
}

/**
 * A call of the instruction that gives `type`, whose fields are its results if it is a struct. One that is not pure
 * keeps its place among memory accesses and in control flow.
 */
export function inlinePtx(
  builder: Builder,
  type: Type,
  args: readonly Value[],
  spell: Spelling,
  isPure = false,
): Value | null {
  const { types } = type;
  const wanted = type.kind === 'void' ? [] : type.kind === 'struct' ? type.fields : [type];
  const results = wanted.map(registerTypeOf);
  const operands = args.map((argument) => reinterpret(builder, argument, registerTypeOf(argument.type)));
  const placeholders = [...results, ...operands].map((_, index) => `$${index}`);
  const constraints = [
    ...results.map((result) => `=${constraintOf(result)}`),
    ...operands.map((operand) => (operand.kind === 'int' && operand.type.bits > 1 ? 'n' : constraintOf(operand.type))),
    ...(isPure ? [] : ['~{memory}']),
  ];
  const returnType = results.length > 1 ? types.struct(results) : (results.at(0) ?? types.void);
  const functionType = types.function(
    returnType,
    operands.map((operand) => operand.type),
  );
  const instruction = spell(placeholders.slice(0, results.length), placeholders.slice(results.length));
  const text = instruction && `${instruction};`;
  const assembly = new InlineAssembly(functionType, text, constraints.join(), isPure ? [] : ['sideeffect']);
  const call = builder.call(assembly, operands, { attributes: isPure ? undefined : ATTRIBUTES });
  if (type.kind === 'void') return null;
  if (type.kind !== 'struct' || returnType === type) return reinterpret(builder, call, type);
  return wanted.reduce<Value>((all, field, index) => {
    const result = results.length > 1 ? builder.extractvalue(call, [index]) : call;
    return builder.insertvalue(all, reinterpret(builder, result, field), [index]);
  }, undef(type));
}
