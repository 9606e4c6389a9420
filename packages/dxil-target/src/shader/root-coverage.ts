/** Which registers a root signature binds, whether those cover a resource, and how they move with one. */
import type { Stage } from './enumerations.js';
import { type Binding, overlap, type Resource } from './resources.js';
import type { DescriptorRange, RootSignature, Visibility } from './root-signature.js';

interface RootBinding extends Binding {
  readonly visibility: Visibility;
  /** A bare address, with no descriptor to give a format or a counter. */
  readonly isAddress?: boolean;
}

/** The flag of a root signature that hides it from a stage. */
const DENIALS: Partial<Record<Stage, number>> = {
  vertex: 0x2,
  hull: 0x4,
  domain: 0x8,
  geometry: 0x10,
  pixel: 0x20,
  amplification: 0x100,
  mesh: 0x200,
};

function bindingsOf(signature: RootSignature): RootBinding[] {
  const ofParameters = signature.parameters.flatMap((parameter): RootBinding[] => {
    const { type, visibility } = parameter;
    if (type === 'table') return parameter.ranges.map((range) => ({ ...range, visibility }));
    return [{ ...parameter, class: type === 'constants' ? 'CBV' : type, count: 1, isAddress: true }];
  });
  return [
    ...ofParameters,
    ...signature.staticSamplers.map((each) => ({ ...each, class: 'Sampler' as const, count: 1 })),
  ];
}

/** As for the validator, one range must hold the whole resource; of an array without a bound, its first register. */
export function covers(signature: RootSignature, stage: Stage, resource: Resource): boolean {
  if (signature.flags & (DENIALS[stage] ?? 0)) return false;
  const end = resource.register + (resource.count === Infinity ? 1 : resource.count);
  const isPlainBuffer = /^(?:CBuffer|RawBuffer|StructuredBuffer|AccelerationStructure)$/.test(resource.kind);
  return bindingsOf(signature).some(
    (binding) =>
      (binding.visibility === 'all' || binding.visibility === stage) &&
      overlap(binding, resource) &&
      binding.register <= resource.register &&
      end <= binding.register + binding.count &&
      (!binding.isAddress || (isPlainBuffer && !resource.hasCounter)),
  );
}

/** Registers that one stage would get from two places, which Direct3D refuses. */
export function clashIn(signature: RootSignature): Binding | undefined {
  const bindings = bindingsOf(signature);
  const meet = (a: Visibility, b: Visibility): boolean => a === b || a === 'all' || b === 'all';
  return bindings.find((a, index) =>
    bindings.slice(0, index).some((b) => overlap(a, b) && meet(a.visibility, b.visibility)),
  );
}

/** A run of registers, and where its first one goes. */
export interface RegisterMove {
  readonly from: Binding;
  readonly register: number;
  readonly space: number;
}

/**
 * The signature with those registers renamed. No descriptor changes its place in its table, so the application binds
 * what it did before. A range that moves only in part is split. Each move must be of another class.
 */
export function withMovedRegisters(signature: RootSignature, moves: readonly RegisterMove[]): RootSignature {
  const moved = <T extends Pick<Binding, 'register' | 'space'>>(item: T, itemClass: Binding['class']): T => {
    const move = moves.find(({ from }) => overlap(from, { ...item, class: itemClass, count: 1 }));
    return move ? { ...item, register: item.register - move.from.register + move.register, space: move.space } : item;
  };
  const pieces = (range: DescriptorRange): DescriptorRange[] => {
    const from = moves.find((move) => overlap(move.from, range))?.from;
    if (from === undefined) return [range];
    const end = range.register + range.count;
    const cuts = [from.register, from.register + from.count].filter((cut) => cut > range.register && cut < end);
    return [range.register, ...cuts].map((register, index) => {
      const offset = index === 0 ? range.offset : undefined;
      return moved({ ...range, register, count: (cuts[index] ?? end) - register, offset }, range.class);
    });
  };
  return {
    ...signature,
    parameters: signature.parameters.map((parameter) =>
      parameter.type === 'table'
        ? { ...parameter, ranges: parameter.ranges.flatMap(pieces) }
        : moved(parameter, parameter.type === 'constants' ? 'CBV' : parameter.type),
    ),
    staticSamplers: signature.staticSamplers.map((sampler) => moved(sampler, 'Sampler')),
  };
}
