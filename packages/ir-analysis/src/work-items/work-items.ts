import type { Argument, CallSite, GlobalVariable, IrFunction, Module } from '@gpuir/ir-core';
import type { GroupSize, WorkItemModel } from './work-item-model.js';
import type { MemoryKind, WorkItemOperation } from './work-item-operation.js';

/** What a list of models says of one module. Of the models that apply, the first with an answer gives it. */
export class WorkItems {
  private readonly models: readonly WorkItemModel[];

  constructor(
    private readonly module: Module,
    models: readonly WorkItemModel[],
  ) {
    this.models = models.filter((model) => model.appliesTo?.(module) ?? true);
  }

  /** The kernels that have a body, each once, in the module's order. */
  kernels(): IrFunction[] {
    const found = new Set(this.models.flatMap((model) => model.kernels?.(this.module) ?? []));
    return this.module.definitions().filter((fn) => found.has(fn));
  }

  /** Whether the function holds the body of a kernel, which calls it with its own arguments. */
  isKernelBody(fn: IrFunction): boolean {
    return this.models.some((model) => model.isKernelBody?.(fn));
  }

  /** The size that the kernel requires of its groups, if it states one. */
  groupSize(kernel: IrFunction): GroupSize | undefined {
    return this.first((model) => model.groupSize?.(kernel));
  }

  /** The most work-items that the kernel allows in a group, if it states a limit. */
  maxGroupSize(kernel: IrFunction): number | undefined {
    return this.first((model) => model.maxGroupSize?.(kernel));
  }

  /** How many lanes the kernel's sub-groups have, if that is settled. */
  subgroupSize(kernel: IrFunction): number | undefined {
    return this.first((model) => model.subgroupSize?.(kernel));
  }

  /** Undefined for an indirect call, and for a callee or a piece of assembly that no model knows. */
  call(call: CallSite): WorkItemOperation | undefined {
    const { callee, calledFunction } = call;
    if (callee.kind === 'asm') return this.first((model) => model.assembly?.(call, callee));
    return calledFunction && this.first((model) => model.call?.(call, calledFunction));
  }

  variable(variable: GlobalVariable): WorkItemOperation | undefined {
    return this.first((model) => model.variable?.(variable));
  }

  /** For an argument of a kernel. */
  argument(argument: Argument): WorkItemOperation | undefined {
    return this.first((model) => model.argument?.(argument));
  }

  /** Whose memory the address space is. Where the models say only whether it is shared, `generic` or `private`. */
  memoryKind(addressSpace: number): MemoryKind {
    if (!this.isShared(addressSpace)) return 'private';
    return this.first((model) => model.memoryKind?.(addressSpace, this.module)) ?? 'generic';
  }

  /** True if some model says that the group shares the address space, and none says that it does not. */
  isShared(addressSpace: number): boolean {
    const answers = this.models.map((model) => {
      const kind = model.memoryKind?.(addressSpace, this.module);
      return kind === undefined ? model.isShared?.(addressSpace, this.module) : kind !== 'private';
    });
    return answers.includes(true) && !answers.includes(false);
  }

  private first<Answer>(ask: (model: WorkItemModel) => Answer | undefined): Answer | undefined {
    for (const model of this.models) {
      const answer = ask(model);
      if (answer !== undefined) return answer;
    }
    return undefined;
  }
}
