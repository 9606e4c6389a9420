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

/** Code that a rule could not see into, and that could hide what it looks for. */
export interface UncheckedCode extends Note {
  readonly kernel?: IrFunction;
  /** The function that is called, or the word by which an `ignore` entry names what is not a function. */
  readonly callee: IrFunction | string;
}

/** What the user has told the rules. */
export interface LintSettings {
  /** The size of the kernel's groups, for a kernel that states none. */
  readonly groupSizeOf: (kernel: IrFunction) => readonly [x: number, y: number, z: number] | undefined;
}

/** What a lint rule is handed. */
export interface LintContext extends ModuleContext<NoOptions>, LintSettings {
  readonly report: (finding: RuleFinding) => void;
  /** Tells the user something that is not a finding, such as that the module has no kernel. */
  readonly warn: (message: string) => void;
  /** Says that the module cannot be called clean, because of code that the rule cannot see. */
  readonly unchecked: (code: UncheckedCode) => void;
  /**
   * Adds to the summary, as in `checked('kernel', 3)`. A rule whose counts are all zero found nothing to check. One that
   * never counts is taken to have checked the module.
   */
  readonly checked: (noun: string, count: number) => void;
}

/** A check that `gpuir lint` runs. */
export interface LintRule {
  readonly name: string;
  readonly description: string;
  /** It runs only when it is asked for by name, or with `all`. */
  readonly optIn?: boolean;
  run(module: Module, context: LintContext): void;
}

/** Declares a lint rule. */
export function defineLintRule(rule: LintRule): LintRule {
  return rule;
}
