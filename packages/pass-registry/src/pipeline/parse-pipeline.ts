/** Reads LLVM's pipeline syntax: `a,b<flag;limit=3>,function(c),print<analysis>`. */
import type { Analysis } from '../definitions/analysis.js';
import { type OptionValues, parseOptions } from '../definitions/options.js';
import type { Registry } from '../registry/registry.js';
import { UsageError } from '../registry/usage-error.js';
import { isFunctionStep, type Pipeline, type Step } from './pipeline.js';

const CLOSERS: Readonly<Record<string, string>> = { '<': '>', '(': ')' };

/** Parses a pipeline, or throws a `UsageError`. `named` maps further names to the pipelines that they stand for. */
export function parsePipeline(
  text: string,
  registry: Registry,
  named: Readonly<Record<string, string>> = {},
): Pipeline {
  const parseList = (list: string, expanding: readonly string[]): Step[] =>
    splitAtCommas(list).flatMap((item) => parseItem(item, expanding));

  const parseItem = (item: string, expanding: readonly string[]): Step[] => {
    const match = /^([^<>()\s]+)(?:<(.*)>|\((.*)\))?$/s.exec(item);
    if (match === null) throw new UsageError(`cannot read '${item}' in the pipeline '${text}'`);
    const [, name, parameters, nested] = match;
    if (nested !== undefined) return checkNesting(name, parseList(nested, expanding));
    // Inside a pipeline that has a pass's name, that name means the pass.
    const isPass = !Object.hasOwn(named, name) || (expanding.includes(name) && registry.findPass(name));
    if (isPass) return [parseStep(name, parameters, registry)];
    if (parameters !== undefined) throw new UsageError(`the named pipeline '${name}' takes no options`);
    if (expanding.includes(name)) throw new UsageError(`the named pipeline '${name}' contains itself`);
    return parseList(named[name], [...expanding, name]);
  };

  return { registry, steps: parseList(text, []) };
}

/** Finds the analysis that `name`, `name<options>` or `name;options` asks for, or throws a `UsageError`. */
export function parseAnalysis(text: string, registry: Registry): { analysis: Analysis; options: OptionValues } {
  const [, name = text, bracketed, listed] = /^([^<;]+)(?:<(.*)>|;(.*))?$/s.exec(text.trim()) ?? [];
  const analysis = registry.findAnalysis(name);
  if (analysis === undefined) throw new UsageError(`unknown analysis '${name}'`, { kind: 'analysis', name });
  return { analysis, options: parseOptions(analysis, bracketed ?? listed ?? '') };
}

function parseStep(name: string, parameters: string | undefined, registry: Registry): Step {
  if (name === 'verify' && parameters === undefined) return { kind: 'verify', name };
  if (name === 'print' || name === 'require') {
    if (!parameters) throw new UsageError(`'${name}' needs an analysis, as in ${name}<domtree>`);
    const { analysis, options } = parseAnalysis(parameters, registry);
    if (name === 'print' && !analysis.describe)
      throw new UsageError(`the analysis '${analysis.name}' cannot be printed`);
    return { kind: name, name: `${name}<${analysis.name}>`, analysis, options };
  }
  const pass = registry.findPass(name);
  if (pass !== undefined) return { kind: 'pass', name: pass.name, pass, options: parseOptions(pass, parameters ?? '') };
  if (registry.findAnalysis(name) === undefined) throw new UsageError(`unknown pass '${name}'`, { kind: 'pass', name });
  throw new UsageError(`'${name}' is an analysis, not a pass: write print<${name}> or require<${name}>`);
}

function checkNesting(name: string, steps: Step[]): Step[] {
  if (name !== 'module' && name !== 'function') {
    throw new UsageError(`only module(...) and function(...) hold other passes, not ${name}(...)`);
  }
  const misfit = name === 'function' ? steps.find((step) => !isFunctionStep(step)) : undefined;
  if (misfit) throw new UsageError(`'${misfit.name}' works on the whole module, so it cannot be inside function(...)`);
  return steps;
}

function splitAtCommas(list: string): string[] {
  if (list.trim() === '') return [];
  const items = [''];
  const open: string[] = [];
  for (const character of list) {
    if (character in CLOSERS) open.push(CLOSERS[character]);
    else if ('>)'.includes(character) && open.pop() !== character)
      throw new UsageError(`stray '${character}' in '${list}'`);
    if (character === ',' && open.length === 0) items.push('');
    else items[items.length - 1] += character;
  }
  if (open.length > 0) throw new UsageError(`missing '${open.pop()}' in '${list}'`);
  if (items.some((item) => item.trim() === '')) throw new UsageError(`a pass name is missing in '${list}'`);
  return items.map((item) => item.trim());
}
