/** The compiler as a target's built-ins see it. */
import type {
  AsynchronousCopy,
  CollectiveOperator,
  Emitter,
  HostFunction,
  HostOptions,
  HostPointer,
  Meeting,
  MemoryKind,
  MemoryOptions,
  PerformOptions,
  WorkItemQuery,
} from '@gpuir/ir-analysis';
import type {
  BinaryOpcode,
  CastOpcode,
  FloatPredicate,
  IntegerPredicate,
  Type,
  TypeTable,
  Value,
} from '@gpuir/ir-core';
import { LaunchError } from '../launch-error.js';
import {
  allocationOf,
  atomic,
  copyBlock,
  fence,
  type Field,
  fieldsOf,
  load,
  offsetPointer,
  store,
} from './accesses.js';
import { combine, compareExchange, updateOf } from './atomic-updates.js';
import { reinterpret } from './bits.js';
import { cast, convert, select } from './casts.js';
import type { Code } from './code.js';
import { floatConstant, floatNegation } from './floats.js';
import type { FunctionCompiler } from './function-compiler.js';
import { fromHost, toHost } from './host-values.js';
import { laneIntrinsic } from './lane-intrinsics.js';
import { collective, type Compute, copyAsynchronously, meet, shuffle, waitForCopies } from './meetings.js';
import { binary, compare } from './operations.js';
import { constantOf, formOf, integerConstant, pointerConstant, type Scalar, scalarTypesOf, zeroOf } from './scalars.js';
import { compileQuery } from './work-item-operations.js';

export class TargetEmitter implements Emitter {
  readonly types: TypeTable;
  private readonly code: Code;

  constructor(private readonly compiler: FunctionCompiler) {
    this.code = compiler.code;
    this.types = compiler.fn.module.types;
  }

  value(value: Value): readonly Scalar[] {
    return this.compiler.scalarsOf(value);
  }

  constant(type: Type, value: number | bigint): Scalar {
    return type.kind === 'float' ? floatConstant(type, Number(value)) : integerConstant(type, BigInt(value));
  }

  zero(type: Type): Scalar[] {
    return scalarTypesOf(type).map(zeroOf);
  }

  constantOf(register: Scalar): number | undefined {
    return constantOf(register);
  }

  binary(opcode: BinaryOpcode, left: Scalar, right: Scalar): Scalar {
    return binary(this.compiler, opcode, left, right);
  }

  negate(value: Scalar): Scalar {
    return value.type.kind === 'float'
      ? floatNegation(this.code, value)
      : this.binary('sub', zeroOf(value.type), value);
  }

  compare(predicate: IntegerPredicate | FloatPredicate, left: Scalar, right: Scalar): Scalar {
    return compare(this.code, predicate, left, right);
  }

  select(condition: Scalar, ifTrue: Scalar, ifFalse: Scalar): Scalar {
    return select(this.code, condition, ifTrue, ifFalse);
  }

  cast(opcode: CastOpcode, value: Scalar, type: Type): Scalar {
    return cast(this.code, opcode, value, type);
  }

  convert(value: Scalar, type: Type, signed = false): Scalar {
    return convert(this.code, value, type, signed);
  }

  reinterpret(values: readonly Scalar[], type: Type): Scalar[] {
    return reinterpret(this.code, values, type);
  }

  intrinsic(name: string, operands: readonly Scalar[], type = operands[0].type): Scalar {
    const result = laneIntrinsic(this.code, name, operands, [type]);
    if (result === undefined)
      throw new LaunchError(`llvm.${name} cannot be computed for ${operands.map((each) => each.type).join(', ')}`);
    return result[0];
  }

  combine(operator: CollectiveOperator, left: Scalar, right: Scalar): Scalar {
    return combine(this.compiler, operator, left, right);
  }

  apply(host: HostFunction, type: Type, operands: readonly Scalar[], { signed }: HostOptions = {}): Scalar {
    const { code } = this;
    const call = code.call(host, ...operands.map((operand) => toHost(code, operand, signed)));
    return fromHost(code, type, call, code.join(...operands.map((operand) => operand.taint)));
  }

  perform(
    host: Parameters<Emitter['perform']>[0],
    type: Type,
    operands: readonly Scalar[],
    options: PerformOptions = {},
  ): Scalar[] {
    const { code } = this;
    for (const pointer of new Set([...operands, ...((options.writes ?? []) as Scalar[])])) {
      if (formOf(pointer.type) !== 'pointer') continue;
      const allocation = allocationOf(code, pointer);
      code.program.noteAccess(
        allocation,
        allocation?.plan.elementBytes ?? 1,
        options.writes?.includes(pointer) ?? false,
      );
    }
    const memory = `host.enter(${code.site}, ${code.join(...operands.map((operand) => operand.taint))})`;
    const result = code.evaluate(
      'o',
      code.call(host, memory, ...operands.map((operand) => toHost(code, operand, options.signed))),
    );
    const taint = code.program.hasChecks ? code.define('i', 'host.taint') : '0';
    return scalarTypesOf(type).map((each, i, all) =>
      fromHost(code, each, all.length > 1 ? `${result}[${i}]` : result, taint),
    );
  }

  query(query: WorkItemQuery, dimension = 0): Scalar {
    return compileQuery(this.compiler, { kind: 'query', query, dimension }, this.types.i32)[0];
  }

  pointer({ allocation, offset }: HostPointer, type: Type): Scalar {
    return pointerConstant(type, allocation, offset);
  }

  allocationOf(pointer: Scalar): number | undefined {
    return allocationOf(this.code, pointer)?.id;
  }

  pointsInto(pointer: Scalar, kind: MemoryKind): Scalar {
    const { allocations } = this.code.program.layout;
    const test = ({ allocation }: HostPointer): boolean =>
      allocation > 0 && allocations[allocation]?.plan.kind.replace('buffer', 'global') === kind;
    return this.apply(test, this.types.i1, [pointer]);
  }

  offset(pointer: Scalar, index: Scalar | number, scale = 1, unsigned = false): Scalar {
    return offsetPointer(this.code, pointer, index, scale, !unsigned);
  }

  load(type: Type, pointer: Scalar, options?: MemoryOptions): Scalar[] {
    return load(this.code, type, pointer, options);
  }

  store(pointer: Scalar, values: readonly Scalar[], options?: MemoryOptions): void {
    const fields: Field[] = [];
    for (const { type } of values)
      fields.push(
        ...fieldsOf(
          type,
          fields.reduce((sum, field) => sum + field.bytes, 0),
        )!,
      );
    store(this.code, pointer, fields, values, options);
  }

  atomic(
    update: Parameters<Emitter['atomic']>[0],
    pointer: Scalar,
    value: Scalar,
    options: MemoryOptions = {},
  ): Scalar {
    const step =
      typeof update === 'string'
        ? updateOf(this.compiler, update, value)
        : (old: Scalar): Scalar => update(old) as Scalar;
    return atomic(this.code, value.type, pointer, step, options);
  }

  compareExchange(pointer: Scalar, expected: Scalar, value: Scalar, options: MemoryOptions = {}): Scalar {
    return compareExchange(this.code, pointer, expected, value, options)[0];
  }

  copy(to: Scalar, from: Scalar, bytes: Scalar): void {
    copyBlock(this.code, to, from, bytes);
  }

  fence(): void {
    fence(this.code);
  }

  barrier(meeting: Meeting): void {
    meet(this.compiler, meeting);
  }

  shuffle(meeting: Meeting, values: readonly Scalar[], source: Scalar): Scalar[] {
    return shuffle(this.compiler, meeting, values, source);
  }

  collective(meeting: Meeting & HostOptions, compute: Compute, type: Type, operands: readonly Scalar[]): Scalar[] {
    return collective(this.compiler, meeting, compute, scalarTypesOf(type), operands);
  }

  copyAsynchronously(copy: AsynchronousCopy, event: Scalar): Scalar {
    return copyAsynchronously(this.compiler, copy, event);
  }

  waitForCopies(events?: readonly Scalar[]): void {
    waitForCopies(this.compiler, events);
  }

  stop(message: string, condition?: Scalar): void {
    this.code.stop(message, condition && `${condition.parts[0]} !== 0`);
  }
}
