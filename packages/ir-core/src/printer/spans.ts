/** Parts of a text that was printed out of order. */

/** The bytes from `start` up to `end`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Adds a span to a list, as part of the last where it can, so that writing the text takes few system calls. */
export function appendSpan(spans: Span[], span: Span): void {
  const last = spans.at(-1);
  if (last?.end === span.start) spans[spans.length - 1] = { start: last.start, end: span.end };
  else spans.push(span);
}

/** Views of those spans of the text that `chunks` hold. */
export function sliceChunks(chunks: readonly Uint8Array[], spans: readonly Span[]): Uint8Array[] {
  const starts = [0];
  for (const chunk of chunks) starts.push(starts.at(-1)! + chunk.length);
  const views: Uint8Array[] = [];
  for (const { start, end } of spans) {
    for (let i = lastAtOrBelow(starts, start); starts[i] < end; i++) {
      views.push(chunks[i].subarray(Math.max(start - starts[i], 0), end - starts[i]));
    }
  }
  return views;
}

function lastAtOrBelow(ascending: readonly number[], wanted: number): number {
  let low = 0;
  for (let high = ascending.length; high - low > 1;) {
    const middle = (low + high) >>> 1;
    if (ascending[middle] <= wanted) low = middle;
    else high = middle;
  }
  return low;
}
