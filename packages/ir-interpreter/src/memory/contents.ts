/** The bytes of one allocation. Only what was written takes room, so a vast zeroed global costs nothing. */
import type { Type } from '@gpuir/ir-core';
import type { Pointer } from '../values/datum.js';

/** Byte `index` of a pointer in memory. Copying it keeps what the pointer points into. */
export interface Fragment {
  readonly kind: 'fragment';
  readonly pointer: Pointer;
  readonly index: number;
  readonly width: number;
}

/** A byte of input that is only made up when it is read, so that it can suit the type it is read as. */
export interface Unread {
  readonly kind: 'unread';
  readonly source: { readonly identity: unknown; settle(offset: number, type: Type | undefined): Settled };
  readonly offset: number;
}

/** A number holds the byte in its low 8 bits and which of them are undef in the next 8, or is `POISON_CELL`. */
export type Settled = number | Fragment;

/** One byte of memory. */
export type Cell = Settled | Unread;

export const POISON_CELL = 1 << 16;
export const UNDEF_BITS = 0xff00;

/** What the bytes hold until they are written. Two backings with one `identity` hold the same. */
export interface Backing {
  readonly identity: unknown;
  cellAt(offset: number): Cell;
}

export function uniformBacking(cell: number): Backing {
  return { identity: cell, cellAt: () => cell };
}

export const PAGE_SIZE = 256;

type Page = (Cell | undefined)[];

export class Contents {
  private pages: Map<number, Page> | undefined = undefined;
  /** Most allocations are one page, and a map for each cost more than the rest of an `alloca`. */
  private first: Page | undefined = undefined;
  /** How many bytes its pages hold. */
  footprint = 0;

  constructor(
    readonly backing: Backing,
    private readonly size: number,
  ) {}

  at(offset: number): Cell {
    const index = Math.floor(offset / PAGE_SIZE);
    const page = index === 0 ? this.first : this.pages?.get(index);
    return page?.[offset - index * PAGE_SIZE] ?? this.backing.cellAt(offset);
  }

  set(offset: number, cell: Cell): void {
    const index = Math.floor(offset / PAGE_SIZE);
    const page = (index === 0 ? this.first : this.pages?.get(index)) ?? this.addPage(index);
    page[offset - index * PAGE_SIZE] = cell;
  }

  /** Calls `visit` for each byte that has been written. */
  forEachWritten(visit: (cell: Cell, offset: number) => void): void {
    for (const [index, page] of [[0, this.first] as const, ...(this.pages ?? [])]) {
      page?.forEach((cell, within) => visit(cell!, index * PAGE_SIZE + within));
    }
  }

  copy(): Contents {
    const copy = new Contents(this.backing, this.size);
    this.forEachWritten((cell, offset) => copy.set(offset, cell));
    return copy;
  }

  private addPage(index: number): Page {
    const page: Page = new Array(Math.min(this.size, PAGE_SIZE));
    this.footprint += page.length;
    if (index === 0) this.first = page;
    else (this.pages ??= new Map()).set(index, page);
    return page;
  }
}
