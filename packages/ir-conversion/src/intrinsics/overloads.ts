/** The steps of the many releases that overloaded an intrinsic on one more type, and so changed only its name. */
import { baseNameOf } from '@gpuir/ir-analysis';
import type { FunctionType, Release, Type } from '@gpuir/ir-core';
import type { ConversionStep } from '../step.js';
import { renameIntrinsic } from './calls.js';
import { intrinsicName } from './names.js';

/** The types that an intrinsic's name spells. */
export interface Overloads {
  readonly names: RegExp;
  before(type: FunctionType): readonly Type[];
  after(type: FunctionType): readonly Type[];
}

/** Before, a pointer that the name did not spell had to be in address space 0. */
export function overloadStep(release: Release, rows: readonly Overloads[]): ConversionStep {
  return {
    release,
    down(conversion) {
      for (const { names, before, after } of rows) {
        for (const fn of conversion.intrinsics(names)) {
          const kept = before(fn.functionType);
          const lost = after(fn.functionType).filter((type) => !kept.includes(type));
          if (lost.some((type) => type.kind === 'pointer' && type.addressSpace !== 0)) {
            conversion.refuse(`@${fn.name}`, fn, release);
          }
          renameIntrinsic(fn, intrinsicName(baseNameOf(fn)!, kept));
        }
      }
    },
    up(conversion) {
      for (const { names, after } of rows) {
        for (const fn of conversion.intrinsics(names)) {
          renameIntrinsic(fn, intrinsicName(baseNameOf(fn)!, after(fn.functionType)));
        }
      }
    },
  };
}
