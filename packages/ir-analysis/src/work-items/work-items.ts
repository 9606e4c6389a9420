import type { Argument, CallSite, GlobalVariable, IrFunction, Module } from '@gpuir/ir-core';
import type { WorkItemModel, WorkItemOperation } from './work-item-model.js';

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

  /** Undefined for an indirect call, and for a callee that no model lists. */
  call(call: CallSite): WorkItemOperation | undefined {
    const callee = call.calledFunction;
    return callee && this.first((model) => model.call?.(call, callee));
  }

  variable(variable: GlobalVariable): WorkItemOperation | undefined {
    return this.first((model) => model.variable?.(variable));
  }

  /** For an argument of a kernel. */
  argument(argument: Argument): WorkItemOperation | undefined {
    return this.first((model) => model.argument?.(argument));
  }

  /** True if some model says that the group shares the address space, and none says that it does not. */
  isShared(addressSpace: number): boolean {
    const answers = this.models.map((model) => model.isShared?.(addressSpace, this.module));
    return answers.includes(true) && !answers.includes(false);
  }

  private first(ask: (model: WorkItemModel) => WorkItemOperation | undefined): WorkItemOperation | undefined {
    for (const model of this.models) {
      const operation = ask(model);
      if (operation !== undefined) return operation;
    }
    return undefined;
  }
}
