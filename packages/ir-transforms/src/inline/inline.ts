/**
 * `inline` and `always-inline`: put the bodies of callees in the place of their calls.
 *
 *     %y = call i32 @twice(i32 %x)       =>     %sum.i = add i32 %x, %x
 *     ret i32 %y                                ret i32 %sum.i
 *
 * Callees are done before their callers, so one pass flattens a whole tree of calls. A callee that has lost its last
 * use is erased if no other module can miss it. The threads that reach a convergent call in the copy are those that
 * reached it through the call, so `convergent` is no obstacle; `noduplicate` is, unless the one copy replaces the callee.
 */
import {
  type CallSite,
  type Comdat,
  type GlobalValue,
  type Instruction,
  type IrFunction,
  isCallSite,
  isDebugIntrinsic,
  type Module,
  printName,
} from '@gpuir/ir-core';
import { eraseGlobals, inlineCall, obstacleToInlining } from '@gpuir/ir-editing';
import { defineModulePass, type ModuleContext, type Reporting } from '@gpuir/pass-registry';
import { type FormerOperands, keepLiteralsAllowed } from '../dxil-literals.js';
import { isDiscardable, pinnedGlobalsOf } from '../globals/pinned-globals.js';
import { comdatMembersOf } from '../globals/references.js';
import { bottomUpOrderOf } from './call-graph.js';

/** Thirty functions that each call the next twice would make a billion copies. No function is grown past this many instructions. */
const LARGEST_CALLER = 1_000_000;

export const inline = defineModulePass({
  name: 'inline',
  description: 'Inline every call that may be inlined, up to a size',
  options: {
    limit: {
      type: 'integer',
      default: 1000,
      description: 'The most instructions in a callee that is copied, unless it is alwaysinline',
    },
  },
  run(module, context) {
    new Inliner(module, context, context.options.limit).run();
  },
});

export const alwaysInline = defineModulePass({
  name: 'always-inline',
  description: 'Inline the calls that are marked alwaysinline',
  run(module, context) {
    new Inliner(module, context, undefined).run();
  },
});

/** What is known of a function's body. Debug intrinsics do not count, or the code would depend on `-g`. */
interface Summary {
  size: number;
  hasUniqueCall: boolean;
}

class Inliner {
  private readonly summaries = new Map<IrFunction, Summary>();
  private readonly pinned: ReadonlySet<GlobalValue>;
  private readonly comdatMembers: ReadonlyMap<Comdat, readonly GlobalValue[]>;
  private erasedAny = false;

  /** Without a `limit`, only what is marked is inlined. */
  constructor(
    private readonly module: Module,
    private readonly context: Reporting & Pick<ModuleContext, 'extensions'>,
    private readonly limit: number | undefined,
  ) {
    this.pinned = pinnedGlobalsOf(module, context.extensions);
    this.comdatMembers = comdatMembersOf(module);
  }

  run(): void {
    const { order, recursive } = bottomUpOrderOf(this.module);
    for (const caller of order) keepLiteralsAllowed(caller, (former) => this.inlineInto(caller, recursive, former));
    for (const fn of order.reverse()) if (!fn.isErased && fn.attributes.fn.has('alwaysinline')) this.eraseIfUnused(fn);
    if (this.erasedAny) this.module.dropUnreferenced();
  }

  private inlineInto(caller: IrFunction, recursive: ReadonlySet<IrFunction>, former?: FormerOperands): void {
    const instructions = caller.instructions().filter((each) => !isDebugIntrinsic(each));
    const calls = instructions.filter(isCallSite);
    const summary = {
      size: instructions.length,
      hasUniqueCall: calls.some((call) => call.hasAttribute('noduplicate')),
    };
    this.summaries.set(caller, summary);
    for (const call of calls.filter((each) => this.isCandidate(each)).reverse()) {
      const callee = call.calledFunction!;
      const reason = recursive.has(callee)
        ? 'it is recursive'
        : (obstacleToInlining(call) ?? this.objectionTo(call, summary));
      if (reason === undefined) this.inline(call, summary, former);
      else this.context.decline(() => `${printName(callee)} is not inlined: ${reason}`, call);
    }
  }

  private isCandidate(call: CallSite): boolean {
    return (
      call.calledFunction?.isDeclaration === false && (this.limit !== undefined || call.hasAttribute('alwaysinline'))
    );
  }

  private objectionTo(call: CallSite, caller: Summary): string | undefined {
    const callee = call.calledFunction!;
    const { size, hasUniqueCall } = this.summaries.get(callee)!;
    if (call.attributes.fn.has('noinline')) return 'the call is noinline';
    if (!call.attributes.fn.has('alwaysinline') && callee.attributes.fn.has('noinline')) return 'it is noinline';
    const isMoved = callee.hasLocalLinkage && callee.hasOneUse && this.mayErase(callee);
    if (hasUniqueCall && !isMoved) return 'it has a noduplicate call';
    if (caller.size + size > LARGEST_CALLER) return `the caller would have over ${LARGEST_CALLER} instructions`;
    if (call.hasAttribute('alwaysinline')) return undefined;
    if (call.function.attributes.fn.has('optnone')) return 'the caller is optnone';
    return size > this.limit! ? `it has ${size} instructions, and the limit is ${this.limit}` : undefined;
  }

  private inline(call: CallSite, caller: Summary, former?: FormerOperands): void {
    const callee = call.calledFunction!;
    const { size, hasUniqueCall } = this.summaries.get(callee)!;
    this.context.remark(() => `inlined ${printName(callee)}`, call);
    this.context.count('calls inlined');
    const mapper = inlineCall(call);
    for (const original of former === undefined ? [] : callee.instructions()) {
      former!.set(mapper.lookup(original) as Instruction, original.operands());
    }
    caller.size += size - 2;
    caller.hasUniqueCall ||= hasUniqueCall;
    this.eraseIfUnused(callee);
  }

  private eraseIfUnused(fn: IrFunction): void {
    if (fn.hasUses || !this.mayErase(fn)) return;
    eraseGlobals([fn]);
    this.erasedAny = true;
    this.context.count('functions erased');
  }

  private mayErase(fn: IrFunction): boolean {
    return (
      !this.pinned.has(fn) &&
      (fn.comdat === undefined || this.comdatMembers.get(fn.comdat)!.length === 1) &&
      isDiscardable(fn)
    );
  }
}
