/** The commands. Parsing, help and the test of the manual all read this table. */
import { analyze } from './usage/analyze.js';
import { diff } from './usage/diff.js';
import { info } from './usage/info.js';
import { launch } from './usage/launch.js';
import { link } from './usage/link.js';
import { lint } from './usage/lint.js';
import { opt } from './usage/opt.js';
import { passes } from './usage/passes.js';
import { reduce } from './usage/reduce.js';
import { run } from './usage/run.js';
import { validate } from './usage/validate.js';

export const COMMANDS = { opt, launch, lint, info, validate, link, diff, reduce, analyze, run, passes };

export type CommandName = keyof typeof COMMANDS;
