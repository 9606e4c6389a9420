/** The extension point through which a target adds to what `gpuir info` says of a module. */
import type { Module } from '@gpuir/ir-core';
import { defineExtensionPoint, type ExtensionPoint } from '@gpuir/pass-registry';

/** A table under a title. Its cells are text, not byte strings. One without rows is not shown. */
export interface InfoSection {
  readonly title: string;
  /** Left out for a list of names and values. */
  readonly columns?: readonly string[];
  readonly rows: readonly (readonly (string | number)[])[];
}

/** What a target knows of one module, once for scripts and once for people. */
export interface TargetInfo {
  /** Fields to add to the JSON. */
  readonly data: Readonly<Record<string, unknown>>;
  readonly sections: readonly InfoSection[];
  /** Whether the sections show the kernels, so that the general list of them can be left out of the text. */
  readonly showsKernels?: boolean;
}

/** One target's part of `gpuir info`. */
export interface ModuleDescriber {
  readonly name: string;
  /** Undefined for a module that is not this target's. */
  describe(module: Module): TargetInfo | undefined;
}

/** The describers of the loaded plugins. */
export const moduleDescribers: ExtensionPoint<ModuleDescriber> = defineExtensionPoint('ir-analysis/module-describers');
