/** The lint rules for shaders. */
import type { Plugin } from '@gpuir/pass-registry';
import { divergentDerivative } from './divergent-derivative.js';
import { nonuniformResourceIndex } from './nonuniform-resource-index.js';

export const shaderRules: NonNullable<Plugin['rules']> = [nonuniformResourceIndex, divergentDerivative];
