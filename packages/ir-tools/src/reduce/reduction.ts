/** What a reduction is, and how a plugin adds one. */
import type { Module } from '@gpuir/ir-core';
import { defineExtensionPoint, type ExtensionPoint } from '@gpuir/pass-registry';

/** One way of making a module simpler. The reducer looks for the items that can go without losing the fault. */
export interface Reduction<Item = unknown> {
  readonly name: string;
  readonly description: string;
  /** What could go, in the module's order. It edits nothing, and does not list what `apply` has made. */
  find(module: Module): readonly Item[];
  /** Does away with some neighbouring items. A result that is not valid is dropped without being tested. */
  apply(items: readonly Item[], module: Module): void;
}

/** Declares a reduction, so that the type of its items is inferred. */
export function defineReduction<Item>(reduction: Reduction<Item>): Reduction<Item> {
  return reduction;
}

/** The reductions that plugins add. In each round they run before the built-in ones. */
export const reductions: ExtensionPoint<Reduction> = defineExtensionPoint('@gpuir/ir-tools/reductions');
