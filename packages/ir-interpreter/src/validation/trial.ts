/** One run of one function on one scenario, and the record of all that it did that others could see. */
import { intrinsicNameOf, leavesOf } from '@gpuir/ir-analysis';
import {
  type BasicBlock,
  type CallSite,
  type GlobalValue,
  type GlobalVariable,
  type IrFunction,
  type Type,
} from '@gpuir/ir-core';
import { LibraryCall } from '../c-library/library-call.js';
import { mathematicsOf } from '../c-library/mathematics.js';
import { MEMORY_FUNCTIONS } from '../c-library/memory-functions.js';
import { advanced } from '../calls/block-operations.js';
import type { OutsideCall } from '../calls/calls.js';
import type { Chooser } from '../machine/choices.js';
import type { Code } from '../machine/code.js';
import { ExecutionError } from '../machine/execution-error.js';
import { type Environment, type Limits, Machine } from '../machine/machine.js';
import type { Program } from '../machine/program.js';
import { Thread, type ThreadObserver, type TypedDatum } from '../machine/thread.js';
import type { Allocation, AllocationPlan } from '../memory/allocation.js';
import { callThrough, listedFunctions } from '../running/start-up.js';
import { labelOfGlobal, showDatum } from '../values/datum-text.js';
import { bitsOf, type Datum, filled, type Lane, lanesOf, Pointer } from '../values/datum.js';
import { type GlobalPlace, Inputs } from './inputs.js';
import { outputOf } from './printed-output.js';
import { PromiseWatcher } from './promise-watcher.js';
import { Queries } from './queries.js';
import { Refinement } from './refinement.js';
import type { Scenario } from './scenario.js';
import { type Onlooker, type Snapshot, type VariableRules, VisibleMemory } from './visible-memory.js';

/** An external call with effects, a volatile access, or the return. */
export interface Event {
  /** As in `a call of @f`. */
  readonly what: string;
  readonly values: readonly TypedDatum[];
  readonly memory: Snapshot | undefined;
  /** Of a volatile access: whether it is a `memcpy`, `memmove` or `memset`. */
  readonly volatile?: 'block' | 'single';
}

/** What a call that only reads was shown. */
export interface Reading {
  readonly values: readonly TypedDatum[];
  readonly memory: Snapshot;
}

/** What is run, the same before and after the pass. */
export interface Subject extends VariableRules {
  /** The function before the pass and after it. Undefined to compare only what happens around `main`. */
  readonly codes: readonly [before: Code, after: Code] | undefined;
  /** The identities of the variables whose initial state the pass changed. */
  readonly changedVariables: readonly unknown[];
  readonly runsConstructors: boolean;
  /** Exported functions, in both forms, that may have run before it and changed the private globals that it uses. */
  readonly forerunners: readonly (readonly [before: Code, after: Code])[];
  /** Where a pointer from outside may point, besides a buffer. */
  readonly globalPlaces: readonly GlobalPlace[];
  /** Whether an argument may be poison or undef. */
  readonly hasPoison: boolean;
  /** Whether the linker may put another definition in the place of this one, in both programs. */
  isReplaceable(global: GlobalValue): boolean;
}

export interface TrialOptions extends Limits {
  readonly side: 'before' | 'after';
  readonly chooser?: Chooser;
  readonly observer?: Omit<ThreadObserver, 'block'>;
  /** The first trial before the pass, if this is not that one. */
  readonly first?: Trial;
}

/**
 * How near, as a fraction, the floats given to a pure call must be to get the result of one in the first trial. A
 * rerun of the old function is held closer, so that it parts from the first trial before a right new function does.
 */
const NEARNESS = { before: 2 ** -15, after: 2 ** -10 };

/** About what it costs to look at memory, besides each allocation. */
const STEPS_PER_SNAPSHOT = 16;

export class Trial implements Environment {
  readonly machine: Machine;
  readonly thread: Thread;
  readonly visible: VisibleMemory;
  readonly promises: PromiseWatcher;
  readonly events: Event[] = [];
  readonly queries = new Queries((allocation) => this.visible.isNamed(allocation));
  /** The blocks that it entered, of any function. */
  readonly entered = new Set<BasicBlock>();
  /** The names of the functions whose meaning was made up. */
  readonly unknownCallees = new Set<string>();
  /** Set if the run did not get to its end. */
  readonly error: ExecutionError | undefined;
  private readonly inputs: Inputs;
  /** For each call that only reads, by callee and arguments, the different states of memory that it has seen. */
  private readonly readings = new Map<string, Reading[]>();
  /** The last of the calls with effects that could change what a call that only reads would return. */
  private lastWrite = 0;
  /** How many external calls with effects there have been. */
  private callCount = 0;
  private hasEnded = false;

  constructor(
    program: Program,
    private readonly subject: Subject,
    private readonly scenario: Scenario,
    private readonly options: TrialOptions,
  ) {
    const isNew = options.side === 'after';
    const parameters = subject.codes?.[0].parameters ?? [];
    this.promises = new PromiseWatcher(program.module, () => this.machine.memory.count, isNew);
    this.machine = new Machine(scenario.replacesDefinitions ? withoutReplaceable(program, subject) : program, this, {
      ...options,
      outcomes: isNew ? 'one' : 'every',
      filler: scenario.filler,
      addresses: scenario.addresses,
      watcher: this.promises,
    });
    this.thread = new Thread(this.machine, { ...options.observer, block: (block) => void this.entered.add(block) });
    const forerunner = scenario.scramblesGlobals
      ? scenario.diceFor('forerunner').oneOf(subject.forerunners)
      : undefined;
    const earlier =
      forerunner?.[0].parameters.map((each) => ({ ...each, label: `${each.label} of ${forerunner[0].name}` })) ?? [];
    const unaliased = new Set([...parameters, ...earlier].filter((each) => each.isUnaliased).map((each) => each.label));
    this.visible = new VisibleMemory(
      scenario,
      this.machine,
      (...args) => this.inputs.image(...args),
      subject,
      unaliased,
    );
    this.inputs = new Inputs(scenario, this.machine, this.visible, parameters, subject.globalPlaces);
    try {
      this.run(subject, subject.codes?.[Number(isNew)], () => {
        if (forerunner === undefined) return;
        scenario.drawn.set('called first', forerunner[0].name);
        this.thread.call(
          forerunner[Number(isNew)],
          new Inputs(scenario, this.machine, this.visible, earlier, []).arguments(false),
        );
      });
    } catch (error) {
      if (!(error instanceof ExecutionError)) throw error;
      this.error = error;
    }
  }

  private run(
    { changedVariables, runsConstructors, hasPoison }: Subject,
    code: Code | undefined,
    runForerunner: () => void,
  ): void {
    const { machine, thread } = this;
    const callAll = (functions: readonly Datum[]): void => {
      for (const each of functions) if (!this.hasEnded) callThrough(each, [], thread);
    };
    const note = (what: string, values: readonly TypedDatum[] = []): void => {
      const handed = values.flatMap(({ value }) => allocationsIn(value));
      if (!this.hasEnded) this.events.push({ what, values, memory: this.observe(['caller'], handed) });
    };
    for (const identity of changedVariables) machine.allocationOf(machine.program.variableOf(identity)!);
    if (runsConstructors) callAll(listedFunctions('llvm.global_ctors', thread));
    if (code === undefined) {
      note('the start of the program');
      callAll(listedFunctions('llvm.global_dtors', thread).reverse());
      return note('the end of the program');
    }
    if (!this.hasEnded) runForerunner();
    const value = this.hasEnded ? undefined : thread.call(code, this.inputs.arguments(hasPoison));
    note('the return', value === undefined ? [] : [{ value, type: code.fn.functionType.returnType }]);
  }

  linkedAddressOf(global: GlobalValue): Lane | undefined {
    if (!this.scenario.replacesDefinitions) return undefined;
    if (global.linkage === 'extern_weak') return 0n;
    const isReplaced = global.kind === 'alias' && this.subject.isReplaceable(global);
    return isReplaced ? this.visible.bufferNamed(labelOfGlobal(global), global.addressSpace) : undefined;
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
      const volatile = kind === 'block operation' ? 'block' : 'single';
      this.events.push({ what, values: kind === 'load' ? [] : [{ value, type }], memory: undefined, volatile });
    }
  }

  call(call: OutsideCall, args: readonly Datum[], thread: Thread): Datum | undefined {
    const { site, name, label, meaning, effects } = call;
    // The meaning has declined, so the result is up to the hardware.
    if (meaning?.compute ?? meaning?.reduce) {
      const { machine } = this;
      return filled(site.type, (type) =>
        machine.outcomes === 'one' ? bitsOf(machine.undefOf(type)) : machine.undefOf(type),
      );
    }
    const library = new LibraryCall(call, args, thread);
    const known = Object.hasOwn(MEMORY_FUNCTIONS, name) ? MEMORY_FUNCTIONS[name] : mathematicsOf(call);
    if (known) return library.perform(known);
    const output = outputOf(library);
    if (output) {
      const { text, stream, result } = output;
      const values = stream === undefined ? [] : [{ value: library.argument(stream), type: library.typeOf(stream) }];
      if (text !== '') this.events.push({ what: `printing ${JSON.stringify(text)}`, values, memory: undefined });
      return library.perform(() => result);
    }
    this.unknownCallees.add(name);
    const values = args
      .map((value, index) => ({ value, type: site.operand(index).type }))
      .filter(({ type }) => type.kind !== 'metadata');
    const hasEffects = !call.returns || (effects.writes && meaning?.removable !== true);
    const key = hasEffects ? this.record(call, args, values) : this.ask(call, values);
    if (site.type.kind === 'void' || this.hasEnded) return undefined;
    return this.inputs.draw(
      key,
      showCall(label, values) + (hasEffects ? ` at call ${this.callCount}` : ''),
      site.type,
      call.guarantee,
    );
  }

  private ask(call: OutsideCall, values: readonly TypedDatum[]): string {
    const { effects } = call;
    const { first, side } = this.options;
    const era = effects.reads && !effects.onlyThroughOperands ? this.lastWrite : 0;
    const model = first?.machine.choices.mayRound ? first.queries : undefined;
    const { key, shown } = this.queries.add(calleeOf(call), values, era, model, NEARNESS[side]);
    return effects.reads ? `${key}/${this.stateSeenBy(call, key, shown)}` : key;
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
    const earlier = this.options.first ?? this;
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
    this.thread.spend(STEPS_PER_SNAPSHOT);
    for (const contents of memory.contents.values()) this.thread.spend(1 + (contents?.footprint ?? 0) / 32);
    return memory;
  }

  /** Adds the call to the trace with the memory that it can see, and lets it write there. */
  private record(call: OutsideCall, args: readonly Datum[], values: readonly TypedDatum[]): string {
    const { site, effects } = call;
    const { visible, scenario } = this;
    const event = ++this.callCount;
    const onlookers = onlookersOf(call);
    const handed = args.map((value, index) =>
      site.hasParameterAttribute(index, 'readnone') ? [] : allocationsIn(value),
    );
    const memory = this.observe(onlookers, handed.flat());
    this.events.push({ what: `a call of ${calleeOf(call)}`, values, memory: effects.reads ? memory : undefined });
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
    return `${calleeOf(call)}#${event}`;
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

/** An intrinsic's suffixes differ between dialects. A convention is part of what is called. */
function calleeOf({ site, label }: OutsideCall): string {
  const intrinsic = intrinsicNameOf(site);
  if (intrinsic !== undefined) return `@llvm.${intrinsic}`;
  return ['', 'ccc'].includes(site.callingConvention) ? label : `${site.callingConvention} ${label}`;
}

function withoutReplaceable(program: Program, subject: Subject): Program {
  const codeOf = (fn: IrFunction): Code | undefined => (subject.isReplaceable(fn) ? undefined : program.codeOf(fn));
  return {
    module: program.module,
    codeOf,
    stateOf: (variable) => program.stateOf(variable),
    targetOf: (alias) => program.targetOf(alias),
    identityOf: (object) => program.identityOf(object),
    variableOf: (identity) => program.variableOf(identity),
    variableNamed: (name) => program.variableNamed(name),
  };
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
