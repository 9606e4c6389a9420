/** Says what a piece of inline PTX does, from the opcodes of its statements. One that it cannot read gets no answer. */
import { type BarrierOperation, scopeContains, type WorkItemOperand, type WorkItemOperation } from '@gpuir/ir-analysis';
import type { CallSite, InlineAssembly } from '@gpuir/ir-core';
import { SPECIAL_REGISTERS } from './nvvm-intrinsics.js';
import { ABORT, acrossLanes, ATOMIC, pointerIndicesOf, varying } from './rows.js';

interface Statement {
  readonly isPredicated: boolean;
  readonly opcode: string;
  readonly modifiers: readonly string[];
  readonly operands: readonly string[];
}

// prettier-ignore
const COMPUTATIONS = new Set([
  'abs', 'add', 'and', 'bfe', 'bfi', 'bfind', 'bmsk', 'brev', 'clz', 'cnot', 'copysign', 'cos', 'createpolicy', 'cvt', 'cvta',
  'div', 'dp2a', 'dp4a', 'ex2', 'fma', 'fns', 'isspacep', 'istypep', 'lg2', 'lop3', 'mad', 'mad24', 'max', 'min', 'mov',
  'mul', 'mul24', 'neg', 'not', 'or', 'popc', 'prmt', 'rcp', 'rem', 'rsqrt', 'sad', 'selp', 'set', 'setp', 'shf', 'shl',
  'shr', 'sin', 'slct', 'sqrt', 'sub', 'szext', 'tanh', 'testp', 'xor', 'vabsdiff', 'vabsdiff2', 'vabsdiff4', 'vadd',
  'vadd2', 'vadd4', 'vavrg2', 'vavrg4', 'vmad', 'vmax', 'vmax2', 'vmax4', 'vmin', 'vmin2', 'vmin4', 'vset', 'vset2', 'vset4',
  'vshl', 'vshr', 'vsub', 'vsub2', 'vsub4', 'suld', 'suq', 'sust', 'tex', 'tld4', 'txq', 'applypriority', 'nanosleep',
  'pmevent', 'prefetch', 'prefetchu', 'bra',
]);

/** These read the carry flag, which another piece of assembly may have set. */
const CARRYING = new Set(['addc', 'subc', 'madc']);

/** They wait for no block, and give each thread its own result. */
// prettier-ignore
const OTHERS = new Set([
  'activemask', 'alloca', 'brkpt', 'clusterlaunchcontrol', 'cp', 'discard', 'elect', 'exit', 'getctarank', 'griddepcontrol',
  'ldmatrix', 'mapa', 'match', 'mbarrier', 'mma', 'movmatrix', 'multimem', 'redux', 'setmaxnreg', 'shfl', 'stackrestore',
  'stacksave', 'stmatrix', 'sured', 'tcgen05', 'tensormap', 'trap', 'vote', 'wgmma', 'wmma', 'fence', 'membar', 'ret',
]);

const SPECIAL_REGISTER = /%[a-z_]+\d*(\.[xyzw]\b)?/g;
const UNPREDICTABLE = varying('is inline assembly that may give each thread its own result');

export function ptxOperation(call: CallSite, assembly: InlineAssembly): WorkItemOperation | undefined {
  const statements = statementsOf(assembly.assembly);
  const outputs = assembly.constraints.split(',').filter((each) => /^=[^*]/.test(each)).length;
  const operandOf = (text: string | undefined): WorkItemOperand | undefined => {
    const number = /^\$(\d+)$/.exec(text ?? '')?.[1];
    if (number !== undefined)
      return Number(number) < outputs ? undefined : call.arguments().at(Number(number) - outputs);
    return /^-?(0x[\da-f]+|\d+)$/i.test(text ?? '') ? Number(text) : undefined;
  };
  if (statements.length === 0 || !statements.every(isKnown)) return undefined;
  const barriers = statements.filter(({ opcode }) => opcode === 'bar' || opcode === 'barrier');
  if (barriers.length > 0) return widestBarrier(barriers, statements, operandOf);

  const alone =
    statements.length === 1 && !statements[0].isPredicated ? loneOperation(statements[0], operandOf) : undefined;
  if (alone !== undefined) return alone;
  const registers = (assembly.assembly.match(SPECIAL_REGISTER) ?? []).filter((name) => !isDeclared(name, assembly));
  const special = registers.map((name) =>
    SPECIAL_REGISTERS.operationOf(name.slice(1).replace(/^(cluster|lanemask)_/, '$1.'), call),
  );
  const isPlainMove = statements.length === 1 && statements[0].opcode === 'mov' && !statements[0].isPredicated;
  if (isPlainMove && special.length === 1 && special[0] !== undefined) return special[0];
  return dataOperation(call, statements, special);
}

function statementsOf(text: string): Statement[] {
  // LLVM escapes a brace as `$(` and `$)`, and an operand may have a modifier, as in `${0:r}`.
  const plain = text
    .replace(/\/\*.*?\*\/|\/\/[^\n]*|^\s*\.loc\b[^\n]*/gms, ' ')
    .replace(/\$\{(\d+)(:\w+)?\}/g, '$$$1')
    .replace(/\$\{:\w+\}/g, '')
    .replace(/\$?[{}]|\$[()]/g, ' ');
  return plain.split(';').flatMap((line) => {
    const [, guard, head, rest] = /^\s*(?:[\w$%]+\s*:(?!:)\s*)*(@\s*!?\s*\S+\s+)?([^\s[]*)(.*)$/s.exec(line)!;
    if (head === '' || head.startsWith('.')) return [];
    const [opcode, ...modifiers] = head.split('.');
    const operands = rest.trim() === '' ? [] : rest.split(',').map((each) => each.trim());
    return [{ isPredicated: guard !== undefined, opcode, modifiers, operands }];
  });
}

function isKnown({ opcode }: Statement): boolean {
  return (
    [COMPUTATIONS, CARRYING, OTHERS].some((set) => set.has(opcode)) || /^(ldu?|st|atom|red|bar(rier)?)$/.test(opcode)
  );
}

function isDeclared(register: string, { assembly }: InlineAssembly): boolean {
  const stem = register.replace(/\d*(\..)?$/, '');
  return (assembly.match(/\.reg\b[^;]*/g) ?? []).some((declaration) =>
    new RegExp(`${stem}(\\d+|<|\\b)`).test(declaration),
  );
}

type OperandReader = (text: string | undefined) => WorkItemOperand | undefined;

function widestBarrier(
  barriers: readonly Statement[],
  statements: readonly Statement[],
  operandOf: OperandReader,
): WorkItemOperation | undefined {
  const operations = barriers.map((barrier) => barrierOf(barrier, operandOf));
  const isPartial = ({ scope, count }: BarrierOperation): boolean => scope === 'subgroup' || count !== undefined;
  // Who reaches a barrier behind a predicate or a branch cannot be told from outside.
  const isConditional = statements.some((each) => each.opcode === 'bra') || barriers.some((each) => each.isPredicated);
  if (isConditional) return operations.every(isPartial) ? { ...operations[0], count: 'unknown' } : undefined;
  const widest = operations.reduce((a, b) =>
    isPartial(a) || (!isPartial(b) && scopeContains(b.scope, a.scope)) ? b : a,
  );
  const isWhole = new Set(operations.map(({ phase }) => phase)).size > 1;
  const after = statements.slice(statements.indexOf(barriers.at(-1)!) + 1);
  const [result] = barriers.at(-1)!.operands;
  const onlyConverts = after.every(({ opcode, operands }) => {
    return (
      COMPUTATIONS.has(opcode) &&
      operands.slice(1).every((each) => each === result || typeof operandOf(each) === 'number')
    );
  });
  const writesOutput = ({ operands }: Statement): boolean => /^\$\d+$/.test(operands[0] ?? '');
  const before = statements.slice(0, statements.indexOf(barriers.at(-1)!));
  const uniformResult = barriers.at(-1)!.modifiers.includes('red') && onlyConverts && !before.some(writesOutput);
  return { ...widest, phase: isWhole ? undefined : widest.phase, uniformResult };
}

function barrierOf({ modifiers, operands }: Statement, operandOf: OperandReader): BarrierOperation {
  const phase = modifiers.find((each) => each === 'arrive' || each === 'wait');
  if (modifiers.includes('warp')) return { kind: 'barrier', scope: 'subgroup', mask: operandOf(operands[0]) };
  if (modifiers.includes('cluster')) return { kind: 'barrier', scope: 'cluster', phase };
  // A reduction has its result before these two, and its predicate after them.
  const [id, count] = modifiers.includes('red') ? operands.slice(1, -1) : operands;
  const threads = count === undefined ? undefined : (operandOf(count) ?? 'unknown');
  return { kind: 'barrier', scope: 'workgroup', phase, id: operandOf(id), count: threads };
}

/** The statements that mean the same as an intrinsic when they stand alone. */
function loneOperation(
  { opcode, modifiers, operands }: Statement,
  operandOf: OperandReader,
): WorkItemOperation | undefined {
  if (opcode === 'trap') return ABORT;
  if (opcode === 'activemask') return acrossLanes({ name: 'active-mask' });
  if (opcode === 'membar' || opcode === 'fence')
    return { kind: 'fence', scope: modifiers.includes('cta') ? 'workgroup' : 'grid' };
  if (opcode !== 'shfl' || operands[0]?.includes('|')) return undefined;
  const [value, lane, clamp, mask] = operands.slice(1).map(operandOf);
  const modes = { idx: 'index', up: 'up', down: 'down', bfly: 'xor' } as const;
  const mode = Object.entries(modes).find(([name]) => modifiers.includes(name))?.[1];
  if (mode === undefined || typeof value !== 'object' || lane === undefined || clamp === undefined) return undefined;
  return { kind: 'collective', scope: 'subgroup', computes: { name: 'shuffle', mode, value, lane, clamp }, mask };
}

/** Arithmetic, loads and stores. `special` has what each special register that is named holds. */
function dataOperation(
  call: CallSite,
  statements: readonly Statement[],
  special: readonly (WorkItemOperation | undefined)[],
): WorkItemOperation {
  const has = (test: (statement: Statement) => boolean): boolean => statements.some(test);
  const isOrdered = ({ modifiers }: Statement): boolean =>
    modifiers.some((each) => /^(acquire|relaxed|release|mmio)$/.test(each));
  if (has((each) => each.opcode === 'atom' || each.opcode === 'red' || isOrdered(each))) return ATOMIC;
  const setsCarry = statements.findIndex(({ opcode, modifiers }) => modifiers.includes('cc') && !CARRYING.has(opcode));
  const readsCarry = statements.findIndex(({ opcode }) => CARRYING.has(opcode));
  const takesCarry = readsCarry >= 0 && (setsCarry < 0 || setsCarry > readsCarry);
  const isOwn = ({ opcode, modifiers }: Statement): boolean => OTHERS.has(opcode) || modifiers.includes('local');
  // A register that this piece does not declare may have been set by another.
  if (takesCarry || has(isOwn) || special.some((each) => each?.kind !== 'pure' && !isSize(each))) return UNPREDICTABLE;
  const pointers = pointerIndicesOf(call);
  const loads = has(({ opcode }) => opcode === 'ld' || opcode === 'ldu');
  const stores = has(({ opcode }) => opcode === 'st');
  // An address that is turned into a number is not followed any further.
  if (!loads && !stores && pointers.length > 0 && call.type.kind !== 'void')
    return varying('is made from an address', 'workgroup');
  if (has(({ modifiers }) => loads && modifiers.some((each) => each.startsWith('shared'))))
    return varying('reads shared memory', 'workgroup');
  return { kind: 'pure', reads: loads ? pointers : [], writes: stores ? pointers : [] };
}

function isSize(operation: WorkItemOperation | undefined): boolean {
  return operation?.kind === 'query' && ['local-size', 'group-count', 'max-subgroup-size'].includes(operation.query);
}
