/** A label of `callbr`'s assembly is a constraint that starts with `!`, where it was an argument with the block's address. */
import {
  AttributeList,
  AttributeSet,
  type BasicBlock,
  blockAddress,
  type Builder,
  InlineAssembly,
  type InstructionOf,
  type Value,
} from '@gpuir/ir-core';
import { takesArgument } from '../assembly-constraints.js';
import type { Conversion } from '../conversion.js';
import type { ConversionStep } from '../step.js';

type Jump = InstructionOf<'callbr'>;

interface Operand {
  constraint: string;
  argument: Value | undefined;
  readonly attributes: AttributeSet;
}

/** Offers `edit` the operands and the labels of each jump. It says whether it changed them. */
function editJumps(
  conversion: Conversion,
  edit: (operands: Operand[], labels: BasicBlock[], jump: Jump) => boolean,
): void {
  conversion.replaceInstructions('callbr', (jump, builder) => {
    const { callee } = jump;
    if (callee.kind !== 'asm') return undefined;
    let index = 0;
    const operands = callee.constraints.split(',').map((constraint): Operand => {
      if (!takesArgument(constraint)) return { constraint, argument: undefined, attributes: AttributeSet.empty };
      return { constraint, argument: jump.operand(index), attributes: jump.attributes.parameter(index++) };
    });
    return edit(operands, jump.successors().slice(1), jump) ? rebuild(jump, callee, operands, builder) : undefined;
  });
}

function rebuild(jump: Jump, { assembly, flags }: InlineAssembly, operands: Operand[], builder: Builder): Jump {
  const passed = operands.filter(({ argument }) => argument !== undefined);
  const args = passed.map(({ argument }) => argument!);
  const type = jump.type.types.function(
    jump.type,
    args.map((argument) => argument.type),
  );
  const callee = new InlineAssembly(type, assembly, operands.map(({ constraint }) => constraint).join(','), flags);
  const attributes = new AttributeList(
    jump.attributes.fn,
    jump.attributes.result,
    passed.map((each) => each.attributes),
  );
  const [next, ...labels] = jump.successors();
  const { callingConvention } = jump;
  const copy = builder.callbr(callee, args, [next, ...labels], {
    attributes,
    callingConvention,
    bundles: jump.bundles(),
  });
  for (const [kind, node] of jump.allMetadata()) copy.setMetadata(kind, node);
  return copy;
}

const isLabel = ({ constraint }: Operand): boolean => constraint.startsWith('!');

export const assemblyLabels: ConversionStep = {
  release: 15,
  down: (conversion) =>
    editJumps(conversion, (operands, labels) => {
      const marked = operands.filter(isLabel);
      marked.forEach((operand, index) => {
        operand.constraint = operand.constraint.slice(1);
        operand.argument = blockAddress(labels[index]);
      });
      return marked.length > 0;
    }),
  up: (conversion) =>
    editJumps(conversion, (operands, labels, jump) => {
      if (labels.length === 0 || operands.some(isLabel)) return false;
      // An ordinary input may be the address of a label too, and those come first.
      let end = operands.length;
      for (const label of labels.toReversed()) {
        end = operands.slice(0, end).findLastIndex(({ argument }) => argument === blockAddress(label));
        if (end < 0)
          conversion.stop('this callbr does not pass the address of each of its labels, in their order', jump);
        Object.assign(operands[end], { constraint: `!${operands[end].constraint}`, argument: undefined });
      }
      return true;
    }),
};
