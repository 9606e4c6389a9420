/** What `gpuir opt` does to one file: read it, run the pipeline, convert it, and encode it. */
import { parsePipeline, type Pipeline, runPipeline, UsageError } from '@gpuir/pass-registry';
import type { Task } from '../batch/task.js';
import type { Invocation } from '../command-line/command.js';
import { COMMANDS } from '../command-line/commands.js';
import { type Arguments, isSet, UNKNOWN_FLAG, valueOf } from '../command-line/parse-arguments.js';
import { inputFormatOf, type OutputFormat, outputFormatOf, requestedFormatOf } from '../files/module-output.js';
import { readBytes, readInput } from '../files/read-input.js';
import type { Spool } from '../files/spool.js';
import { loadProject, type Project } from '../plugins/load-project.js';
import { describeDiagnostics } from '../terminal/messages.js';
import { runAndEncode } from './opt-formats.js';
import type { Totals } from './opt-instruments.js';

export interface OptResult {
  /** False if validation checked too little. The log says so, and there is no output. */
  readonly passed: boolean;
  readonly output?: { readonly format: OutputFormat; readonly chunks: Iterable<Uint8Array> };
  readonly totals: Totals | undefined;
}

const WATCHING_FLAG = /^(print-|pass-remarks|time-passes|stats|validate)/;

/** With a `spool`, the text waits there, and the task is good for one file. */
export async function createOptTask(invocation: Invocation, spool?: Spool): Promise<Task<OptResult>> {
  const { args } = invocation;
  if (isSet(args, 'strict') && !isSet(args, 'validate')) throw new UsageError('--strict goes with --validate');
  const text = pipelineTextOf(args);
  const project = await loadProject(invocation, needsPlugins(text, args));
  const pipeline = await readPipeline(text, project, args);
  const isWatched =
    args.flags.some(([name]) => WATCHING_FLAG.test(name)) || pipeline.steps.some((step) => step.kind === 'print');
  const watch = isWatched ? await (await import('./opt-instruments.js')).createWatcher(invocation, project) : undefined;
  const dialect = valueOf(args, 'to');
  const convert =
    dialect === undefined
      ? undefined
      : await (await import('./opt-conversion.js')).createConverter(dialect, invocation, project.registry);
  const verify = isSet(args, 'verify-each') ? 'each' : isSet(args, 'disable-verify') ? 'never' : 'ends';
  return {
    command: 'opt',
    project,
    async run(file, log) {
      const bytes = readBytes(file);
      const format = isSet(args, 'disable-output') ? undefined : outputFormatOf(args, inputFormatOf(bytes));
      const module = await readInput(file, args, bytes);
      const watcher = watch?.(log);
      const options = { verify, instruments: watcher?.instruments } as const;
      let converted = module;
      try {
        let chunks: Iterable<Uint8Array>;
        if (convert) {
          runPipeline(module, pipeline, options);
          converted = convert(module, watcher !== undefined, watcher?.listeners);
          watcher?.validator?.compare(module, converted, `--to=${dialect}`);
          chunks = await runAndEncode(converted, { ...pipeline, steps: [] }, format, { verify: 'never' }, spool);
        } else {
          chunks = await runAndEncode(module, pipeline, format, options, spool);
        }
        const { passed = true, totals } = watcher?.finish(module.name) ?? {};
        return { passed, output: passed && format ? { format, chunks } : undefined, totals };
      } finally {
        log(describeDiagnostics([...module.warnings, ...(converted === module ? [] : converted.warnings)]));
      }
    },
  };
}

/** Besides passes, plugins give conversion its steps and a container its parts. */
function needsPlugins(pipeline: string, args: Arguments): boolean {
  const format = isSet(args, 'disable-output') ? undefined : requestedFormatOf(args);
  if (format === 'container' || format === 'input') return true;
  return !/^(verify,?)*$/.test(pipeline) || ['to', 'print-before', 'print-after'].some((flag) => isSet(args, flag));
}

/** `-passes=a,b -c` is `a,b,c`. */
function pipelineTextOf(args: Arguments): string {
  return args.flags
    .filter(([name, value]) => (name === 'passes' || name === 'p' || name === UNKNOWN_FLAG) && value !== '')
    .map(([name, value]) => (name === UNKNOWN_FLAG ? value.replace(/^--?/, '') : value))
    .join(',');
}

async function readPipeline(text: string, project: Project, args: Arguments): Promise<Pipeline> {
  try {
    return parsePipeline(text, project.registry, project.config.pipelines);
  } catch (error) {
    const { withAdvice } = await import('../plugins/unknown-names.js');
    // A word such as `-disable-outpt` was taken for a pass, but may be a misspelt flag.
    const flags = isSet(args, UNKNOWN_FLAG) ? Object.keys(COMMANDS.opt.flags).map((name) => `-${name}`) : [];
    throw await withAdvice(error, project, flags);
  }
}
