/**
 * `divergent-derivative`: a derivative that only some lanes of a quad may reach. It is the difference from a neighbour's
 * value, which a neighbour that went another way never computed.
 */
import { defineLintRule, type LintRule } from '@gpuir/pass-registry';
import { dxilOperationOf } from '../operations/operations.js';
import { checkShaders } from './shader-uniformity.js';

const DERIVATIVES = new Set(['DerivCoarseX', 'DerivCoarseY', 'DerivFineX', 'DerivFineY']);

/** The operations that choose a level of detail by the derivatives of their coordinates. */
// prettier-ignore
const IMPLICIT_DERIVATIVES = new Set([
  'Sample', 'SampleBias', 'SampleCmp', 'SampleCmpBias', 'CalculateLOD', 'WriteSamplerFeedback', 'WriteSamplerFeedbackBias',
]);

export const divergentDerivative: LintRule = defineLintRule({
  name: 'divergent-derivative',
  description: 'A derivative, or a sample that takes one, that only some lanes of a quad may reach',
  optIn: true,
  run(module, context) {
    checkShaders(module, context, {
      scope: 'quad',
      noun: 'derivative',
      messageFor(instruction) {
        const name = dxilOperationOf(instruction)?.name ?? '';
        const what = DERIVATIVES.has(name)
          ? 'derivative'
          : IMPLICIT_DERIVATIVES.has(name) && `${name}, which takes derivatives`;
        return what ? `only some lanes of a quad may reach this ${what}` : undefined;
      },
      causesOf: (instruction, info) => info.explain(instruction.parent),
    });
  },
});
