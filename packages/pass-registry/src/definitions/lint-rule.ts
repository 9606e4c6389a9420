/** A lint rule looks for one kind of bug in a module. */
import type { IrFunction, Module, Place } from '@gpuir/ir-core';
import type { NoOptions } from './analysis.js';
import type { ModuleContext } from './context.js';

/** A message about a piece of IR. */
export interface Note {
  readonly message: string;
  readonly at: Place;
}

/** One bug that a rule found. */
export interface RuleFinding extends Note {
  /** The kernel that it happens in, if the rule works kernel by kernel. */
  readonly kernel?: IrFunction;
  /** The steps that lead to it, from the first cause on. */
  readonly trace?: readonly Note[];
}

/** What a lint rule is handed. */
export interface LintContext extends ModuleContext<NoOptions> {
  readonly report: (finding: RuleFinding) => void;
  /** Tells the user something that is not a finding, such as that the module has no kernel. */
  readonly warn: (message: string) => void;
}

/** A check that `gpuir lint` runs. */
export interface LintRule {
  readonly name: string;
  readonly description: string;
  run(module: Module, context: LintContext): void;
}

/** Declares a lint rule. */
export function defineLintRule(rule: LintRule): LintRule {
  return rule;
}
