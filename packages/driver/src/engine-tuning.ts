/**
 * The one place that sets V8's flags. They pay only on large work: setting any makes Node's own code load slower.
 * They are set before a command starts, or not at all, since V8 may abort if one changes under its optimiser.
 */
import { kindOfOperand } from './files/operand-kind.js';
import { sizeOf } from './files/paths.js';

const LARGE_WORK = 1 << 20;

const FLAGS = [
  // Less inlining keeps the optimiser from spending longer on the parser than the parser runs.
  '--max-inlined-bytecode-size=60',
  '--max-inlined-bytecode-size-cumulative=120',
  // After the top level, whose objects all survive, V8 may put those of bodies in the old space too, which cost a third more memory.
  '--no-allocation-site-pretenuring',
];

/** With more operands than this the work is taken for large, so that sizing them never wakes the optimiser. */
const MOST_SIZED = 32;

/** Call it once in a process, before any work. */
export function tuneEngineFor(operands: readonly string[]): void {
  const bytesOf = (operand: string): number =>
    kindOfOperand(operand) === 'file' ? sizeOf(operand === '-' ? '/dev/stdin' : operand) : LARGE_WORK;
  if (operands.length <= MOST_SIZED && operands.reduce((sum, each) => sum + bytesOf(each), 0) < LARGE_WORK) return;
  const v8 = process.getBuiltinModule('node:v8');
  for (const flag of FLAGS) v8.setFlagsFromString(flag);
}
