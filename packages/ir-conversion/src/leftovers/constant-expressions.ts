/** The constant expressions that a release lacks: each is folded, or else computed by instructions where it is used. */
import { foldConstant, isElementPointer } from '@gpuir/ir-analysis';
import {
  type BasicBlock,
  type BinaryOpcode,
  Builder,
  type CastOpcode,
  type Constant,
  constantAggregate,
  constantCast,
  constantElementPointer,
  type ConstantExpression,
  type FloatPredicate,
  type InstructionOf,
  type IntegerPredicate,
  isConstant,
  maySupport,
  poison,
  releasesOf,
  supports,
  type Type,
  type Value,
} from '@gpuir/ir-core';
import { canRedirect, splitEdge } from '@gpuir/ir-editing';
import type { Conversion } from '../conversion.js';
import { number } from '../intrinsics/arithmetic.js';

/** The copy of an expression, without the flags and the `inrange` that the release lacks. */
export function adaptExpression(conversion: Conversion, copy: ConstantExpression): Constant {
  const { input, module, release } = conversion;
  if (copy.opcode === 'bitcast' && copy.operand(0).type === copy.type) return copy.operand(0);
  if (copy.opcode === 'ptrtoaddr' && !isExpressible(copy)) return constantCast('ptrtoint', copy.operand(0), copy.type);
  if (!isExpressible(copy)) return foldConstant(copy);
  if (!isElementPointer(copy)) return copy;
  const flags = copy.flags().filter((flag) => releasesOf.flag(copy.opcode, flag).since <= release);
  const keepsRange = (['inRangeIndex', 'inRangeBytes'] as const).some((form) =>
    [input, module].every(({ dialect }) => maySupport(dialect, releasesOf.feature(form))),
  );
  if (flags.length === copy.flags().length && keepsRange) return copy;
  const [base, ...indices] = copy.operands();
  const plain = constantElementPointer(copy.sourceElementType!, base, indices, flags);
  if (plain !== copy) conversion.dropHint("the newer flags or the 'inrange' of a constant getelementptr");
  return plain;
}

export function isExpressible(expression: ConstantExpression): boolean {
  return supports(expression.type.types.module.dialect, releasesOf.expression(expression.opcode));
}

function partsOf(constant: Constant): readonly Constant[] {
  return constant.kind === 'aggregate' ? constant.elements : constant.kind === 'expression' ? constant.operands() : [];
}

class Expander {
  private readonly lacking = new Map<Constant, boolean>();

  holdsLacking(constant: Constant): boolean {
    if (constant.kind !== 'expression' && constant.kind !== 'aggregate') return false;
    let holds = this.lacking.get(constant);
    if (holds === undefined) {
      holds =
        (constant.kind === 'expression' && !isExpressible(constant)) ||
        partsOf(constant).some((part) => this.holdsLacking(part));
      this.lacking.set(constant, holds);
    }
    return holds;
  }

  /** `made` holds what this place has computed so far, since an expression may name one part many times. */
  compute(constant: Constant, builder: Builder, made: Map<Constant, Value>): Value {
    if (!this.holdsLacking(constant)) return constant;
    let value = made.get(constant);
    if (value !== undefined) return value;
    const parts = partsOf(constant).map((part) => this.compute(part, builder, made));
    value =
      constant.kind === 'expression'
        ? instructionFor(constant, parts, builder)
        : assemble(constant.type, parts, builder);
    made.set(constant, value);
    return value;
  }
}

function assemble(type: Type, members: readonly Value[], builder: Builder): Value {
  let result: Value = constantAggregate(
    type,
    members.map((member) => (isConstant(member) ? member : poison(member.type))),
  );
  members.forEach((member, index) => {
    if (isConstant(member)) return;
    result =
      type.kind === 'vector'
        ? builder.insertelement(result, member, index)
        : builder.insertvalue(result, member, [index]);
  });
  return result;
}

function instructionFor(expression: ConstantExpression, operands: readonly Value[], builder: Builder): Value {
  const { opcode, predicate, indices, type } = expression;
  const [first, second, third] = operands;
  const options = { flags: expression.flags() };
  switch (opcode) {
    case 'getelementptr':
      return builder.getelementptr(expression.sourceElementType!, first, operands.slice(1), options);
    case 'icmp':
      return builder.icmp(predicate as IntegerPredicate, first, second);
    case 'fcmp':
      return builder.fcmp(predicate as FloatPredicate, first, second);
    case 'select':
    case 'insertelement':
    case 'shufflevector':
      return builder[opcode](first, second, third);
    case 'extractelement':
      return builder.extractelement(first, second);
    case 'extractvalue':
      return builder.extractvalue(first, indices!);
    case 'insertvalue':
      return builder.insertvalue(first, second, indices!);
    case 'fneg':
      return builder.binary('fsub', number(type, -0), first);
    default:
      return second === undefined
        ? builder.cast(opcode as CastOpcode, first, type)
        : builder.binary(opcode as BinaryOpcode, first, second, options);
  }
}

/** What is left in an initializer is for the verifier to refuse. */
export function expandExpressions({ module }: Conversion): void {
  const expander = new Expander();
  for (const fn of module.definitions()) {
    for (const user of fn.instructions()) {
      if (user.opcode === 'phi') isolateEdges(user, expander);
      const made = new Map<BasicBlock, Map<Constant, Value>>();
      for (let index = 0; index < user.operandCount; index++) {
        const operand = user.operand(index);
        if (!isConstant(operand) || !expander.holdsLacking(operand)) continue;
        const place = user.opcode === 'phi' ? (user.operand(index + 1) as BasicBlock).terminator : user;
        if (!made.has(place.parent)) made.set(place.parent, new Map());
        user.setOperand(index, expander.compute(operand, Builder.before(place), made.get(place.parent)!));
      }
    }
  }
}

/** What is computed for a phi must run only on the way to it, since a division may not be done early. */
function isolateEdges(phi: InstructionOf<'phi'>, expander: Expander): void {
  const entries = phi.incoming().filter(({ value }) => isConstant(value) && expander.holdsLacking(value));
  for (const from of new Set(entries.map(({ block }) => block))) {
    if (new Set(from.successors()).size > 1 && canRedirect(from.terminator)) splitEdge(from, phi.parent);
  }
}
