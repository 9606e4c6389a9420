/** Gives the module's variables and functions their allocations, as the kernel comes to need them. */
import {
  answerQuery,
  baseAndOffsetOf,
  foldConstant,
  type HostPointer,
  pointerSourceOf,
  type WorkItems,
} from '@gpuir/ir-analysis';
import {
  type Constant,
  elementOf,
  type GlobalValue,
  type GlobalVariable,
  isGlobal,
  memberCountOf,
  printName,
  type Type,
  type Value,
} from '@gpuir/ir-core';
import { LaunchError } from '../launch-error.js';
import type { Allocation, AllocationKind, AllocationPlan } from '../memory/layout.js';
import { fieldsOf } from './accesses.js';
import type { Program } from './program.js';
import { bitsOf } from './scalars.js';
import { namesOf } from './source-names.js';

const KIND_NAMES: Readonly<Record<AllocationKind, string>> = {
  buffer: 'buffer',
  global: 'global variable',
  constant: 'constant',
  group: 'group-shared variable',
  private: 'private variable',
};

export function writeBits(bytes: Uint8Array, at: number, count: number, bits: bigint): void {
  for (let i = 0; i < count; i++) bytes[at + i] = Number(BigInt.asUintN(8, bits >> BigInt(8 * i)));
}

export interface GlobalsOptions {
  /** What the group memory whose size the module leaves open is like. */
  readonly dynamicShared: Pick<AllocationPlan, 'size' | 'isUnbounded'>;
  /** The buffers that stand in for variables. */
  readonly replaced: ReadonlyMap<GlobalVariable, Allocation>;
}

export class Globals {
  private readonly allocations: Map<GlobalValue, Allocation>;
  private dynamicShared: Allocation | undefined;

  constructor(
    private readonly program: Program,
    private readonly workItems: WorkItems,
    private readonly options: GlobalsOptions,
  ) {
    this.allocations = new Map(options.replaced);
  }

  /** Where a constant pointer points. */
  pointerOf(constant: Value): HostPointer {
    let { base, offset } = baseAndOffsetOf(constant);
    for (let source; (source = base.kind === 'alias' ? base.target : pointerSourceOf(base));) {
      const further = baseAndOffsetOf(source);
      [base, offset] = [further.base, offset + further.offset];
    }
    if (isGlobal(base)) return { allocation: this.allocationOf(base).id, offset };
    if (base.kind === 'expression')
      throw new LaunchError(`an initializer that uses '${base.opcode}' cannot be launched`);
    return { allocation: 0, offset };
  }

  /** The bits that a pointer has in memory. */
  addressOf({ allocation, offset }: HostPointer, type: Type): bigint {
    const base = bitsOf(type) > 32 ? BigInt(allocation) << 40n : this.program.layout.allocations[allocation].narrowBase;
    return BigInt(base) + BigInt(offset);
  }

  private allocationOf(global: GlobalValue): Allocation {
    let allocation = this.allocations.get(global);
    if (allocation !== undefined) return allocation;
    const label = `the function '${namesOf(global)[0]}'`;
    if (global.kind === 'variable') return this.addVariable(global);
    allocation = this.program.layout.add({ kind: 'constant', label, size: 0, initialize: () => {} });
    this.allocations.set(global, allocation);
    return allocation;
  }

  private addVariable(variable: GlobalVariable): Allocation {
    const { layout, shape } = this.program;
    const { initializer, valueType: type } = variable;
    const row = this.workItems.variable(variable);
    const kind = row?.kind === 'query' ? 'private' : this.kindOf(variable, row?.kind === 'varying');
    const label = `the ${KIND_NAMES[kind]} '${namesOf(variable)[0]}'`;
    const size = type.kind === 'struct' && type.opaque ? 0 : variable.module.dataLayout.allocSizeOf(type);
    if (kind === 'group' && size === 0)
      return (this.dynamicShared ??= layout.add({ kind, label, ...this.options.dynamicShared }));

    const isUndefined = initializer === undefined || initializer.kind === 'undef' || initializer.kind === 'poison';
    const image = new Uint8Array(isUndefined || initializer.kind === 'zero' ? 0 : size);
    let initialize: AllocationPlan['initialize'] = (bytes) => bytes.set(image);
    if (row?.kind === 'query') {
      const geometry = {
        localSize: shape.groupSize.slice(0, shape.dimensions),
        groupCount: shape.groups,
        waveSize: shape.waveSize,
      };
      initialize = (bytes, _, owner) =>
        fieldsOf(type)!.forEach((field, i) => {
          const dimension = typeof row.dimension === 'number' ? row.dimension : i;
          const answer = answerQuery(row.query, dimension, owner!.item, { ...geometry, groupId: owner!.groupId });
          writeBits(bytes, field.offset, field.bytes, BigInt(answer));
        });
    } else if (isUndefined && (kind === 'group' || kind === 'private')) {
      initialize = undefined;
    }
    const allocation = layout.add({ kind, label, size, type, variable, initialize });
    this.allocations.set(variable, allocation);
    // Only now, since the initializer may name the variable itself.
    if (image.length > 0) this.write(initializer!, image, 0, variable);
    return allocation;
  }

  private kindOf(variable: GlobalVariable, isVarying: boolean): AllocationKind {
    const kind = this.workItems.memoryKind(variable.addressSpace);
    if (kind === 'group') return kind;
    if (variable.isConstant || kind === 'constant') return 'constant';
    return isVarying || variable.threadLocal !== undefined || kind === 'private' ? 'private' : 'global';
  }

  private write(given: Constant, bytes: Uint8Array, at: number, owner: GlobalVariable): void {
    const constant = given.kind === 'expression' ? foldConstant(given) : given;
    const { type } = constant;
    const layout = owner.module.dataLayout;
    if (['zero', 'null', 'undef', 'poison', 'none'].includes(constant.kind)) return;
    if (constant.kind === 'int' || constant.kind === 'float')
      return writeBits(
        bytes,
        at,
        layout.storeSizeOf(type),
        constant.kind === 'int' ? constant.unsigned : constant.bits,
      );
    if (constant.kind === 'string')
      return bytes.set(
        Uint8Array.from(constant.bytes, (byte) => byte.charCodeAt(0)),
        at,
      );
    if (type.kind === 'pointer')
      return writeBits(bytes, at, bitsOf(type) / 8, this.addressOf(this.pointerOf(constant), type));
    const stride =
      type.kind === 'vector' ? layout.laneStrideOf(type) : type.kind === 'array' ? layout.allocSizeOf(type.element) : 0;
    if (constant.kind === 'expression' || stride === undefined)
      throw new LaunchError(`the initializer of ${printName(owner)} cannot be launched`);
    for (let i = 0; i < memberCountOf(type); i++) {
      const offset = type.kind === 'struct' ? layout.fieldOffsetsOf(type)[i] : i * stride;
      this.write(elementOf(constant, i)!, bytes, at + offset, owner);
    }
  }
}
