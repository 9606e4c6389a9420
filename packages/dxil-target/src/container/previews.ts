/** Which shader models are released. A preview's container is laid out and signed differently. */
import type { Module } from '@gpuir/ir-core';
import { shaderModelOf } from '../shader-metadata.js';

/** The N of the newest released shader model 6.N, and of its validator 1.N. */
export const NEWEST_RELEASE = 9;

/** The N of the newest shader model whose containers can be written. */
export const NEWEST_MODEL = 10;

/** The model of `lib_6_x`, a library that is only for linking offline. */
export const OFFLINE_MODEL = 15;

export function isPreview(module: Module): boolean {
  const minor = shaderModelOf(module)?.minor ?? 0;
  return minor > NEWEST_RELEASE && minor !== OFFLINE_MODEL;
}
