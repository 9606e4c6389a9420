import type { AttributeSet } from '../attributes/attribute-set.js';
import type { IrFunction } from '../globals/function.js';
import type { Type } from '../types/type.js';
import { ValueBase } from './value.js';

/** A function's formal parameter. */
export class Argument extends ValueBase {
  readonly kind = 'argument';
  /** @internal */
  _name = '';
  /** @internal The number that it is printed as, if it has no name. */
  _slot = -1;

  /** @internal */
  constructor(
    override readonly type: Type,
    readonly parent: IrFunction,
    readonly index: number,
  ) {
    super();
    this._firstUse = null;
    this._asMetadata = null;
  }

  /** The name without `%`, or '' if it is numbered. */
  get name(): string {
    return this._name;
  }

  /** Names it `name`, with a number appended if that is taken. */
  setName(name: string): void {
    this._name = this.parent._rename(this._name, name);
  }

  get attributes(): AttributeSet {
    return this.parent.attributes.parameter(this.index);
  }

  /** @internal */
  _prepareUses(): void {
    this.parent._trackUses();
  }
}
