/** Says when the work-items of a scope get the same result from a built-in. */
import {
  type BarrierOperation,
  type Collective,
  type CollectiveOperation,
  scopeContains,
  type WorkItemOperand,
  type WorkItemOperation,
  type WorkItemQuery,
  type WorkItemScope,
} from '@gpuir/ir-analysis';
import type { Value } from '@gpuir/ir-core';

/** The result is uniform if the values in `given` are. Or it varies, and `reason` completes "it ...". */
export type Agreement = { readonly given: readonly Value[] } | { readonly reason: string };

/** The queries whose answer is not the same for the whole launch. */
const VARYING_QUERIES: Partial<Record<WorkItemQuery, { readonly noun: string; readonly uniformIn?: WorkItemScope }>> = {
  'local-id': { noun: 'the local id' },
  'global-id': { noun: 'the global id' },
  'local-linear-id': { noun: 'the local linear id' },
  'global-linear-id': { noun: 'the global linear id' },
  'subgroup-local-id': { noun: 'the id within the sub-group' },
  'subgroup-id': { noun: 'the id of the sub-group', uniformIn: 'subgroup' },
  'subgroup-size': { noun: 'the size of this sub-group', uniformIn: 'subgroup' },
  'group-id': { noun: 'the id of the group', uniformIn: 'workgroup' },
};

/** What people call each scope. */
export const SCOPE_NOUNS: Readonly<Record<WorkItemScope, string>> = {
  quad: 'quad',
  subgroup: 'sub-group',
  workgroup: 'group',
  cluster: 'cluster',
  grid: 'grid',
};

/** The bits of PTX's `clamp` that cut a warp into segments. */
const SEGMENT_MASK = 0x1f00;

export function agreementOn(operation: WorkItemOperation, args: readonly Value[], scope: WorkItemScope): Agreement {
  const holdsIn = (widest: WorkItemScope | undefined): boolean => widest !== undefined && scopeContains(widest, scope);
  switch (operation.kind) {
    case 'varying':
      return holdsIn(operation.uniformIn) ? { given: args } : operation;
    case 'query': {
      const query = VARYING_QUERIES[operation.query];
      return query && !holdsIn(query.uniformIn) ? { reason: `is ${query.noun}` } : { given: args };
    }
    case 'barrier':
    case 'collective':
      return agreementAcross(operation, args, scope);
    default:
      return { given: args };
  }
}

function agreementAcross(
  operation: BarrierOperation | CollectiveOperation,
  args: readonly Value[],
  scope: WorkItemScope,
): Agreement {
  const conditions = conditionsOf(operation, args);
  if (conditions && scopeContains(operation.scope, scope))
    return { given: valuesAmong([...conditions, operation.mask]) };
  const kept = operation.computes && valueKeptBy(operation.computes);
  if (kept) return { given: [kept] };
  return {
    reason: conditions
      ? `is the same only within a ${SCOPE_NOUNS[operation.scope]}`
      : 'gives each work-item its own result',
  };
}

/** What the work-items that take part must agree on to get one result. Undefined if each gets its own in any case. */
function conditionsOf(
  operation: BarrierOperation | CollectiveOperation,
  args: readonly Value[],
): readonly WorkItemOperand[] | undefined {
  if (operation.kind === 'barrier' && operation.count !== undefined) return undefined;
  const { computes } = operation;
  if (operation.kind === 'barrier' && operation.uniformResult) return [];
  if (computes === undefined)
    return operation.kind === 'barrier' ? undefined : args.filter((_, i) => operation.given?.includes(i));
  switch (computes.name) {
    case 'reduce':
      return computes.clusterSize === undefined ? [] : undefined;
    case 'broadcast':
      return computes.from;
    case 'shuffle': {
      const clamp = numberIn(computes.clamp ?? 0);
      return computes.mode === 'index' && clamp !== undefined && (clamp & SEGMENT_MASK) === 0
        ? [computes.lane]
        : undefined;
    }
    default:
      return ONE_RESULT.has(computes.name) ? [] : undefined;
  }
}

// prettier-ignore
const ONE_RESULT = new Set<Collective['name']>([
  'all', 'any', 'all-equal', 'ballot', 'count', 'broadcast-first', 'active-mask', 'async-copy',
]);

/** The argument that settles the result when all give the same one, however many take part. */
function valueKeptBy(computes: Collective): Value | undefined {
  switch (computes.name) {
    case 'reduce':
      return ['add', 'mul', 'xor'].includes(computes.operator) ? undefined : computes.value;
    case 'all':
    case 'any':
    case 'all-equal':
    case 'broadcast':
    case 'broadcast-first':
    case 'shuffle':
      return computes.value;
    default:
      return undefined;
  }
}

function valuesAmong(operands: readonly (WorkItemOperand | undefined)[]): Value[] {
  return operands.filter((operand) => typeof operand === 'object');
}

/** The operand's number, if it is a literal or a constant. */
export function numberIn(operand: WorkItemOperand | undefined): number | undefined {
  return typeof operand !== 'object' ? operand : operand.kind === 'int' ? Number(operand.signed) : undefined;
}
