/**
 * Finds what a call means. In order: a target's built-in, a row of the work-item model, the callee's body, one of LLVM's
 * intrinsics, and what a call model can compute.
 */
import { computeCall, meaningOf } from '@gpuir/ir-analysis';
import { type CallSite, fromByteString, type IrFunction, isCallSite, type Type } from '@gpuir/ir-core';
import { computeExactly } from './bits.js';
import { TargetEmitter } from './emitter.js';
import { type FunctionCompiler, RESULT_ARRAYS } from './function-compiler.js';
import { functionBehind } from './function-facts.js';
import { gatherLanes } from './gathers.js';
import { compileIntrinsic } from './intrinsics.js';
import { formOf, PART_KINDS, type Scalar, scalarTypesOf, zeroOf } from './scalars.js';
import { compileWorkItemOperation } from './work-item-operations.js';

export function compileCall(compiler: FunctionCompiler, site: CallSite): readonly Scalar[] {
  const { kernel } = compiler;
  const callee = functionBehind(site.callee);
  const operands = site.arguments().map((argument) => compiler.scalarsOf(argument));
  if (callee === undefined && site.callee.kind !== 'asm') return callIndirectly(compiler, site, operands);
  const hasBody = callee !== undefined && !callee.isDeclaration;
  const call = { site, name: callee?.name ?? '', type: site.type, operands };
  for (const target of hasBody ? [] : kernel.targets) {
    const result = target.call(call, new TargetEmitter(compiler));
    if (result !== undefined) return result as readonly Scalar[];
  }
  const row = kernel.workItems.call(site);
  let result = row && compileWorkItemOperation(compiler, row, site);
  if (result === undefined && hasBody && takes(callee, operands)) {
    compiler.call(callee, operands.slice(0, callee.arguments.length));
    return takeResults(compiler, site.type);
  }
  result ??= compileIntrinsic(compiler, site, operands) ?? computeByModel(compiler, site, operands);
  if (result === undefined)
    kernel.missing.add(fromByteString(site.callee.kind === 'asm' ? `asm "${site.callee.assembly}"` : call.name));
  return result ?? scalarTypesOf(site.type).map(zeroOf);
}

function takes({ arguments: parameters }: IrFunction, operands: readonly (readonly Scalar[])[]): boolean {
  const formsOf = (types: readonly Type[]): string => types.map(formOf).join();
  return parameters.every(
    ({ type }, i) => operands[i] && formsOf(scalarTypesOf(type)) === formsOf(operands[i].map((each) => each.type)),
  );
}

function takeResults({ code }: FunctionCompiler, resultType: Type): Scalar[] {
  let index = 0;
  return scalarTypesOf(resultType).map((type) => {
    const parts = [...PART_KINDS[formOf(type)], 'i' as const].map((kind) =>
      code.define(kind, `${RESULT_ARRAYS[kind]}[${index++}]`),
    );
    const taint = parts.pop()!;
    return { type, parts, taint: code.program.hasChecks ? taint : '0' };
  });
}

/** It may be any function of the right type whose address is taken. */
function callIndirectly(
  compiler: FunctionCompiler,
  site: CallSite,
  operands: readonly (readonly Scalar[])[],
): Scalar[] {
  const { code, kernel } = compiler;
  const [, id] = compiler.scalarOf(site.callee).parts;
  const kernels = kernel.workItems.kernels();
  const candidates = site.function.module
    .definitions()
    .filter((fn) => fn.functionType === site.functionType && !kernels.includes(fn))
    .filter((fn) => fn.users().some((user) => !isCallSite(user) || user.arguments().includes(fn)));
  const tests = candidates.map((fn) => `${id} === ${kernel.globals.pointerOf(fn).allocation}`);
  code.stop('calls through a pointer to no function of this type', `!(${['false', ...tests].join(' || ')})`);
  candidates.forEach((fn, i) => compiler.call(fn, operands, tests[i]));
  return takeResults(compiler, site.type);
}

function computeByModel(
  { code, kernel }: FunctionCompiler,
  site: CallSite,
  operands: readonly (readonly Scalar[])[],
): Scalar[] | undefined {
  const meaning = meaningOf(site, kernel.callModels);
  if (meaning?.gather) return gatherLanes(code, meaning.gather, site, operands);
  if (!meaning?.compute && !meaning?.reduce) return undefined;
  const compute = (bits: bigint[]): ReturnType<typeof computeCall> => {
    const grouped = operands.map(({ length }) => bits.splice(0, length));
    return computeCall(site, meaning, grouped, { hasFlag: () => false });
  };
  return computeExactly(code, compute, scalarTypesOf(site.type), operands.flat());
}
