/** Joins modules into one, by the rules of `llvm-link`. */
import { type Diagnostic, type Dialect, dialectName, type GlobalValue, IrError } from '@gpuir/ir-core';
import { type Module, verifyModule } from '@gpuir/ir-core';
import { cloneModule } from '@gpuir/ir-editing';
import { keepContainer } from '../keep-container.js';
import { assemble, type Warn } from './assembler.js';
import { hasDebugInfo, nearestDialect, sharedDialect } from './dialects.js';
import { internalize } from './internalize.js';
import { Resolution } from './resolution.js';

/** How to link. The first two apply to every module but the first. */
export interface LinkOptions {
  /** Take only the definitions that earlier modules lack, and what those need. No other body is read. */
  readonly onlyNeeded?: boolean;
  /** Give what is taken internal linkage. */
  readonly internalize?: boolean;
  /** Brings a module into the first one's dialect: `convertModule` of `@gpuir/ir-conversion`. */
  readonly convert?: (module: Module, dialect: Dialect) => Module;
  /** Told of triples, data layouts and module flags that disagree. */
  readonly warn?: (warning: Diagnostic) => void;
}

/**
 * A new module, in the dialect of the first, that has been verified. The inputs are left as they are. Throws an
 * `IrError` if one is invalid, or if two clash, in which case it names both.
 */
export function linkModules(modules: readonly Module[], options: LinkOptions = {}): Module {
  if (modules.length === 0) throw new RangeError('there must be a module to link');
  try {
    const linked = link(modules, options);
    requireValid(linked);
    keepContainer(modules[0], linked);
    return linked;
  } catch (error) {
    // Verifying the inputs first would read every body. A fault in what was taken shows in the result instead.
    for (const module of modules) requireValid(module);
    throw error;
  }
}

/** Whether `linkModules` may need its option `convert` for these modules. */
export function needsConversion([first, ...others]: readonly Module[]): boolean {
  let [dialect, isDescribed]: [Dialect | undefined, boolean] = [first.dialect, hasDebugInfo(first)];
  for (const module of others) {
    dialect &&= sharedDialect(dialect, isDescribed, module);
    isDescribed ||= hasDebugInfo(module);
  }
  return dialect === undefined;
}

function link([first, ...others]: readonly Module[], options: LinkOptions): Module {
  const warn: Warn = (message, { name }) => options.warn?.({ severity: 'warning', file: name || undefined, message });
  const resolution = new Resolution();
  const isWanted = options.onlyNeeded ? (global: GlobalValue) => resolution.lacks(global) : undefined;
  let [dialect, isDescribed] = [first.dialect, hasDebugInfo(first)];
  resolution.add(first);
  for (const given of others) {
    let module = resolution.inputs.some((input) => input.module === given) ? cloneModule(given).module : given;
    let shared = sharedDialect(dialect, isDescribed, module);
    if (shared === undefined) {
      if (options.convert === undefined)
        throw refusal(
          module,
          `this is ${dialectName(module.dialect)}, and must be converted to ${dialectName(dialect)}`,
        );
      const part = isWanted ? partOf(module, isWanted) : module;
      requireValid(part);
      shared = nearestDialect(dialect, module);
      module = options.convert(part, shared);
    }
    [dialect, isDescribed] = [shared, isDescribed || hasDebugInfo(module)];
    checkTarget(first, module, warn);
    const input = resolution.add(module, isWanted);
    if (options.internalize) internalize(resolution, input);
  }
  return assemble(resolution, dialect, warn);
}

/** The wanted definitions and what they need, so that no more than that is converted. */
function partOf(module: Module, isWanted: (global: GlobalValue) => boolean): Module {
  const resolution = new Resolution();
  resolution.add(module, isWanted);
  return assemble(resolution, module.dialect, () => undefined);
}

function checkTarget(first: Module, module: Module, warn: Warn): void {
  if (module.getNamedMetadata('dx.resources').length > 0)
    throw refusal(module, `cannot join its resources to those of ${first.name}: only the first shader may have any`);
  // NVIDIA's libdevice is meant for every NVPTX triple and layout.
  if (first.triple.startsWith('nvptx') && /^nvptx(?:64)?-(?:nvidia-gpulibs|unknown-unknown)$/.test(module.triple))
    return;
  const pairs = {
    triple: [first.triple, module.triple],
    'data layout': [first.dataLayout.text, module.dataLayout.text],
  };
  for (const [what, [held, next]] of Object.entries(pairs))
    if (held && next && held !== next) warn(`its ${what} is '${next}', but that of ${first.name} is '${held}'`, module);
}

function refusal({ name }: Module, message: string): IrError {
  return new IrError([{ severity: 'error', file: name || undefined, message }]);
}

function requireValid(module: Module): void {
  const faults = verifyModule(module);
  if (faults.length > 0) throw new IrError(faults);
}
