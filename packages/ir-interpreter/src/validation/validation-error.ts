/** How a counterexample is reported. */
import { PassError } from '@gpuir/pass-registry';

const MAX_INPUTS_SHOWN = 16;

/** Thrown when a pass has changed what a function does. The message holds all the other fields. */
export class ValidationError extends PassError {
  constructor(
    /** '' where two modules were compared, and no pass was named. */
    readonly pass: string,
    /** The printed name of the function, or of a variable whose initializer is at fault. */
    readonly subject: string,
    /** Each argument, and each value that memory or an external call gave, as `what = value`. */
    readonly inputs: readonly string[],
    readonly difference: string,
  ) {
    const hidden = inputs.length - MAX_INPUTS_SHOWN;
    const shown = [...inputs.slice(0, MAX_INPUTS_SHOWN), ...(hidden > 0 ? [`and ${hidden} more`] : [])];
    const lines = shown.length === 0 ? ['  inputs: none'] : ['  inputs:', ...shown.map((input) => `    ${input}`)];
    const heading =
      pass === '' ? `the behavior of ${subject} has changed` : `pass '${pass}' changed the behavior of ${subject}`;
    super([heading, ...lines, `  first difference: ${difference}`].join('\n'));
  }
}
