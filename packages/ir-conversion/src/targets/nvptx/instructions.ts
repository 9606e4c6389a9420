/** NVPTX's later intrinsics that are one instruction of PTX each, which inline assembly can stand for. */
import type { Release } from '@gpuir/ir-core';
import type { Conversion } from '../../conversion.js';
import type { Call } from '../../intrinsics/calls.js';
import { inlinePtx, type Spelling } from './inline-ptx.js';
import { spellMatrixOperation } from './matrix-operations.js';

interface Row {
  /** The first release to have these intrinsics. */
  readonly release: Release;
  /** Matched against the name after `llvm.nvvm.`. */
  readonly names: RegExp;
  readonly isPure?: true;
  /** The whole spelling, or just the opcode of an instruction that takes its operands in their order. */
  spell(match: RegExpExecArray, call: Call): string | Spelling;
}

const sign = (letter: string): string => (letter === 'u' ? 'u32' : 's32');

const REDUCTIONS: Readonly<Record<string, string>> = {
  ...{ add: 'add.s32', min: 'min.s32', max: 'max.s32', umin: 'min.u32', umax: 'max.u32' },
  ...{ and: 'and.b32', or: 'or.b32', xor: 'xor.b32' },
};

const move =
  (register: string, bits: number): Spelling =>
  ([result]) =>
    `mov.u${bits} ${result}, %${register}`;

const ROWS: readonly Row[] = [
  {
    release: 6,
    names: /^wmma\.(m\d+n\d+k16\..*\.(?:f16|f32)(?:\..*)?)$/,
    spell: ([, name], call) => spellMatrixOperation(name, call),
  },
  { release: 13, names: /^wmma\.((?!.*\.b1\b).*)$/, spell: ([, name], call) => spellMatrixOperation(name, call) },
  {
    release: 10,
    names: /^shfl\.sync\.(\w+)\.[if]32p$/,
    spell:
      ([, mode]) =>
      ([value, isValid], [mask, ...rest]) =>
        `shfl.sync.${mode}.b32 ${value}|${isValid}, ${rest.join(', ')}, ${mask}`,
  },
  {
    release: 13,
    names: /^redux\.sync\.(add|u?min|u?max|and|x?or)$/,
    spell: ([, name]) => `redux.sync.${REDUCTIONS[name]}`,
  },
  {
    release: 13,
    names: /^cp\.async\.(commit|wait)\.(group|all)$/,
    spell: ([, verb, what]) => `cp.async.${verb}_${what}`,
  },
  {
    release: 13,
    names: /^(cp\.async\.c[ag]\.shared\.global)\.(\d+)(?:\.s)?$/,
    spell:
      ([, opcode, size]) =>
      (_, [to, from, ...rest]) =>
        [`${opcode} [${to}]`, `[${from}]`, size, ...rest].join(', '),
  },
  { release: 13, names: /^cp\.async\.mbarrier\.arrive(?:\.noinc)?(?:\.shared)?$/, spell: ([name]) => `${name}.b64` },
  {
    release: 13,
    names: /^mbarrier\.(?:init|inval|test\.wait|pending\.count|arrive(?:\.drop)?(?:\.noComplete)?)(?:\.shared)?$/,
    spell: ([name]) => `${name.replace(/\.(?=wait|count|drop)/, '_')}.b64`,
  },
  { release: 14, names: /^f2tf32\.rna$/, isPure: true, spell: () => 'cvt.rna.tf32.f32' },
  { release: 15, names: /^rcp\.approx\.ftz\.f$/, isPure: true, spell: () => 'rcp.approx.ftz.f32' },
  {
    release: 15,
    names: /^fma\.rn((?:\.ftz)?(?:\.sat|\.relu)?\.f16(?:x2)?)$/,
    isPure: true,
    spell: ([, rest]) => `fma.rn${rest}`,
  },
  {
    release: 17,
    names: /^read\.ptx\.sreg\.(n?clusterid\.[xyz]|cluster\.n?cta(?:id\.[xyz]|rank))$/,
    spell: ([, name]) => move(name.replace('cluster.', 'cluster_'), 32),
  },
  { release: 17, names: /^(?:barrier\.cluster\.(?:arrive|wait)[a-z.]*|fence\.sc\.cluster)$/, spell: ([name]) => name },
  { release: 18, names: /^activemask$/, spell: () => 'activemask.b32' },
  { release: 18, names: /^nanosleep$/, spell: () => 'nanosleep.u32' },
  { release: 19, names: /^read\.ptx\.sreg\.globaltimer$/, spell: () => move('globaltimer', 64) },
  { release: 19, names: /^rsqrt\.approx\.ftz\.d$/, isPure: true, spell: () => 'rsqrt.approx.ftz.f64' },
  { release: 20, names: /^div\.full(?:\.ftz)?$/, isPure: true, spell: ([name]) => `${name}.f32` },
  { release: 20, names: /^idp4a\.([su])\.([su])$/, isPure: true, spell: ([, a, b]) => `dp4a.${sign(a)}.${sign(b)}` },
  {
    release: 20,
    names: /^griddepcontrol\.(wait|launch\.dependents)$/,
    spell: ([, what]) => `griddepcontrol.${what.replace('.', '_')}`,
  },
  {
    release: 21,
    names: /^barrier\.cta\.(sync|arrive)(\.aligned)?\.count$/,
    spell: ([, verb, aligned = '']) => `barrier.${verb}${aligned}`,
  },
  {
    release: 22,
    names: /^barrier\.cta\.red\.(popc|and|or)(\.aligned)?\.(?:all|count)$/,
    spell: ([, operation, aligned = '']) =>
      `barrier.red.${operation}${aligned}.${operation === 'popc' ? 'u32' : 'pred'}`,
  },
  { release: 22, names: /^read\.ptx\.sreg\.((?:dynamic|total)_smem_size)$/, spell: ([, name]) => move(name, 32) },
];

function plain(opcode: string, call: Call): Spelling {
  return (results, args) => {
    const operands = args.map((each, index) => (call.operand(index).type.kind === 'pointer' ? `[${each}]` : each));
    return `${opcode} ${[...results, ...operands].join(', ')}`.trimEnd();
  };
}

/** Writes as inline assembly those of the table's intrinsics that came after `release`. */
export function inlineLaterIntrinsics(conversion: Conversion, release: Release): void {
  for (const fn of conversion.intrinsics(/^nvvm\./)) {
    const name = fn.name.slice('llvm.nvvm.'.length).replace(/\.p\d+\w*$/, '');
    const row = ROWS.find(({ names }) => names.test(name));
    if (row === undefined || row.release <= release) continue;
    conversion.replaceCalls(fn, (call, builder) => {
      const spelling = row.spell(row.names.exec(name)!, call);
      return inlinePtx(
        builder,
        call.type,
        call.arguments(),
        typeof spelling === 'string' ? plain(spelling, call) : spelling,
        row.isPure,
      );
    });
  }
}
