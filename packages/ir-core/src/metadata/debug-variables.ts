/** Variable locations and source positions, read the same way in every dialect. */
import type { SourceLocation } from '../diagnostics/diagnostic.js';
import type { IrFunction } from '../globals/function.js';
import type { Instruction } from '../instructions/instruction-views.js';
import { fromByteString } from '../values/byte-strings.js';
import type { Value } from '../values/value.js';
import type { Metadata, MetadataNode } from './metadata.js';

/** One statement of where a source variable is: a debug record, or a call of `llvm.dbg.*`. */
export interface DebugVariableUse {
  /** `value`, `declare`, `addr`, `assign` or `declare_value`. */
  readonly kind: string;
  /** The values that it names. There is one, unless it has a `DIArgList` or names nothing. */
  readonly values: readonly Value[];
  readonly variable: MetadataNode;
  readonly expression: MetadataNode;
  readonly location: MetadataNode | undefined;
  /** The call itself, or the instruction that the record stood before when it was found. */
  readonly instruction: Instruction;
  erase(): void;
}

/** Whether the instruction is a call of `llvm.dbg.*`, which does nothing when run. */
export function isDebugIntrinsic(instruction: Instruction): boolean {
  return instruction.opcode === 'call' && instruction.calledFunction?.name.startsWith('llvm.dbg.') === true;
}

/** Every variable location in the function, in order. */
export function debugVariableUses(fn: IrFunction): DebugVariableUse[] {
  const uses: DebugVariableUse[] = [];
  const add = (
    operands: readonly Metadata[],
    use: Omit<DebugVariableUse, 'values' | 'variable' | 'expression'>,
  ): void => {
    const [place, variable, expression] = operands;
    if (variable?.kind !== 'node' || expression?.kind !== 'node') return;
    const places = place.kind === 'node' ? place.operands : [place];
    const values = places.flatMap((each) => (each?.kind === 'value' ? [each.value] : []));
    uses.push({ ...use, values, variable, expression });
  };
  for (const instruction of fn.instructions()) {
    for (const record of instruction._records === null ? [] : instruction.debugRecords()) {
      const erase = (): void => {
        fn._noteEdit(false);
        record._erased = true;
      };
      add(record.operands, { kind: record.kind, location: record.operands.at(-1) as MetadataNode, instruction, erase });
    }
    if (instruction.opcode === 'call' && isDebugIntrinsic(instruction)) {
      // Taking only the metadata arguments skips the offset that `llvm.dbg.value` had before LLVM 6.
      const operands = instruction.arguments().flatMap((each) => (each.kind === 'metadata' ? [each.metadata] : []));
      const kind = instruction.calledFunction!.name.slice('llvm.dbg.'.length);
      add(operands, { kind, location: instruction.debugLocation, instruction, erase: () => instruction.erase() });
    }
  }
  return uses;
}

/** A position in the program's source. */
export interface DebugPosition extends SourceLocation {
  /** The directory that a relative `file` was compiled in; may be ''. */
  readonly directory: string;
}

/** The file, line and column of a `DILocation`, or of another node with a line. Undefined for line 0. */
export function debugPositionOf(node: MetadataNode | undefined): DebugPosition | undefined {
  const line = node?.getNumber('line');
  if (!node || !line) return undefined;
  const seen = new Set<MetadataNode>();
  for (let scope: MetadataNode | undefined = node; scope && !seen.has(scope); scope = scope.getNode('scope')) {
    seen.add(scope);
    const file = scope.name === 'DIFile' ? scope : scope.getNode('file');
    if (file === undefined) continue;
    const [name, directory] = ['filename', 'directory'].map((field) => fromByteString(file.getString(field) ?? ''));
    return { file: name, directory, line, column: node.getNumber('column') ?? 0 };
  }
  return undefined;
}
