/** The one place that sets V8's flags. They pay only on large work: setting any makes Node's own code load slower. */

const LARGE_WORK = 1 << 20;

const FLAGS = [
  // Less inlining keeps the optimiser from spending longer on the parser than the parser runs.
  '--max-inlined-bytecode-size=60',
  '--max-inlined-bytecode-size-cumulative=120',
  // After the top level, whose objects all survive, V8 may put those of bodies in the old space too, which cost a third more memory.
  '--no-allocation-site-pretenuring',
];

let tuned = false;

/** Call it before working on that many bytes of input. */
export function tuneEngineFor(bytes: number): void {
  if (tuned || bytes < LARGE_WORK) return;
  tuned = true;
  // The flags are the process's, so workers have them already, or must do without.
  if (!process.getBuiltinModule('node:worker_threads').isMainThread) return;
  const v8 = process.getBuiltinModule('node:v8');
  for (const flag of FLAGS) v8.setFlagsFromString(flag);
}
