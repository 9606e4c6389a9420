/** Families of operations on constants. Each draws one: its result type, its text, and any global that it needs. */
import { floatType, integerType, shapedLike, vectorType } from './operands.mjs';

const [i1, i32] = [integerType(1), integerType(32)];

const INTEGER_FLAGS = {
  ...{ add: 'nuw nsw', sub: 'nuw nsw', mul: 'nuw nsw', shl: 'nuw nsw', udiv: 'exact', sdiv: 'exact', lshr: 'exact' },
  ...{ ashr: 'exact', or: 'disjoint', urem: '', srem: '', and: '', xor: '' },
};
const FLOAT_FLAGS = 'nnan ninf nsz';

function binary(draw, keyword, type, resultType = type) {
  const left = draw.value(type);
  return {
    type: resultType.text,
    text: `${keyword} ${type.text} ${left}, ${draw.below(12) ? draw.value(type) : left}`,
  };
}

function cast(draw, keyword, from, to) {
  const source = draw.sometimesVector(from);
  const type = shapedLike(source, to).text;
  return { type, text: `${keyword} ${draw.typed(source)} to ${type}` };
}

/** LLVM 22 declares an intrinsic where it is first called, and adds the type suffixes. */
function call(name, type, ...operands) {
  return { type, text: `call ${type} @llvm.${name}(${operands.join(', ')})` };
}

function repeated(draw, type, count) {
  return Array.from({ length: count }, () => draw.typed(type));
}

function narrowThenWide(drawType) {
  for (;;) {
    const [first, second] = [drawType(), drawType()];
    if (first.bits < second.bits) return [first, second];
  }
}

function conversion(draw) {
  const [narrow, wide] = narrowThenWide(() => draw.integerType());
  const [coarse, fine] = narrowThenWide(() => draw.floatType());
  const [integer, float] = [draw.integerType(), draw.floatType()];
  const [keyword, from, to] = draw.pick([
    [`trunc ${draw.flags('nuw nsw')}`, wide, narrow],
    [draw.pick(['sext', `zext ${draw.flags('nneg')}`]), narrow, wide],
    ['fpext', coarse, fine],
    ['fptrunc', fine, coarse],
    ['fptosi', float, integer],
    ['fptoui', float, integer],
    ['sitofp', integer, float],
    [`uitofp ${draw.flags('nneg')}`, integer, float],
  ]);
  return cast(draw, keyword, from, to);
}

function typeOfSize(draw, bits) {
  const scalars = [...[1, 8, 16, 32, 64, 128].map(integerType), ...['half', 'float', 'double', 'fp128'].map(floatType)];
  const scalar = draw.pick(scalars.filter((each) => each.bits <= bits && bits / each.bits <= 16));
  return scalar.bits === bits ? scalar : vectorType(scalar, bits / scalar.bits);
}

function bitcast(draw) {
  const bits = draw.pick([16, 32, 64, 128]);
  const type = typeOfSize(draw, bits).text;
  return { type, text: `bitcast ${draw.typed(typeOfSize(draw, bits))} to ${type}` };
}

function integerIntrinsic(draw) {
  const type = draw.sometimesVector(draw.integerType());
  const even = integerType(draw.pick([16, 32, 48, 64, 128]));
  const sign = draw.pick('s u');
  const withOverflow = `{ ${type.text}, ${shapedLike(type, i1).text} }`;
  const [a, b, c] = repeated(draw, type, 3);
  return draw.pick([
    call(sign + draw.pick('min max'), type.text, a, b),
    call(`${sign}${draw.pick('add sub shl')}.sat`, type.text, a, b),
    call(`${sign}${draw.pick('add sub mul')}.with.overflow`, withOverflow, a, b),
    call(`${sign}cmp`, shapedLike(type, i32).text, a, b),
    call(draw.pick('abs ctlz cttz'), type.text, a, `i1 ${draw.pick('true false')}`),
    call(draw.pick('ctpop bitreverse'), type.text, a),
    call(draw.pick('fshl fshr'), type.text, a, b, c),
    call('bswap', even.text, draw.typed(even)),
  ]);
}

function floatIntrinsic(draw) {
  const scalar = draw.floatType();
  const type = draw.sometimesVector(scalar);
  const [a, b, c] = repeated(draw, type, 3);
  return draw.pick([
    call(draw.pick('floor ceil trunc round roundeven rint nearbyint'), type.text, a),
    call(draw.pick('fabs sqrt sqrt canonicalize'), type.text, a),
    call(draw.pick('copysign minnum maxnum minimum maximum minimumnum maximumnum'), type.text, a, b),
    call(draw.pick('fma fmuladd'), type.text, a, b, c),
    call(draw.pick('fptosi.sat fptoui.sat'), shapedLike(type, draw.integerType()).text, a),
    call('is.fpclass', shapedLike(type, i1).text, a, `i32 ${draw.below(1024)}`),
    call('ldexp', scalar.text, draw.typed(scalar), `i32 ${draw.pick([draw.below(60) - 30, draw.value(i32)])}`),
    call('frexp', `{ ${scalar.text}, i32 }`, draw.typed(scalar)),
  ]);
}

function transcendental(draw) {
  const type = floatType(draw.pick('half float float double'));
  const [a, b] = repeated(draw, type, 2);
  if (draw.below(8) === 0) return call(draw.pick('pow pow atan2'), type.text, a, b);
  return call(draw.pick('sin cos tan asin acos atan sinh cosh tanh exp exp2 exp10 log log2 log10'), type.text, a);
}

function vectorOperation(draw) {
  const element = draw.below(2) ? draw.integerType() : draw.floatType();
  const type = vectorType(element, 1 + draw.below(5));
  const integers = vectorType(draw.integerType(), type.length);
  const [a, b] = repeated(draw, type, 2);
  const index = `i32 ${draw.below(type.length + 1)}`;
  const mask = Array.from({ length: 3 }, () => `i32 ${draw.below(2 * type.length)}`).join(', ');
  return draw.pick([
    { type: element.text, text: `extractelement ${a}, ${index}` },
    { type: type.text, text: `insertelement ${a}, ${draw.typed(element)}, ${index}` },
    { type: vectorType(element, 3).text, text: `shufflevector ${a}, ${b}, <3 x i32> <${mask}>` },
    { type: type.text, text: `select ${draw.typed(draw.below(2) ? i1 : shapedLike(type, i1))}, ${a}, ${b}` },
    call(
      `vector.reduce.${draw.pick('add mul and or xor smin smax umin umax')}`,
      integers.element.text,
      draw.typed(integers),
    ),
  ]);
}

function load(draw, name) {
  const drawType = () => typeOfSize(draw, draw.pick([8, 16, 32, 64]));
  const fields = Array.from({ length: 5 }, () => {
    const type = drawType();
    return { type: `[2 x ${type.text}]`, value: `[${repeated(draw, type, 2).join(', ')}]` };
  });
  // This keeps every load in bounds.
  fields.push({ type: '[32 x i8]', value: `c"${'padding '.repeat(4)}"` });
  const initializer = fields.map((field) => `${field.type} ${field.value}`).join(', ');
  const type = drawType().text;
  return {
    type,
    text: `load ${type}, ptr getelementptr (i8, ptr @${name}.table, i64 ${draw.below(24)}), align 1`,
    global: `@${name}.table = constant { ${fields.map((field) => field.type).join(', ')} } { ${initializer} }`,
  };
}

export const families = {
  'integer arithmetic'(draw) {
    const [opcode, flags] = draw.pick(Object.entries(INTEGER_FLAGS));
    return binary(draw, `${opcode} ${draw.flags(flags)}`, draw.sometimesVector(draw.integerType()));
  },
  'float arithmetic'(draw) {
    const type = draw.sometimesVector(draw.floatType());
    if (draw.below(20) === 0) return { type: type.text, text: `fneg ${draw.typed(type)}` };
    return binary(draw, `${draw.pick('fadd fsub fmul fdiv frem')} ${draw.flags(FLOAT_FLAGS)}`, type);
  },
  comparisons(draw) {
    const [keyword, scalar] = draw.pick([
      [`icmp ${draw.flags('samesign')} ${draw.pick('eq ne ugt uge ult ule sgt sge slt sle')}`, draw.integerType()],
      [`fcmp ${draw.flags(FLOAT_FLAGS)} ${draw.pick('o u')}${draw.pick('eq gt ge lt le ne')}`, draw.floatType()],
      [`fcmp ${draw.pick('ord uno true false')}`, draw.floatType()],
    ]);
    const type = draw.sometimesVector(scalar);
    return binary(draw, keyword, type, shapedLike(type, i1));
  },
  conversions: conversion,
  bitcasts: bitcast,
  'integer intrinsics': integerIntrinsic,
  'float intrinsics': floatIntrinsic,
  transcendentals: transcendental,
  'vector operations': vectorOperation,
  loads: load,
};
