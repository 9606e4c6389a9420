/** One run of one function on one scenario, and the record of all that it did that others could see. */
import { leavesOf } from '@gpuir/ir-analysis';
import type { CallSite, GlobalVariable, Type } from '@gpuir/ir-core';
import { LibraryCall } from '../c-library/library-call.js';
import { mathematicsOf } from '../c-library/mathematics.js';
import { MEMORY_FUNCTIONS } from '../c-library/memory-functions.js';
import { advanced } from '../calls/block-operations.js';
import type { OutsideCall } from '../calls/calls.js';
import type { Code } from '../machine/code.js';
import { ExecutionError } from '../machine/execution-error.js';
import { type Environment, Machine, type MachineOptions } from '../machine/machine.js';
import type { Program } from '../machine/program.js';
import { Thread, type TypedDatum } from '../machine/thread.js';
import type { Allocation, AllocationPlan } from '../memory/allocation.js';
import { callThrough, listedFunctions } from '../running/start-up.js';
import { showDatum, showPlace } from '../values/datum-text.js';
import { bitsOf, type Datum, filled, isAnyNan, isNan, lanesOf, mapLanes, Pointer, Undecided } from '../values/datum.js';
import { Inputs } from './inputs.js';
import { Refinement } from './refinement.js';
import type { Scenario } from './scenario.js';
import { type Onlooker, type Snapshot, type VariableRules, VisibleMemory } from './visible-memory.js';

/** An external call with effects, a volatile access, or the return. */
export interface Event {
  /** As in `a call of @f`. */
  readonly what: string;
  readonly values: readonly TypedDatum[];
  readonly memory: Snapshot | undefined;
}

/** An external call without effects. Calls with one `key` get one result. */
export interface Query {
  readonly callee: string;
  readonly key: string;
  readonly values: readonly TypedDatum[];
  /** Whether a pass could rightly give it other arguments. */
  readonly isOpen: boolean;
}

/** What a call that only reads was shown. */
export interface Reading {
  readonly values: readonly TypedDatum[];
  readonly memory: Snapshot;
}

/** What is run, the same before and after the pass. */
export interface Subject extends VariableRules {
  /** The function before the pass. Undefined to compare only the variables. */
  readonly original: Code | undefined;
  /** Whether two pointer arguments may be the same. */
  readonly mayAlias: boolean;
}

export class Trial implements Environment {
  readonly machine: Machine;
  readonly thread: Thread;
  readonly visible: VisibleMemory;
  readonly events: Event[] = [];
  readonly queries: Query[] = [];
  /** Set if the run did not get to its end. */
  readonly error: ExecutionError | undefined;
  private readonly inputs: Inputs;
  /** For each call that only reads, by callee and arguments, the different states of memory that it has seen. */
  private readonly readings = new Map<string, Reading[]>();
  /** The last event that could change what a call that only reads would return. */
  private lastWrite = 0;
  private hasEnded = false;

  constructor(
    program: Program,
    subject: Subject,
    private readonly scenario: Scenario,
    options: MachineOptions,
    /** The trial before the pass, if this is the one after it. */
    private readonly earlier?: Trial,
  ) {
    this.machine = new Machine(program, this, { ...options, filler: scenario.filler, addresses: scenario.addresses });
    this.thread = new Thread(this.machine);
    this.inputs = new Inputs(scenario, this.machine, (name) => this.visible.bufferNamed(name));
    const unaliased = subject.original?.parameters.filter((each) => each.isUnaliased).map((each) => each.label);
    this.visible = new VisibleMemory(scenario, this.machine, this.inputs, subject, new Set(unaliased));
    try {
      this.run(subject);
    } catch (error) {
      if (!(error instanceof ExecutionError)) throw error;
      this.error = error;
    }
  }

  private run({ original, changedVariables, mayAlias }: Subject): void {
    const { machine, thread } = this;
    for (const variable of changedVariables) machine.allocationOf(variable);
    for (const each of changedVariables.length > 0 ? listedFunctions('llvm.global_ctors', thread) : []) {
      if (!this.hasEnded) callThrough(each, [], thread);
    }
    if (this.hasEnded) return;
    const value =
      original && thread.call(machine.program.codeOf(original.fn)!, this.inputs.argumentsOf(original, mayAlias));
    if (this.hasEnded) return;
    const values = value === undefined ? [] : [{ value, type: original!.fn.functionType.returnType }];
    this.events.push({ what: 'the return', values, memory: this.observe(['caller'], allocationsIn(value)) });
  }

  allocateVariable(variable: GlobalVariable, plan: AllocationPlan): Allocation {
    return this.visible.allocateVariable(variable, plan);
  }

  /** A pass may split a volatile aggregate, as backends do, so each leaf is an event. */
  volatileAccess(kind: string, pointer: Pointer, whole: Datum, wholeType: Type): void {
    for (const { type, offset, indices } of leavesOf(wholeType)) {
      const place = this.visible.isNamed(pointer.allocation)
        ? showDatum(advanced(pointer, offset), type)
        : 'local memory';
      const value = indices.reduce((each, index) => (each as readonly Datum[])[index], whole);
      const what = `a volatile ${kind} of ${type.kind === 'pointer' ? 'a pointer' : type} at ${place}`;
      this.events.push({ what, values: kind === 'load' ? [] : [{ value, type }], memory: undefined });
    }
  }

  call(call: OutsideCall, args: readonly Datum[], thread: Thread): Datum | undefined {
    const { site, name, label, meaning, effects } = call;
    // The meaning has declined, so the result is up to the hardware.
    if (meaning?.compute ?? meaning?.reduce) return filled(site.type, (type) => this.machine.undefOf(type));
    const known = Object.hasOwn(MEMORY_FUNCTIONS, name)
      ? MEMORY_FUNCTIONS[name]
      : effects.writes
        ? undefined
        : mathematicsOf(call);
    if (known) return new LibraryCall(call, args, thread).perform(known);
    const values = args
      .map((value, index) => ({ value, type: site.operand(index).type }))
      .filter(({ type }) => type.kind !== 'metadata');
    const hasEffects = !call.returns || (effects.writes && meaning?.removable !== true);
    const key = hasEffects ? this.record(call, args, values) : this.ask(call, values);
    if (site.type.kind === 'void' || this.hasEnded) return undefined;
    return this.inputs.draw(
      key,
      showCall(label, values) + (hasEffects ? ` at event ${this.events.length}` : ''),
      site.type,
      call.guarantee,
    );
  }

  private ask(call: OutsideCall, values: readonly TypedDatum[]): string {
    const { label, effects } = call;
    let isOpen = false;
    const parts: string[] = [];
    for (const { value, type } of values) {
      mapLanes(value, type, (lane, laneType) => {
        isOpen ||= lane === 'poison' || (lane instanceof Undecided && !isAnyNan(lane, laneType));
        if (lane instanceof Pointer)
          parts.push(this.visible.isNamed(lane.allocation) ? showPlace(lane.allocation.label, lane.offset) : 'local');
        else if (lane === 'poison') parts.push(lane);
        else parts.push(laneType.kind === 'float' && isNan(bitsOf(lane), laneType) ? 'nan' : String(bitsOf(lane)));
        return lane;
      });
    }
    const key = `${label}(${parts.join()})${effects.reads && !effects.onlyThroughOperands ? this.lastWrite : ''}`;
    this.queries.push({ callee: label, key, values, isOpen });
    return effects.reads ? `${key}/${this.stateSeenBy(call, key, values)}` : key;
  }

  /** Numbers the states of memory that a call reads. After the pass, a state has the number of the one it refines. */
  private stateSeenBy(call: OutsideCall, key: string, values: readonly TypedDatum[]): number {
    const now = {
      values,
      memory: this.observe(
        onlookersOf(call),
        values.flatMap(({ value }) => allocationsIn(value)),
      ),
    };
    const { earlier = this } = this;
    const known = earlier.readings.get(key) ?? [];
    const refinement = new Refinement(earlier, this);
    const state = known.findIndex((old) => {
      this.thread.spend(old.memory.contents.size);
      return refinement.readingRefines(old, now) || (earlier === this && refinement.readingRefines(now, old));
    });
    if (state >= 0 || earlier !== this) return state;
    this.readings.set(key, known);
    return known.push(now) - 1;
  }

  private observe(onlookers: readonly Onlooker[], handed: readonly Allocation[]): Snapshot {
    const memory = this.visible.snapshot(onlookers, handed);
    for (const contents of memory.contents.values()) this.thread.spend(1 + (contents?.footprint ?? 0) / 32);
    return memory;
  }

  /** Adds the call to the trace with the memory that it can see, and lets it write there. */
  private record(call: OutsideCall, args: readonly Datum[], values: readonly TypedDatum[]): string {
    const { site, effects } = call;
    const { visible, scenario } = this;
    const event = this.events.length + 1;
    const onlookers = onlookersOf(call);
    const handed = args.map((value, index) =>
      site.hasParameterAttribute(index, 'readnone') ? [] : allocationsIn(value),
    );
    const memory = this.observe(onlookers, handed.flat());
    this.events.push({ what: `a call of ${call.label}`, values, memory: effects.reads ? memory : undefined });
    if (!effects.onlyThroughOperands) this.lastWrite = event;
    if (scenario.clobbers) visible.overwriteAll(onlookers, memory.roots, event);
    handed.forEach((allocations, index) => {
      const isWritten = !['readonly', 'byval'].some((name) => site.hasParameterAttribute(index, name));
      for (const allocation of allocations) {
        // An uninitialized slot is usually there for the callee to fill.
        if (isWritten && (scenario.clobbers || !visible.isNamed(allocation)))
          visible.overwrite(allocation, `argument ${index}`, event);
        if (isWritten && onlookers.includes('call') && mayCapture(site, index)) visible.escape(allocation);
      }
    });
    if (!call.returns) {
      this.hasEnded = true;
      this.thread.abandon();
    }
    return `${call.label}#${event}`;
  }
}

/**
 * An intrinsic or a target's operation cannot name the module's globals, whatever its attributes leave open. A
 * `nocallback` function cannot name the private ones, and is given the benefit of the doubt for the rest.
 */
function onlookersOf({ site, name, meaning, effects, isConvergent }: OutsideCall): Onlooker[] {
  if (effects.onlyThroughOperands) return [];
  const isOperation = meaning !== undefined || name.startsWith('llvm.') || site.hasAttribute('nocallback');
  return [...(isOperation ? [] : (['call'] as const)), ...(isConvergent ? (['barrier'] as const) : [])];
}

function mayCapture(site: CallSite, index: number): boolean {
  return !['nocapture', 'captures'].some((name) => site.hasParameterAttribute(index, name));
}

function allocationsIn(value: Datum | undefined): Allocation[] {
  return lanesOf(value ?? []).flatMap((lane) => (lane instanceof Pointer ? lane.allocation : []));
}

function showCall(callee: string, values: readonly TypedDatum[]): string {
  return `${callee}(${values.map(({ value, type }) => showDatum(value, type)).join(', ')})`;
}
