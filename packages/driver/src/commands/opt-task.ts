/** What `gpuir opt` does to one file: read it, run the pipeline, and print it. */
import {
  feedPipeline,
  parsePipeline,
  type Pipeline,
  runPipeline,
  spoolPipeline,
  streamPipeline,
} from '@gpuir/pass-registry';
import { loadBitcodeWriter } from '@gpuir/toolkit/internal';
import type { Task } from '../batch/task.js';
import type { Invocation } from '../command-line/command.js';
import { COMMANDS } from '../command-line/commands.js';
import { type Arguments, isSet, UNKNOWN_FLAG } from '../command-line/parse-arguments.js';
import {
  encodeModule,
  inputFormatOf,
  type OutputFormat,
  outputFormatOf,
  requestedFormatOf,
} from '../files/module-output.js';
import { readBytes, readInput } from '../files/read-input.js';
import type { Spool } from '../files/spool.js';
import { loadProject, type Project } from '../plugins/load-project.js';
import { describeDiagnostics } from '../terminal/messages.js';
import type { Totals } from './opt-instruments.js';

export interface OptResult {
  readonly output: Iterable<Uint8Array>;
  readonly format: OutputFormat;
  readonly totals: Totals | undefined;
}

const WATCHING_FLAG = /^(print-|pass-remarks|time-passes|stats|validate)/;

/** With a `spool`, the text waits there, and the task is good for one file. */
export async function createOptTask(invocation: Invocation, spool?: Spool): Promise<Task<OptResult>> {
  const { args } = invocation;
  const text = pipelineTextOf(args);
  const print = !isSet(args, 'disable-output');
  // A container's parts are made by a plugin.
  const mayWriteContainer = print && ['container', 'input'].includes(requestedFormatOf(args) ?? 'text');
  const project = await loadProject(
    invocation,
    mayWriteContainer || !/^(verify,?)*$/.test(text) || isSet(args, 'print-before') || isSet(args, 'print-after'),
  );
  const pipeline = await readPipeline(text, project, args);
  const isWatched =
    args.flags.some(([name]) => WATCHING_FLAG.test(name)) || pipeline.steps.some((step) => step.kind === 'print');
  const watch = isWatched ? await (await import('./opt-instruments.js')).createWatcher(args, project) : undefined;
  const verify = isSet(args, 'verify-each') ? 'each' : isSet(args, 'disable-verify') ? 'never' : 'ends';
  return {
    command: 'opt',
    project,
    async run(file, log) {
      const bytes = readBytes(file);
      const format = print ? outputFormatOf(args, inputFormatOf(bytes)) : 'text';
      const module = await readInput(file, args, bytes);
      const watcher = watch?.(log);
      try {
        const options = { verify, instruments: watcher?.instruments, print } as const;
        let output: Iterable<Uint8Array>;
        if (format === 'bitcode') {
          const writer = new (await loadBitcodeWriter())(module);
          if (writer.canStream) feedPipeline(module, pipeline, (fn) => writer.addBody(fn), options);
          else runPipeline(module, pipeline, options);
          output = [writer.finish()];
        } else if (format === 'container') {
          runPipeline(module, pipeline, options);
          output = [await encodeModule(module, format, project.registry, log)];
        } else if (spool) {
          output = spool.read(spoolPipeline(module, pipeline, spool.append, options));
        } else {
          output = streamPipeline(module, pipeline, options);
        }
        for (const line of watcher?.summary() ?? []) log(`${module.name}: ${line}\n`);
        return { output, format, totals: watcher?.totals };
      } finally {
        log(describeDiagnostics(module.warnings));
      }
    },
  };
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
