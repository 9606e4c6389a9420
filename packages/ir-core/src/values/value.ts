/**
 * Values and their use lists.
 *
 * A function's use lists are built the first time that anything asks for one or edits the function, so a
 * body that is only read, verified and printed never pays for them. Globals keep none until the first
 * question about one, which builds those of the whole module. Numbers and other constants that name no global keep no use list.
 */
import type { Constant } from '../constants/constant.js';
import type { GlobalValue } from '../globals/global-value.js';
import type { Instruction } from '../instructions/instruction-views.js';
import type { MetadataOperand, ValueAsMetadata } from '../metadata/metadata.js';
import type { Type } from '../types/type.js';
import type { Argument } from './argument.js';
import type { BasicBlock } from './basic-block.js';
import type { InlineAssembly } from './inline-assembly.js';

/** Anything that can be an operand. Narrow it by `kind`. */
export type Value = Instruction | Argument | BasicBlock | Constant | InlineAssembly | MetadataOperand;

/** Anything that has operands: an instruction, a constant, or a global with its initializer. */
export type User = Instruction | Constant;

/** One operand of one user. */
export interface Use {
  readonly user: User;
  /** Which of the user's operands this is. */
  readonly index: number;
}

/** A link in a value's use list, which is doubly linked so that removing one of 100,000 uses is O(1). */
export class UseLink implements Use {
  previous: UseLink | null = null;
  next: UseLink | null = null;

  constructor(
    readonly user: User,
    readonly index: number,
  ) {}
}

/** Records that operand `index` of `user` is `value`. Returns null if `value` keeps no use list. */
export function linkUse(value: Value, user: User, index: number): UseLink | null {
  if (!value._keepsUses) return null;
  const use = new UseLink(user, index);
  const first = value._firstUse;
  if (first !== null) first.previous = use;
  use.next = first;
  value._firstUse = use;
  return use;
}

export function unlinkUse(value: Value, use: UseLink | null): void {
  if (use === null) return;
  if (use.previous === null) value._firstUse = use.next;
  else use.previous.next = use.next;
  if (use.next !== null) use.next.previous = use.previous;
}

/** Interned constants outlive their last use. Such a constant is not shown as a user. */
function isLive(user: User): boolean {
  if (user.kind === 'instruction' || isGlobal(user) || user._asMetadata !== null) return true;
  // A block's address may be used by a function whose use lists are not built, so it always counts.
  if (user.kind === 'block-address') return !user._superseded;
  for (let use = user._firstUse; use !== null; use = use.next) if (isLive(use.user)) return true;
  return false;
}

/** Whether the value is a function, a global variable, an alias or an ifunc. */
export function isGlobal(value: Value): value is GlobalValue {
  const kind = value.kind;
  return kind === 'function' || kind === 'variable' || kind === 'alias' || kind === 'ifunc';
}

/** Whether the value is a constant. Globals are: they stand for their address. */
export function isConstant(value: Value): value is Constant {
  const kind = value.kind;
  return kind !== 'instruction' && kind !== 'argument' && kind !== 'block' && kind !== 'metadata' && kind !== 'asm';
}

/** For the edits that a pass in plain JavaScript makes, where nothing else stops a number from becoming an operand. */
export function requireValue(operand: unknown): void {
  if (operand instanceof ValueBase) return;
  const hint = typeof operand === 'number' || typeof operand === 'bigint' ? ': use constantInt or constantFloat' : '';
  throw new TypeError(`an operand must be a value, not ${String(operand)}${hint}`);
}

/** What every value has. It has no constructor, so that making an instruction is a single call. */
export abstract class ValueBase {
  declare readonly type: Type;
  /** @internal */
  declare _firstUse: UseLink | null;
  /** @internal The wrapper through which metadata and debug records name this value. */
  declare _asMetadata: ValueAsMetadata | null;

  /** @internal */
  get _keepsUses(): boolean {
    return true;
  }

  /** @internal Makes this value's use list complete. */
  abstract _prepareUses(): void;

  /** Every use, oldest first. This is a copy, so edit freely while looping. Metadata does not count as a use. */
  uses(): Use[] {
    this._prepareUses();
    const uses: Use[] = [];
    for (let use = this._firstUse; use !== null; use = use.next) if (isLive(use.user)) uses.push(use);
    return uses.reverse();
  }

  /** Every user, each once. */
  users(): User[] {
    return [...new Set(this.uses().map((use) => use.user))];
  }

  get hasUses(): boolean {
    return this._countUses(1) === 1;
  }

  /** False if no metadata node or debug record has ever named it, so that there is none to look for. */
  get isNamedByMetadata(): boolean {
    return this._asMetadata !== null;
  }

  get hasOneUse(): boolean {
    return this._countUses(2) === 1;
  }

  /** @internal */
  _countUses(most: number): number {
    this._prepareUses();
    let count = 0;
    for (let use = this._firstUse; use !== null && count < most; use = use.next) if (isLive(use.user)) count++;
    return count;
  }

  /** Makes every metadata node and debug record name `replacement` instead, whatever its type. Uses stay. */
  replaceInMetadata(replacement: Value): void {
    this._asMetadata?._retarget(replacement);
  }

  /** Makes every instruction, constant, initializer, metadata node and debug record name `replacement` instead. */
  replaceAllUsesWith(replacement: Value): void {
    const self = this as ValueBase as Value;
    if (replacement === self) return;
    if (replacement.type !== this.type) {
      throw new Error(`cannot replace a value of type ${this.type} with one of type ${replacement.type}`);
    }
    const uses = this.uses();
    if (
      !isConstant(replacement) &&
      replacement.kind !== 'block' &&
      uses.some((use) => use.user.kind !== 'instruction')
    ) {
      throw new Error('a value that constants use can only be replaced with a constant');
    }
    for (const use of uses) if (use.user.kind === 'instruction') use.user.setOperand(use.index, replacement);
    // Rebuilding one constant can make new users of this value, so look again until none is left.
    for (let rest = this.uses(); rest.length > 0; rest = this.uses()) {
      for (const { user } of rest) if (isLive(user)) (user as Constant)._replaceOperand(self, replacement);
    }
    this._asMetadata?._retarget(replacement);
  }
}
