/** Turns a piece of IR into the text, the line and the row that the page shows for it. */
import { sourceNameOf } from '@gpuir/ir-analysis';
import {
  type Argument,
  type BasicBlock,
  inputLocationOf,
  type Instruction,
  type IrFunction,
  type Place,
  printInstruction,
  printName,
  printOperand,
} from '@gpuir/ir-core';
import type { FunctionName, Note } from '../protocol.js';

const LONGEST_LINE = 400;

/** What has a row in the graph. */
export type Subject = Argument | Instruction | BasicBlock;

export function shortened(text: string, width = LONGEST_LINE): string {
  return text.length > width ? `${text.slice(0, width - 1)}…` : text;
}

/** On one line, and without the attachments, alignment and attribute group that end an instruction. */
export function briefTextOf(place: Place): string {
  if (place.kind === 'argument') return printOperand(place);
  if (place.kind !== 'instruction') return printName(place);
  const text = printInstruction(place).replace(/\n\s*/g, ' ');
  return shortened(text.replace(/(?: #\d+)?(?:, align \d+)?(?:, ![\w.]+ !\d+)*$/, ''));
}

/** As `briefTextOf`, but a call has its callee demangled, and no types or attributes to push that out of sight. */
export function rowTextOf(subject: Subject): string {
  if (subject.kind === 'block') return printName(subject).slice(1);
  if (subject.kind === 'argument') return `argument ${briefTextOf(subject)}`;
  if (subject.opcode !== 'call' || subject.calledFunction === undefined) return briefTextOf(subject);
  const result = subject.type.kind === 'void' ? '' : `${printName(subject)} = `;
  return `${result}call ${sourceNameOf(subject.calledFunction)}(${subject
    .arguments()
    .map((each) => printName(each))
    .join(', ')})`;
}

export function noteOn(place: Place, message: string): Note {
  return { message, ir: briefTextOf(place), line: inputLocationOf(place)?.line };
}

/** Overloads, which demangle alike, keep their names in the IR beside that. */
export function namesOf(functions: readonly IrFunction[]): FunctionName[] {
  const labels = functions.map(sourceNameOf);
  const counts = new Map<string, number>();
  for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
  return functions.map((fn, index) => {
    const [name, label] = [printName(fn), labels[index]];
    return { name, label: counts.get(label)! > 1 ? `${label} (${name})` : label };
  });
}

/** The rows under a block's label. */
export function contentsOf(block: BasicBlock): Subject[] {
  return [...(block === block.parent.entry ? block.parent.arguments : []), ...block.instructions()];
}

const rowIds = new WeakMap<IrFunction, ReadonlyMap<Place, number>>();

/** Numbers a function's rows in order. The function must not be edited afterwards. */
export function rowIdsOf(fn: IrFunction): ReadonlyMap<Place, number> {
  if (!rowIds.has(fn)) {
    const subjects = fn.blocks().flatMap((block) => [block, ...contentsOf(block)]);
    rowIds.set(fn, new Map(subjects.map((subject, id) => [subject, id])));
  }
  return rowIds.get(fn)!;
}

export function functionAround(place: Place): IrFunction | undefined {
  if (place.kind === 'instruction') return place.function;
  return place.kind === 'argument' || place.kind === 'block' ? place.parent : undefined;
}
