/** Runs inline PTX that has no branches: here its memory, warp and texture instructions, and its ties to the IR. */
import type { AtomicOperation, BuiltInCall, MemoryOptions, Meeting, Register } from '@gpuir/ir-analysis';
import type { InlineAssembly } from '@gpuir/ir-core';
import { bitsOf, lookUp } from '../built-in.js';
import { MEMORY_KINDS } from './nvvm-intrinsics.js';
import { PTX_ARITHMETIC, type PtxInstruction } from './ptx-arithmetic.js';
import { type PtxScope, type PtxStatement, statementsOf, UnknownPtx } from './ptx-statement.js';
import { COORDINATE_COUNTS, pointerOf } from './textures.js';
import { shuffle, SHUFFLE_MODES, vote, VOTE_NAMES, warp } from './warps.js';

const SHARED_ADDRESS_SPACE = 3;

function wordAmong(s: PtxStatement, words: readonly string[]): string {
  const found = s.words.slice(1).find((word) => words.includes(word));
  if (found === undefined) throw new UnknownPtx();
  return found;
}

/** A meeting that only some lanes come to, by a predicate, would need a branch. */
function unguarded(s: PtxStatement): PtxStatement {
  if (s.enabled !== undefined) throw new UnknownPtx();
  return s;
}

function optionsOf(s: PtxStatement): MemoryOptions {
  const atomic = s.has('release', 'acq_rel')
    ? 'release'
    : s.has('relaxed', 'acquire', 'atom', 'red')
      ? 'relaxed'
      : undefined;
  return { atomic, enabled: s.enabled };
}

/** One for each item of a list of values. */
function addressesOf(s: PtxStatement, pointer: Register, list: number): Register[] {
  return s.listAt(list).map((_, i) => s.emit.offset(pointer, i, bitsOf({ type: s.type.element }) / 8));
}

const load = (s: PtxStatement, pointer = s.address(1), options = optionsOf(s)): void => {
  const { emit, type } = s;
  const values = addressesOf(s, pointer, 0).map((address) => emit.load(type.element, address, options)[0]);
  s.write(...values.map((value) => (type.isSigned ? emit.convert(value, emit.types.i64, true) : value)));
};

const store = (s: PtxStatement, pointer = s.address(0), options = optionsOf(s)): void =>
  addressesOf(s, pointer, 1).forEach((address, i) =>
    s.emit.store(address, [s.valueOf(s.listAt(1)[i], s.type.element)], options),
  );

const atomic: PtxInstruction = (s) => {
  const { emit, type } = s;
  const first = s.opcode === 'atom' ? 1 : 0;
  const name = wordAmong(s, ['add', 'exch', 'cas', 'inc', 'dec', 'min', 'max', 'and', 'or', 'xor']);
  const prefix = type.element.kind === 'float' ? 'f' : !type.isSigned && /^m/.test(name) ? 'u' : '';
  const operation = lookUp({ exch: 'xchg', inc: 'uinc_wrap', dec: 'udec_wrap' }, name) ?? prefix + name;
  const olds = s.readLanes(first + 1).map((value, lane) => {
    const pointer = emit.offset(s.address(first), lane, bitsOf(value) / 8);
    if (name === 'cas') return emit.compareExchange(pointer, value, s.read(first + 2), optionsOf(s));
    return emit.atomic(operation as AtomicOperation, pointer, value, optionsOf(s));
  });
  if (first === 1) s.write(...olds);
};

/** The copy is made at once, so the waits have nothing to do. */
const copy: PtxInstruction = (s) => {
  const { emit } = s;
  if (s.has('commit_group', 'wait_group', 'wait_all')) return;
  if (!s.has('ca', 'cg')) throw new UnknownPtx();
  const [size, copied] = [s.read(2, emit.types.i32), s.read(s.operands.length > 3 ? 3 : 2, emit.types.i32)];
  const bytes = emit.constantOf(size);
  if (bytes === undefined) throw new UnknownPtx();
  if (emit.constantOf(copied) !== bytes)
    emit.store(s.address(0), emit.zero(emit.types.array(emit.types.i32, bytes / 4)), { enabled: s.enabled });
  emit.copy(
    s.address(0),
    s.address(1),
    s.enabled ? emit.select(s.enabled, copied, emit.constant(size.type, 0)) : copied,
  );
};

const barrier: PtxInstruction = (s) => {
  const { i1, i32 } = unguarded(s).emit.types;
  const meeting: Meeting = {
    ...(s.has('warp') ? warp(s.read(0, i32)) : { scope: 'workgroup' }),
    fences: ['group', 'global'],
  };
  // Whether a count of threads covers the block is for the work-item model to say.
  if (s.has('arrive', 'cluster') || s.operands.length !== (s.has('red') ? 3 : 1)) throw new UnknownPtx();
  if (s.has('red')) s.write(vote(s.emit, meeting, wordAmong(s, VOTE_NAMES), s.read(2, i1)));
  else s.emit.barrier(meeting);
};

const maskAt = (s: PtxStatement, index: number): Register | undefined =>
  unguarded(s).has('sync') ? s.read(index, s.emit.types.i32) : undefined;
const firstOf = (s: PtxStatement, values: readonly Register[]): void =>
  s.write(...values.slice(0, s.operands[0].split('|').length));

/** The geometry, the handle and the coordinates. */
function placeOf(s: PtxStatement, index: number, typeOfCoordinate: Register['type']): [string, Register, Register[]] {
  const geometry = wordAmong(s, Object.keys(COORDINATE_COUNTS));
  const [handle, ...given] = s.listAt(index);
  const { i32, i64 } = s.emit.types;
  const coordinates = given
    .slice(0, COORDINATE_COUNTS[geometry])
    .map((each, i) => s.valueOf(each, i === 0 && geometry.startsWith('a') ? i32 : typeOfCoordinate));
  return [geometry, s.valueOf(handle, i64), coordinates];
}

const surface: PtxInstruction = (s) => {
  const isStore = unguarded(s).opcode === 'sust';
  const [geometry, handle, coordinates] = placeOf(s, isStore ? 0 : 1, s.emit.types.i32);
  const count = s.listAt(isStore ? 1 : 0).length;
  const [pointer, enabled] = s.scope.textures.locate(
    s.emit,
    geometry,
    s.type.element,
    count,
    handle,
    coordinates,
    wordAmong(s, ['trap', 'clamp', 'zero']),
  );
  (isStore ? store : load)(s, pointer, { enabled });
};

const INSTRUCTIONS: Readonly<Record<string, PtxInstruction>> = {
  ...PTX_ARITHMETIC,
  ...{
    ld: load,
    ldu: load,
    st: store,
    atom: atomic,
    red: atomic,
    cp: copy,
    bar: barrier,
    barrier,
    suld: surface,
    sust: surface,
  },
  ...Object.fromEntries(
    ['nanosleep', 'prefetch', 'prefetchu', 'pmevent', 'brkpt', 'griddepcontrol'].map((name) => [name, (): void => {}]),
  ),
  membar: ({ emit }) => emit.fence(),
  fence: ({ emit }) => emit.fence(),
  trap: (s) => s.emit.stop('traps', s.enabled),
  cvta: (s) => {
    const { types } = s.emit;
    const space = s.has('to') && s.words.some((word) => word.startsWith('shared')) ? SHARED_ADDRESS_SPACE : 0;
    s.write(s.emit.cast('addrspacecast', pointerOf(s.emit, s.read(1)), types.pointer(types.i8, space)));
  },
  isspacep: (s) => s.write(s.emit.pointsInto(s.address(1), MEMORY_KINDS[wordAmong(s, Object.keys(MEMORY_KINDS))])),
  activemask: (s) => unguarded(s).write(vote(s.emit, warp(undefined), 'ballot', s.emit.constant(s.emit.types.i1, 1))),
  vote: (s) => s.write(vote(s.emit, warp(maskAt(s, 2)), wordAmong(s, VOTE_NAMES), s.read(1, s.emit.types.i1))),
  shfl: (s) =>
    firstOf(s, shuffle(s.emit, wordAmong(s, SHUFFLE_MODES), [s.read(1), s.read(2), s.read(3)], maskAt(s, 4))),
  match: (s) => {
    const lanes = vote(s.emit, warp(maskAt(s, 2)), `match.${wordAmong(s, ['any', 'all'])}`, s.read(1));
    firstOf(s, [lanes, s.emit.compare('ne', lanes, s.emit.constant(lanes.type, 0))]);
  },
  tex: (s) => {
    const [geometry, handle, coordinates] = placeOf(unguarded(s), 1, s.type.element);
    s.write(...s.scope.textures.sample(s.emit, geometry, s.types[0].element, handle, coordinates));
  },
};

/** Undefined if some statement cannot be run. */
export function runInlinePtx(
  { assembly, constraints }: InlineAssembly,
  { operands, type }: BuiltInCall,
  scope: PtxScope,
): Register[] | undefined {
  const { emit, registers } = scope;
  const results = emit.zero(type);
  const codes = constraints.split(',').filter((code) => code !== '' && !code.startsWith('~'));
  const outputs = codes.filter((code) => code.startsWith('=')).length;
  // An input whose constraint is a number is what that output holds at first.
  codes.slice(outputs).forEach((code, i) => {
    const given = operands[i].length === 1 ? operands[i] : emit.reinterpret(operands[i], emit.types.i32);
    for (const number of [outputs + i, ...(/^\d+$/.test(code) ? [code] : [])]) registers.set(`$${number}`, given[0]);
  });
  const statements = statementsOf(assembly, scope);
  if (!statements.every(({ opcode }) => Object.hasOwn(INSTRUCTIONS, opcode)) || results.length !== outputs)
    return undefined;
  try {
    for (const statement of statements) INSTRUCTIONS[statement.opcode](statement);
  } catch (error) {
    if (error instanceof UnknownPtx) return undefined;
    throw error;
  }
  return results.map((zero, i) => emit.reinterpret([registers.get(`$${i}`) ?? zero], zero.type)[0]);
}
