/** Walks one body, checking its structure and its operands, and hands each instruction to the rules for its form. */
import { type ControlFlowGraph, graphOf } from '../control-flow/control-flow-graph.js';
import { DominatorTree } from '../control-flow/dominator-tree.js';
import type { IrFunction } from '../globals/function.js';
import type { Instruction } from '../instructions/instruction-views.js';
import * as Form from '../instructions/form.js';
import { DEBUG_RECORD_OPERANDS, listRecords } from '../metadata/debug-record.js';
import type { Metadata, MetadataNode } from '../metadata/metadata.js';
import { printName } from '../printer/print.js';
import { accepts, describeAbsence, mayBeLlvm37 } from '../releases/dialect.js';
import { FEATURES } from '../releases/features.js';
import type { BasicBlock } from '../values/basic-block.js';
import { isConstant, type Value } from '../values/value.js';
import { checkConstant } from './constant-rules.js';
import { checkCallLocation, checkDebugInfo, checkDebugRecord, checkSubprogram } from './debug-info-rules.js';
import { type InstructionDialect, instructionDialectOf } from './dialect-rules.js';
import { checkPadEntry } from './exception-rules.js';
import type { Faults, Problem } from './faults.js';
import { checkPads } from './funclet-rules.js';
import { checkInstruction, isSelfContained } from './instruction-rules.js';
import { checkAttachments } from './metadata-rules.js';
import { checkNewNodes } from './node-rules.js';
import { isOpaqueValueType } from './operation-rules.js';
import { PhiChecker } from './phi-rules.js';
import { checkUseList, checkUsesOfOperands } from './use-list-rules.js';

const NO_RESULTS = ['function', 'metadata', 'label'];

export class BodyVerifier {
  private readonly graph: ControlFlowGraph;
  private readonly entry: BasicBlock;
  private readonly headerEditCount: number;
  private readonly isNaked: boolean;
  private readonly dialect: InstructionDialect;
  /** Made on first need: unoptimised code has no phis, and defines all that crosses blocks in the entry. */
  private dominators: DominatorTree | null = null;
  private phis: PhiChecker | null = null;
  /** Only for a body that has been edited: following every scope would slow the reading of all debug builds. */
  private readonly scopes: Set<MetadataNode> | null;

  constructor(
    private readonly fn: IrFunction,
    private readonly faults: Faults,
  ) {
    this.graph = graphOf(fn);
    this.entry = fn.entry;
    this.headerEditCount = fn.module._headerEditCount;
    this.isNaked = fn.module.dialect.oldest >= 20 && fn.attributes.fn.has('naked');
    this.dialect = instructionDialectOf(fn.module.dialect);
    this.scopes = fn.editCount > 0 ? new Set() : null;
  }

  run(): void {
    const { blocks, predecessors } = this.graph;
    if (predecessors[0].length > 0) this.note(this.entry, 'nothing may branch to the entry block');
    if (this.entry.isAddressTaken) this.note(this.entry, 'the address of the entry block cannot be taken');
    for (let i = 0; i < blocks.length; i++) this.block(blocks[i], i);
    if (this.fn.personality !== undefined && this.faults.diagnostics.length === 0)
      checkPads(this.graph, (pad, problem) => this.note(pad, problem));
  }

  private note(place: Instruction | BasicBlock, problem: Problem): void {
    if (problem !== undefined) this.faults.note(place, problem, this.fn);
  }

  private block(block: BasicBlock, index: number): void {
    if (block._parent !== this.fn) this.note(block, 'this block has the wrong parent');
    if (block._last === null || !block._last._info.terminator) this.note(block, 'a block must end in a terminator');
    if (block._firstUse !== null) this.note(block, checkUseList(block));
    if (!block._ordered) block._renumber();
    let previous: Instruction | null = null;
    for (let each = block._first; each !== null; each = each._next) {
      if (each._parent !== block || each._previous !== previous) this.note(each, 'this instruction is linked wrongly');
      const info = each._info;
      if (info.terminator && each._next !== null) this.note(each, 'a terminator must be the last in its block');
      if (info.form === Form.Phi || info.pad) this.opening(each, index);
      this.instruction(each);
      previous = each;
    }
    if (block._last !== previous) this.note(block, 'the last instruction of this block is linked wrongly');
  }

  /** Phis and pads: what may only open a block. */
  private opening(instruction: Instruction, blockIndex: number): void {
    const previous = instruction._previous;
    if (previous !== null && previous._info.form !== Form.Phi) {
      this.note(instruction, `only phis may come before a ${instruction.opcode} in its block`);
    }
    if (instruction._info.pad) this.note(instruction, checkPadEntry(instruction, this.graph, blockIndex));
    else this.note(instruction, (this.phis ??= new PhiChecker(this.graph)).check(instruction, blockIndex));
  }

  private instruction(instruction: Instruction): void {
    const shape = instruction._shape;
    if (shape !== null && shape.validAt === this.headerEditCount) this.namedOperands(instruction);
    else this.everything(instruction);
    if (instruction._attachments !== null) {
      this.note(instruction, checkAttachments(instruction));
      this.faults.warnOfDebugInfo(instruction, checkDebugInfo(instruction));
      if (this.scopes !== null) this.faults.warnOfDebugInfo(instruction, checkSubprogram(instruction, this.scopes));
    }
    if (this.scopes !== null) this.faults.warnOfDebugInfo(instruction, checkCallLocation(instruction));
    if (instruction._records !== null) this.records(instruction);
    if (instruction._operandUses !== null)
      this.note(instruction, checkUsesOfOperands(instruction) ?? checkUseList(instruction));
  }

  /** All that can differ from another instruction of its shape, other than integers that no rule looks at. */
  private namedOperands(instruction: Instruction): void {
    for (let i = 0; i < instruction._operandCount; i++) {
      const { kind } = instruction._operand(i);
      const mayDiffer = kind === 'instruction' || kind === 'variable' || kind === 'block' || kind === 'argument';
      const problem = mayDiffer ? this.operand(instruction, i) : undefined;
      if (problem !== undefined) return this.note(instruction, problem);
    }
  }

  private everything(instruction: Instruction): void {
    const { types } = this.fn.module;
    const { type, _secondType: secondType, _shape: shape } = instruction;
    if (type.types !== types || (secondType !== null && secondType.types !== types)) {
      return this.note(instruction, 'the type of this instruction belongs to another module');
    }
    let problem =
      NO_RESULTS.includes(type.kind) || isOpaqueValueType(type) ? `a result cannot have the type ${type}` : undefined;
    for (let i = 0; i < instruction._operandCount && problem === undefined; i++) problem = this.operand(instruction, i);
    this.note(instruction, problem);
    const broken = this.dialect.check(instruction) ?? checkInstruction(instruction, this.fn);
    this.note(instruction, broken);
    if (shape !== null && (problem ?? broken) === undefined && isSelfContained(instruction))
      shape.validAt = this.headerEditCount;
  }

  private operand(user: Instruction, index: number): Problem {
    const value = user._operand(index);
    const kind = value.kind;
    if (kind === 'instruction') {
      if (value.type.kind === 'void') return 'an operand is an instruction without a result';
      const block = value._parent;
      const isEarlier = block === user._parent ? value._order < user._order : block === this.entry;
      if (isEarlier && user._info.form !== Form.Phi && !value._info.terminator) return undefined;
      return this.checkLocal(value) ?? this.checkDominance(value, user, index);
    }
    if (kind === 'int' && value.type.types === user.type.types) return undefined;
    if (
      kind === 'block' &&
      !user._info.terminator &&
      user._info.form !== Form.Phi &&
      !mayBeLlvm37(this.fn.module.dialect)
    ) {
      return `a ${user.opcode} cannot take a block`;
    }
    if (kind === 'argument' && this.isNaked) return 'a naked function cannot use its arguments';
    if (kind === 'block' || kind === 'argument') return this.checkLocal(value);
    const isCallee = user._info.form === Form.Call && index === user._operandCount - 1;
    if (kind === 'metadata') return this.checkMetadata(value.metadata);
    if (kind === 'asm') return isCallee ? undefined : 'inline assembly can only be called';
    return checkConstant(value, this.fn.module, isCallee);
  }

  private checkLocal(value: Value): Problem {
    if (value.kind === 'argument')
      return value.parent === this.fn ? undefined : 'an operand is an argument of another function';
    const block = value.kind === 'instruction' ? value._parent : (value as BasicBlock);
    if (block?._parent === this.fn) return undefined;
    return block?._parent ? 'an operand is in another function' : 'an operand has been erased, or was never inserted';
  }

  private checkDominance(value: Instruction, user: Instruction, index: number): Problem {
    // Where the block that the question is about is no block of this function, another rule reports that.
    const edge =
      user.opcode === 'phi'
        ? user._operand(index | 1)
        : value.opcode === 'invoke'
          ? value.normalDestination
          : this.entry;
    if (edge.kind !== 'block' || edge._parent !== this.fn) return undefined;
    if ((this.dominators ??= new DominatorTree(this.fn)).dominatesUse(value, user, index)) return undefined;
    return value === user ? 'only a phi may use its own value' : `${printName(value)} does not dominate this use of it`;
  }

  private checkMetadata(metadata: Metadata | null): Problem {
    if (metadata?.kind === 'value') {
      const value = metadata.value;
      return isConstant(value) ? checkConstant(value, this.fn.module, true) : this.checkLocal(value);
    }
    if (metadata?.kind !== 'node') return undefined;
    if (metadata._name !== 'DIArgList') return checkNewNodes(this.fn.module, metadata);
    return metadata.operands.map((operand) => this.checkMetadata(operand)).find((problem) => problem !== undefined);
  }

  private records(instruction: Instruction): void {
    const { dialect } = this.fn.module;
    if (!accepts(dialect, FEATURES.debugRecords) && instruction.debugRecords().length > 0)
      this.note(instruction, describeAbsence(dialect, 'debug records', FEATURES.debugRecords));
    if (instruction._info.form === Form.Phi) this.note(instruction, 'debug records cannot come before a phi');
    for (const record of listRecords(instruction._records)) {
      if (record.operands.length !== DEBUG_RECORD_OPERANDS.get(record.kind)) {
        return this.note(instruction, `there is no #dbg_${record.kind} with ${record.operands.length} operands`);
      }
      for (const operand of record.operands) this.note(instruction, this.checkMetadata(operand));
      this.faults.warnOfDebugInfo(instruction, checkDebugRecord(record));
    }
  }
}
