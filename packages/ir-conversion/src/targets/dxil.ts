/**
 * What sets DXC apart from LLVM 3.7: it lays a vector out as an array, aligned as its element is, and it may give an
 * `i8` four bytes. The new layout says as much of that as LLVM's syntax can, and `changeLayout` makes up the rest.
 */
import { type Module, undef, ValueAsMetadata } from '@gpuir/ir-core';
import type { Conversion } from '../conversion.js';
import { alignVectorsByElement } from '../layout/vector-alignments.js';

export function leaveDxil(conversion: Conversion): void {
  conversion.layout = conversion.layout.map((part) => (part.startsWith('i8:') ? 'i8:8' : part));
  alignVectorsByElement(conversion);
  for (const type of conversion.nodes('DIBasicType')) {
    // DXC describes its built-in objects with encodings of its own, which are too large for DWARF.
    if ((type.getNumber('encoding') ?? 0) <= 0xff) continue;
    conversion.dropHint("one of DXC's own encodings from debug info");
    type.delete('encoding');
  }
  // A later release would take the triple's layout for one that says nothing.
  if (conversion.layout.length === 0) conversion.layout = ['e'];
}

/** DXC takes nothing from the triple, and the size of a pointer cannot be made up for. */
export function enterDxil(conversion: Conversion): void {
  const bits = conversion.input.dataLayout.pointerBits();
  if (bits !== conversion.module.dataLayout.pointerBits()) conversion.layout = ['e', `p:${bits}:${bits}`];
  if (conversion.input.dialect.opaquePointers) retypeResources(conversion.module);
}

/** The operands of a record in `!dx.resources`. */
const [SYMBOL, COUNT] = [1, 5];

/** A record names its resource by an `undef` pointer. DXC needs that to be to a struct, or for a range to an array. */
function retypeResources(module: Module): void {
  const { types } = module;
  const lists = module.getNamedMetadata('dx.resources').flatMap((classes) => classes.operands);
  for (const record of lists.flatMap((list) => (list?.kind === 'node' ? list.operands : []))) {
    if (record?.kind !== 'node' || record.getValue(SYMBOL)?.kind !== 'undef') continue;
    const name = 'dx.types.Resource';
    const resource = types.getStruct(name) ?? types.addStruct(name, [types.i32]);
    const size = record.getValue(COUNT);
    const count = size?.kind === 'int' ? Math.max(0, Number(size.signed)) : 1;
    const value = undef(types.pointer(count === 1 ? resource : types.array(resource, count)));
    record.set(SYMBOL, ValueAsMetadata.of(value));
  }
}
