/** The steps that are particular to NVIDIA's GPUs, for LLVM's own back end and for libNVVM alike. */
import { AttributeList, AttributeSet, type Dialect, InlineAssembly, type Module, type Release } from '@gpuir/ir-core';
import type { Conversion } from '../../conversion.js';
import { resize } from '../../intrinsics/arithmetic.js';
import { callNamed, renameIntrinsic } from '../../intrinsics/calls.js';
import { intrinsicName } from '../../intrinsics/names.js';
import { removeNeedlessFreezes } from '../../intrinsics/needless-freezes.js';
import { refuseIntrinsics } from '../../leftovers/intrinsics.js';
import type { ConversionStep } from '../../step.js';
import { absorbAnnotations, annotateAlignments, annotateGridConstants, annotateLaunchBounds } from './annotations.js';
import { reducingBarriers, synchronizingBarriers } from './barriers.js';
import { constraintOf } from './inline-ptx.js';
import { inlineLaterIntrinsics } from './instructions.js';

/** The families of intrinsics that came with each release and have no row in `instructions.ts`. */
// prettier-ignore
const INTRINSICS: Readonly<Record<Release, readonly string[]>> = {
  10: ['nvvm.mma'],
  14: ['nvvm.f2bf16', 'nvvm.ff2bf16x2', 'nvvm.ff2f16x2', 'nvvm.ldmatrix'],
  17: ['nvvm.getctarank', 'nvvm.is_explicit_cluster', 'nvvm.mapa'],
  18: ['nvvm.cp.async.bulk', 'nvvm.setmaxnreg'],
  20: ['nvvm.elect', 'nvvm.fence.proxy', 'nvvm.flo', 'nvvm.fshl', 'nvvm.fshr', 'nvvm.idp2a', 'nvvm.wgmma'],
  21: ['nvvm.bmsk', 'nvvm.clusterlaunchcontrol', 'nvvm.prefetch', 'nvvm.sext', 'nvvm.stmatrix', 'nvvm.tcgen05', 'nvvm.zext'],
};

/** A release overloaded these, which had ended in `.f` and `.d`. */
function floatOverloads(release: Release, bases: readonly string[]): ConversionStep {
  const rename = (conversion: Conversion, suffixes: Readonly<Record<string, string>>): void => {
    for (const base of bases) {
      for (const [from, to] of Object.entries(suffixes)) {
        const fn = conversion.module.getFunction(`llvm.nvvm.${base}.${from}`);
        if (fn !== undefined) renameIntrinsic(fn, `llvm.nvvm.${base}.${to}`);
      }
    }
  };
  return {
    release,
    down: (conversion) => rename(conversion, { f32: 'f', f64: 'd' }),
    up: (conversion) => rename(conversion, { f: 'f32', d: 'f64' }),
  };
}

/** An `atomicrmw` took the place of an intrinsic that was one instruction, where a loop would be many. */
function atomicIntrinsics(
  release: Release,
  rows: readonly { operation: string; type: 'i32' | 'float' | 'double'; name: string }[],
): ConversionStep {
  return {
    release,
    down(conversion) {
      conversion.replaceInstructions('atomicrmw', (atomic, builder) => {
        const { operation, type, pointer, value, ordering } = atomic;
        const row = rows.find((each) => each.operation === operation && type.types[each.type] === type);
        // The intrinsics order nothing. Nor does the back end for `seq_cst`, which clang puts on CUDA's relaxed atomics.
        if (row === undefined || (ordering !== 'monotonic' && ordering !== 'seq_cst')) return undefined;
        return callNamed(conversion, builder, intrinsicName(`nvvm.atomic.load.${row.name}`, [pointer.type]), type, [
          pointer,
          value,
        ]);
      });
    },
    up(conversion) {
      for (const fn of conversion.intrinsics(/^nvvm\.atomic\.load\./)) {
        const row = rows.find(({ name }) => fn.name.startsWith(`llvm.nvvm.atomic.load.${name}.`));
        if (row)
          conversion.replaceCalls(fn, (call, builder) =>
            builder.atomicrmw(row.operation, call.operand(0), call.operand(1)),
          );
      }
    },
  };
}

/** A move in inline assembly hides a value from LLVM as a volatile slot would, and `ptxas` removes it. */
const freezeInRegisters: ConversionStep = {
  release: 10,
  down(conversion) {
    removeNeedlessFreezes(conversion);
    conversion.replaceInstructions('freeze', ({ type, value }, builder) => {
      const held = type.kind === 'integer' && type.bits < 32 ? type.types.i32 : type;
      const constraint = constraintOf(held);
      if (constraint === undefined) return undefined;
      const text = `mov.b${conversion.module.dataLayout.bitSizeOf(held)} $0, $1;`;
      const move = new InlineAssembly(type.types.function(held, [held]), text, `=${constraint},${constraint}`);
      const attributes = new AttributeList(AttributeSet.of('nounwind', 'readnone'));
      return resize(builder, builder.call(move, [resize(builder, value, held, 'zext')], { attributes }), type, 'zext');
    });
  },
};

const STEPS: readonly ConversionStep[] = [
  atomicIntrinsics(9, [
    { operation: 'fadd', type: 'float', name: 'add.f32' },
    { operation: 'fadd', type: 'double', name: 'add.f64' },
  ]),
  freezeInRegisters,
  { release: 19, down: annotateAlignments },
  { release: 21, down: annotateLaunchBounds, up: absorbAnnotations },
  atomicIntrinsics(21, [
    { operation: 'uinc_wrap', type: 'i32', name: 'inc.32' },
    { operation: 'udec_wrap', type: 'i32', name: 'dec.32' },
  ]),
  synchronizingBarriers,
  floatOverloads(21, ['fabs', 'fabs.ftz']),
  { release: 22, down: annotateGridConstants },
  reducingBarriers,
  floatOverloads(22, ['ex2.approx', 'ex2.approx.ftz']),
];

/** A module without a triple may be NVPTX's too, and is once it goes to libNVVM. */
function isNvptx({ triple }: Module, { family }: Dialect): boolean {
  return triple.startsWith('nvptx') || family === 'nvvm';
}

export const nvptxSteps: readonly ConversionStep[] = STEPS.map((step) => ({ ...step, appliesTo: isNvptx }));

/** Runs after the steps, on the intrinsics that they have left. */
export function finishNvptxIntrinsics(conversion: Conversion): void {
  inlineLaterIntrinsics(conversion, conversion.release);
  refuseIntrinsics(conversion, INTRINSICS);
}
