/** The globals that have no body: variables, aliases and ifuncs. */
import { AttributeSet } from '../attributes/attribute-set.js';
import type { Constant } from '../constants/constant.js';
import type { Module } from '../module/module.js';
import type { Type } from '../types/type.js';
import { GlobalBase, type GlobalProperties } from './global-value.js';

/** The properties of a global variable. */
export interface VariableProperties extends GlobalProperties {
  /** Written `constant` rather than `global`. */
  readonly isConstant: boolean;
  readonly externallyInitialized: boolean;
  readonly codeModel: string | undefined;
  /** Keywords such as `no_sanitize_address`. */
  readonly sanitizers: readonly string[];
  readonly attributes: AttributeSet;
}

const NO_SANITIZERS: readonly string[] = [];

/** `@name = global i32 0`. */
export class GlobalVariable extends GlobalBase<VariableProperties> implements VariableProperties {
  readonly kind = 'variable';
  readonly isConstant: boolean = false;
  readonly externallyInitialized: boolean = false;
  readonly codeModel: string | undefined = undefined;
  readonly sanitizers: readonly string[] = NO_SANITIZERS;
  readonly attributes: AttributeSet = AttributeSet.empty;

  get isDeclaration(): boolean {
    return this._unread === null && this.initializer === undefined;
  }

  get initializer(): Constant | undefined {
    return this._operands?.[0];
  }

  /** The initializer, if neither the linker nor the loader can give the variable another. */
  get definitiveInitializer(): Constant | undefined {
    const isOpen = this.isInterposable || this.externallyInitialized || this.linkage === 'appending';
    return isOpen ? undefined : this.initializer;
  }

  setInitializer(initializer: Constant | undefined): void {
    if (initializer !== undefined && initializer.type !== this.valueType) {
      throw new Error(`@${this.name} holds ${this.valueType}, not ${initializer.type}`);
    }
    this._noteHeaderEdit();
    this._setOperand(0, initializer);
  }
}

/** `@name = alias ...` or `@name = ifunc ...`. */
export class GlobalAlias extends GlobalBase<GlobalProperties> {
  /** @internal */
  constructor(
    readonly kind: 'alias' | 'ifunc',
    module: Module,
    valueType: Type,
    addressSpace: number,
  ) {
    super(module, valueType, addressSpace);
  }

  get isDeclaration(): boolean {
    return false;
  }

  /** The aliasee, or an ifunc's resolver. */
  get target(): Constant {
    return this._operands![0]!;
  }

  setTarget(target: Constant): void {
    this._noteHeaderEdit();
    this._setOperand(0, target);
  }
}
