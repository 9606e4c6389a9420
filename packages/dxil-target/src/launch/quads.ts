/**
 * Quad operations and derivatives. The corners of a quad are numbered 0 1 above 2 3. They are four consecutive threads,
 * but from model 6.6 a group whose width and height are even is cut into tiles of two by two.
 */
import type { Register } from '@gpuir/ir-analysis';
import type { Bindings } from './bindings.js';
import type { Implementation, Implementations, OperationCall } from './operation-call.js';

const ACROSS = 1;
const DOWN = 2;

class Quad {
  /** How many threads after corner 0 corner 2 is. */
  private readonly row: number;
  private readonly scope: 'subgroup' | 'converged';

  constructor(
    private readonly call: OperationCall,
    { context: { groupSize, waveSize }, shader }: Bindings,
  ) {
    const [width, height, depth] = groupSize;
    const isTiled = (shader?.model.minor ?? 0) >= 6 && width % 2 === 0 && height % 2 === 0;
    this.row = isTiled ? width : 2;
    const spansWaves = isTiled && waveSize % (2 * width) !== 0 && width * height * depth > waveSize;
    this.scope = spansWaves ? 'converged' : 'subgroup';
  }

  /** The values at the corner that `pick` gives for a thread's own corner and for `given`. */
  read(
    values: readonly Register[],
    pick: (own: number, given: number) => number,
    given = this.call.int(0),
  ): Register[] {
    const { row, scope } = this;
    const { emit } = this.call;
    const sourceOf = (lane: number, operand: number): number => {
      const [x, y] = [lane & 1, Math.floor(lane / row) & 1];
      const corner = pick(x + 2 * y, operand);
      return lane + ((corner & 1) - x) + (((corner >> 1) & 1) - y) * row;
    };
    const lane = emit.query(scope === 'subgroup' ? 'subgroup-local-id' : 'local-linear-id');
    return emit.shuffle({ scope }, values, emit.apply(sourceOf, emit.types.i32, [lane, given]));
  }

  /** A coarse difference is that of the first row or column, and a fine one that of the thread's own. */
  difference(values: readonly Register[], step: number, isFine: boolean): Register[] {
    const from = this.read(values, (own) => (isFine ? own & ~step : 0));
    const to = this.read(values, (own) => (isFine ? own | step : step));
    return to.map((value, i) => this.call.emit.binary('fsub', value, from[i]));
  }
}

/** How the values change along x, and along y. */
export function gradientsOf(call: OperationCall, bindings: Bindings, values: readonly Register[]): Register[][] {
  return [ACROSS, DOWN].map((step) => new Quad(call, bindings).difference(values, step, false));
}

const derivative =
  (step: number, isFine: boolean): Implementation =>
  (call, bindings) =>
    new Quad(call, bindings).difference(call.lanes('value'), step, isFine);

export const QUAD_OPERATIONS: Implementations = {
  DerivCoarseX: derivative(ACROSS, false),
  DerivCoarseY: derivative(DOWN, false),
  DerivFineX: derivative(ACROSS, true),
  DerivFineY: derivative(DOWN, true),
  QuadReadLaneAt: (call, bindings) =>
    new Quad(call, bindings).read(call.lanes('value'), (_, corner) => corner, call.get('quadLane')),
  // Across x, across y, and across the diagonal.
  QuadOp: (call, bindings) =>
    new Quad(call, bindings).read(call.lanes('value'), (own, kind) => own ^ (kind + 1), call.get('op')),
  QuadVote(call, bindings) {
    const quad = new Quad(call, bindings);
    const votes = call.lanes('cond');
    const others = [1, 2, 3].map((step) => quad.read(votes, (own) => own ^ step));
    const operator = call.number('op') === 0 ? 'or' : 'and';
    return votes.map((vote, i) => others.reduce((soFar, other) => call.emit.binary(operator, soFar, other[i]), vote));
  },
};
