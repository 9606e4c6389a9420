/** The steps that are particular to AMD's GPUs. */
import { baseNameOf } from '@gpuir/ir-analysis';
import type { Module, Release } from '@gpuir/ir-core';
import type { Conversion } from '../conversion.js';
import { renameIntrinsic, renameOverloads } from '../intrinsics/calls.js';
import { intrinsicName } from '../intrinsics/names.js';
import { refuseIntrinsics } from '../leftovers/intrinsics.js';
import type { ConversionStep } from '../step.js';

const appliesTo = ({ triple }: Module): boolean => /^(?:amdg|r600)/.test(triple);

/** The families of intrinsics that came with each release. Others are passed on, for the back end to judge. */
// prettier-ignore
const INTRINSICS: Readonly<Record<Release, readonly string[]>> = {
  9: ['amdgcn.mfma'],
  10: ['amdgcn.is.private', 'amdgcn.is.shared'],
  11: ['amdgcn.ballot', 'amdgcn.sqrt'],
  15: ['amdgcn.sched', 'amdgcn.wmma'],
  17: ['amdgcn.exp2', 'amdgcn.log', 'amdgcn.make.buffer.rsrc', 'amdgcn.raw.ptr', 'amdgcn.struct.ptr', 'amdgcn.wave.reduce'],
  18: ['amdgcn.s.barrier.signal', 'amdgcn.s.barrier.wait', 'amdgcn.swmmac'],
  19: ['amdgcn.s.wait.loadcnt'],
};

const LANE_INTRINSICS = /^amdgcn\.(?:readfirstlane|readlane|writelane)$/;

export const amdgpuSteps: readonly ConversionStep[] = [
  {
    // The architecture's name in a triple became `amdgpu`, and may name the processor.
    release: 23,
    appliesTo,
    down(conversion) {
      const { module } = conversion;
      if (/^amdgpu[^-]/.test(module.triple)) conversion.dropHint(`the processor in the triple ${module.triple}`);
      module.setTriple(module.triple.replace(/^amdgpu[^-]*/, 'amdgcn'));
    },
  },
  {
    // The intrinsics that read or write one lane are overloaded. They took only an `i32`.
    release: 19,
    appliesTo,
    down(conversion) {
      for (const fn of conversion.intrinsics(LANE_INTRINSICS)) {
        if (fn.functionType.returnType !== conversion.module.types.i32)
          conversion.refuse(`intrinsic @${fn.name}`, fn, 19);
        renameIntrinsic(fn, intrinsicName(baseNameOf(fn)!));
      }
    },
    up(conversion) {
      for (const fn of conversion.intrinsics(LANE_INTRINSICS))
        renameIntrinsic(fn, intrinsicName(baseNameOf(fn)!, [fn.functionType.returnType]));
    },
  },
  {
    // The bare instructions got intrinsics of their own. Until then the general ones were compiled to just these.
    release: 17,
    appliesTo,
    down(conversion) {
      renameOverloads(conversion, 'amdgcn.exp2', 'exp2');
      for (const fn of conversion.intrinsics('amdgcn.log'))
        renameIntrinsic(fn, intrinsicName('log2', fn.functionType.parameters));
    },
  },
];

export function refuseAmdgpuIntrinsics(conversion: Conversion): void {
  refuseIntrinsics(conversion, INTRINSICS);
}
