/** What the work-item models and the metadata say of each kernel: its arguments, its group memory and its stated sizes. */
import { GlobalReach, type GroupSize, type MemoryKind, sourceNameOf, type WorkItems } from '@gpuir/ir-analysis';
import { type Argument, debugVariableUses, fromByteString, type IrFunction, isSized } from '@gpuir/ir-core';

/** One argument of a kernel. */
export interface ArgumentInfo {
  /** From the metadata, the debug info or the IR; null if none of them names it. */
  readonly name: string | null;
  /** As IR spells it; for a struct that is passed by value, the struct. */
  readonly type: string;
  /** As OpenCL C spells it, if the metadata says. */
  readonly sourceType: string | null;
  /** Whose memory a pointer is to. */
  readonly memory: MemoryKind | null;
}

/** One kernel. A size that it does not state is null. */
export interface KernelInfo {
  readonly name: string;
  /** Its name in the source, where that is another, as it is for a mangled one. */
  readonly sourceName: string | null;
  readonly arguments: readonly ArgumentInfo[];
  /** The bytes of the group's variables that it or its callees name, each aligned. A back end may pack them otherwise. */
  readonly sharedMemory: number;
  /** Whether the launch adds more, for an `extern __shared__` array or a `local` argument. */
  readonly hasDynamicSharedMemory: boolean;
  readonly groupSize: GroupSize | null;
  readonly maxGroupSize: number | null;
  readonly subgroupSize: number | null;
}

/** OpenCL's numbers in `!kernel_arg_addr_space`, which hold on a target that has only one address space too. */
const OPENCL_MEMORY: readonly (MemoryKind | undefined)[] = [undefined, 'global', 'constant', 'group'];

export function describeKernels(workItems: WorkItems): KernelInfo[] {
  const reach = new GlobalReach();
  return workItems.kernels().map((kernel) => {
    const { dataLayout } = kernel.module;
    const args = describeArguments(kernel, workItems);
    let [sharedMemory, isDynamic] = [0, args.some((argument) => argument.memory === 'group')];
    for (const global of reach.from([kernel])) {
      if (global.kind !== 'variable' || workItems.memoryKind(global.addressSpace) !== 'group') continue;
      const size = isSized(global.valueType) ? dataLayout.allocSizeOf(global.valueType) : 0;
      isDynamic ||= size === 0 && global.isDeclaration;
      if (size === 0) continue;
      const alignment = global.alignment ?? dataLayout.abiAlignmentOf(global.valueType);
      sharedMemory = Math.ceil(sharedMemory / alignment) * alignment + size;
    }
    const sourceName = sourceNameOf(kernel);
    return {
      name: fromByteString(kernel.name),
      sourceName: sourceName && sourceName !== kernel.name ? fromByteString(sourceName) : null,
      arguments: args,
      sharedMemory,
      hasDynamicSharedMemory: isDynamic,
      groupSize: workItems.groupSize(kernel) ?? null,
      maxGroupSize: workItems.maxGroupSize(kernel) ?? null,
      subgroupSize: workItems.subgroupSize(kernel) ?? null,
    };
  });
}

function describeArguments(kernel: IrFunction, workItems: WorkItems): ArgumentInfo[] {
  const subprogram = kernel.getMetadata('dbg');
  const debugNames = new Map(
    debugVariableUses(kernel)
      .filter(({ variable }) => variable.getNode('scope') === subprogram)
      .map(({ variable }) => [variable.getNumber('arg'), variable.getString('name')]),
  );
  return kernel.arguments.map((argument) => {
    const { index, type } = argument;
    const name = kernel.getMetadata('kernel_arg_name')?.getString(index) || debugNames.get(index + 1) || argument.name;
    const sourceType = kernel.getMetadata('kernel_arg_type')?.getString(index);
    const stated = OPENCL_MEMORY[kernel.getMetadata('kernel_arg_addr_space')?.getNumber(index) ?? 0];
    const byValue = typePassedByValue(argument);
    return {
      name: name === '' ? null : fromByteString(name),
      type: fromByteString(byValue ?? String(type)),
      sourceType: sourceType === undefined ? null : fromByteString(sourceType),
      memory: type.kind === 'pointer' && !byValue ? (stated ?? workItems.memoryKind(type.addressSpace)) : null,
    };
  });
}

function typePassedByValue({ attributes, type }: Argument): string | undefined {
  const attribute = attributes.get('byval') ?? attributes.get('byref');
  if (attribute === undefined) return undefined;
  return String(attribute.form === 'type' ? attribute.type : type.kind === 'pointer' ? (type.pointee ?? type) : type);
}
