/** Checks constants where they are used. Each is checked once, however many users it has. */
import type { Constant } from '../constants/constant.js';
import type { Module } from '../module/module.js';
import { reportConstant } from '../releases/dated-constructs.js';
import { mayBeLlvm37 } from '../releases/dialect.js';
import { isValidAs } from '../types/type-queries.js';
import { isGlobal } from '../values/value.js';
import { checkDialect } from './dialect-rules.js';
import type { Problem } from './faults.js';
import { checkOperation, isOpaqueValueType } from './operation-rules.js';

export function checkConstant(constant: Constant, module: Module, mayBeIntrinsic: boolean): Problem {
  if (constant.type.types !== module.types) return 'an operand belongs to another module';
  if (isGlobal(constant)) {
    if (constant._erased) return `@${constant._name} has been erased`;
    const isIntrinsic = !mayBeIntrinsic && constant.kind === 'function' && isKnownIntrinsicName(constant._name);
    return isIntrinsic ? `the address of the intrinsic @${constant._name} cannot be taken` : undefined;
  }
  if (constant._verified) return undefined;
  const { type } = constant;
  if (!isValidAs('result', type) || type.kind === 'void' || isOpaqueValueType(type))
    return `a constant cannot have the type ${type}`;
  if (constant.kind === 'block-address')
    return constant.block.isErased ? 'a blockaddress names an erased block' : undefined;
  for (const operand of constant._operands) {
    const problem = checkConstant(operand as Constant, module, mayHoldIntrinsics(module));
    if (problem !== undefined) return problem;
  }
  const problem =
    checkDialect(module.dialect, constant, reportConstant) ??
    (constant.kind === 'expression' ? checkOperation(constant) : undefined);
  constant._verified = problem === undefined;
  return problem;
}

/** In LLVM 3.7, and in text of no one release, the address of an intrinsic may be part of a constant or an initializer. */
export function mayHoldIntrinsics({ dialect }: Module): boolean {
  return dialect.oldest < dialect.newest || mayBeLlvm37(dialect);
}

/** Objective-C's runtime functions are intrinsics that operand bundles may name. */
function isKnownIntrinsicName(name: string): boolean {
  return name.startsWith('llvm.') && !name.startsWith('llvm.objc.');
}
