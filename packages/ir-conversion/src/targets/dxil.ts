/**
 * What sets DXC apart from LLVM 3.7: it lays a vector out as an array, aligned as its element is, and it may give an
 * `i8` four bytes. The new layout says as much of that as LLVM's syntax can, and `changeLayout` makes up the rest.
 */
import type { Conversion } from '../conversion.js';
import { alignVectorsByElement } from '../layout/vector-alignments.js';

export function leaveDxil(conversion: Conversion): void {
  conversion.layout = conversion.layout.map((part) => (part.startsWith('i8:') ? 'i8:8' : part));
  alignVectorsByElement(conversion);
}
