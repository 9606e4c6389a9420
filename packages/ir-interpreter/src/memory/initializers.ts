/** Lays out a global's initializer as bytes, one page at a time and only when that page is read. */
import { type Constant, elementOf, memberCountOf } from '@gpuir/ir-core';
import type { Machine } from '../machine/machine.js';
import { type Backing, type Cell, PAGE_SIZE, POISON_CELL } from './contents.js';
import { encode, memberOffsetOf } from './encoding.js';

export function initializerBacking(initializer: Constant, machine: Machine): Backing {
  const pages = new Map<number, Cell[]>();
  return {
    identity: initializer,
    cellAt(offset) {
      if (initializer.kind === 'zero') return 0;
      if (initializer.kind === 'undef') return machine.undefCell;
      const start = offset - (offset % PAGE_SIZE);
      let page = pages.get(start);
      if (page === undefined) {
        machine.memory.charge(PAGE_SIZE);
        // Padding is zero, as a compiler emits it.
        pages.set(start, (page = new Array<Cell>(PAGE_SIZE).fill(0)));
        layOut(initializer, -start, page, machine);
      }
      return page[offset - start];
    },
  };
}

/** Writes the part of a constant that falls on the page. `start` is where it begins, from the start of the page. */
function layOut(constant: Constant, start: number, page: Cell[], machine: Machine): void {
  const { type } = constant;
  const { layout } = machine;
  const [from, to] = [Math.max(start, 0), Math.min(start + layout.storeSizeOf(type), PAGE_SIZE)];
  if (from >= to || constant.kind === 'zero') return;
  if (constant.kind === 'undef' || constant.kind === 'poison') {
    page.fill(constant.kind === 'undef' ? machine.undefCell : POISON_CELL, from, to);
  } else if (constant.kind === 'string') {
    // DXIL's layouts pad an `i8` to four bytes.
    const stride = layout.allocSizeOf(constant.type.element);
    for (let at = from; at < to; at++) {
      if ((at - start) % stride === 0) page[at] = constant.bytes.charCodeAt((at - start) / stride);
    }
  } else if (constant.kind === 'aggregate' && type.kind !== 'vector') {
    const first = type.kind === 'array' ? Math.floor((from - start) / layout.allocSizeOf(type.element)) : 0;
    for (let index = first; index < memberCountOf(type); index++) {
      const at = start + memberOffsetOf(type, index, layout);
      if (at >= to) break;
      layOut(elementOf(constant, index)!, at, page, machine);
    }
  } else {
    const cells = encode(machine.valueOf(constant), type, machine);
    for (let at = from; at < to; at++) page[at] = cells[at - start];
  }
}
