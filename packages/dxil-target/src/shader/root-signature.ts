/** A root signature, which tells Direct3D where each register's descriptor comes from, and its serialized form. */
import type { Module } from '@gpuir/ir-core';
import { PartReader, PartWriter } from './bytes.js';
import { ALL_ONES, RESOURCE_CLASSES } from './enumerations.js';
import type { Binding } from './resources.js';

const VERSIONS = ['1.0', '1.1', '1.2'] as const;
const VISIBILITIES = ['all', 'vertex', 'hull', 'domain', 'geometry', 'pixel', 'amplification', 'mesh'] as const;
const PARAMETER_TYPES = ['table', 'constants', 'CBV', 'SRV', 'UAV'] as const;

/** The stages that see a parameter. */
export type Visibility = (typeof VISIBILITIES)[number];

/** Registers that a table fills. `flags`, here and below, are Direct3D's. */
export interface DescriptorRange extends Binding {
  readonly flags: number;
  /** In descriptors from the table's start. Undefined for "right after the range before". */
  readonly offset: number | undefined;
}

/** One argument that the application sets: a table, `count` 32-bit constants, or a single buffer's address. */
export type RootParameter = { readonly visibility: Visibility } & (
  | { readonly type: 'table'; readonly ranges: readonly DescriptorRange[] }
  | { readonly type: 'constants'; readonly register: number; readonly space: number; readonly count: number }
  | { readonly type: 'CBV' | 'SRV' | 'UAV'; readonly register: number; readonly space: number; readonly flags: number }
);

/** A sampler whose state is fixed. The numbers are those of `D3D12_STATIC_SAMPLER_DESC`. */
export interface StaticSampler {
  readonly register: number;
  readonly space: number;
  readonly visibility: Visibility;
  readonly filter: number;
  readonly addressModes: readonly [u: number, v: number, w: number];
  readonly mipBias: number;
  readonly maxAnisotropy: number;
  readonly comparison: number;
  readonly borderColor: number;
  readonly minLevel: number;
  readonly maxLevel: number;
  readonly flags: number;
}

/** A root signature. It is plain data: to edit one, make a changed copy. */
export interface RootSignature {
  readonly version: (typeof VERSIONS)[number];
  readonly flags: number;
  readonly parameters: readonly RootParameter[];
  readonly staticSamplers: readonly StaticSampler[];
}

const toFloat = (bits: number): number => new Float32Array(Uint32Array.of(bits).buffer)[0];
const fromFloat = (value: number): number => new Uint32Array(Float32Array.of(value).buffer)[0];

export function decodeRootSignature(module: Module, data: Uint8Array): RootSignature {
  const reader = new PartReader(data, module, 'the root signature');
  const known = <T>(names: readonly T[], number: number, what: string): T => {
    if (names[number] === undefined) throw reader.error(`it has an unknown ${what}`);
    return names[number];
  };
  const [versionNumber, parameterCount, parametersAt, samplerCount, samplersAt, flags] = reader.words(0, 6);
  const version = known(VERSIONS, versionNumber - 1, 'version');
  const hasFlags = version !== '1.0';
  // Tables may point at the same ranges, so a small part could otherwise stand for a huge signature.
  let rangesLeft = data.length / 20;

  const parameters = reader.records(parametersAt, parameterCount, 3).map(([typeNumber, seenBy, at]): RootParameter => {
    const type = known(PARAMETER_TYPES, typeNumber, 'type of parameter');
    const visibility = known(VISIBILITIES, seenBy, 'visibility');
    if (type !== 'table') {
      const [register, space, third = 0] = reader.words(at, type === 'constants' || hasFlags ? 3 : 2);
      const place = { visibility, register, space };
      return type === 'constants' ? { type, ...place, count: third } : { type, ...place, flags: third };
    }
    const [rangeCount, rangesAt] = reader.words(at, 2);
    if ((rangesLeft -= rangeCount) < 0) throw reader.error('it counts more ranges than it holds');
    const ranges = reader.records(rangesAt, rangeCount, hasFlags ? 6 : 5).map((fields): DescriptorRange => {
      const [classNumber, count, register, space] = fields;
      const offset = fields[fields.length - 1];
      return {
        class: known(RESOURCE_CLASSES, classNumber, 'type of range'),
        register,
        space,
        count: count === ALL_ONES ? Infinity : count,
        flags: hasFlags ? fields[4] : 0,
        offset: offset === ALL_ONES ? undefined : offset,
      };
    });
    return { type, visibility, ranges };
  });

  const staticSamplers = reader.records(samplersAt, samplerCount, version === '1.2' ? 14 : 13).map((fields) => {
    const [filter, u, v, w, bias, maxAnisotropy, comparison, borderColor, min, max, register, space] = fields;
    return {
      register,
      space,
      visibility: known(VISIBILITIES, fields[12], 'visibility'),
      filter,
      addressModes: [u, v, w] as const,
      mipBias: toFloat(bias),
      maxAnisotropy,
      comparison,
      borderColor,
      minLevel: toFloat(min),
      maxLevel: toFloat(max),
      flags: fields[13] ?? 0,
    };
  });
  return { version, flags, parameters, staticSamplers };
}

/** The header, the list of parameters, what each of them points at, and the samplers. */
export function encodeRootSignature({ version, flags, parameters, staticSamplers }: RootSignature): Uint8Array {
  const ifFlagged = (value: number): number[] => (version === '1.0' ? [] : [value]);
  const start = 24 + 12 * parameters.length;
  const contents = new PartWriter();
  const list = parameters.flatMap((parameter) => {
    const at = start + contents.length;
    if (parameter.type === 'table') {
      contents.words([parameter.ranges.length, at + 8]);
      for (const range of parameter.ranges) {
        const [classNumber, count] = [RESOURCE_CLASSES.indexOf(range.class), Math.min(range.count, ALL_ONES)];
        contents.words([
          classNumber,
          count,
          range.register,
          range.space,
          ...ifFlagged(range.flags),
          range.offset ?? ALL_ONES,
        ]);
      }
    } else {
      const third = parameter.type === 'constants' ? [parameter.count] : ifFlagged(parameter.flags);
      contents.words([parameter.register, parameter.space, ...third]);
    }
    return [PARAMETER_TYPES.indexOf(parameter.type), VISIBILITIES.indexOf(parameter.visibility), at];
  });
  const writer = new PartWriter()
    .words([
      VERSIONS.indexOf(version) + 1,
      parameters.length,
      24,
      staticSamplers.length,
      start + contents.length,
      flags,
    ])
    .words(list)
    .bytes(contents.finish());
  for (const sampler of staticSamplers) {
    writer
      .words([sampler.filter, ...sampler.addressModes, fromFloat(sampler.mipBias), sampler.maxAnisotropy])
      .words([sampler.comparison, sampler.borderColor, fromFloat(sampler.minLevel), fromFloat(sampler.maxLevel)])
      .words([sampler.register, sampler.space, VISIBILITIES.indexOf(sampler.visibility)])
      .words(version === '1.2' ? [sampler.flags] : []);
  }
  return writer.finish();
}
