/**
 * Reads arguments as LLVM's tools do: one dash or two, a value after `=` or a space, and any other word with a dash
 * left for `opt` to take as a pass. No argument library reads that syntax.
 */
import { UsageError } from '@gpuir/pass-registry';

/** One flag of a command. With neither `value` nor `choices` it is a switch, which also takes `=0` or `=1`. */
export interface Flag {
  readonly description: string;
  /** What help calls its value. */
  readonly value?: string;
  readonly choices?: readonly string[];
  /** The value may be left out, so it can only follow `=`. */
  readonly optional?: true;
}

/** A command's arguments, as plain data that a worker can be sent. */
export interface Arguments {
  /** In the order given. A switch, or a flag whose value was left out, has the value ''. */
  readonly flags: readonly (readonly [name: string, value: string])[];
  readonly operands: readonly string[];
}

/** The name under which a word such as `-dce`, which is no flag of the command, is listed. */
export const UNKNOWN_FLAG = '';

const SWITCH_VALUES = new Map(Object.entries({ 1: true, true: true, 0: false, false: false }));
const NEGATIVE_NUMBER = /^-(\d|\.\d|inf$|nan$)/i;

export function parseArguments(words: readonly string[], declared: Readonly<Record<string, Flag>>): Arguments {
  let flags: [string, string][] = [];
  const operands: string[] = [];
  for (let i = 0; i < words.length; i++) {
    const word = words[i];
    if (word === '--') return { flags, operands: operands.concat(words.slice(i + 1)) };
    if (word === '-' || !word.startsWith('-') || NEGATIVE_NUMBER.test(word)) {
      operands.push(word);
      continue;
    }
    const [, name, attached] = /^-(j)(\d+)$/.exec(word) ?? /^--?([^=]*)(?:=(.*))?$/s.exec(word)!;
    const flag = Object.hasOwn(declared, name) ? declared[name] : undefined;
    if (flag === undefined) {
      flags.push([UNKNOWN_FLAG, word]);
    } else if (flag.value === undefined && flag.choices === undefined) {
      const on = SWITCH_VALUES.get(attached ?? '1');
      if (on === undefined) throw new UsageError(`'${word}' takes no value, other than 0 or 1`);
      flags = flags.filter(([other]) => other !== name);
      if (on) flags.push([name, '']);
    } else {
      flags.push([name, checkValue(word, flag, attached ?? (flag.optional ? '' : words[++i]))]);
    }
  }
  return { flags, operands };
}

function checkValue(word: string, { choices, optional }: Flag, value: string | undefined): string {
  if (value === undefined) throw new UsageError(`'${word}' needs a value`);
  if (choices === undefined || choices.includes(value) || (optional && value === '')) return value;
  throw new UsageError(`'${value}' is not a value for '${word.split('=')[0]}': write ${choices.join(' or ')}`);
}

/** Every value of a flag that may be repeated. */
export function valuesOf(args: Arguments, name: string): string[] {
  return args.flags.filter(([each]) => each === name).map(([, value]) => value);
}

/** The last value of a flag, or undefined if it was not given. */
export function valueOf(args: Arguments, name: string): string | undefined {
  return valuesOf(args, name).at(-1);
}

export function isSet(args: Arguments, name: string): boolean {
  return args.flags.some(([each]) => each === name);
}

/** The value of a flag that takes a whole number from 1. */
export function countOf(args: Arguments, name: string): number | undefined {
  const text = valueOf(args, name);
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text) && Number(text) > 0) return Number(text);
  throw new UsageError(`'${text}' is not a value for '${name}': write a whole number from 1`);
}
