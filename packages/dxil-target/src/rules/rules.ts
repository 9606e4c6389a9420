/** The lint rules for shaders. */
import type { Plugin } from '@gpuir/pass-registry';

export const shaderRules: NonNullable<Plugin['rules']> = [];
