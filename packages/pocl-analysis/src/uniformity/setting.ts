/** The module under analysis as its work-item models and the options see it. */
import {
  underlyingObjectOf,
  type WorkItemModel,
  type WorkItemOperation,
  type WorkItemQuery,
  WorkItems,
  type WorkItemScope,
} from '@gpuir/ir-analysis';
import type { Argument, CallSite, Constant, GlobalVariable, IrFunction, Module, Value } from '@gpuir/ir-core';
import { llvmIntrinsicsModel } from '../models/llvm-intrinsics.js';
import { KERNEL_BODY_PREFIX } from '../models/opencl.js';

export interface UniformityOptions {
  readonly scope: WorkItemScope;
  readonly precise: boolean;
  readonly assumeDefined: boolean;
}

/** The queries whose answer is not the same for a whole work-group. */
const VARYING_QUERIES: Partial<Record<WorkItemQuery, { readonly noun: string; readonly uniformIn?: WorkItemScope }>> = {
  'local-id': { noun: 'the local id' },
  'global-id': { noun: 'the global id' },
  'local-linear-id': { noun: 'the local linear id' },
  'global-linear-id': { noun: 'the global linear id' },
  'subgroup-local-id': { noun: 'the id within the sub-group' },
  'subgroup-id': { noun: 'the id of the sub-group', uniformIn: 'subgroup' },
  'subgroup-size': { noun: 'the size of this sub-group', uniformIn: 'subgroup' },
};

export class Setting {
  readonly kernels: ReadonlySet<IrFunction>;
  private readonly workItems: WorkItems;
  private readonly operations = new Map<CallSite, WorkItemOperation | undefined>();
  private readonly sharing = new Map<number, boolean>();
  private readonly constants = new Map<Constant, string | undefined>();
  private addressTaken: IrFunction[] | undefined = undefined;

  constructor(
    private readonly module: Module,
    models: readonly WorkItemModel[],
    readonly options: UniformityOptions,
  ) {
    this.workItems = new WorkItems(module, [...models, llvmIntrinsicsModel]);
    this.kernels = new Set(this.workItems.kernels());
  }

  operationOf(call: CallSite): WorkItemOperation | undefined {
    if (!this.operations.has(call)) this.operations.set(call, this.workItems.call(call));
    return this.operations.get(call);
  }

  /** Why the operation's result varies whatever its operands are, completing "it ...". */
  whyVarying(operation: WorkItemOperation): string | undefined {
    const { scope } = this.options;
    if (operation.kind === 'varying') return operation.reason;
    if (operation.kind === 'query') {
      const query = VARYING_QUERIES[operation.query];
      return query && query.uniformIn !== scope ? `is ${query.noun}` : undefined;
    }
    if (operation.kind !== 'barrier' && operation.kind !== 'collective') return undefined;
    if (operation.kind === 'barrier' && !operation.uniformResult) return 'gives each work-item its own result';
    return operation.scope === 'subgroup' && scope !== 'subgroup' ? 'is the same only within a sub-group' : undefined;
  }

  whyArgumentVaries(argument: Argument): string | undefined {
    const operation = this.workItems.argument(argument);
    return operation && this.whyVarying(operation);
  }

  /** Whether its pointer arguments, `byval` ones apart, can only point to shared memory. */
  takesKernelArguments(fn: IrFunction): boolean {
    return this.kernels.has(fn) || fn.name.startsWith(KERNEL_BODY_PREFIX);
  }

  isShared(addressSpace: number): boolean {
    if (!this.sharing.has(addressSpace)) this.sharing.set(addressSpace, this.workItems.isShared(addressSpace));
    return this.sharing.get(addressSpace)!;
  }

  /** Why what is read through the constant varies: it leads, by operands and initializers, to per-thread memory. */
  whyPerThread(start: Constant): string | undefined {
    if (start.kind === 'int' || start.kind === 'float') return undefined;
    if (this.constants.has(start)) return this.constants.get(start);
    const seen = new Set([start]);
    for (const constant of seen) {
      const isKnown = this.constants.has(constant);
      const reason = isKnown ? this.constants.get(constant) : constant.kind === 'variable' && this.whyOwn(constant);
      if (reason) {
        this.constants.set(start, reason);
        return reason;
      }
      if (!isKnown)
        for (const part of partsOf(constant)) if (part.kind !== 'int' && part.kind !== 'float') seen.add(part);
    }
    for (const constant of seen) this.constants.set(constant, undefined);
    return undefined;
  }

  /** The bodies that a call may enter. An indirect call may enter any of its type whose address is taken. */
  targetsOf(call: CallSite): IrFunction[] {
    if (call.callee.kind === 'asm' || this.operationOf(call) !== undefined) return [];
    const callee = underlyingObjectOf(call.callee);
    if (callee.kind === 'function') return callee.isDeclaration ? [] : [callee];
    this.addressTaken ??= this.module.definitions().filter(isAddressTaken);
    return this.addressTaken.filter((fn) => fn.functionType === call.functionType);
  }

  private whyOwn(variable: GlobalVariable): string | undefined {
    const operation = this.workItems.variable(variable);
    if (operation !== undefined) return this.whyVarying(operation);
    const isShared = variable.isConstant || (!variable.threadLocal && this.isShared(variable.type.addressSpace));
    return isShared ? undefined : 'uses a variable that each work-item has its own copy of';
  }
}

function partsOf(constant: Constant): readonly Constant[] {
  switch (constant.kind) {
    case 'variable':
      return constant.initializer ? [constant.initializer] : [];
    case 'alias':
      return [constant.target];
    case 'aggregate':
      return constant.elements;
    case 'splat':
      return [constant.element];
    default:
      return constant.kind === 'expression' || constant.kind === 'ptrauth' ? constant.operands() : [];
  }
}

function isAddressTaken(fn: Value): boolean {
  return fn.uses().some(({ user, index }) => {
    return user.kind !== 'instruction' || user.opcode !== 'call' || index !== user.operandCount - 1;
  });
}
