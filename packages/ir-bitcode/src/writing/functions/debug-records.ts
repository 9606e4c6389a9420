/** Drafts what follows an instruction: its location, and the debug records that stand before it in the text. */
import type { DebugRecord, MetadataNode } from '@gpuir/ir-core';
import { DEBUG_RECORD_LAYOUTS } from '../../records/instruction-fields.js';
import { FunctionCode } from '../../records/record-codes.js';
import { Mode } from '../draft.js';
import { addLocationEnd, locationOf } from '../metadata/locations.js';
import { Unwritable } from '../unwritable.js';
import type { Operands } from './operands.js';

export function draftLocation(out: Operands, node: MetadataNode): void {
  const { draft } = out;
  const location = locationOf(node, out.target);
  draft.number(location.line);
  draft.number(location.column);
  out.metadata(location.scope, Mode.PlusOne);
  if (location.inlinedAt === null) draft.number(0);
  else out.metadata(location.inlinedAt, Mode.PlusOne);
  addLocationEnd(draft, location);
  draft.end(FunctionCode.Location);
}

export function draftDebugRecord(out: Operands, { kind, operands }: DebugRecord): void {
  const layout = DEBUG_RECORD_LAYOUTS.find((each) => each.kind === kind);
  if (layout === undefined) throw new Unwritable(`#dbg_${kind} has no known number`);
  const [first] = operands;
  const plain =
    kind === 'value' && first.kind === 'value' && !out.isDefinedLater(first.value) ? first.value : undefined;
  const isPlain = plain?.kind === 'instruction' || plain?.kind === 'argument';
  for (let field = 0; field < operands.length; field++) {
    const index = layout.fields.indexOf(field);
    if (index === 0 && isPlain) {
      out.note(plain);
      out.value(plain);
    } else {
      out.metadata(operands[index]);
    }
  }
  out.draft.end(isPlain ? FunctionCode.PlainDebugValue : layout.code);
}
