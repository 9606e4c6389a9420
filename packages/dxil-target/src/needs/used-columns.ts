/**
 * Keeps a signature's masks true when a pass uses a new column, or picks a row at run time, since a driver may leave
 * out or scatter what they omit. They only grow: one that says too much is harmless.
 */
import type { Module } from '@gpuir/ir-core';
import { EntryField, stageOf } from '../shader/entry-points.js';
import { numberOf } from '../shader/handles.js';
import { ElementTag } from '../shader/signatures.js';
import { nodesOf, Tags, word } from '../shader/tuples.js';
import type { ShaderNeeds } from './needs.js';

const [INPUTS, OUTPUTS, PATCH_CONSTANTS] = [0, 1, 2];

/** The operations that DXC counts. Each takes an element's id, a row and a column, in that order. */
const SIGNATURES_USED: Readonly<Partial<Record<string, number>>> = {
  LoadInput: INPUTS,
  StoreOutput: OUTPUTS,
  StoreVertexOutput: OUTPUTS,
  LoadPatchConstant: PATCH_CONSTANTS,
  StorePatchConstant: PATCH_CONSTANTS,
  StorePrimitiveOutput: PATCH_CONSTANTS,
};

export function markUsedColumns(module: Module, needs: ShaderNeeds): void {
  // A library gets the masks when it is linked.
  if (stageOf(module) === 'library') return;
  if (needs.validator >= 1) growMasks(module, needs, ElementTag.IndexedMask, (row) => row === undefined);
  if (needs.validator >= 5) growMasks(module, needs, ElementTag.UsedMask, () => true);
}

/** `counts` is given the row of an access, if that is a constant. */
function growMasks(module: Module, needs: ShaderNeeds, tag: number, counts: (row?: number) => boolean): void {
  for (const node of module.getNamedMetadata('dx.entryPoints')) {
    const [fn, signatures] = [node.getValue(EntryField.Function), node.getNode(EntryField.Signatures)];
    const entry = fn?.kind === 'function' ? needs.entries.get(fn) : undefined;
    if (entry === undefined || signatures === undefined) continue;
    const used = [INPUTS, OUTPUTS, PATCH_CONSTANTS].map(() => new Map<number | undefined, number>());
    for (const [call, { name }] of [entry.fn, entry.patchConstantFunction].flatMap((each) =>
      each ? needs.callsIn(each) : [],
    )) {
      const masks = used[SIGNATURES_USED[name] ?? -1];
      if (masks === undefined || call.operandCount < 5 || !counts(numberOf(call.operand(2)))) continue;
      const [id, column] = [numberOf(call.operand(1)), numberOf(call.operand(3))];
      if (column !== undefined && column < 4) masks.set(id, (masks.get(id) ?? 0) | (1 << column));
    }

    // Equal elements are one node, even of different signatures, so what changes is copied.
    let isChanged = false;
    const lists = used.map((masks, index) => {
      const elements = nodesOf(signatures.getNode(index)).map((element) => {
        const tags = new Tags(element.getNode(10));
        const old = tags.number(tag) ?? 0;
        const mask = old | (masks.get(element.getNumber(0)) ?? 0);
        if (mask === old) return element;
        isChanged = true;
        return module.metadataTuple([...element.operands.slice(0, 10), tags.with(module, tag, word(module, mask))]);
      });
      return elements.length === 0 ? null : module.metadataTuple(elements);
    });
    if (isChanged) node.set(EntryField.Signatures, module.metadataTuple(lists));
  }
}
