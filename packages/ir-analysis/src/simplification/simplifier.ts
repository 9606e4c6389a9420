/**
 * The instruction simplifier: finds a constant, or a value that already exists, that may stand for an instruction.
 * It makes no instruction and edits nothing, so an analysis may ask what would follow from other operands.
 */
import { type BinaryOpcode, type DominatorTree, type Instruction, isBinary, isCast, type Value } from '@gpuir/ir-core';
import { numberTypeOf } from '../arithmetic/scalar.js';
import { foldUndefinedBinary, foldUndefinedComparison, isUndefOrPoison } from '../folding/fold-arithmetic.js';
import { isWellDefined } from '../folding/fold-members.js';
import { foldInstruction, type FoldOptions, NO_OPTIONS, operandOf } from '../folding/folder.js';
import { isFoldable } from '../offsets/constant-bytes.js';
import { simplifyPhi, simplifySelect } from './choices.js';
import { simplifyFloatComparison, simplifyIntegerComparison } from './comparisons.js';
import { simplifyCast, simplifyElementPointer } from './conversions.js';
import { simplifyFloatBinary, simplifyNegation } from './float-identities.js';
import { InsertionChains } from './insertion-chains.js';
import { INTEGER_IDENTITIES } from './integer-identities.js';
import { simplifyIntrinsic } from './intrinsic-identities.js';
import { simplifyExtractElement, simplifyInsertElement, simplifyShuffle } from './vector-lanes.js';

/** What the simplifier may assume and ask. */
export interface SimplifyOptions extends FoldOptions {
  /** Called only for a phi of one instruction and `undef` or poison. Without it, such a phi stays. */
  readonly dominators?: () => DominatorTree;
}

/**
 * Simplifies the instructions of one function. Keep one for a whole run: it indexes chains of `insertvalue`. Between
 * questions, a value may be replaced with an equal one, and what is unused may be erased.
 */
export class Simplifier {
  private chains: InsertionChains | undefined = undefined;

  constructor(private readonly options: SimplifyOptions = NO_OPTIONS) {}

  /**
   * A constant or a value that dominates the instruction, and may replace it; never the instruction itself.
   * `operands`, if given, stands in for all of `instruction.operands()`. A call may have effects even so.
   */
  simplify(instruction: Instruction, operands?: readonly Value[]): Value | undefined {
    if (instruction.type.kind === 'void' || !isFoldable(instruction.type)) return undefined;
    const result =
      instruction.opcode === 'phi'
        ? simplifyPhi(instruction, operands, this.options.dominators)
        : (foldInstruction(instruction, this.options, operands) ?? this.findIdentity(instruction, operands));
    // In unreachable code an instruction may be its own operand.
    return result === instruction ? undefined : result;
  }

  private findIdentity(instruction: Instruction, operands: readonly Value[] | undefined): Value | undefined {
    const count = instruction.operandCount;
    if (count === 0) return undefined;
    const first = operandOf(instruction, operands, 0);
    if (isCast(instruction)) return simplifyCast(instruction, first);
    const second = count > 1 ? operandOf(instruction, operands, 1) : first;
    if (isBinary(instruction)) return simplifyBinary(instruction, first, second);
    switch (instruction.opcode) {
      case 'getelementptr':
        return simplifyElementPointer(instruction, operands);
      case 'call':
        return simplifyIntrinsic(instruction, operands);
      case 'icmp':
      case 'fcmp':
        if (isUndefOrPoison(first) || isUndefOrPoison(second)) {
          return foldUndefinedComparison(instruction.type, instruction.predicate, first, second);
        }
        return instruction.opcode === 'icmp'
          ? simplifyIntegerComparison(instruction, first, second)
          : simplifyFloatComparison(instruction, first, second);
      case 'select':
        return simplifySelect(first, second, operandOf(instruction, operands, 2));
      case 'fneg':
        return simplifyNegation(first);
      case 'freeze':
        return isWellDefined(first) ? first : undefined;
      case 'extractvalue':
        return (this.chains ??= new InsertionChains()).simplifyExtraction(first, instruction.indices);
      case 'insertvalue':
        return (this.chains ??= new InsertionChains()).simplifyInsertion(first, second, instruction.indices);
      case 'extractelement':
        return simplifyExtractElement(instruction, first, second);
      case 'insertelement':
        return simplifyInsertElement(first, second, operandOf(instruction, operands, 2));
      case 'shufflevector':
        return simplifyShuffle(instruction, first, second, operandOf(instruction, operands, 2));
      default:
        return undefined;
    }
  }
}

function simplifyBinary(instruction: Instruction, left: Value, right: Value): Value | undefined {
  if (isUndefOrPoison(left) || isUndefOrPoison(right)) return foldUndefinedBinary(instruction, left, right);
  if (numberTypeOf(instruction.type)!.kind === 'float') return simplifyFloatBinary(instruction, left, right);
  return INTEGER_IDENTITIES[instruction.opcode as BinaryOpcode]!(left, right);
}
