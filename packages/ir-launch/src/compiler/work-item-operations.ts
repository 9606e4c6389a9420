/** Compiles the rows of the work-item model: ids, barriers, fences, and the collectives that it can name. */
import type {
  BarrierOperation,
  CollectiveOperation,
  FencedMemory,
  Meeting,
  QueryOperation,
  WorkItemOperand,
  WorkItemOperation,
} from '@gpuir/ir-analysis';
import { type CallSite, fromByteString, type Type } from '@gpuir/ir-core';
import { LaunchError } from '../launch-error.js';
import { fence } from './accesses.js';
import { convert } from './casts.js';
import { compileCollective } from './collectives.js';
import type { FunctionCompiler } from './function-compiler.js';
import { meet } from './meetings.js';
import { queryText } from './queries.js';
import { constantOf, integerConstant, numberOf, type Scalar, scalarTypesOf, zeroOf } from './scalars.js';

const ALL_MEMORY: readonly FencedMemory[] = ['group', 'global', 'image'];

export function operandOf(compiler: FunctionCompiler, operand: WorkItemOperand, i32: Type): Scalar {
  return typeof operand === 'number' ? integerConstant(i32, BigInt(operand)) : compiler.scalarOf(operand);
}

/** Undefined if the row does not say enough to run the call. */
export function compileWorkItemOperation(
  compiler: FunctionCompiler,
  row: WorkItemOperation,
  site: CallSite,
): readonly Scalar[] | undefined {
  switch (row.kind) {
    case 'query':
      return compileQuery(compiler, row, site.type);
    case 'fence':
      fence(compiler.code);
      break;
    case 'abort': {
      const name = fromByteString(site.calledFunction?.name ?? '');
      compiler.code.stop(/assert/i.test(name) ? 'fails an assertion' : name ? `calls ${name}` : 'traps');
      break;
    }
    case 'barrier':
    case 'collective':
      return compileMeeting(compiler, row, site);
    default:
      return undefined;
  }
  return scalarTypesOf(site.type).map(zeroOf);
}

export function compileQuery(
  compiler: FunctionCompiler,
  { query, dimension }: QueryOperation,
  resultType: Type,
): Scalar[] {
  const { code, kernel } = compiler;
  const { i32 } = resultType.types;
  const given = dimension === undefined ? undefined : operandOf(compiler, dimension, i32);
  return scalarTypesOf(resultType).map((type, lane) => {
    const known = given === undefined ? lane : constantOf(given);
    const answers = (known === undefined ? [0, 1, 2, 3] : [Math.min(known, 3)]).map((at) =>
      queryText(kernel, query, at),
    );
    const text = answers.reduceRight(
      (rest, answer, at) => `${numberOf(given!, false)} === ${at} ? ${answer} : ${rest}`,
    );
    return convert(
      code,
      { type: i32, parts: [/^\d+$/.test(text) ? text : code.define('i', text)], taint: '0' },
      type,
      false,
    );
  });
}

function compileMeeting(
  compiler: FunctionCompiler,
  row: BarrierOperation | CollectiveOperation,
  site: CallSite,
): readonly Scalar[] | undefined {
  const { size, shape } = compiler.code.program;
  const { i32 } = site.type.types;
  const spansGroups = row.scope === 'grid' && shape.groups.some((count) => count > 1);
  if (spansGroups && row.computes)
    throw new LaunchError('the kernel computes a value over the whole grid, so it can be launched with one group only');
  const meeting: Meeting = {
    // A launch has no clusters, which is to say that each group is one.
    scope: row.scope === 'quad' || row.scope === 'subgroup' ? 'subgroup' : 'workgroup',
    mask: row.mask === undefined ? undefined : operandOf(compiler, row.mask, i32),
    fences: row.kind === 'barrier' ? (row.fences ?? ALL_MEMORY) : [],
  };
  if (row.kind === 'barrier' && row.count !== undefined && row.count !== 'unknown') {
    if (constantOf(operandOf(compiler, row.count, i32)) !== size) return undefined;
  }
  if (row.computes) return compileCollective(compiler, meeting, row.computes, site.type, row.scope === 'quad');
  if (row.kind === 'collective' || site.type.kind !== 'void') return undefined;
  // All who arrive also wait, so the wait can stand for both halves.
  if (row.phase !== 'arrive') meet(compiler, spansGroups ? { ...meeting, scope: 'grid' } : meeting);
  return [];
}
