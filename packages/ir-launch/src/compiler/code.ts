/**
 * A function's code before it is text: segments of statements, joined by exits. A variable's first letter says what it
 * holds: `i` a 32-bit integer, `d` a double, `o` anything else.
 */
import type { BasicBlock } from '@gpuir/ir-core';
import type { Program } from './program.js';

export type VariableKind = 'i' | 'd' | 'o';

/** A variable, or a literal that needs no brackets. */
export type Atom = string;

export interface Statement {
  readonly target?: string;
  readonly text: string;
  /** It may be dropped when its target is unused. */
  readonly isPure: boolean;
}

export interface Edge {
  /** The last edge of an exit has none. */
  readonly condition?: string;
  readonly statements: Statement[];
  readonly to: Segment;
}

export type Exit =
  | { readonly kind: 'jump'; readonly edges: readonly Edge[] }
  | { readonly kind: 'return' }
  /** With a condition, it waits only if that holds. */
  | { readonly kind: 'wait'; readonly place: number; readonly condition?: string; readonly next: Segment }
  /** A call of a function that may wait. */
  | { readonly kind: 'call'; readonly callee: string; readonly operands: readonly Atom[]; readonly next: Segment };

/** A block, or the part of one that follows a wait. */
export class Segment {
  statements: Statement[] = [];
  exit: Exit = { kind: 'return' };

  constructor(readonly block: BasicBlock) {}
}

const VARIABLES = /\b[ido]\d+\b/g;

export function variablesIn(text: string): string[] {
  return text.match(VARIABLES) ?? [];
}

export function isLiteral(atom: Atom): boolean {
  return !/^[idoh]\d/.test(atom);
}

export function literal(value: number): Atom {
  return Object.is(value, -0) ? '(-0)' : value < 0 ? `(${value})` : `${value}`;
}

export function valueOfLiteral(atom: Atom): number {
  return Number(atom.startsWith('(') ? atom.slice(1, -1) : atom);
}

/** Appends to the function that is being compiled. */
export class Code {
  /** That of the instruction being compiled. */
  site = 0;
  /** Whether the value of that instruction is used, and whether it has turned out to poll. */
  isValueUsed = false;
  hasPolled = false;
  /** Where statements go. */
  statements: Statement[] = [];
  private count = 0;

  constructor(readonly program: Program) {}

  variable(kind: VariableKind): string {
    return kind + this.count++;
  }

  /** A new variable for an expression without effects. */
  define(kind: VariableKind, text: string): Atom {
    const target = this.variable(kind);
    this.assign(target, text);
    return target;
  }

  /** A new variable for an expression that must run. */
  evaluate(kind: VariableKind, text: string): Atom {
    const target = this.variable(kind);
    this.statements.push({ target, text, isPure: false });
    return target;
  }

  assign(target: string, text: string): void {
    this.statements.push({ target, text, isPure: true });
  }

  run(text: string): void {
    this.statements.push({ text, isPure: false });
  }

  /** The text of a call of a function of ours. */
  call(host: (...operands: never[]) => unknown, ...operands: readonly (string | number | boolean)[]): string {
    return `${this.program.bind(host)}(${operands.join(', ')})`;
  }

  /** The first of the taints that is not zero. */
  join(...taints: readonly Atom[]): Atom {
    const distinct = [...new Set(taints)].filter((taint) => taint !== '0');
    return distinct.length > 1 ? this.define('i', distinct.join(' || ')) : (distinct[0] ?? '0');
  }

  /** Reports undefined behaviour, and ends the group. */
  stop(message: string, condition?: string): void {
    const call = `machine.stop(${this.site}, ${this.program.bind(message)})`;
    this.run(condition === undefined ? call : `if (${condition}) ${call}`);
  }
}
