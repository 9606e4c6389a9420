/**
 * Compiles a function to steps that read and write numbered registers. The result does not look at the
 * function's body again, so it still runs as the function was after a pass has edited it.
 */
import type { CallModel } from '@gpuir/ir-analysis';
import {
  type Argument,
  type BasicBlock,
  type Constant,
  type Instruction,
  type IrFunction,
  isCallSite,
  isConstant,
  isDebugIntrinsic,
  type MemoryEffects,
  memoryEffectsOf,
  type Type,
  type Value,
} from '@gpuir/ir-core';
import { callStepOf, copiedTypeOf } from '../calls/calls.js';
import { type Guarantee, guaranteeOfAttributes } from '../calls/guarantees.js';
import { accessStepOf } from '../operations/accesses.js';
import { controlStepOf } from '../operations/control.js';
import { pureOperationOf } from '../operations/pure-operations.js';
import { labelOfGlobal } from '../values/datum-text.js';
import { type Datum, laneCountOf, requireHoldable } from '../values/datum.js';
import { ExecutionError, unsupported } from './execution-error.js';
import type { Machine } from './machine.js';
import type { Thread } from './thread.js';

/** Carries out one instruction, and returns its result if it has one already. */
export type Action = (operands: readonly Datum[], machine: Machine, thread: Thread) => Datum | void;

/** How to run an instruction. */
export interface StepPlan {
  readonly run: Action;
  /** The values that `run` is given. By default, all the instruction's operands. */
  readonly operands?: readonly Value[];
  /** For a call: what it promises of its result, and where an `invoke` goes on. */
  readonly guarantee?: Guarantee;
  readonly next?: Block;
  /** For a switch: where each value leads. */
  readonly cases?: ReadonlyMap<bigint, Block>;
}

/** An operand is a register, or if negative the complement of an index into `Code.constants`. */
export interface Step {
  readonly instruction: Instruction;
  readonly run: Action;
  readonly operands: readonly number[];
  readonly result: number;
  readonly cost: number;
  readonly guarantee: Guarantee | undefined;
  readonly next: Block | undefined;
  readonly cases: ReadonlyMap<bigint, Block> | undefined;
}

export interface Block {
  readonly source: BasicBlock;
  readonly phis: { readonly instruction: Instruction; readonly result: number }[];
  /** For each predecessor, the operand of each phi. */
  readonly incoming: Map<Block, number[]>;
  readonly steps: Step[];
  /** In the order of its terminator. */
  readonly successors: Block[];
}

export interface Parameter {
  readonly source: Argument;
  readonly label: string;
  readonly guarantee: Guarantee | undefined;
  /** It is `noalias` or `byval`: the function reaches its memory by no other way. */
  readonly isUnaliased: boolean;
  /** It is `noundef`. */
  readonly isDefined: boolean;
  /** What the function may do through it. */
  readonly mayRead: boolean;
  readonly mayWrite: boolean;
  /** For `byval`, what the callee gets a copy of. */
  readonly copied: { readonly type: Type; readonly alignment: number } | undefined;
}

export interface Code {
  readonly fn: IrFunction;
  readonly name: string;
  readonly editCount: number;
  /** Parameter `i` is in register `i`. */
  readonly parameters: readonly Parameter[];
  /** The entry comes first. */
  readonly blocks: readonly Block[];
  readonly registerCount: number;
  /** About how many bytes the registers take when all are full. */
  readonly footprint: number;
  readonly convention: IrFunction['callingConvention'];
  readonly mayReturn: boolean;
  /** What its attributes allow it to do. */
  readonly effects: MemoryEffects;
  readonly constants: readonly Constant[];
  /** The constants that it compares something with, the cases of its switches included. */
  readonly tested: readonly Constant[];
  /** The name of the function in each direct call. */
  readonly callees: readonly string[];
}

/** What the compilers of single instructions are told. */
export interface Compilation {
  readonly models: readonly CallModel[];
  blockOf(block: BasicBlock): Block;
  labelOf(value: Instruction): string;
}

/** A step costs one for every two lanes that it makes, and a lane takes a word. */
const BYTES_PER_COST = 16;

export function compile(fn: IrFunction, models: readonly CallModel[]): Code {
  const instructions = fn.instructions();
  const places = new Map<Value, number>();
  for (const value of [...fn.arguments, ...instructions])
    if (value.type.kind !== 'void') places.set(value, places.size);
  const registerCount = places.size;
  const constants: Constant[] = [];
  const placeOf = (value: Value): number => {
    // Metadata may be an argument, and means nothing at run time.
    if (!places.has(value)) places.set(value, ~(constants.push(isConstant(value) ? value : fn) - 1));
    return places.get(value)!;
  };
  const blocks = new Map<BasicBlock, Block>();
  for (const source of fn.blocks())
    blocks.set(source, { source, phis: [], incoming: new Map(), steps: [], successors: [] });
  const labelOf = labeller(fn);
  const compilation: Compilation = { models, blockOf: (block) => blocks.get(block)!, labelOf };

  let footprint = registerCount;
  for (const block of blocks.values()) {
    for (const successor of block.source.successors()) block.successors.push(blocks.get(successor)!);
    for (const instruction of block.source.instructions()) {
      const result = places.get(instruction) ?? -1;
      if (instruction.opcode === 'phi') {
        for (const entry of instruction.incoming()) {
          const from = blocks.get(entry.block)!;
          if (!block.incoming.has(from)) block.incoming.set(from, []);
          block.incoming.get(from)![block.phis.length] = placeOf(entry.value);
        }
        block.phis.push({ instruction, result });
      } else if (!isDebugIntrinsic(instruction)) {
        const {
          run,
          operands = instruction.operands(),
          guarantee,
          next,
          cases,
          cost,
        } = planOf(instruction, compilation);
        if (result >= 0) footprint += (cost - 1) * BYTES_PER_COST;
        block.steps.push({ instruction, run, operands: operands.map(placeOf), result, cost, guarantee, next, cases });
      }
    }
  }
  const tested = instructions.flatMap((each) =>
    each.opcode === 'icmp' || each.opcode === 'switch' ? each.operands().filter(isConstant) : [],
  );
  const parameters = fn.arguments.map((argument) => parameterOf(argument, labelOf(argument)));
  return {
    fn,
    name: labelOfGlobal(fn),
    editCount: fn.editCount,
    parameters,
    blocks: [...blocks.values()],
    registerCount,
    footprint,
    convention: fn.callingConvention,
    effects: memoryEffectsOf(fn),
    mayReturn: !fn.attributes.fn.has('noreturn'),
    constants,
    tested,
    callees: instructions.flatMap((each) => (isCallSite(each) ? (each.calledFunction?.name ?? []) : [])),
  };
}

/** An instruction that cannot be run stops only a run that reaches it. */
function planOf(instruction: Instruction, compilation: Compilation): StepPlan & { readonly cost: number } {
  try {
    const type = instruction.opcode === 'store' ? instruction.accessType : instruction.type;
    requireHoldable(type);
    const pure = pureOperationOf(instruction);
    const plan =
      (pure && { run: pure }) ??
      (isCallSite(instruction) ? callStepOf(instruction, compilation) : undefined) ??
      accessStepOf(instruction, compilation) ??
      controlStepOf(instruction, compilation) ??
      unsupported(`'${instruction.opcode}' cannot be run`);
    return { ...plan, cost: Math.ceil(laneCountOf(type) / (instruction.opcode === 'insertvalue' ? 256 : 2)) };
  } catch (error) {
    if (!(error instanceof ExecutionError)) throw error;
    const run = (): never => {
      throw error;
    };
    return { run, operands: [], cost: 1 };
  }
}

/** Names values as the printer would, without numbering the function again for each. */
function labeller(fn: IrFunction): (value: Argument | Instruction) => string {
  const numbers = new Map<Value, number>();
  return (value) => {
    if (value.name !== '') return `%${value.name}`;
    if (numbers.size === 0) {
      for (const each of [...fn.arguments, ...fn.blocks().flatMap((block) => [block, ...block.instructions()])]) {
        if (each.name === '' && each.type.kind !== 'void') numbers.set(each, numbers.size);
      }
    }
    return `%${numbers.get(value)}`;
  };
}

function parameterOf(source: Argument, label: string): Parameter {
  const { attributes, type } = source;
  const [copiedType, align] = [copiedTypeOf(attributes, type), attributes.get('align')];
  const layout = source.parent.module.dataLayout;
  const copied = copiedType && {
    type: copiedType,
    alignment: align?.form === 'integer' ? Number(align.value) : layout.abiAlignmentOf(copiedType),
  };
  return {
    source,
    label,
    guarantee: guaranteeOfAttributes([attributes], type),
    isUnaliased: attributes.has('noalias') || copied !== undefined,
    isDefined: attributes.has('noundef'),
    mayRead: copied !== undefined || !(attributes.has('writeonly') || attributes.has('readnone')),
    mayWrite: copied !== undefined || !(attributes.has('readonly') || attributes.has('readnone')),
    copied,
  };
}
