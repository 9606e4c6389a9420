/** Debug records and calls of `llvm.dbg.*`, read and edited in one way. */
import {
  type Builder,
  cloneInstruction,
  type DebugRecord,
  type Instruction,
  type InstructionOf,
  isDebugIntrinsic,
  type Metadata,
  type MetadataNode,
  MetadataOperand,
  poison,
  type Value,
  ValueAsMetadata,
} from '@gpuir/ir-core';

/** One debug record, or one call of `llvm.dbg.*`. */
export class DebugStatement {
  private readonly fn;

  constructor(
    /** The call itself, or an instruction of the block where the record was found. */
    readonly instruction: Instruction,
    private readonly record?: DebugRecord,
  ) {
    this.fn = instruction.function;
  }

  /** `value`, `declare`, `addr`, `assign`, `declare_value` or `label`. */
  get kind(): string {
    return this.record?.kind ?? this.call.calledFunction!.name.slice('llvm.dbg.'.length);
  }

  /** For all kinds but `label`, these start with the place, the variable and the expression. */
  get operands(): readonly Metadata[] {
    // Taking only the metadata arguments skips the offset that `llvm.dbg.value` had before LLVM 6.
    return (
      this.record?.operands ??
      this.call.arguments().flatMap((each) => (each.kind === 'metadata' ? [each.metadata] : []))
    );
  }

  /** The values that it names. There is one, unless it has a `DIArgList` or names nothing. */
  get values(): Value[] {
    const [place] = this.operands;
    const places = place?.kind === 'node' ? place.operands : [place];
    return places.flatMap((each) => (each?.kind === 'value' ? [each.value] : []));
  }

  get variable(): MetadataNode | undefined {
    return this.kind === 'label' ? undefined : asNode(this.operands[1]);
  }

  get expression(): MetadataNode | undefined {
    return asNode(this.operands[2]);
  }

  get location(): MetadataNode | undefined {
    return this.record === undefined ? this.instruction.debugLocation : asNode(this.record.operands.at(-1));
  }

  /** Whether its values stand in a `DIArgList`, and so its expression names them with `DW_OP_LLVM_arg`. */
  get hasArgumentList(): boolean {
    return asNode(this.operands[0])?.name === 'DIArgList';
  }

  /** Makes it speak of other values, and if given by another expression. */
  setValues(values: readonly Value[], expression = this.expression): void {
    const { module } = this.fn;
    const wrapped = values.map((value) => ValueAsMetadata.of(value));
    const operands = [...this.operands];
    operands[0] = this.hasArgumentList || values.length > 1 ? module.debugNode('DIArgList', wrapped) : wrapped[0];
    if (expression !== undefined) operands[2] = expression;
    if (this.record !== undefined) return this.fn.setDebugRecord(this.record, operands);
    this.call.arguments().forEach((argument, index) => {
      if (argument.kind !== 'metadata') return;
      const operand = operands.shift()!;
      if (operand !== argument.metadata) this.call.setOperand(index, new MetadataOperand(module, operand));
    });
  }

  /** Puts a copy of it at the builder's place. */
  copyTo(builder: Builder): DebugStatement {
    if (this.record === undefined) return new DebugStatement(builder.insert(cloneInstruction(this.instruction)));
    const record = builder.debugRecord(this.kind, this.operands);
    return new DebugStatement(builder.block.terminator, record);
  }

  /** Makes it say that the variable is optimized out. */
  kill(): void {
    const { values } = this;
    if (values.length > 0) this.setValues(values.map((value) => poison(value.type)));
  }

  erase(): void {
    if (this.record !== undefined) this.fn.setDebugRecord(this.record, undefined);
    else if (!this.instruction.isErased) this.instruction.erase();
  }

  private get call(): InstructionOf<'call'> {
    return this.instruction as InstructionOf<'call'>;
  }
}

function asNode(metadata: Metadata | undefined): MetadataNode | undefined {
  return metadata?.kind === 'node' ? metadata : undefined;
}

/** The records before these instructions, and those of them that are calls of `llvm.dbg.*`, in order. */
export function debugStatementsOf(instructions: Iterable<Instruction>): DebugStatement[] {
  const statements: DebugStatement[] = [];
  for (const instruction of instructions) {
    for (const record of instruction.debugRecords()) statements.push(new DebugStatement(instruction, record));
    if (isDebugIntrinsic(instruction)) statements.push(new DebugStatement(instruction));
  }
  return statements;
}
