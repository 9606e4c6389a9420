/** Words the commonest error, and notices when it is one that opaque pointers would not have. */
import type { Type } from '../types/type.js';

export const OPAQUE_HINT = ' (if this text is meant for opaque pointers, read it with -opaque-pointers)';

export function mismatchMessage(what: string, actual: Type, wanted: Type): string {
  return `${what} has the type ${actual}, but ${wanted} is needed${sameIfOpaque(actual, wanted) ? OPAQUE_HINT : ''}`;
}

function sameIfOpaque(a: Type, b: Type): boolean {
  if (a === b) return true;
  if (a.kind === 'pointer') return b.kind === 'pointer' && a.addressSpace === b.addressSpace;
  if (a.kind === 'array' || a.kind === 'vector') {
    return b.kind === a.kind && a.length === b.length && sameIfOpaque(a.element, b.element);
  }
  if (a.kind !== 'struct' || b.kind !== 'struct' || a.name !== undefined || b.name !== undefined) return false;
  return a.fields.length === b.fields.length && a.fields.every((field, i) => sameIfOpaque(field, b.fields[i]));
}
