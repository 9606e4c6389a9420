/** What a function does with subnormal numbers, in each way that some compiler or release has spelled it. */
import type { FloatType, IrFunction } from '@gpuir/ir-core';

/** `dynamic`: it is not known until the program runs. */
export type DenormalHandling = 'ieee' | 'preserve-sign' | 'positive-zero' | 'dynamic';

/** Whether a subnormal operand counts as zero, and whether a subnormal result may be flushed to zero. */
export interface DenormalMode {
  readonly input: DenormalHandling;
  readonly output: DenormalHandling;
}

const IEEE: DenormalMode = { input: 'ieee', output: 'ieee' };
const FLUSHING: DenormalMode = { input: 'preserve-sign', output: 'preserve-sign' };
const DYNAMIC: DenormalMode = { input: 'dynamic', output: 'dynamic' };

/** `denormal_fpenv` writes them without the hyphen. */
const HANDLINGS: ReadonlyMap<string, DenormalHandling> = new Map([
  ['', 'ieee'],
  ['ieee', 'ieee'],
  ['preserve-sign', 'preserve-sign'],
  ['preservesign', 'preserve-sign'],
  ['positive-zero', 'positive-zero'],
  ['positivezero', 'positive-zero'],
]);

/** SPIR-V's `DenormFlushToZero`. */
const SPIRV_FLUSH_TO_ZERO = 4460;

function handlingOf(word: string): DenormalHandling {
  return HANDLINGS.get(word) ?? 'dynamic';
}

/** The mode in which the function computes with that type. DXIL's `any` counts as `ieee`, which is one that it allows. */
export function denormalModeOf(fn: IrFunction, type: FloatType): DenormalMode {
  const attributes = fn.attributes.fn;
  const isSingle = type.format === 'float';
  const textOf = (name: string): string | undefined => {
    const attribute = attributes.get(name);
    return attribute?.form === 'string' ? attribute.value : undefined;
  };
  const environment = attributes.get('denormal_fpenv');
  if (environment?.form === 'denormal_fpenv') {
    const { input, output } = isSingle ? environment.float : environment.other;
    return { input: handlingOf(input), output: handlingOf(output) };
  }
  if (isSingle && (textOf('fp32-denorm-mode') === 'ftz' || textOf('nvptx-f32ftz') === 'true')) return FLUSHING;
  const stated = (isSingle ? textOf('denormal-fp-math-f32') : undefined) ?? textOf('denormal-fp-math');
  if (stated !== undefined) {
    const [output, input = output] = stated.split(',').map(handlingOf);
    return { input, output };
  }
  // Until LLVM 11, AMDGPU had a feature for it.
  const feature = isSingle ? '-fp32-denormals' : '-fp64-fp16-denormals';
  if (textOf('target-features')?.split(',').includes(feature)) return FLUSHING;
  // An execution mode is on an entry point, and holds for whatever that calls.
  const modes = fn.module
    .getNamedMetadata('spirv.ExecutionMode')
    .filter((node) => node.getNumber(1) === SPIRV_FLUSH_TO_ZERO && node.getNumber(2) === type.bits);
  return modes.length === 0 ? IEEE : modes.some((node) => node.getValue(0) === fn) ? FLUSHING : DYNAMIC;
}
