/** Picks the command, and turns whatever it throws into a message and an exit code. */
import { dialectNamed, RELEASES } from '@gpuir/ir-core';
import { UsageError } from '@gpuir/pass-registry';
import type { Invocation } from './command-line/command.js';
import { type CommandName, COMMANDS } from './command-line/commands.js';
import { type Arguments, isSet, parseArguments, UNKNOWN_FLAG, valuesOf } from './command-line/parse-arguments.js';
import { opt } from './commands/opt.js';
import { tuneEngineFor } from './engine-tuning.js';
import { requireSeparateOutput } from './files/module-output.js';
import { path } from './node-modules.js';
import { type Distribution, versionOf } from './plugins/distribution.js';
import { describeFailure } from './terminal/messages.js';
import { writeMessage, writeResult } from './terminal/standard-streams.js';

const BAD_USAGE = 2;

/** `opt` is loaded with this file, since it is the one that is started thousands of times. */
const RUNNERS: Readonly<Record<CommandName, (invocation: Invocation) => Promise<number>>> = {
  opt,
  analyze: async (invocation) => (await import('./commands/analyze.js')).analyze(invocation),
  lint: async (invocation) => (await import('./commands/lint.js')).lint(invocation),
  run: async (invocation) => (await import('./commands/run.js')).run(invocation),
  validate: async (invocation) => (await import('./commands/validate.js')).validate(invocation),
  info: async (invocation) => (await import('./commands/info.js')).info(invocation),
  link: async (invocation) => (await import('./commands/link.js')).link(invocation),
  diff: async (invocation) => (await import('./commands/diff.js')).diff(invocation),
  reduce: async (invocation) => (await import('./commands/reduce.js')).reduce(invocation),
  launch: async (invocation) => (await import('./commands/launch.js')).launch(invocation),
  passes: async (invocation) => (await import('./commands/passes.js')).passes(invocation),
};

const loadHelp = (): Promise<typeof import('./command-line/help.js')> => import('./command-line/help.js');

const installed: Invocation['distribution'] = () => import('./plugins/installed-plugins.js');

/**
 * Runs the `gpuir` command on the words that follow its name, and resolves to its exit code. By default it has
 * those of our plugins that are installed.
 */
export function main(words: readonly string[], distribution: () => Promise<Distribution> = installed): Promise<number> {
  return dispatch(words, distribution, false);
}

/**
 * As `main`, for a program that does nothing else: it takes the process's arguments, sets its exit code, and tunes V8
 * for large inputs. Started through a link named `opt`, it is `gpuir opt`.
 */
export async function start(distribution: () => Promise<Distribution> = installed): Promise<void> {
  const [, program, ...words] = process.argv;
  const isOpt = /^opt(-\d+)?$/.test(path.basename(program));
  process.exitCode = await dispatch(isOpt ? ['opt', ...words] : words, distribution, true);
}

async function dispatch(
  words: readonly string[],
  distribution: Invocation['distribution'],
  ownsProcess: boolean,
): Promise<number> {
  const [first = '', ...rest] = words.map((word) => (word === '-h' ? '--help' : word));
  try {
    if (isCommand(first)) return await runCommand(first, rest, distribution, ownsProcess);
    if (/^(--?version|-V|-v)$/.test(first)) return await showVersion(distribution);
    const { commandHelp, generalHelp, unknownCommand } = await loadHelp();
    if (/^-{0,2}help$/.test(first)) {
      writeResult(isCommand(rest[0]) ? commandHelp(rest[0]) : generalHelp());
      return 0;
    }
    if (words.length > 0) throw await unknownCommand(first);
    writeMessage(generalHelp());
    return BAD_USAGE;
  } catch (error) {
    writeMessage(describeFailure(error));
    return error instanceof UsageError || !isCommand(first) ? BAD_USAGE : COMMANDS[first].failure;
  }
}

function isCommand(word: string): word is CommandName {
  return Object.hasOwn(COMMANDS, word);
}

async function runCommand(
  name: CommandName,
  words: string[],
  distribution: Invocation['distribution'],
  ownsProcess: boolean,
): Promise<number> {
  const args = parseArguments(words, COMMANDS[name].flags);
  if (isSet(args, 'help')) {
    writeResult((await loadHelp()).commandHelp(name));
    return 0;
  }
  if (isSet(args, 'version')) return showVersion(distribution);
  // For `opt`, `-name` and `-name<options>` are passes, as in older LLVM.
  const stray = valuesOf(args, UNKNOWN_FLAG).find((word) => name !== 'opt' || /^[^<]*=/.test(word));
  if (stray !== undefined) throw await (await loadHelp()).unknownFlag(stray, name);
  requireDialects(args);
  requireSeparateOutput(args);
  if (ownsProcess) tuneEngineFor(args.operands.length > 0 ? args.operands : ['-']);
  return RUNNERS[name]({ args, distribution });
}

async function showVersion(distribution: Invocation['distribution']): Promise<number> {
  writeResult(`gpuir ${versionOf(await distribution())}\n`);
  return 0;
}

function requireDialects(args: Arguments): void {
  for (const [flag, value] of args.flags) {
    if ((flag !== 'from' && flag !== 'to') || dialectNamed(value) !== undefined) continue;
    const known = `llvm${RELEASES[0]} to llvm${RELEASES.at(-1)}, dxil or nvvm`;
    throw new UsageError(`'${value}' is not a dialect for '--${flag}': write ${known}`);
  }
}
