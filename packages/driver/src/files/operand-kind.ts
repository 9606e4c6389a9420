/** Tells an operand that names one input from one that names many. */
import { fs } from '../node-modules.js';

export const GLOB_CHARACTER = /[*?[{]/;

/** What exists is never a glob, whatever is in its name. What is missing is a file, so that reading it says so. */
export function kindOfOperand(operand: string): 'file' | 'folder' | 'glob' {
  if (operand === '-') return 'file';
  if (fs.existsSync(operand)) return fs.statSync(operand).isDirectory() ? 'folder' : 'file';
  return GLOB_CHARACTER.test(operand) ? 'glob' : 'file';
}
