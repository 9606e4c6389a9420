/** What a step of a conversion is. */
import type { AttributeList, CallSite, Dialect, IrFunction, Module, Release, Type } from '@gpuir/ir-core';
import type { Mapper } from '@gpuir/ir-editing';
import { defineExtensionPoint, type ExtensionPoint } from '@gpuir/pass-registry';
import type { Conversion } from './conversion.js';

/** Rewrites the attributes of a function or a call while it is copied. `owner` belongs to the input. */
export type AttributeRewrite = (
  attributes: AttributeList,
  owner: IrFunction | CallSite,
  conversion: Conversion,
) => AttributeList;

/**
 * One change in the language, with the way down to the release before it and the way up from there. A module is
 * copied once, straight into the wanted dialect, and steps then edit the copy: newest first on the way down, and
 * oldest first on the way up. A step does nothing to a module that lacks its construct.
 */
export interface ConversionStep {
  /** The first release that has the change. */
  readonly release: Release;
  /** A step that is particular to a target runs only for the modules that this accepts. */
  appliesTo?(input: Module, wanted: Dialect): boolean;
  down?(conversion: Conversion): void;
  up?(conversion: Conversion): void;
  /** What a type of the input becomes in the copy. A type cannot be edited afterwards. */
  typeDown?(type: Type, mapper: Mapper): Type | undefined;
  typeUp?(type: Type, mapper: Mapper): Type | undefined;
  /** The answer may depend only on the attributes, the type of the function, and any inline assembly. */
  readonly attributesDown?: AttributeRewrite;
  readonly attributesUp?: AttributeRewrite;
}

/** Through this a plugin adds the steps of its own target. Each runs before ours for the same release. */
export const conversionSteps: ExtensionPoint<ConversionStep> = defineExtensionPoint('ir-conversion/steps');
