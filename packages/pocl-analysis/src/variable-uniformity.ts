/** `pocl-vua`: which values and blocks are the same for all work-items, kernel by kernel. */
import { workItemModels } from '@gpuir/ir-analysis';
import { type Argument, type BasicBlock, fromByteString, type Instruction, printName } from '@gpuir/ir-core';
import { type Annotation, defineModuleAnalysis, type FunctionReport, type ModuleAnalysis } from '@gpuir/pass-registry';
import { Uniformity, type UniformityInfo } from '@gpuir/ir-uniformity';

/** What `pocl-vua` says of one kernel, and of the functions that it reaches. */
export type KernelUniformity = Pick<
  UniformityInfo,
  'kernel' | 'functions' | 'isUniform' | 'mustPrivatize' | 'explain' | 'causeOf' | 'barriers' | 'opaqueCalls'
>;

const OPTIONS = {
  scope: {
    type: 'choice',
    choices: ['workgroup', 'subgroup', 'quad', 'cluster', 'grid'],
    default: 'workgroup',
    description: 'The work-items that must agree',
  },
  precise: {
    type: 'boolean',
    default: false,
    description: 'Look through calls and stack slots, recognize equal values, and use the size of the group',
  },
  'assume-defined': {
    type: 'boolean',
    default: false,
    description: 'Assume that no work-item traps, and that no result depends on undef or poison',
  },
} as const;

const UNIFORM = { label: 'uniform', tone: 'good' } as const;
const VARYING = { label: 'varying', tone: 'warning' } as const;

/** `pocl-vua`. Its result has an entry for each kernel, in the module's order. */
export const variableUniformity: ModuleAnalysis<readonly KernelUniformity[], typeof OPTIONS> = defineModuleAnalysis({
  name: 'pocl-vua',
  description: 'Which values and blocks are the same for all work-items of a group',
  options: OPTIONS,
  run(module, { options, extensions }): readonly KernelUniformity[] {
    const { scope, precise, 'assume-defined': assumeDefined } = options;
    return [...new Uniformity(module, extensions(workItemModels), { scope, precise, assumeDefined }).each()];
  },
  describe: (kernels) => kernels.flatMap(reportsOf),
});

function reportsOf(result: KernelUniformity): FunctionReport[] {
  return result.functions.map((fn) => ({
    fn,
    fields: { kernel: fromByteString(result.kernel.name) },

    value: (value) => annotateValue(result, value),
    block(block): Annotation {
      const uniform = result.isUniform(block);
      return { fields: { uniform }, comment: verdictOn(result, block), category: uniform ? UNIFORM : VARYING };
    },
  }));
}

function annotateValue(result: KernelUniformity, value: Argument | Instruction): Annotation | undefined {
  const isBranch = value.kind === 'instruction' && value === value.parent.last && value.parent.successors().length > 1;
  if (value.type.kind === 'void' && !isBranch && !(value.kind === 'instruction' && value.opcode === 'store'))
    return undefined;
  const [uniform, privatize] = [result.isUniform(value), result.mustPrivatize(value)];
  const comment = verdictOn(result, value) + (uniform && privatize ? ', privatized' : '');
  return { fields: { uniform, privatize }, comment, category: uniform ? UNIFORM : VARYING };
}

function verdictOn(result: KernelUniformity, subject: Argument | Instruction | BasicBlock): string {
  const cause = result.causeOf(subject);
  if (cause === undefined) return 'uniform';
  const { at, message } = cause;
  if (at === subject) return `varying: ${message}`;
  const who = at.kind === 'instruction' ? `the ${at.opcode} in ${printName(at.parent)}` : printName(at);
  const isElsewhere =
    at.kind === 'instruction' && at.function !== (subject.kind === 'instruction' ? subject.function : subject.parent);
  return `varying: ${who}${isElsewhere ? ` of ${printName(at.function)}` : ''} ${message}`;
}
