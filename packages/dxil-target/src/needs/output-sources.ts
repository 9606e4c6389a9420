/**
 * Finds the inputs that each output of a shader is made from, and whether the view's id is among them. It follows
 * operands, variables, calls, and the branches that decide whether code runs. What passes through a resource is not
 * followed, and neither is the row that a store picks: Direct3D's tables leave those out.
 */
import { ControlDependence, CycleForest, isLifetimeMarker, PostDominatorTree } from '@gpuir/ir-analysis';
import {
  ControlFlowGraph,
  type Instruction,
  type IrFunction,
  isCallSite,
  isOpcode,
  type Module,
  type Value,
} from '@gpuir/ir-core';
import { dxilOperationOf } from '../operations/operations.js';
import type { ShaderEntry } from '../shader/entry-points.js';
import { numberOf } from '../shader/handles.js';
import type { SignatureElement } from '../shader/signatures.js';

export type Signature = 'inputs' | 'outputs' | 'patchConstants';

/** A signature has 32 registers of four columns. A scalar is known by its place among them. */
export const MAX_SCALARS = 128;

/** A set of sources has a bit for each scalar of the inputs, then of a domain shader's patch constants, then the view. */
export const FIRST_BIT = { inputs: 0, patchConstants: MAX_SCALARS, view: 2 * MAX_SCALARS } as const;

/** Each of these takes an element's id, a row and a column, and a store then takes the value. */
const STORES: Readonly<Partial<Record<string, Signature>>> = {
  StoreOutput: 'outputs',
  StoreVertexOutput: 'outputs',
  StorePatchConstant: 'patchConstants',
  StorePrimitiveOutput: 'patchConstants',
};
const LOADS: Readonly<Partial<Record<string, Signature>>> = {
  LoadInput: 'inputs',
  LoadPatchConstant: 'patchConstants',
  LoadOutputControlPoint: 'outputs',
};

/** Something that sources flow into: a value, the contents of memory, the running of a block, or an output. */
class Sink {
  sources = 0n;
  readonly feeds: Sink[] = [];
}

export class OutputSources {
  /** A block stands for whether it runs, and a function for what it returns. */
  private readonly values = new Map<Value, Sink>();
  private readonly contents = new Map<Value, Sink>();
  private readonly scalars = new Map<string, Sink>();
  private readonly pending = new Set<Sink>();

  constructor(
    module: Module,
    private readonly entry: ShaderEntry,
  ) {
    for (const fn of module.definitions()) this.addFunction(fn);
    for (const sink of this.pending) {
      this.pending.delete(sink);
      for (const next of sink.feeds) this.fill(next, sink.sources);
    }
  }

  of(signature: Signature, stream: number, scalar: number): bigint {
    return this.scalars.get(keyOf(signature, stream, scalar))?.sources ?? 0n;
  }

  private addFunction(fn: IrFunction): void {
    const control = new ControlDependence(new PostDominatorTree(new CycleForest(new ControlFlowGraph(fn))));
    for (const block of fn.blocks()) {
      const runs = sinkIn(this.values, block);
      for (const branch of control.controllers(block)) this.flow(branch.terminator, runs);
      if (block !== fn.entry) this.flow(fn.entry, runs);
      for (const instruction of block.instructions()) this.addInstruction(instruction);
    }
  }

  private addInstruction(instruction: Instruction): void {
    const sink = sinkIn(this.values, instruction);
    this.flow(instruction.parent, sink);
    const operands = instruction.operands().filter(({ kind }) => kind !== 'block' && kind !== 'function');
    for (const operand of operands) this.flow(operand, sink);
    if (isOpcode(instruction, 'phi')) {
      const entries = instruction.incoming().filter(({ value }) => value.kind !== 'undef');
      const hasChoice = entries.some(({ value }) => value !== entries[0].value);
      for (const { block } of hasChoice ? entries : []) this.flow(block.terminator, sink);
    } else if (isOpcode(instruction, 'ret')) {
      this.flow(instruction, sinkIn(this.values, instruction.function));
    } else if (isCallSite(instruction) && instruction.calledFunction?.isDeclaration === false) {
      const callee = instruction.calledFunction;
      this.flow(callee, sink);
      this.flow(instruction.parent, sinkIn(this.values, callee.entry));
      callee.arguments.forEach((parameter, index) => {
        this.flow(instruction.operand(index), sinkIn(this.values, parameter));
        if (parameter.type.kind === 'pointer') this.share(instruction.operand(index), parameter);
      });
      return;
    }
    for (const pointer of operands.filter(({ type }) => type.kind === 'pointer')) {
      const memory = this.contentsOf(pointer);
      if (instruction.type.kind === 'pointer') this.share(pointer, instruction);
      if (instruction.type.kind === 'pointer' || instruction.opcode === 'icmp') continue;
      if (instruction.opcode !== 'store') memory.feeds.push(sink);
      if (instruction.opcode !== 'load' && !isLifetimeMarker(instruction)) sink.feeds.push(memory);
    }
    this.addOperation(instruction, sink);
  }

  private addOperation(call: Instruction, sink: Sink): void {
    const name = dxilOperationOf(call)?.name ?? '';
    if (name === 'ViewID') this.fill(sink, 1n << BigInt(FIRST_BIT.view));
    const { stage } = this.entry;
    // The control points that a hull shader writes are the inputs of a domain shader.
    const loaded = stage === 'domain' && LOADS[name] === 'outputs' ? 'inputs' : LOADS[name];
    const signature = STORES[name] ?? loaded;
    if (signature === undefined || call.operandCount < (loaded ? 5 : 6)) return;
    const [id, row, column] = [1, 2, 3].map((index) => numberOf(call.operand(index)));
    const element = this.entry[signature].find((each) => each.id === id);
    for (const scalar of element ? scalarsOf(element, row, column) : []) {
      const output = sinkIn(this.scalars, keyOf(signature, element!.stream, scalar));
      if (loaded === undefined) for (const value of [call.operand(4), call.parent]) this.flow(value, output);
      else if (loaded === 'outputs' || (loaded === 'patchConstants' && stage === 'hull')) output.feeds.push(sink);
      else this.fill(sink, 1n << BigInt(FIRST_BIT[loaded] + scalar));
    }
  }

  private flow(value: Value, sink: Sink): void {
    if (['instruction', 'argument', 'block', 'function'].includes(value.kind))
      sinkIn(this.values, value).feeds.push(sink);
  }

  private contentsOf(pointer: Value): Sink {
    return pointer.kind === 'expression' ? this.contentsOf(pointer.operands()[0]) : sinkIn(this.contents, pointer);
  }

  /** Two pointers that may lead into one object. */
  private share(...pointers: [Value, Value]): void {
    const [first, second] = pointers.map((pointer) => this.contentsOf(pointer));
    first.feeds.push(second);
    second.feeds.push(first);
  }

  private fill(sink: Sink, sources: bigint): void {
    if ((sources & ~sink.sources) === 0n) return;
    sink.sources |= sources;
    this.pending.add(sink);
  }
}

function sinkIn<Key>(sinks: Map<Key, Sink>, key: Key): Sink {
  if (!sinks.has(key)) sinks.set(key, new Sink());
  return sinks.get(key)!;
}

function keyOf(signature: Signature, stream: number, scalar: number): string {
  return `${signature} ${stream} ${scalar}`;
}

/** A row or a column that is not a constant may be any. */
export function scalarsOf(element: SignatureElement, row?: number, column?: number): number[] {
  const { register, firstColumn, rows, columns } = element;
  if (register === undefined) return [];
  return Array.from({ length: MAX_SCALARS }, (_, scalar) => scalar).filter((scalar) => {
    const [r, c] = [(scalar >> 2) - register, (scalar & 3) - firstColumn];
    return r >= 0 && r < rows && c >= 0 && c < columns && r === (row ?? r) && c === (column ?? c);
  });
}
