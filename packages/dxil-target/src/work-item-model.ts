/** How DXIL spells entry points, thread ids and memory. An operation that is not listed varies, and waits for nobody. */
import { type MemoryKind, perModule, type WorkItemModel, type WorkItemOperation } from '@gpuir/ir-analysis';
import type { CallSite, Module, Value } from '@gpuir/ir-core';
import { dxilOperationOf } from './operations/operations.js';
import { readEntryPoints } from './shader/entry-points.js';
import { OPERATIONS, PER_PRIMITIVE, PER_THREAD, PURE, STAGE_INPUT } from './work-item-operations.js';

/** By address space. Immediate constants are 5, and the records of a work graph 6. */
const MEMORY: readonly MemoryKind[] = ['private', 'global', 'constant', 'group', 'generic', 'constant'];

const entriesOf = perModule((module: Module) => new Map(readEntryPoints(module).map((entry) => [entry.fn, entry])));

/** In a library a resource is a variable in address space 0, from which a handle is loaded. */
const resourceSymbols = perModule((module: Module) => {
  const lists = module.getNamedMetadata('dx.resources')[0]?.operands ?? [];
  const symbols = lists
    .flatMap((list) => (list?.kind === 'node' ? list.operands : []))
    .map((record) => (record?.kind === 'node' ? record.getValue(1) : undefined));
  return new Set(
    symbols.map((symbol): Value | undefined => (symbol?.kind === 'expression' ? symbol.operand(0) : symbol)),
  );
});

/** The four pixels of a quad lie in one primitive, so they agree on an input that is not interpolated. */
function inputOf(call: CallSite): WorkItemOperation {
  const entry = entriesOf(call.function.module).get(call.function);
  const id = call.arguments().at(1);
  const input = entry?.stage === 'pixel' && id?.kind === 'int' ? entry.inputs[Number(id.unsigned)] : undefined;
  const isPerPixel = input?.systemValue === 'SampleIndex' || input?.systemValue.endsWith('Coverage');
  return input?.interpolation === 'nointerpolation' && !isPerPixel ? PER_PRIMITIVE : STAGE_INPUT;
}

/** In a node that is launched thread by thread, each lane of a wave has an input record of its own. */
function inputRecordOf(call: CallSite): WorkItemOperation {
  const launch = entriesOf(call.function.module).get(call.function)?.node?.launch;
  return launch === 'broadcasting' || launch === 'coalescing'
    ? PURE
    : { kind: 'varying', reason: "is this thread's own record" };
}

/** DXIL's work-item model, for `pocl-vua`, the lint rules and a launch. */
export const dxilWorkItemModel: WorkItemModel = {
  name: 'dxil',
  appliesTo: (module) => module.triple.startsWith('dxil') || module.getNamedMetadata('dx.entryPoints').length > 0,
  kernels: (module) => [...entriesOf(module).keys()],
  groupSize: (kernel) => entriesOf(kernel.module).get(kernel)?.groupSize,
  subgroupSize(kernel) {
    const size = entriesOf(kernel.module).get(kernel)?.waveSize;
    return size?.minimum === size?.maximum ? size?.minimum : undefined;
  },
  call(call) {
    const name = dxilOperationOf(call)?.name;
    if (name === undefined) return undefined;
    if (name === 'LoadInput') return inputOf(call);
    if (name === 'CreateNodeInputRecordHandle') return inputRecordOf(call);
    return OPERATIONS.operationOf(name, call) ?? PER_THREAD;
  },
  variable: (variable) => (resourceSymbols(variable.module).has(variable) ? PURE : undefined),
  argument: () => STAGE_INPUT,
  memoryKind: (addressSpace) => MEMORY[addressSpace] ?? 'private',
};
