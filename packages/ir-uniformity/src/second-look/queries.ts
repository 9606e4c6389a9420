/** Finds the values that are an id or a size, and says what the shape of the launch makes of each. */
import { baseAndOffsetOf, underlyingObjectOf, type WorkItemOperation, type WorkItemQuery } from '@gpuir/ir-analysis';
import { isCallSite, isOpcode, type Value } from '@gpuir/ir-core';
import { numberIn } from '../linking/agreement.js';
import type { ModuleContext } from '../linking/module-context.js';
import type { LaunchShape } from '../uniformity-info.js';

export interface Query {
  readonly name: WorkItemQuery;
  /** Undefined if it is not known, or the query has none. */
  readonly dimension: number | undefined;
}

/** Both ends are included. */
export interface Interval {
  readonly min: bigint;
  readonly max: bigint;
}

/** With `assumeDefined`, a launch has fewer work-items than this in each dimension. */
const ID_LIMIT = 2 ** 31;

export class Queries {
  constructor(
    readonly context: ModuleContext,
    readonly shape: LaunchShape,
  ) {}

  /** What the value asks for, if it is an id or a size. */
  of(value: Value): Query | undefined {
    const lane = isOpcode(value, 'extractelement') ? numberIn(value.index) : undefined;
    const operation = this.operationOf(isOpcode(value, 'extractelement') ? value.vector : value);
    if (operation?.kind !== 'query') return undefined;
    return { name: operation.query, dimension: numberIn(operation.dimension) ?? lane };
  }

  /** How many work-items a group has in the query's dimension. */
  sizeFor({ dimension }: Query): number | undefined {
    return dimension === undefined ? undefined : this.shape.groupSize?.[dimension];
  }

  boundsOf(query: Query): Interval | undefined {
    const { groupSize, maxGroupSize, subgroupSize } = this.shape;
    const size = this.sizeFor(query);
    const limit = this.context.options.assumeDefined ? ID_LIMIT : undefined;
    const most = groupSize?.reduce((product, each) => product * each) ?? maxGroupSize ?? limit;
    const below = (end: number | undefined): Interval | undefined => between(0, end && Math.floor(end) - 1);
    switch (query.name) {
      case 'local-id':
        return below(size ?? most);
      case 'local-linear-id':
        return below(most);
      case 'local-size':
        return between(size ?? 1, size ?? (most && Math.min(most, ID_LIMIT - 1)));
      case 'subgroup-local-id':
        return below(subgroupSize ?? limit);
      case 'subgroup-id':
        return below(most && Math.ceil(most / (subgroupSize ?? 1)));
      case 'max-subgroup-size':
        return between(subgroupSize ?? 1, subgroupSize);
      case 'group-id':
        return below(limit && limit / (size ?? 1));
      case 'group-count':
        return between(1, limit && Math.floor((limit - 1) / (size ?? 1)));
      case 'global-id':
      case 'global-size':
        return below(limit);
      default:
        return undefined;
    }
  }

  private operationOf(value: Value): WorkItemOperation | undefined {
    const { context } = this;
    if (isCallSite(value)) return context.operationOf(value);
    if (value.kind === 'argument') return context.target.argument(value);
    const variable = isOpcode(value, 'load') ? underlyingObjectOf(value.pointer) : undefined;
    if (!isOpcode(value, 'load') || variable?.kind !== 'variable') return undefined;
    const operation = context.target.variable(variable);
    if (operation?.kind !== 'query' || value.type === variable.valueType) return operation;
    // One lane of a vector of all three dimensions.
    const { base, offset } = baseAndOffsetOf(value.pointer);
    const isAtStart =
      base === variable ||
      (base.kind === 'expression' && base.operand(0) === variable && base.opcode === 'addrspacecast');
    const { valueType, module } = variable;
    if (!isAtStart || valueType.kind !== 'vector' || valueType.element !== value.type) return undefined;
    return { ...operation, dimension: offset / module.dataLayout.storeSizeOf(value.type) };
  }
}

function between(min: number, max: number | undefined): Interval | undefined {
  return max === undefined ? undefined : { min: BigInt(min), max: BigInt(max) };
}
