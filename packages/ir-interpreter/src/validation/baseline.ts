/** What a pass may change, kept as it was before the pass ran. */
import { intrinsicNameOf } from '@gpuir/ir-analysis';
import {
  type Constant,
  type GlobalVariable,
  type Instruction,
  type IrFunction,
  type Module,
  type Value,
} from '@gpuir/ir-core';
import type { Code } from '../machine/code.js';
import type { CurrentProgram, Program, VariableState } from '../machine/program.js';
import { flagsOf } from '../operations/arithmetic.js';

export class Baseline implements Program {
  readonly module: Module;
  readonly codes = new Map<IrFunction, Code>();
  private readonly states = new Map<GlobalVariable, VariableState>();
  /** The operands of each instruction that has latitude in its result. */
  private readonly relaxed = new Map<IrFunction, Map<Instruction, Value[]>>();

  /** For a function pass it keeps that function and the variables that it names, so its cost is not the module's. */
  constructor(
    private readonly current: CurrentProgram,
    only: IrFunction | undefined,
  ) {
    this.module = current.module;
    for (const fn of only ? [only] : this.module.definitions()) {
      this.codes.set(fn, current.codeOf(fn)!);
      this.relaxed.set(
        fn,
        new Map(
          fn
            .instructions()
            .filter(isRelaxed)
            .map((each) => [each, each.operands()]),
        ),
      );
    }
    const variables = only ? variablesNamedBy(this.codes.get(only)!.constants) : this.module.variables();
    for (const variable of variables) this.states.set(variable, current.stateOf(variable));
  }

  codeOf(fn: IrFunction): Code | undefined {
    return this.codes.get(fn) ?? this.current.codeOf(fn);
  }

  stateOf(variable: GlobalVariable): VariableState {
    return this.states.get(variable) ?? this.current.stateOf(variable);
  }

  /** The variables that are still there, but with another initializer, constancy or alignment. */
  changedVariables(): GlobalVariable[] {
    return [...this.states].flatMap(([variable, old]) => {
      const { initializer, isConstant, alignment } = this.current.stateOf(variable);
      const isSame = initializer === old.initializer && isConstant === old.isConstant && alignment === old.alignment;
      return isSame || variable.isErased ? [] : variable;
    });
  }

  /** Whether the pass added, erased or rewired arithmetic with latitude, beyond replacing operands that it erased. */
  usedFastMath(fn: IrFunction): boolean {
    const old = this.relaxed.get(fn)!;
    const now = fn.isErased ? [] : fn.instructions().filter(isRelaxed);
    const isKept = (instruction: Instruction): boolean =>
      old
        .get(instruction)
        ?.every(
          (operand, i) => operand === instruction.operand(i) || (operand.kind === 'instruction' && operand.isErased),
        ) ?? false;
    return now.length !== old.size || !now.every(isKept);
  }
}

function isRelaxed(instruction: Instruction): boolean {
  const flags = flagsOf(instruction);
  return flags.mayRound || flags.hasFlag('nsz') || intrinsicNameOf(instruction) === 'fmuladd';
}

function variablesNamedBy(constants: readonly Constant[]): GlobalVariable[] {
  const reached = new Set(constants);
  for (const constant of reached) {
    const parts =
      constant.kind === 'expression' ? constant.operands() : constant.kind === 'aggregate' ? constant.elements : [];
    for (const part of parts) reached.add(part);
  }
  return [...reached].filter((constant) => constant.kind === 'variable');
}
