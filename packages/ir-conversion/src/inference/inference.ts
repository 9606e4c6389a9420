/**
 * Infers what the pointers of a module with opaque pointers point at. It walks the module once, handing the solver
 * what each declaration and instruction suggests, and changes nothing.
 */
import { constantOffsetOf, type ElementPointer, isElementPointer } from '@gpuir/ir-analysis';
import {
  type BasicBlock,
  type CallSite,
  type Constant,
  type GlobalValue,
  type Instruction,
  type IrFunction,
  isGlobal,
  isSized,
  type Module,
  splatValueOf,
  type Type,
  type Value,
} from '@gpuir/ir-core';
import { isUntyped } from '../pointers/addresses.js';
import { readAccessTag } from './access-tags.js';
import { type Shape, Shapes, type Variable } from './shapes.js';
import { readAttributes, readSignature } from './signatures.js';
import { EVIDENCE, type Evidence, Solver } from './solver.js';
import { SourceTypes } from './source-types.js';

/** The pointees of one module. */
export class Inference {
  readonly shapes: Shapes;
  readonly solver: Solver;
  readonly sourceTypes: SourceTypes;
  private readonly values = new Map<Value, Shape>();
  private readonly contents = new Map<Value, Shape>();
  private readonly signatures = new Map<IrFunction, readonly Shape[]>();
  /** For each pointer in a signature, its counterpart in each call. */
  private readonly voters = new Map<Variable, Variable[]>();

  constructor(module: Module) {
    this.shapes = new Shapes(module.types.i8);
    this.solver = new Solver(this.shapes);
    this.sourceTypes = new SourceTypes(module, this.shapes);
    for (const fn of module.functions()) {
      const signature = this.contentOf(fn);
      if (signature.pointers.length > 0) readSignature(this, fn, this.signatureOf(fn));
    }
    for (const variable of module.variables()) {
      if (variable.name.startsWith('llvm.')) this.visitSpecialVariable(variable);
      if (variable.initializer !== undefined) this.assign(variable.initializer, this.contentOf(variable));
    }
    for (const alias of module.aliases()) if (alias.kind === 'alias') this.assign(alias.target, this.shapeOf(alias));
    for (const fn of module.definitions()) {
      for (let block: BasicBlock | undefined = fn.entry; block !== undefined; block = block.next) {
        for (let each = block.first; each !== undefined; each = each.next) this.visit(each);
      }
    }
    for (const [variable, voters] of this.voters) this.solver.vote(variable, voters);
    this.solver.solve();
  }

  /** The value's type, with what its pointers point at. */
  shapeOf(value: Value): Shape {
    if (value.kind === 'argument') return this.signatureOf(value.parent)[value.index + 1];
    if (!this.hasPointers(value)) return this.shapes.fresh(value.type);
    let shape = this.values.get(value);
    if (shape !== undefined) return shape;
    shape = this.shapes.fresh(value.type);
    // A keyword such as `null` takes whatever type each of its uses wants.
    if (!(value.kind === 'instruction' || value.kind === 'expression' || isGlobal(value))) return shape;
    this.values.set(value, shape);
    if (isGlobal(value)) this.solver.fix(shape.pointers[0], this.contentOf(value));
    else if (value.kind === 'expression' && isElementPointer(value)) this.visitAddress(value);
    else if (value.kind === 'expression' && value.opcode === 'addrspacecast') this.visitAlias(value, value.operand(0));
    return shape;
  }

  /** The other type of a global, an alloca, a `getelementptr` or a call: what it holds, indexes or calls. */
  contentOf(value: GlobalValue): Shape;
  contentOf(value: Value, type: Type): Shape;
  contentOf(value: Value, type = (value as GlobalValue).valueType): Shape {
    let shape = this.contents.get(value);
    if (shape !== undefined) return shape;
    shape = this.shapes.fresh(type);
    if (shape.pointers.length > 0) this.contents.set(value, shape);
    return shape;
  }

  /** The one pointer of a value that is a pointer or a vector of them. */
  pointerOf(value: Value): Variable {
    return this.shapeOf(value).pointers[0];
  }

  private signatureOf(fn: IrFunction): readonly Shape[] {
    let parts = this.signatures.get(fn);
    if (parts === undefined) this.signatures.set(fn, (parts = this.shapes.partsOf(this.contentOf(fn))));
    return parts;
  }

  /** A linker appends these only to lists of the same type, in which each pointer but a constructor's is to `i8`. */
  private visitSpecialVariable(variable: GlobalValue): void {
    const { pointers } = this.contentOf(variable);
    const holdsFunctions = variable.name === 'llvm.global_ctors' || variable.name === 'llvm.global_dtors';
    for (const pointer of pointers.slice(holdsFunctions ? 1 : 0)) this.solver.offer(pointer, this.shapes.void);
  }

  private visit(instruction: Instruction): void {
    switch (instruction.opcode) {
      case 'alloca':
        return this.solver.fix(this.pointerOf(instruction), this.contentOf(instruction, instruction.allocatedType));
      case 'getelementptr':
        return this.visitAddress(instruction);
      case 'load':
        return this.visitAccess(instruction, this.shapeOf(instruction));
      case 'store':
      case 'atomicrmw':
      case 'cmpxchg': {
        const { value, pointer } = instruction;
        const slot = this.shapes.fresh(value.type);
        // Unoptimized code keeps each parameter in a slot of its own type.
        this.assign(value, slot, value.kind === 'argument' && isAlloca(pointer) ? EVIDENCE.same : EVIDENCE.flow);
        return this.visitAccess(instruction, slot);
      }
      case 'call':
      case 'invoke':
      case 'callbr':
        return this.visitCall(instruction);
      case 'ret':
        return instruction.value && this.assign(instruction.value, this.signatureOf(instruction.function)[0]);
      case 'icmp':
        return this.hasPointers(instruction.left)
          ? this.assign(instruction.right, this.shapeOf(instruction.left))
          : undefined;
      case 'extractvalue':
      case 'insertvalue':
        return this.visitMember(instruction);
      default:
        return this.hasPointers(instruction) ? this.visitChoice(instruction) : undefined;
    }
  }

  /** The instructions whose result holds the pointers of their operands. */
  private visitChoice(instruction: Instruction): void {
    if (instruction.opcode === 'addrspacecast' || instruction.opcode === 'freeze') {
      return this.visitAlias(instruction, instruction.value);
    }
    const shape = this.shapeOf(instruction);
    for (const operand of instruction.operands()) {
      if (this.hasPointers(operand)) this.assign(operand, { type: operand.type, pointers: shape.pointers });
    }
  }

  private visitAlias(value: Value, original: Value): void {
    const [shape, originalShape] = [this.shapeOf(value), this.shapeOf(original)];
    shape.pointers.forEach((pointer, index) => (pointer.isAddress = originalShape.pointers[index].isAddress));
    this.solver.link(shape, originalShape, EVIDENCE.same);
  }

  private visitMember(instruction: Instruction & { opcode: 'extractvalue' | 'insertvalue' }): void {
    const isInsertion = instruction.opcode === 'insertvalue';
    const whole = this.shapeOf(isInsertion ? instruction : instruction.aggregate);
    if (isInsertion) this.assign(instruction.aggregate, whole, EVIDENCE.same);
    const value = isInsertion ? instruction.value : instruction;
    if (!this.hasPointers(value)) return;
    const member = instruction.indices.reduce((shape, index) => this.shapes.memberOf(shape, index)!, whole);
    this.assign(value, member, isInsertion ? EVIDENCE.flow : EVIDENCE.same);
  }

  private visitAccess(access: Instruction & { pointer: Value }, content: Shape): void {
    if (access.pointer.kind !== 'instruction' || access.pointer.opcode !== 'alloca') readAccessTag(this, access);
    this.solver.suggest(this.pointerOf(access.pointer), content, EVIDENCE.access);
  }

  private visitAddress(address: ElementPointer): void {
    const [base, result] = [this.pointerOf(address.operand(0)), this.pointerOf(address)];
    if (isUntyped(address)) return this.visitByteOffset(address, base, result);
    const whole = this.contentOf(address, address.sourceElementType!);
    let member = whole;
    for (let i = 2; i < address.operandCount; i++) {
      const index = splatValueOf(address.operand(i)) ?? address.operand(i);
      member = this.shapes.memberOf(member, index.kind === 'int' ? Number(index.unsigned) : 0)!;
    }
    this.solver.fix(result, member);
    this.solver.suggest(base, whole, whole.type.kind === 'struct' ? EVIDENCE.struct : EVIDENCE.element);
  }

  /** An offset in bytes says nothing of the type, so the base and the result learn from each other. */
  private visitByteOffset(address: ElementPointer, base: Variable, result: Variable): void {
    const { solver, shapes } = this;
    const offset = constantOffsetOf(address);
    solver.whenKnown(base, EVIDENCE.same, (whole) => {
      const part = isSized(whole.type) && whole !== shapes.void ? shapes.partAt(whole, offset ?? 0) : undefined;
      if (part === undefined) return;
      result.isAddress = base.isAddress || part !== whole;
      solver.suggest(result, part, part === whole ? EVIDENCE.offset : EVIDENCE.struct);
    });
    solver.flow(result, base, EVIDENCE.offset);
    const stride = address.sourceElementType!;
    if (stride.kind === 'array') solver.suggest(base, shapes.fresh(stride), EVIDENCE.copy);
  }

  private visitCall(call: CallSite): void {
    const callee = call.calledFunction;
    if (callee === undefined) {
      const signature = this.contentOf(call, call.functionType);
      if (call.callee.kind !== 'asm') this.solver.suggest(this.pointerOf(call.callee), signature, EVIDENCE.access);
      const parts = this.shapes.partsOf(signature);
      readAttributes(this, call.attributes, parts.slice(1));
      return this.pass(call, parts);
    }
    if (this.shapes.pointerCount(call.functionType) === 0 && !call.functionType.variadic) return;
    this.pass(call, this.signatureOf(callee));
    if (/^llvm\.mem(?:cpy|move)\./.test(callee.name)) {
      this.solver.link(this.shapeOf(call.operand(0)), this.shapeOf(call.operand(1)), EVIDENCE.copy);
    }
  }

  /** Joins a call's result and arguments with the parts of the signature that it calls. */
  private pass(call: CallSite, parts: readonly Shape[]): void {
    for (let i = 0; i < parts.length; i++) {
      const declared = parts[i].pointers;
      if (declared.length === 0) continue;
      const passed = this.shapeOf(i === 0 ? call : call.operand(i - 1)).pointers;
      for (let j = 0; j < declared.length; j++) {
        this.solver.flow(declared[j], passed[j], EVIDENCE.callee);
        if (declared[j].pointee === this.shapes.void) continue;
        const voters = this.voters.get(declared[j]);
        if (voters === undefined) this.voters.set(declared[j], [passed[j]]);
        else voters.push(passed[j]);
      }
    }
  }

  /** Says that `value` goes into a place of this shape. */
  private assign(value: Value, place: Shape, evidence: Evidence = EVIDENCE.flow): void {
    if (value.kind === 'aggregate') return this.assignMembers(value.elements, place);
    if (place.pointers.length > 0) this.solver.link(this.shapeOf(value), place, evidence);
  }

  private assignMembers(members: readonly Constant[], place: Shape): void {
    const fields = place.type.kind === 'struct' ? this.shapes.partsOf(place) : undefined;
    const element = fields ? undefined : this.shapes.memberOf(place, 0)!;
    if (element?.type.kind === 'integer' || element?.type.kind === 'float') return;
    members.forEach((member, index) => this.assign(member, element ?? fields![index]));
  }

  private hasPointers(value: Value): boolean {
    return this.shapes.pointerCount(value.type) > 0;
  }
}

function isAlloca(value: Value): boolean {
  const object = value.kind === 'instruction' && value.opcode === 'addrspacecast' ? value.value : value;
  return object.kind === 'instruction' && object.opcode === 'alloca';
}
