/** What a machine runs: the code and the globals of a module, either as it is now or as it was before a pass. */
import { type CallModel, callModels } from '@gpuir/ir-analysis';
import {
  type BasicBlock,
  type Constant,
  type GlobalAlias,
  type GlobalValue,
  type GlobalVariable,
  type IrFunction,
  isSized,
  type Module,
} from '@gpuir/ir-core';
import type { Registry } from '@gpuir/pass-registry';
import { type Code, compile } from './code.js';

/** All that running needs to know of a global variable. */
export interface VariableState {
  readonly initializer: Constant | undefined;
  readonly isConstant: boolean;
  readonly alignment: number;
  /** Whether the linker or the loader may put other contents there. */
  readonly isOpen: boolean;
  readonly isLocal: boolean;
}

export interface Program {
  readonly module: Module;
  /** Undefined for a function that is left to the environment. */
  codeOf(fn: IrFunction): Code | undefined;
  stateOf(variable: GlobalVariable): VariableState;
  targetOf(alias: GlobalAlias): Constant;
  /** What stands for the global or the block in both of two programs that are compared. */
  identityOf(object: GlobalValue | BasicBlock): unknown;
  /** The reverse of that, for a variable that this program has. */
  variableOf(identity: unknown): GlobalVariable | undefined;
  variableNamed(name: string): GlobalVariable | undefined;
}

function variableStateOf(variable: GlobalVariable): VariableState {
  const { initializer, isConstant, valueType, module } = variable;
  const alignment = variable.alignment ?? (isSized(valueType) ? module.dataLayout.preferredAlignmentOf(valueType) : 1);
  const isOpen = variable.definitiveInitializer === undefined;
  return { initializer, isConstant, alignment, isOpen, isLocal: variable.hasLocalLinkage };
}

/** The module as it is now. Each function is compiled when it is first called, and again after an edit. */
export class CurrentProgram implements Program {
  private readonly compiled = new Map<IrFunction, Code>();
  readonly models: readonly CallModel[];

  constructor(
    readonly module: Module,
    registry: Registry | undefined,
  ) {
    this.models = registry?.extensions(callModels) ?? [];
  }

  codeOf(fn: IrFunction): Code | undefined {
    if (fn.isDeclaration) return undefined;
    let code = this.compiled.get(fn);
    if (code?.editCount !== fn.editCount) this.compiled.set(fn, (code = compile(fn, this.models)));
    return code;
  }

  /** Lets go of the function's code. */
  forget(fn: IrFunction): void {
    this.compiled.delete(fn);
  }

  stateOf(variable: GlobalVariable): VariableState {
    return variableStateOf(variable);
  }

  targetOf(alias: GlobalAlias): Constant {
    return alias.target;
  }

  identityOf(object: GlobalValue | BasicBlock): unknown {
    return object;
  }

  variableOf(identity: unknown): GlobalVariable | undefined {
    return identity as GlobalVariable;
  }

  variableNamed(name: string): GlobalVariable | undefined {
    return this.module.getVariable(name);
  }
}
