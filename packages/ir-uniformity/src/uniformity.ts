/** The way into the analysis: a module, its work-item models, and who must agree. */
import { type GroupSize, type WorkItemModel, WorkItems } from '@gpuir/ir-analysis';
import type { IrFunction, Module } from '@gpuir/ir-core';
import { llvmIntrinsicsModel } from './linking/llvm-intrinsics.js';
import { ModuleContext, type UniformityOptions } from './linking/module-context.js';
import { calleesOf, ModuleLinker } from './linking/module-linker.js';
import { UniformityInfo } from './uniformity-info.js';

/** Says what is uniform in the kernels of a module. A function that several kernels call is analysed once. */
export class Uniformity {
  /** What the models say of the module. */
  readonly workItems: WorkItems;
  readonly kernels: readonly IrFunction[];
  private readonly context: ModuleContext;
  private readonly linker: ModuleLinker;

  /** `groupSizeOf` may give the group size of a kernel that states none. */
  constructor(
    module: Module,
    models: readonly WorkItemModel[],
    options: UniformityOptions,
    private readonly groupSizeOf?: (kernel: IrFunction) => GroupSize | undefined,
  ) {
    this.workItems = new WorkItems(module, [...models, llvmIntrinsicsModel]);
    this.kernels = this.workItems.kernels();
    this.context = new ModuleContext(module, this.workItems, new Set(this.kernels), options);
    this.linker = new ModuleLinker(this.context);
  }

  /** The answers about one kernel. The module must not be edited while they are in use. */
  of(kernel: IrFunction): UniformityInfo {
    const { workItems } = this;
    return new UniformityInfo(this.linker.factsOf(kernel), this.context, {
      groupSize: workItems.groupSize(kernel) ?? this.groupSizeOf?.(kernel),
      maxGroupSize: workItems.maxGroupSize(kernel),
      subgroupSize: workItems.subgroupSize(kernel),
    });
  }

  /** The answers about each kernel in turn. It keeps nothing that the kernels still to come do not need. */
  *each(): Generator<UniformityInfo> {
    const seen = new Set<IrFunction>();
    const lastNeeded = this.kernels.toReversed().map((kernel) => {
      const fresh = seen.has(kernel) ? [] : [kernel];
      seen.add(kernel);
      for (const fn of fresh) {
        for (const callee of calleesOf(fn, this.context)) if (seen.size < seen.add(callee).size) fresh.push(callee);
      }
      this.context.forgetCalls();
      return fresh;
    });
    for (const kernel of this.kernels) {
      yield this.of(kernel);
      for (const fn of lastNeeded.pop()!) this.linker.release(fn);
    }
  }
}
