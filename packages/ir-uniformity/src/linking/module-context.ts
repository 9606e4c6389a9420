/** The module under analysis as its work-item models and the options see it. */
import {
  type MemoryKind,
  scopeContains,
  underlyingObjectOf,
  type WorkItemOperation,
  type WorkItems,
  type WorkItemScope,
} from '@gpuir/ir-analysis';
import type { Argument, CallSite, Constant, GlobalVariable, IrFunction, Module, Type, Value } from '@gpuir/ir-core';
import { agreementOn } from './agreement.js';

/** Who must agree, and how hard to look. */
export interface UniformityOptions {
  readonly scope: WorkItemScope;
  /** Follow stores, recognize equal values, leave out edges that are never taken, and take a second look. */
  readonly precise?: boolean;
  /** Assume that no work-item traps, that no result depends on `undef` or `poison`, and that ids are below 2^31. */
  readonly assumeDefined?: boolean;
}

/** The questions that the analysis puts to the work-item models. */
export type Target = Pick<WorkItems, 'call' | 'variable' | 'argument' | 'memoryKind' | 'isKernelBody'>;

export const GROUP_MEMORY = 'uses memory that each group has its own copy of';

export class ModuleContext {
  private readonly operations = new Map<CallSite, WorkItemOperation | undefined>();
  private readonly memoryKinds = new Map<number, MemoryKind>();
  private readonly constants = new Map<Constant, string | undefined>();
  private addressTaken: Map<Type, IrFunction[]> | undefined = undefined;

  constructor(
    private readonly module: Module,
    readonly target: Target,
    readonly kernels: ReadonlySet<IrFunction>,
    readonly options: UniformityOptions,
  ) {}

  operationOf(call: CallSite): WorkItemOperation | undefined {
    if (!this.operations.has(call)) this.operations.set(call, this.target.call(call));
    return this.operations.get(call);
  }

  /** Frees what is remembered about single calls. */
  forgetCalls(): void {
    this.operations.clear();
  }

  whyArgumentVaries(argument: Argument): string | undefined {
    const operation = this.target.argument(argument);
    return operation && this.whyVarying(operation);
  }

  /** Whether its pointer arguments, `byval` ones apart, can only point to shared memory. */
  takesKernelArguments(fn: IrFunction): boolean {
    return this.kernels.has(fn) || this.target.isKernelBody(fn);
  }

  /** Whether it points to a group's memory, and several groups must agree. */
  differsBetweenGroups({ type }: Value): boolean {
    if (scopeContains('workgroup', this.options.scope)) return false;
    return type.kind === 'pointer' && this.memoryKindOf(type.addressSpace) === 'group';
  }

  isShared(addressSpace: number): boolean {
    return this.memoryKindOf(addressSpace) !== 'private';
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
    return this.candidatesFor(call).filter((fn) => !fn.isDeclaration);
  }

  /** The functions of an indirect call's type whose address is taken, with a body or without. */
  candidatesFor(call: CallSite): readonly IrFunction[] {
    if (this.addressTaken === undefined) {
      this.addressTaken = new Map();
      for (const fn of this.module.functions().filter(isAddressTaken)) {
        if (!this.addressTaken.has(fn.functionType)) this.addressTaken.set(fn.functionType, []);
        this.addressTaken.get(fn.functionType)!.push(fn);
      }
    }
    return this.addressTaken.get(call.functionType) ?? [];
  }

  private memoryKindOf(addressSpace: number): MemoryKind {
    if (!this.memoryKinds.has(addressSpace)) this.memoryKinds.set(addressSpace, this.target.memoryKind(addressSpace));
    return this.memoryKinds.get(addressSpace)!;
  }

  private whyVarying(operation: WorkItemOperation): string | undefined {
    const agreement = agreementOn(operation, [], this.options.scope);
    return 'reason' in agreement ? agreement.reason : undefined;
  }

  private whyOwn(variable: GlobalVariable): string | undefined {
    const operation = this.target.variable(variable);
    if (operation !== undefined) return this.whyVarying(operation);
    if (this.differsBetweenGroups(variable)) return GROUP_MEMORY;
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
