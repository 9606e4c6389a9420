/** One thread of control. Its calls are a stack of frames, so their depth is no concern of JavaScript's. */
import type { BasicBlock, Instruction, Type } from '@gpuir/ir-core';
import type { Allocation } from '../memory/allocation.js';
import { type Datum, type Lane, Pointer } from '../values/datum.js';
import type { Block, Code, Step } from './code.js';
import { ExecutionError } from './execution-error.js';
import type { Machine } from './machine.js';

/** An argument with its type, as the `...` of a call holds it. */
export interface TypedDatum {
  readonly value: Datum;
  readonly type: Type;
  /** For a `byval` pointer, the type that is really passed. */
  readonly copied?: Type;
}

export interface Frame {
  readonly code: Code;
  readonly registers: Datum[];
  readonly slots: Allocation[];
  readonly variadic: readonly TypedDatum[];
  block: Block;
  /** The index of the next step. */
  position: number;
}

/** Watches a thread. */
export interface ThreadObserver {
  block(block: BasicBlock): void;
  value?(instruction: Instruction, value: Datum): void;
  /** Before each instruction that is no phi. */
  step?(step: Step, thread: Thread): void;
}

const CALL_STACK_SHOWN = 16;
const NO_ARGUMENTS: readonly TypedDatum[] = [];

export class Thread {
  private readonly frames: Frame[] = [];
  private isRunning = false;
  steps = 0;
  /** What the outermost function returned. */
  result: Datum | undefined = undefined;

  constructor(
    readonly machine: Machine,
    private readonly observer?: ThreadObserver,
  ) {}

  get frame(): Frame {
    return this.frames[this.frames.length - 1];
  }

  get isFinished(): boolean {
    return this.frames.length === 0;
  }

  /** The calls in progress, outermost first, and then the instruction that is running. */
  get path(): Instruction[] {
    return this.frames.map((frame) => currentStepOf(frame).instruction);
  }

  /** Runs a function to its end. */
  call(code: Code, args: readonly Datum[]): Datum | undefined {
    this.enter(code, args);
    this.resume();
    return this.result;
  }

  /** Runs until the outermost function returns, or `pause` or `abandon` is called. */
  resume(): void {
    const { machine, frames, observer } = this;
    this.isRunning = frames.length > 0;
    try {
      while (this.isRunning) {
        const frame = frames[frames.length - 1];
        const step = frame.block.steps[frame.position++];
        this.spend(step.cost);
        observer?.step?.(step, this);
        const result = step.run(this.read(frame, step.operands), machine, this);
        if (result === undefined) continue;
        frame.registers[step.result] = result;
        observer?.value?.(step.instruction, result);
      }
    } catch (error) {
      if (!(error instanceof ExecutionError) || frames.length === 0) throw error;
      const callStack = frames
        .slice(-CALL_STACK_SHOWN)
        .map((frame) => frame.code.name)
        .reverse();
      throw new ExecutionError(error.kind, error.reason, currentStepOf(this.frame).instruction, callStack);
    }
  }

  pause(): void {
    this.isRunning = false;
  }

  /** Ends the thread without returning from its calls. */
  abandon(): void {
    this.frames.length = 0;
    this.result = undefined;
    this.pause();
  }

  spend(steps: number): void {
    this.steps += steps;
    if (this.steps > this.machine.maxSteps)
      throw new ExecutionError('limit', `more than ${this.machine.maxSteps} steps were run`);
  }

  /** The values in those registers of the frame, or of those constants of its code. */
  read(frame: Frame, places: readonly number[]): Datum[] {
    const values = new Array<Datum>(places.length);
    for (let i = 0; i < places.length; i++) {
      const place = places[i];
      values[i] = place >= 0 ? frame.registers[place] : this.machine.valueOf(frame.code.constants[~place]);
    }
    return values;
  }

  /** Starts a call. */
  enter(code: Code, args: readonly Datum[], variadic = NO_ARGUMENTS): void {
    const { machine } = this;
    if (this.frames.length >= machine.maxDepth)
      throw new ExecutionError('limit', `calls are more than ${machine.maxDepth} deep`);
    machine.memory.charge(code.footprint);

    const registers = new Array<Datum>(code.registerCount);
    const slots: Allocation[] = [];
    code.parameters.forEach(({ source, label, guarantee, copied }, index) => {
      registers[index] = guarantee ? guarantee(args[index], machine) : args[index];
      if (copied === undefined) return;
      const size = machine.layout.allocSizeOf(copied.type);
      const original = machine.memory.check(args[index] as Lane, size, 1, 'load');
      this.spend(size / 8);
      const { alignment } = copied;
      const copy = machine.memory.allocate({
        kind: 'stack',
        origin: source,
        label,
        size,
        alignment,
        backing: machine.uninitialized,
      });
      slots.push(copy);
      machine.memory.write((registers[index] = new Pointer(copy, 0n)), machine.memory.read(original, size));
    });
    this.frames.push({ code, registers, slots, variadic, block: code.blocks[0], position: 0 });
    machine.watcher?.enter(this.frame);
    this.observer?.block(code.blocks[0].source);
  }

  /** Returns from the innermost call. */
  leave(value: Datum | undefined): void {
    this.machine.watcher?.leave(this.frame);
    this.freeSlots(0);
    this.machine.memory.charge(-this.frames.pop()!.code.footprint);
    if (this.frames.length > 0) return this.finishCall(value);
    this.result = value;
    this.pause();
  }

  /** Gives the call that is running its result. */
  finishCall(value: Datum | undefined): void {
    const { frame } = this;
    const step = currentStepOf(frame);
    if (step.result >= 0) {
      frame.registers[step.result] = step.guarantee ? step.guarantee(value!, this.machine) : value!;
      this.observer?.value?.(step.instruction, frame.registers[step.result]);
    }
    if (step.next !== undefined) this.jump(step.next);
  }

  /** Frees all but the first `kept` stack slots of the innermost call. */
  freeSlots(kept: number): void {
    const { slots } = this.frame;
    while (slots.length > kept) this.machine.memory.free(slots.pop()!, this.machine.uninitialized);
  }

  jump(target: Block): void {
    const { frame, observer } = this;
    observer?.block(target.source);
    if (target.phis.length > 0) {
      // All the phis of a block read their operands before any is written.
      const values = this.read(frame, target.incoming.get(frame.block)!);
      this.spend(values.length);
      for (let i = 0; i < values.length; i++) {
        frame.registers[target.phis[i].result] = values[i];
        observer?.value?.(target.phis[i].instruction, values[i]);
      }
    }
    frame.block = target;
    frame.position = 0;
  }
}

function currentStepOf(frame: Frame): Step {
  return frame.block.steps[Math.max(frame.position - 1, 0)];
}
