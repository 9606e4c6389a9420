/**
 * Most lines of a large module differ from an earlier one only in the values and nodes that they name. Such a
 * line is not lexed again: its instruction is made from the earlier one's parts.
 *
 * A line becomes a shape only if the printer gives back its very bytes. So the printer may copy any line of that shape,
 * and the verifier need apply most of its rules to only one of them. Anything unusual, and every error, is left to the
 * parser proper.
 */
import { isConstant, type Type, type Value } from '@gpuir/ir-core';
import {
  Attachment,
  byteStringOf,
  HashTable,
  InstructionNode,
  type InstructionShape,
  LineSpeller,
} from '@gpuir/ir-core/internal';
import { Token } from '../lexing/token.js';
import type { Parser } from '../parser.js';
import { constantInHole, fillsHole, mayHaveConstantHoles } from './constant-holes.js';
import { LineScanner, LOCAL, NODE } from './line-scanner.js';
import type { LocalKey } from './local-scope.js';

const MOST_SHAPES = 1 << 16;
const SEEN_BITS = 16;

type Parts = Pick<InstructionNode, '_info' | 'type' | '_flags' | '_alignment' | '_secondType' | '_detail'>;

interface Shape extends InstructionShape, Parts {
  readonly text: readonly number[];
  /** For each operand its type, and its value unless that is the next hole's. */
  readonly operandTypes: readonly Type[];
  readonly constants: readonly (Value | null)[];
  /** The last holes are the nodes of these attachments. */
  readonly attachmentKinds: readonly string[];
}

export class LineShapes {
  /** The name or number of the result of the line that was last replayed. */
  key: LocalKey | null = null;
  private readonly scanner: LineScanner;
  private readonly speller: LineSpeller;
  /** Null stands for lines of that hash that can have no shape, at least with holes for constants. */
  private readonly shapes = new HashTable<Shape | null>(10);
  /** The hashes of recent lines. Learning costs more than parsing, so it waits until a line comes again. */
  private readonly seen = new Int32Array(1 << SEEN_BITS);
  private isWorthLearning = false;

  constructor(private readonly p: Parser) {
    this.scanner = new LineScanner(p);
    this.speller = new LineSpeller(p.module);
  }

  /** The instruction that starts at the current token, if its line has a known shape. Else the token stays. */
  replay(): InstructionNode | null {
    const { p, scanner } = this;
    const start = p.start;
    this.isWorthLearning = false;
    let shape = this.find(start, true);
    if (shape === null && scanner.hasConstantHole) shape = this.find(start, false);
    if (!shape) return null;
    p.seek(scanner.end);
    const instruction = startsNextLine(p) ? this.make(shape) : null;
    if (instruction === null) p.seek(start);
    return instruction;
  }

  private find(start: number, takesConstants: boolean): Shape | null | undefined {
    const { scanner, shapes } = this;
    if (!scanner.scan(start, takesConstants)) return undefined;
    const { hash } = scanner;
    for (let slot = shapes.first(hash); slot >= 0; slot = shapes.next(slot)) {
      const shape = shapes.itemAt(slot);
      if (shape === null || scanner.hasText(shape.text)) return shape;
    }
    const place = Math.imul(hash, 0x9e3779b1 | 0) >>> (32 - SEEN_BITS);
    this.isWorthLearning = this.seen[place] === hash && shapes.items.length < MOST_SHAPES;
    this.seen[place] = hash;
    return undefined;
  }

  private make(shape: Shape): InstructionNode | null {
    const { keys, holeCount, end } = this.scanner;
    const { operandTypes, constants, attachmentKinds } = shape;
    const instruction = new InstructionNode(shape._info, shape.type);
    let hole = shape.type.kind === 'void' ? 0 : 1;
    this.key = hole === 0 ? null : keys[0];
    for (let i = 0; i < constants.length; i++) {
      const value = constants[i] ?? this.valueIn(hole++, operandTypes[i]);
      if (value === null) return null;
      instruction._pushOperand(value);
    }
    for (let i = holeCount - 1; i >= hole; i--) {
      const node = this.p.nodes.get(keys[i] as number);
      if (node === null) return null;
      instruction._attachments = new Attachment(attachmentKinds[i - hole], node, instruction._attachments);
    }
    instruction._flags = shape._flags;
    instruction._alignment = shape._alignment;
    instruction._secondType = shape._secondType;
    instruction._detail = shape._detail;
    instruction._shape = shape;
    instruction._lineEnd = end + 1;
    return instruction;
  }

  private valueIn(hole: number, type: Type): Value | null {
    const { p, scanner } = this;
    if (scanner.kindOf(hole) !== LOCAL) return constantInHole(p, scanner, hole, type);
    const value = p.scope.valueOf(scanner.keys[hole], type, scanner.bounds[2 * hole + 1] - 1);
    return value.type === type ? value : null;
  }

  /** Call with each instruction that `replay` left to the parser, once it is defined. */
  learn(instruction: InstructionNode): void {
    if (this.isWorthLearning) this.shapes.add(this.scanner.hash, this.shapeOf(instruction));
  }

  private shapeOf(instruction: InstructionNode): Shape | null {
    const { p, scanner } = this;
    const { keys, bounds, holeCount, end } = scanner;
    const operands = instruction.operands();
    const attachments = instruction.allMetadata();
    if (scanner.hasConstantHole && !mayHaveConstantHoles(instruction)) return null;
    const isShared = (value: Value): boolean =>
      isConstant(value) ? !(scanner.hasConstantHole && fillsHole(value)) : value.kind === 'asm';
    const named = [
      ...(instruction.type.kind === 'void' ? [] : [instruction]),
      ...operands.filter((value) => !isShared(value)),
      ...attachments.map(([, node]) => node),
    ];
    const isInHole = (each: (typeof named)[number], hole: number): boolean => {
      const kind = scanner.kindOf(hole);
      if (kind === NODE) return each === p.nodes.get(keys[hole] as number);
      if (kind === LOCAL) return each === p.scope.find(keys[hole]);
      return each.kind !== 'node' && each === constantInHole(p, scanner, hole, each.type);
    };
    if (named.length !== holeCount || !named.every(isInHole)) return null;
    // A callee is the last operand, but comes first in the text. How a `musttail` call is spelled depends on its caller.
    if (instruction._info.name === 'call' && (!isShared(instruction.callee) || instruction.hasFlag('musttail')))
      return null;
    if (p.findings.hasBlockAddress || this.speller.spell(instruction) !== byteStringOf(p.bytes, bounds[0], end))
      return null;
    const { _info, type, _flags, _alignment, _secondType, _detail } = instruction;
    return {
      validAt: -1,
      _info,
      type,
      _flags,
      _alignment,
      _secondType,
      _detail,
      text: scanner.text(),
      operandTypes: operands.map((value) => value.type),
      constants: operands.map((value) => (isShared(value) ? value : null)),
      attachmentKinds: attachments.map(([kind]) => kind),
    };
  }
}

/** Whether the current token cannot be more of the instruction before it. */
function startsNextLine({ token, word }: Parser): boolean {
  if (token === Token.Keyword) return word.opcode !== null || word.keyword === 'tail';
  return (
    token === Token.LocalNumber ||
    token === Token.LocalName ||
    token === Token.LabelNumber ||
    token === Token.Label ||
    token === Token.DebugRecord ||
    token === Token.CloseBrace
  );
}
