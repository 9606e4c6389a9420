/** Checks a file's `; expect` comments against what an analysis reports. */
import { inputLocationOf, type Place, printName } from '@gpuir/ir-core';
import {
  AnalysisCache,
  type Annotation,
  type FunctionReport,
  parseAnalysis,
  type Registry,
} from '@gpuir/pass-registry';
import { type Expectation, moduleOf, type TestFile, verified } from './test-file.js';

export function checkAnalysis(file: TestFile, name: string, registry: Registry): void {
  const { analysis, options } = parseAnalysis(name, registry);
  const module = verified(moduleOf(file));
  const editCount = module.editCount;
  const reports = new AnalysisCache(registry).describe(analysis, module, options);
  if (module.editCount !== editCount)
    throw new Error(`${file.name}: the analysis '${analysis.name}' edited the module`);
  const faults = file.expectations.flatMap((expectation) =>
    faultsOf(expectation, reports).map((fault) => `${file.name}:${expectation.line}: ${fault}`),
  );
  if (faults.length > 0) throw new Error(faults.join('\n'));
}

function faultsOf(expectation: Expectation, reports: readonly FunctionReport[]): string[] {
  const said = reports
    .filter((report) => mismatches(expectation.within, report.fields ?? {}).length === 0)
    .flatMap((report) => fieldsAt(expectation, report));
  if (said.length === 0) return ['the analysis has no report on this line'];
  return said.flatMap((fields) => mismatches(expectation.fields, fields));
}

function mismatches(wanted: Annotation['fields'], actual: Annotation['fields']): string[] {
  return Object.entries(wanted).flatMap(([field, value]) => {
    const [want, got] = [JSON.stringify(value), JSON.stringify(actual[field]) ?? 'missing'];
    return want === got ? [] : [`${field} is ${got}, but should be ${want}`];
  });
}

/** What the report says of the argument, instruction, block or function that the comment is on. */
function fieldsAt({ line, argument }: Expectation, report: FunctionReport): Annotation['fields'][] {
  const isOnLine = (place: Place): boolean => inputLocationOf(place)?.line === line;
  const { fn } = report;
  if (isOnLine(fn)) {
    if (argument === undefined) return [report.fields ?? {}];
    return fn.arguments
      .filter((each) => printName(each) === argument)
      .map((each) => report.value?.(each)?.fields ?? {});
  }
  // A block without a label starts on the line of its first instruction, so instructions come first.
  const instruction = fn.instructions().find(isOnLine);
  if (instruction) return [report.value?.(instruction)?.fields ?? {}];
  return fn
    .blocks()
    .filter(isOnLine)
    .map((block) => report.block?.(block)?.fields ?? {});
}
