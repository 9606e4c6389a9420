import type { FunctionType } from '../types/type.js';
import { ValueBase } from './value.js';

/** The keywords that may follow `asm`, in the order in which they are written. */
export const ASSEMBLY_FLAGS = ['sideeffect', 'alignstack', 'inteldialect', 'unwind'] as const;

/** The callee of a call to inline assembly. */
export class InlineAssembly extends ValueBase {
  readonly kind = 'asm';
  override readonly type;

  constructor(
    readonly functionType: FunctionType,
    readonly assembly: string,
    readonly constraints: string,
    readonly flags: readonly ('sideeffect' | 'alignstack' | 'inteldialect' | 'unwind')[] = [],
  ) {
    super();
    this.type = functionType.types.pointer(functionType);
    this._firstUse = null;
    this._asMetadata = null;
  }

  /** @internal */
  override get _keepsUses(): boolean {
    return false;
  }

  /** @internal */
  _prepareUses(): void {
    throw new Error('inline assembly keeps no use list');
  }
}
