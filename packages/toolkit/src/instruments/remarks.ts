/** Shows what passes say they did, and why they declined. */
import { printName } from '@gpuir/ir-core';
import type { Instrument } from '@gpuir/pass-registry';
import { locationOf, oneLine } from '../places.js';

/** Which passes to listen to, by a pattern over their names. A kind that has none is not shown. */
export interface RemarkFilters {
  readonly applied?: RegExp;
  readonly missed?: RegExp;
}

/** Writes `file:line:column: remark: message [pass in @function]`, with `missed` for a refusal. */
export function remarkInstrument(write: (text: string) => void, filters: RemarkFilters): Instrument {
  return {
    remark({ step, module, fn }, { kind, message, at }) {
      const filter = filters[kind];
      if (filter === undefined || step.name.search(filter) < 0) return;
      const subject = at ?? fn;
      const location = subject && locationOf(subject);
      const place = location ? `${location.file}:${location.line}:${location.column}` : module.name;
      const origin = `${kind === 'missed' ? 'missed by ' : ''}${step.name}${fn ? ` in ${printName(fn)}` : ''}`;
      write(`${oneLine(`${place && `${place}: `}remark: ${message} [${origin}]`)}\n`);
    },
  };
}
