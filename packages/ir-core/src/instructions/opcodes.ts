/** The one table of opcodes. The readers, the printer and the verifier all work from it. */
import { Snippet } from '../printer/snippet.js';
import { type Flag, flagBits } from './flags.js';
import * as Form from './form.js';

interface Row {
  readonly form: number;
  readonly flags?: readonly Flag[];
  /** The kind of scalar that an arithmetic operand has; for a cast, that of the operand and of the result. */
  readonly takes?: 'integer' | 'float' | 'pointer';
  readonly gives?: 'integer' | 'float' | 'pointer';
  /** For a cast: whether the result must be narrower or wider than the operand. */
  readonly resize?: 'narrower' | 'wider';
  /** What it may do to memory. For a call, attributes narrow this. */
  readonly memory?: 'read' | 'write' | 'readwrite';
  readonly terminator?: true;
  /** It starts a block that an exception enters. */
  readonly pad?: true;
  readonly commutative?: true;
}

const WRAP = ['nuw', 'nsw'] as const;
const ACCESS = ['volatile', 'elementwise'] as const;
const FAST = ['fast'] as const;

const ROWS = {
  add: { form: Form.Binary, takes: 'integer', flags: WRAP, commutative: true },
  sub: { form: Form.Binary, takes: 'integer', flags: WRAP },
  mul: { form: Form.Binary, takes: 'integer', flags: WRAP, commutative: true },
  udiv: { form: Form.Binary, takes: 'integer', flags: ['exact'] },
  sdiv: { form: Form.Binary, takes: 'integer', flags: ['exact'] },
  urem: { form: Form.Binary, takes: 'integer' },
  srem: { form: Form.Binary, takes: 'integer' },
  shl: { form: Form.Binary, takes: 'integer', flags: WRAP },
  lshr: { form: Form.Binary, takes: 'integer', flags: ['exact'] },
  ashr: { form: Form.Binary, takes: 'integer', flags: ['exact'] },
  and: { form: Form.Binary, takes: 'integer', commutative: true },
  or: { form: Form.Binary, takes: 'integer', flags: ['disjoint'], commutative: true },
  xor: { form: Form.Binary, takes: 'integer', commutative: true },
  fadd: { form: Form.Binary, takes: 'float', flags: FAST, commutative: true },
  fsub: { form: Form.Binary, takes: 'float', flags: FAST },
  fmul: { form: Form.Binary, takes: 'float', flags: FAST, commutative: true },
  fdiv: { form: Form.Binary, takes: 'float', flags: FAST },
  frem: { form: Form.Binary, takes: 'float', flags: FAST },
  fneg: { form: Form.Unary, takes: 'float', flags: FAST },
  freeze: { form: Form.Unary },
  trunc: { form: Form.Cast, takes: 'integer', gives: 'integer', resize: 'narrower', flags: WRAP },
  zext: { form: Form.Cast, takes: 'integer', gives: 'integer', resize: 'wider', flags: ['nneg'] },
  sext: { form: Form.Cast, takes: 'integer', gives: 'integer', resize: 'wider' },
  fptrunc: { form: Form.Cast, takes: 'float', gives: 'float', resize: 'narrower', flags: FAST },
  fpext: { form: Form.Cast, takes: 'float', gives: 'float', resize: 'wider', flags: FAST },
  fptoui: { form: Form.Cast, takes: 'float', gives: 'integer' },
  fptosi: { form: Form.Cast, takes: 'float', gives: 'integer' },
  uitofp: { form: Form.Cast, takes: 'integer', gives: 'float', flags: ['nneg', 'fast'] },
  sitofp: { form: Form.Cast, takes: 'integer', gives: 'float', flags: FAST },
  ptrtoint: { form: Form.Cast, takes: 'pointer', gives: 'integer' },
  ptrtoaddr: { form: Form.Cast, takes: 'pointer', gives: 'integer' },
  inttoptr: { form: Form.Cast, takes: 'integer', gives: 'pointer' },
  addrspacecast: { form: Form.Cast, takes: 'pointer', gives: 'pointer' },
  bitcast: { form: Form.Cast },
  icmp: { form: Form.Compare, flags: ['samesign'] },
  fcmp: { form: Form.Compare, flags: FAST },
  select: { form: Form.Select, flags: FAST },
  phi: { form: Form.Phi, flags: FAST },
  alloca: { form: Form.Alloca, flags: ['inalloca', 'swifterror'] },
  load: { form: Form.Load, flags: ACCESS, memory: 'read' },
  store: { form: Form.Store, flags: ACCESS, memory: 'write' },
  getelementptr: { form: Form.GetElementPointer, flags: ['inbounds', 'nusw', 'nuw'] },
  fence: { form: Form.Atomic, memory: 'readwrite' },
  cmpxchg: { form: Form.Atomic, flags: ['weak', 'volatile'], memory: 'readwrite' },
  atomicrmw: { form: Form.Atomic, flags: ACCESS, memory: 'readwrite' },
  extractelement: { form: Form.Vector },
  insertelement: { form: Form.Vector },
  shufflevector: { form: Form.Vector },
  extractvalue: { form: Form.Aggregate },
  insertvalue: { form: Form.Aggregate },
  va_arg: { form: Form.VariadicArgument, memory: 'readwrite' },
  call: { form: Form.Call, flags: ['fast', 'tail', 'musttail', 'notail'], memory: 'readwrite' },
  invoke: { form: Form.Call, memory: 'readwrite', terminator: true },
  callbr: { form: Form.Call, memory: 'readwrite', terminator: true },
  ret: { form: Form.Return, terminator: true },
  br: { form: Form.Branch, terminator: true },
  switch: { form: Form.Switch, terminator: true },
  indirectbr: { form: Form.IndirectBranch, terminator: true },
  unreachable: { form: Form.Unreachable, terminator: true },
  resume: { form: Form.Exception, terminator: true },
  landingpad: { form: Form.Exception, flags: ['cleanup'], pad: true },
  catchswitch: { form: Form.Exception, terminator: true, pad: true },
  catchpad: { form: Form.Exception, memory: 'readwrite', pad: true },
  cleanuppad: { form: Form.Exception, pad: true },
  catchret: { form: Form.Exception, memory: 'readwrite', terminator: true },
  cleanupret: { form: Form.Exception, terminator: true },
} as const satisfies Record<string, Row>;

/** An instruction's keyword. */
export type Opcode =
  | BinaryOpcode
  | CastOpcode
  | 'fneg'
  | 'freeze'
  | 'icmp'
  | 'fcmp'
  | 'select'
  | 'phi'
  | 'alloca'
  | 'load'
  | 'store'
  | 'getelementptr'
  | 'fence'
  | 'cmpxchg'
  | 'atomicrmw'
  | 'extractelement'
  | 'insertelement'
  | 'shufflevector'
  | 'extractvalue'
  | 'insertvalue'
  | 'va_arg'
  | 'call'
  | 'landingpad'
  | 'catchpad'
  | 'cleanuppad'
  | TerminatorOpcode;

/** The opcodes of two-operand arithmetic. */
export type BinaryOpcode =
  | ('add' | 'sub' | 'mul' | 'udiv' | 'sdiv' | 'urem' | 'srem')
  | ('shl' | 'lshr' | 'ashr' | 'and' | 'or' | 'xor')
  | ('fadd' | 'fsub' | 'fmul' | 'fdiv' | 'frem');

/** The opcodes of conversions. */
export type CastOpcode =
  | ('trunc' | 'zext' | 'sext' | 'fptrunc' | 'fpext' | 'fptoui' | 'fptosi' | 'uitofp' | 'sitofp')
  | ('ptrtoint' | 'ptrtoaddr' | 'inttoptr' | 'addrspacecast' | 'bitcast');

/** The opcodes that end a block. */
export type TerminatorOpcode =
  | ('ret' | 'br' | 'switch' | 'indirectbr' | 'unreachable' | 'invoke' | 'callbr')
  | ('resume' | 'catchswitch' | 'catchret' | 'cleanupret');

/** A row of the table, with every field present so that all rows have one shape. */
export interface OpcodeInfo {
  readonly name: Opcode;
  /** Its place in the table. */
  readonly index: number;
  /** The name, ready to print. */
  readonly keyword: Snippet;
  readonly form: number;
  /** The flag bits that it allows. */
  readonly flags: number;
  readonly takes: Row['takes'];
  readonly gives: Row['gives'];
  readonly resize: Row['resize'];
  readonly memory: Row['memory'];
  readonly terminator: boolean;
  readonly pad: boolean;
  readonly commutative: boolean;
}

function complete(name: Opcode, index: number, row: Row): OpcodeInfo {
  const { form, takes, gives, resize, memory, terminator = false, pad = false, commutative = false } = row;
  return {
    name,
    index,
    keyword: new Snippet(name),
    form,
    flags: flagBits(row.flags ?? []),
    takes,
    gives,
    resize,
    memory,
    terminator,
    pad,
    commutative,
  };
}

export const OPCODES = Object.fromEntries(
  (Object.keys(ROWS) as Opcode[]).map((name, index) => [name, complete(name, index, ROWS[name])]),
) as Readonly<Record<Opcode, OpcodeInfo>>;

/** Whether an instruction with this opcode may have the flag, in some release. */
export function allowsFlag(opcode: Opcode, flag: Flag): boolean {
  return (flagBits([flag]) & ~OPCODES[opcode].flags) === 0;
}

/** Whether swapping the two operands of this opcode leaves its result the same. */
export function isCommutative(opcode: Opcode): boolean {
  return OPCODES[opcode].commutative;
}

/** The condition of an `icmp`. */
export type IntegerPredicate = 'eq' | 'ne' | 'ugt' | 'uge' | 'ult' | 'ule' | 'sgt' | 'sge' | 'slt' | 'sle';

/** The condition of an `fcmp`. */
export type FloatPredicate =
  | ('false' | 'oeq' | 'ogt' | 'oge' | 'olt' | 'ole' | 'one' | 'ord')
  | ('uno' | 'ueq' | 'ugt' | 'uge' | 'ult' | 'ule' | 'une' | 'true');

/** How an atomic access is ordered with others. */
export type AtomicOrdering = 'unordered' | 'monotonic' | 'acquire' | 'release' | 'acq_rel' | 'seq_cst';

// Each of these lists is in the order of its codes in bitcode.
// prettier-ignore
export const INTEGER_PREDICATES: readonly IntegerPredicate[] = [
  'eq', 'ne', 'ugt', 'uge', 'ult', 'ule', 'sgt', 'sge', 'slt', 'sle',
];
// prettier-ignore
export const FLOAT_PREDICATES: readonly FloatPredicate[] = [
  'false', 'oeq', 'ogt', 'oge', 'olt', 'ole', 'one', 'ord', 'uno', 'ueq', 'ugt', 'uge', 'ult', 'ule', 'une', 'true',
];
export const ORDERINGS: readonly AtomicOrdering[] = [
  'unordered',
  'monotonic',
  'acquire',
  'release',
  'acq_rel',
  'seq_cst',
];
// prettier-ignore
export const ATOMIC_OPERATIONS: readonly string[] = [
  'xchg', 'add', 'sub', 'and', 'nand', 'or', 'xor', 'max', 'min', 'umax', 'umin', 'fadd', 'fsub', 'fmax', 'fmin',
  'uinc_wrap', 'udec_wrap', 'usub_cond', 'usub_sat', 'fmaximum', 'fminimum', 'fmaximumnum', 'fminimumnum',
];
