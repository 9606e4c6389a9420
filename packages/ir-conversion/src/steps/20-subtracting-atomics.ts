/** `atomicrmw usub_cond` and `usub_sat`. */
import type { Builder, Value } from '@gpuir/ir-core';
import { number } from '../intrinsics/arithmetic.js';
import { expandAtomics } from '../intrinsics/atomic-loops.js';
import type { ConversionStep } from '../step.js';

export const subtractingAtomics: ConversionStep = {
  release: 20,
  down(conversion) {
    const subtract = (builder: Builder, old: Value, value: Value, otherwise: Value): Value =>
      builder.select(builder.icmp('uge', old, value), builder.binary('sub', old, value), otherwise);
    expandAtomics(conversion, {
      usub_cond: (builder, old, value) => subtract(builder, old, value, old),
      usub_sat: (builder, old, value) => subtract(builder, old, value, number(old.type, 0)),
    });
  },
};
