/** LLVM's own intrinsics. Those that compute lane by lane are in `lane-intrinsics.ts`. */
import { type CollectiveOperator, intrinsicNameOf } from '@gpuir/ir-analysis';
import type { CallSite } from '@gpuir/ir-core';
import { allocationOf, copyBlock, fieldsOf, fillBlock, load, offsetPointer, store } from './accesses.js';
import { combine } from './atomic-updates.js';
import { cast, select } from './casts.js';
import type { FunctionCompiler } from './function-compiler.js';
import { renewSlot } from './instructions.js';
import { laneIntrinsic } from './lane-intrinsics.js';
import { binary, laneOf } from './operations.js';
import { constantOf, integerConstant, type Scalar, scalarTypesOf, zeroOf } from './scalars.js';

type Operands = readonly (readonly Scalar[])[];

const HINTS =
  /^(dbg\.|experimental\.(noalias|convergence)\.|invariant\.|(lifetime\.end|donothing|sideeffect|prefetch|var\.annotation|fake\.use|pseudoprobe|stacksave|stackrestore|is\.constant|readcyclecounter|readsteadycounter)$)/;
const IDENTITIES =
  /^((launder|strip)\.invariant\.group|(ptr\.)?annotation|threadlocal\.address|ssa\.copy|arithmetic\.fence)$/;

const REDUCTIONS: Readonly<Record<string, CollectiveOperator>> = {
  ...{ add: 'add', fadd: 'add', mul: 'mul', fmul: 'mul', and: 'and', or: 'or', xor: 'xor' },
  ...{ smax: 'max', fmax: 'max', smin: 'min', fmin: 'min', umax: 'umax', umin: 'umin' },
};

export function compileIntrinsic(
  compiler: FunctionCompiler,
  site: CallSite,
  operands: Operands,
): readonly Scalar[] | undefined {
  const { code } = compiler;
  const name = intrinsicNameOf(site);
  if (name === undefined) return undefined;
  const types = scalarTypesOf(site.type);
  const [a, b, c] = operands.map((each) => each[0]);
  if (HINTS.test(name)) return types.map(zeroOf);
  if (IDENTITIES.test(name)) return operands[0];
  if (name.startsWith('masked.')) return accessMasked(compiler, name.slice('masked.'.length), site, operands);
  const reduction = /^(?:experimental\.)?vector\.reduce\.(\w+)$/.exec(name)?.[1] ?? '';
  if (Object.hasOwn(REDUCTIONS, reduction))
    return [operands.flat().reduce((soFar, next) => combine(compiler, REDUCTIONS[reduction], soFar, next))];
  switch (name) {
    case 'lifetime.start': {
      const isPromoted = compiler.facts.slots.has(site.arguments().at(-1)!);
      const slot = operands.at(-1)!;
      const isWhole = isPromoted || (allocationOf(code, slot[0])?.plan.kind === 'private' && slot[0].parts[0] === '0');
      if (isWhole) renewSlot(compiler, slot, isPromoted);
      return [];
    }
    case 'trap':
    case 'debugtrap':
    case 'ubsantrap':
      code.stop('traps');
      return [];
    case 'assume':
      code.stop('breaks an assumption that the compiler was given', `${a.parts[0]} === 0 && ${a.taint} === 0`);
      return [];
    case 'memcpy':
    case 'memcpy.inline':
    case 'memmove':
      copyBlock(code, a, b, c, Math.min(alignmentOf(site, 0), alignmentOf(site, 1)));
      return [];
    case 'memset':
    case 'memset.inline':
      fillBlock(code, a, b, c, alignmentOf(site, 0));
      return [];
    case 'objectsize':
      return [integerConstant(site.type, constantOf(b) ? 0n : -1n)];
    case 'ptrmask':
      return [cast(code, 'inttoptr', binary(compiler, 'and', cast(code, 'ptrtoint', a, b.type), b), site.type)];
  }
  const lanes = Math.max(0, ...operands.map((each) => each.length));
  if (lanes === 0 || types.length === 0) return undefined;
  const fieldTypes = types.filter((_, i) => i % lanes === 0);
  const results = Array.from({ length: lanes }, (_, lane) =>
    laneIntrinsic(
      code,
      name,
      operands.map((each) => laneOf(each, lane)),
      fieldTypes,
    ),
  );
  return results[0] && fieldTypes.flatMap((_, field) => results.map((each) => each![field]));
}

function alignmentOf(site: CallSite, index: number): number {
  const attribute = site.attributes.parameter(index).get('align');
  if (attribute?.form === 'integer') return Number(attribute.value);
  // Before LLVM 7 it was an argument.
  const given = site.argumentCount === 5 ? site.operand(3) : undefined;
  return (given?.kind === 'int' && Number(given.unsigned)) || 1;
}

/** The mask follows the pointers and, before LLVM 22, an alignment. */
function accessMasked(
  { code }: FunctionCompiler,
  name: string,
  site: CallSite,
  operands: Operands,
): Scalar[] | undefined {
  const writes = name === 'store' || name === 'scatter';
  if (!writes && name !== 'load' && name !== 'gather') return undefined;
  const [values, pointers, mask] = writes
    ? [operands[0], operands[1], operands.at(-1)!]
    : [operands.at(-1)!, operands[0], operands.at(-2)!];
  const fields = fieldsOf(writes ? site.operand(0).type : site.type)!;
  return values.flatMap((value, lane) => {
    const isScattered = name === 'gather' || name === 'scatter';
    const pointer = isScattered ? pointers[lane] : offsetPointer(code, pointers[0], fields[lane].offset, 1);
    const options = { enabled: mask[lane], alignment: 1 };
    if (!writes) return select(code, mask[lane], load(code, value.type, pointer, options)[0], value);
    store(code, pointer, fieldsOf(value.type)!, [value], options);
    return [];
  });
}
