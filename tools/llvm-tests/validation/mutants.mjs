/** Plants one small change in a function, of the kinds that a faulty pass makes. */
import { Builder, constantFloatFromBits, constantInt, isBinary, isCommutative, printInstruction } from 'gpuir';

// prettier-ignore
const NEIGHBOURS = {
  add: 'sub', sub: 'add', mul: 'add', and: 'or', or: 'xor', xor: 'and', shl: 'lshr', lshr: 'ashr', ashr: 'lshr',
  sdiv: 'udiv', udiv: 'sdiv', srem: 'urem', urem: 'srem', fadd: 'fsub', fsub: 'fadd', fmul: 'fadd', fdiv: 'fmul',
  zext: 'sext', sext: 'zext', sitofp: 'uitofp', uitofp: 'sitofp',
};

// prettier-ignore
const PREDICATES = {
  icmp: { eq: 'ne', ne: 'eq', slt: 'sle', sle: 'slt', sgt: 'sge', sge: 'sgt', ult: 'slt', ule: 'ult', ugt: 'uge', uge: 'ugt' },
  fcmp: { oeq: 'one', one: 'une', une: 'oeq', olt: 'ole', ole: 'olt', ogt: 'oge', oge: 'ogt', ult: 'olt', uno: 'ord', ord: 'uno' },
};

function replace(instruction, make) {
  instruction.replaceAllUsesWith(make(Builder.before(instruction)));
  instruction.erase();
}

function swap(instruction, a, b) {
  const [first, second] = [instruction.operand(a), instruction.operand(b)];
  instruction.setOperand(a, second);
  instruction.setOperand(b, first);
}

/** Each change that could be made to the instruction. */
function changesOf(instruction) {
  const { opcode } = instruction;
  const operands = instruction.operands();
  const changes = [];
  if (opcode in NEIGHBOURS) {
    const other = NEIGHBOURS[opcode];
    const make = (builder) =>
      isBinary(instruction) ? builder.binary(other, ...operands) : builder.cast(other, operands[0], instruction.type);
    changes.push([`became ${other}`, () => replace(instruction, make)]);
  }
  const predicate = PREDICATES[opcode]?.[instruction.predicate];
  if (predicate)
    changes.push([
      `became ${predicate}`,
      () => replace(instruction, (builder) => builder[opcode](predicate, ...operands)),
    ]);
  if (isBinary(instruction) && !isCommutative(opcode)) changes.push(['swapped', () => swap(instruction, 0, 1)]);
  if (opcode === 'select' || (opcode === 'br' && instruction.condition))
    changes.push(['swapped', () => swap(instruction, 1, 2)]);
  if (opcode === 'store') changes.push(['was dropped', () => instruction.erase()]);
  if (!isBinary(instruction) && !['icmp', 'fcmp', 'select', 'store', 'ret'].includes(opcode)) return changes;
  operands.forEach((operand, index) => {
    let other = instruction.previous;
    while (other !== undefined && (other.type !== operand.type || other === operand)) other = other.previous;
    if (operand.kind === 'int') other = constantInt(operand.type, operand.unsigned + 1n);
    if (operand.kind === 'float')
      other = constantFloatFromBits(operand.type, operand.bits ^ (1n << BigInt(operand.type.bits / 2)));
    if (other) changes.push([`got another operand ${index}`, () => instruction.setOperand(index, other)]);
  });
  return changes;
}

/** Returns what it did, or undefined if the function has nothing to change. `below(n)` gives a random number. */
export function plantChange(fn, below) {
  const candidates = fn.instructions().filter((instruction) => changesOf(instruction).length > 0);
  if (candidates.length === 0) return undefined;
  const instruction = candidates[below(candidates.length)];
  const changes = changesOf(instruction);
  const [what, make] = changes[below(changes.length)];
  const description = `'${printInstruction(instruction)}' ${what}`;
  make();
  return description;
}
