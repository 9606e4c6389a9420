/** What sets the IR that libNVVM reads apart from LLVM 7's. */
import { constantInt, type GlobalValue, type GlobalVariable, type IrFunction, undef } from '@gpuir/ir-core';
import type { Conversion } from '../../conversion.js';
import { annotateKernels } from '../nvptx/annotations.js';
import { inlineLaterIntrinsics } from '../nvptx/instructions.js';
import { lowerAtomics } from './atomics.js';
import { refuseUnknownIntrinsics } from './known-intrinsics.js';
import { lowerMaths } from './maths.js';

const TRIPLE = 'nvptx64-nvidia-cuda';

/** libNVVM takes this very text. */
const LAYOUT = [
  ...['e', 'p:64:64:64', 'i1:8:8', 'i8:8:8', 'i16:16:16', 'i32:32:32', 'i64:64:64', 'i128:128:128'],
  ...['f32:32:32', 'f64:64:64', 'v16:16:16', 'v32:32:32', 'v64:64:64', 'v128:128:128', 'n16:32:64'],
];

/** NVVM IR 2.0, with debug info 3.1. */
const VERSION = [2, 0, 3, 1];

/** Attributes that say nothing on a GPU, and that libNVVM's verifier refuses. */
const REFUSED_ATTRIBUTES = ['ssp', 'sspreq', 'sspstrong', 'uwtable', 'nobuiltin', 'noredzone', 'nonlazybind'];

export function checkNvvmInput(conversion: Conversion): void {
  const { triple, dataLayout } = conversion.input;
  if (triple !== '' && !triple.startsWith('nvptx64'))
    conversion.stop(`nvvm is for the triple ${TRIPLE}, and this module is for ${triple}`, undefined);
  const narrow = [0, 1, 3, 4, 5].find((space) => dataLayout.pointerBits(space) !== 64);
  if (narrow !== undefined)
    conversion.stop(`nvvm has only 64-bit pointers, and this module's in address space ${narrow} are not`, undefined);
}

/** PTX has no other characters in a name. libNVVM does not always mend one, and no other module can know these. */
function respell(global: GlobalValue): void {
  if (global.hasLocalLinkage && /[^\w$]/.test(global.name)) global.setName(global.name.replace(/[^\w$]/g, '_$$_'));
}

/** clang declares `threadIdx` and its like as weak variables, which have no contents and which nothing defines. */
function tidyVariable(variable: GlobalVariable): void {
  const { valueType } = variable;
  const isBuiltIn = valueType.kind === 'struct' && String(valueType.name).startsWith('struct.__cuda_builtin_');
  if (variable.linkage !== 'extern_weak' || !isBuiltIn || valueType.opaque) return;
  variable.setInitializer(undef(valueType));
  variable.update({ linkage: 'internal' });
}

function tidyFunction(conversion: Conversion, fn: IrFunction, isKernel: boolean): void {
  // libNVVM warns of a kernel that may not be inlined. It has an option of its own for not optimizing.
  const dropped = [...REFUSED_ATTRIBUTES, ...(isKernel ? ['noinline', 'optnone'] : [])].filter((name) =>
    fn.attributes.fn.has(name),
  );
  for (const name of dropped) conversion.dropHint(`the attribute ${name}`, fn);
  const set = dropped.reduce((kept, name) => kept.without(name), fn.attributes.fn);
  fn.update({ alignment: undefined, attributes: fn.attributes.withFunction(fn.module.attributeGroup(set)) });
  if (fn.personality === undefined) return;
  const invoke = fn.instructions().find(({ opcode }) => opcode === 'invoke');
  if (invoke !== undefined) conversion.stop('nvvm has no exceptions', invoke);
  fn.setOperand('personality', undefined);
}

export function enterNvvm(conversion: Conversion): void {
  const { module } = conversion;
  module.setTriple(TRIPLE);
  conversion.layout = LAYOUT;
  module.setNamedMetadata('nvvmir.version', [
    module.metadataTuple(VERSION.map((part) => constantInt(module.types.i32, part))),
  ]);
  const kernels = annotateKernels(conversion);
  lowerAtomics(conversion);
  lowerMaths(conversion);
  inlineLaterIntrinsics(conversion, 0);
  // What was written for libNVVM may use intrinsics that LLVM never had.
  if (conversion.input.dialect.family !== 'nvvm') refuseUnknownIntrinsics(conversion);
  for (const global of [...module.variables(), ...module.functions()]) {
    respell(global);
    if (global.kind === 'variable') tidyVariable(global);
    else if (!global.isIntrinsic) tidyFunction(conversion, global, kernels.has(global));
  }
}

export function leaveNvvm({ module }: Conversion): void {
  module.setNamedMetadata('nvvmir.version', undefined);
}
