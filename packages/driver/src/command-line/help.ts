/** The text of `--help`, and the complaints about words that the command line does not know. */
import { UsageError } from '@gpuir/pass-registry';
import { loadSuggestions } from '@gpuir/toolkit/internal';
import type { Command } from './command.js';
import { type CommandName, COMMANDS } from './commands.js';
import type { Flag } from './parse-arguments.js';

export function generalHelp(): string {
  return sections({
    Usage: ['gpuir COMMAND [options]', 'gpuir COMMAND --help', 'gpuir --version'],
    Commands: columns(Object.entries(COMMANDS).map(([name, command]) => [name, command.summary])),
    Examples: Object.values(COMMANDS).map((command) => command.examples[0]),
  });
}

export function commandHelp(name: CommandName): string {
  const { operands, summary, flags, examples }: Command = COMMANDS[name];
  const files = operands.includes('FILE')
    ? '\nA FILE is IR text, bitcode or a DXIL container; - is standard input.'
    : '';
  return `${summary}.${files}\n\n${sections({
    Usage: [`gpuir ${name} [options] ${operands}`],
    'Options (with one dash or two)': columns(
      Object.entries(flags).map(([each, flag]) => [syntaxOf(each, flag), flag.description]),
    ),
    Examples: examples,
  })}`;
}

export async function unknownCommand(word: string): Promise<UsageError> {
  const { suggestion } = await loadSuggestions();
  const advice = suggestion(word, Object.keys(COMMANDS)) || `: the commands are ${Object.keys(COMMANDS).join(', ')}`;
  return new UsageError(`unknown command '${word}'${advice}`);
}

export async function unknownFlag(word: string, command: CommandName): Promise<UsageError> {
  const { suggestion } = await loadSuggestions();
  const [written, dashes] = /^(--?)[^=]*/.exec(word)!;
  const flags = Object.keys(COMMANDS[command].flags).map((name) => dashes + name);
  return new UsageError(`unknown option '${written}'${suggestion(written, flags) || `: see gpuir ${command} --help`}`);
}

function syntaxOf(name: string, flag: Flag): string {
  const value = flag.choices?.join('|') ?? flag.value;
  const dashed = name.length === 1 ? `-${name}` : `--${name}`;
  if (value === undefined) return dashed;
  return flag.optional ? `${dashed}[=${value}]` : `${dashed} ${value}`;
}

function columns(rows: readonly (readonly [string, string])[]): string[] {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `${left.padEnd(width)}  ${right}`);
}

function sections(byTitle: Readonly<Record<string, readonly string[]>>): string {
  return Object.entries(byTitle)
    .map(([title, lines]) => `${title}:\n${lines.map((line) => `  ${line}\n`).join('')}`)
    .join('\n');
}
