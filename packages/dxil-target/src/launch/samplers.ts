/** A sampler's whole state, from a launch's short description or from a root signature's static sampler. */
import type { Sampler } from '@gpuir/ir-analysis';
import type { StaticSampler } from '../shader/root-signature.js';

export type AddressMode = Sampler['address'] | 'mirror-once';

export interface SamplerState {
  /** Whether it interpolates when a texture is shrunk, when it is enlarged, and between mip levels. */
  readonly isLinear: { readonly min: boolean; readonly mag: boolean; readonly mip: boolean };
  /** Set if it takes the least or the greatest of the texels, and not their weighted sum. */
  readonly extreme: ((...values: number[]) => number) | undefined;
  /** For each axis. */
  readonly address: readonly AddressMode[];
  readonly border: readonly number[];
  readonly compare: (reference: number, texel: number) => boolean;
  readonly mipBias: number;
  readonly minLevel: number;
  readonly maxLevel: number;
}

/** In the order of `D3D12_COMPARISON_FUNC`, which starts at 1. */
const COMPARISONS = {
  never: () => false,
  less: (a, b) => a < b,
  equal: (a, b) => a === b,
  'less-equal': (a, b) => a <= b,
  greater: (a, b) => a > b,
  'not-equal': (a, b) => a !== b,
  'greater-equal': (a, b) => a >= b,
  always: () => true,
} satisfies Record<string, SamplerState['compare']>;

/** In the order of `D3D12_TEXTURE_ADDRESS_MODE`, which starts at 1. */
const ADDRESS_MODES: readonly AddressMode[] = ['repeat', 'mirror', 'clamp', 'border', 'mirror-once'];

const TRANSPARENT = [0, 0, 0, 0];
const BLACK = [0, 0, 0, 1];
const WHITE = [1, 1, 1, 1];

/** By `D3D12_STATIC_BORDER_COLOR`. */
const BORDERS = [TRANSPARENT, BLACK, WHITE, BLACK, WHITE];

/** The bits of a `D3D12_FILTER`. Above them is its reduction. */
const Filter = { Mip: 0x1, Mag: 0x4, Min: 0x10, ReductionShift: 7 } as const;
const EXTREMES = [undefined, undefined, Math.min, Math.max];

export function stateOfSampler({ filter, address, compare = 'less-equal' }: Sampler): SamplerState {
  const isLinear = filter === 'linear';
  return {
    isLinear: { min: isLinear, mag: isLinear, mip: isLinear },
    extreme: undefined,
    address: [address, address, address],
    border: TRANSPARENT,
    compare: COMPARISONS[compare],
    mipBias: 0,
    minLevel: 0,
    maxLevel: Infinity,
  };
}

export function stateOfStaticSampler(sampler: StaticSampler): SamplerState {
  const { filter, mipBias, minLevel, maxLevel } = sampler;
  const has = (bit: number): boolean => (filter & bit) !== 0;
  return {
    isLinear: { min: has(Filter.Min), mag: has(Filter.Mag), mip: has(Filter.Mip) },
    extreme: EXTREMES[filter >> Filter.ReductionShift],
    address: sampler.addressModes.map((mode) => ADDRESS_MODES[mode - 1] ?? 'clamp'),
    border: BORDERS[sampler.borderColor] ?? TRANSPARENT,
    compare: Object.values(COMPARISONS)[sampler.comparison - 1] ?? COMPARISONS.never,
    mipBias,
    minLevel,
    maxLevel,
  };
}
