/** What the views have in common. */
import type { ValidRun } from '../protocol.js';

/** The panel under one tab. */
export interface View {
  /** Called once for each run, when the panel is visible. */
  show(run: ValidRun): void;
  /** Called when another input is opened, to forget what was chosen in the last one. */
  reset?(): void;
}
