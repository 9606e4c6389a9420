/** The operations that look at a texture through a sampler. They differ in where the level of detail comes from. */
import type { HostMemory, HostPointer, HostValue, Register } from '@gpuir/ir-analysis';
import type { Bindings } from './bindings.js';
import { clampLevel, levelOfDetail, Lookup } from './filtering.js';
import type { Implementation, Implementations, OperationCall } from './operation-call.js';
import { gradientsOf } from './quads.js';
import { MAPPED } from './resource-operations.js';
import type { SamplerState } from './samplers.js';
import { type Texture, texturesOf } from './texture.js';

/** The texture, the sampler and the coordinates of one call. */
class Sampling {
  private readonly textures: readonly Texture[];
  private readonly samplers: readonly SamplerState[];
  private readonly pointer: Register;
  /** The choice of the texture, that of the sampler, and four coordinates. */
  private readonly operands: readonly Register[];

  constructor(
    private readonly call: OperationCall,
    private readonly bindings: Bindings,
  ) {
    const view = bindings.viewOf(call, call.scalarType);
    const { states, choice } = bindings.samplersOf(call);
    this.textures = texturesOf(view, call.scalarType, bindings.context.isMadeUp);
    this.samplers = states;
    this.pointer = view.pointer;
    this.operands = [view.choice, choice, ...call.numbered('coord', 4, call.emit.types.float)];
  }

  /** With one level and one filter it does not, and then the lanes of a quad need not meet. */
  get dependsOnDetail(): boolean {
    return (
      this.textures.some(({ levels }) => levels.length > 1) ||
      this.samplers.some(({ isLinear }) => isLinear.min !== isLinear.mag)
    );
  }

  /** The level of detail by the call's gradients or, if it has none, by those across its quad. */
  detailByGradients(): Register {
    const { call, textures } = this;
    const { float } = call.emit.types;
    const gradients = call.operation.operands.includes('ddx0')
      ? [call.numbered('ddx', 3, float), call.numbered('ddy', 3, float)]
      : gradientsOf(call, this.bindings, this.operands.slice(2, 5));
    const compute = (texture: number, _sampler: number, ...numbers: number[]): number =>
      levelOfDetail(textures[texture], numbers.slice(0, 4), [numbers.slice(4, 7), numbers.slice(7)]);
    return call.emit.apply(compute, float, [...this.operands, ...gradients.flat()]);
  }

  /** Adds the sampler's bias and, if `isClamped`, keeps the level within what there is. */
  adjust(detail: Register, isClamped: Register): Register {
    const { textures, samplers } = this;
    const compute = (texture: number, sampler: number, given: number, clamps: number): number => {
      const level = given + samplers[sampler].mipBias;
      return clamps ? clampLevel(textures[texture], samplers[sampler], level) : level;
    };
    return this.call.emit.apply(compute, detail.type, [...this.operands.slice(0, 2), detail, isClamped]);
  }

  /** The call's result, from the four values that `look` gives for the value of `parameter`. */
  result(look: (lookup: Lookup, parameter: number) => readonly HostValue[], parameter: Register): Register[] {
    const { call, textures, samplers } = this;
    const compares = call.operation.operands.includes('compareValue');
    const host = (memory: HostMemory, _: HostPointer, ...numbers: number[]): HostValue[] => {
      const [texture, sampler] = numbers;
      const [coordinates, offsets, [reference, given]] = [numbers.slice(2, 6), numbers.slice(6, 9), numbers.slice(9)];
      const compared = compares ? reference : undefined;
      const lookup = new Lookup(memory, textures[texture], samplers[sampler], coordinates, offsets, compared);
      return [...look(lookup, given), MAPPED];
    };
    const operands = [
      this.pointer,
      ...this.operands,
      ...call.numbered('offset', 3),
      call.get('compareValue'),
      parameter,
    ];
    return call.emit.perform(host, call.type, operands, { signed: true });
  }
}

/** `level` names the operand that gives the level of detail. Without it, gradients do. */
const sample =
  (level?: string): Implementation =>
  (call, bindings) => {
    const { emit } = call;
    const { float, i1 } = emit.types;
    const sampling = new Sampling(call, bindings);
    let detail = emit.constant(float, 0);
    if (sampling.dependsOnDetail) {
      const given = level ? call.get(level, 0, float) : sampling.detailByGradients();
      const biased = sampling.adjust(emit.binary('fadd', given, call.get('bias', 0, float)), emit.constant(i1, 0));
      detail = emit.intrinsic('maxnum', [biased, call.get('clamp', -Infinity, float)]);
    }
    return sampling.result((lookup, at) => lookup.sample(at), detail);
  };

const gather: Implementation = (call, bindings) =>
  new Sampling(call, bindings).result((lookup, channel) => lookup.gather(channel & 3), call.get('channel'));

const writeFeedback: Implementation = (call, bindings) => {
  bindings.requireUnbound(call);
  return [];
};

export const SAMPLE_OPERATIONS: Implementations = {
  Sample: sample(),
  SampleBias: sample(),
  SampleGrad: sample(),
  SampleLevel: sample('LOD'),
  SampleCmp: sample(),
  SampleCmpBias: sample(),
  SampleCmpGrad: sample(),
  SampleCmpLevel: sample('lod'),
  // It has no such operand, so the level is zero.
  SampleCmpLevelZero: sample('lod'),
  TextureGather: gather,
  TextureGatherCmp: gather,
  TextureGatherRaw: (call, bindings) =>
    new Sampling(call, bindings).result((lookup) => lookup.gatherRaw(), call.int(0)),
  WriteSamplerFeedback: writeFeedback,
  WriteSamplerFeedbackBias: writeFeedback,
  WriteSamplerFeedbackGrad: writeFeedback,
  WriteSamplerFeedbackLevel: writeFeedback,
  CalculateLOD(call, bindings) {
    const sampling = new Sampling(call, bindings);
    return [sampling.adjust(sampling.detailByGradients(), call.get('clamped'))];
  },
};
