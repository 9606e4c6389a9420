/** States, for each size of vector that a module keeps in memory, that it is aligned as its element is. */
import type { Type } from '@gpuir/ir-core';
import type { Conversion } from '../conversion.js';

/** The types of the module's objects, addresses and accesses. */
function typesInMemory(conversion: Conversion): Set<Type> {
  const types = new Set<Type>([
    ...conversion.instructions('getelementptr').map((address) => address.sourceElementType),
    ...conversion.instructions('alloca').map((alloca) => alloca.allocatedType),
    ...conversion.module.variables().map((variable) => variable.valueType),
    ...[...conversion.instructions('load'), ...conversion.instructions('store')].map((access) => access.accessType),
    ...conversion.module.types.structs(),
  ]);
  for (const type of types) {
    if (type.kind === 'array') types.add(type.element);
    else if (type.kind === 'struct') for (const field of type.fields) types.add(field);
  }
  return types;
}

/** A layout has one alignment for each size, so where two elements compete the lesser is taken. */
export function alignVectorsByElement(conversion: Conversion): void {
  const layout = conversion.input.dataLayout;
  const alignments = new Map<number, number>();
  for (const type of typesInMemory(conversion)) {
    if (type.kind !== 'vector' || type.scalable) continue;
    const bits = layout.bitSizeOf(type);
    if (bits < 2 ** 24)
      alignments.set(bits, Math.min(alignments.get(bits) ?? Infinity, layout.abiAlignmentOf(type) * 8));
  }
  const kept = conversion.layout.filter((part) => part !== 've' && !alignments.has(Number(/^v(\d+)/.exec(part)?.[1])));
  const added = [...alignments].sort(([a], [b]) => a - b).map(([bits, alignment]) => `v${bits}:${alignment}`);
  conversion.layout = [...kept, ...added];
}
