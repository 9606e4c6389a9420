/** Converts a module: one copy, the steps between the two releases, and then whatever ir-core's tables still object to. */
import { type Dialect, dialectNamed, dialectOfRelease, IrError, Module, RELEASES, verifyModule } from '@gpuir/ir-core';
import type { Registry } from '@gpuir/pass-registry';
import { Conversion, type ConversionRemark } from './conversion.js';
import { copyInput } from './copy.js';
import { changeLayout } from './layout/change-layout.js';
import { expandExpressions } from './leftovers/constant-expressions.js';
import { dropLackingDebugInfo } from './leftovers/debug-info.js';
import { dropLackingFlags } from './leftovers/flags.js';
import { dropLackingProperties } from './leftovers/globals.js';
import { refuseLackingIntrinsics } from './leftovers/intrinsics.js';
import { finishPointers } from './pointers/finish.js';
import { routeOf } from './route.js';
import { type ConversionStep, conversionSteps } from './step.js';
import { GENERAL_STEPS } from './steps/all.js';
import { finishTargetIntrinsics, FORKS, TARGET_STEPS } from './targets/all.js';

/** What `convertModule` may be given. */
export interface ConvertOptions {
  /** Told of each kind of hint or debug info that was dropped, once the conversion has succeeded. */
  remark?(remark: ConversionRemark): void;
  /** Takes the bodies out of the input rather than copy them: faster, but the input is of no more use. */
  readonly consumesInput?: boolean;
  /** Where to find the steps that plugins add. */
  readonly registry?: Registry;
}

/** A range stands for its oldest release, whose text the later ones read. */
function dialectFor(wanted: Dialect | string, file: string): Dialect {
  if (typeof wanted !== 'string') {
    return wanted.oldest === wanted.newest ? wanted : { ...wanted, ...dialectOfRelease(wanted.oldest) };
  }
  const dialect = dialectNamed(wanted);
  if (dialect !== undefined) return dialect;
  const message = `'${wanted}' is not a dialect: write llvm${RELEASES[0]} to llvm${RELEASES.at(-1)}, dxil or nvvm`;
  throw new IrError([{ severity: 'error', file: file || undefined, message }]);
}

function run(conversion: Conversion, steps: readonly ConversionStep[], consumesInput: boolean): void {
  const { input, module } = conversion;
  const [from, to] = [input.dialect.family, module.dialect.family];
  const [left, entered] = [from === to ? undefined : FORKS[from], FORKS[to]];
  const route = routeOf(input, module.dialect, steps);

  entered.check?.(conversion);
  const hasLackingExpression = copyInput(conversion, route, consumesInput);
  finishPointers(conversion);
  if (hasLackingExpression) expandExpressions(conversion);

  left?.leave?.(conversion);
  for (const edit of route.edits) edit(conversion);
  entered.enter?.(conversion);
  changeLayout(conversion);

  dropLackingFlags(conversion);
  dropLackingProperties(conversion);
  dropLackingDebugInfo(conversion);
  finishTargetIntrinsics(conversion);
  refuseLackingIntrinsics(conversion);
}

/**
 * A new module that means what `input` does, in another dialect: `llvm3.7` to `llvm23`, `dxil` or `nvvm`. The input
 * must be valid, and is left as it is. The result has been verified. Throws an `IrError` that names the construct,
 * its place and the first release to have it, if the dialect cannot express something.
 */
export function convertModule(input: Module, dialect: Dialect | string, options: ConvertOptions = {}): Module {
  const { name, triple } = input;
  const module = new Module({ name, triple, dialect: dialectFor(dialect, name), dataLayout: input.dataLayout.text });
  const conversion = new Conversion(input, module);
  const steps = [...(options.registry?.extensions(conversionSteps) ?? []), ...TARGET_STEPS, ...GENERAL_STEPS];
  module.allowAnyConstruct(() => run(conversion, steps, options.consumesInput ?? false));
  const errors = verifyModule(module).filter(({ severity }) => severity === 'error');
  if (errors.length > 0) throw new IrError(errors);
  for (const remark of conversion.remarks.values()) {
    // A later step may have erased the place.
    const isGone = remark.at !== undefined && 'isErased' in remark.at && remark.at.isErased;
    options.remark?.(isGone ? { ...remark, at: undefined } : remark);
  }
  return module;
}
