import type { Diagnostic, SourceLocation } from './diagnostic.js';

const NEWLINE = 10;
/** How much of a line is kept after the column. A line may be a megabyte of array elements. */
const EXCERPT_TAIL = 1000;

/** The text that a module was read from. It turns byte offsets into lines and columns on demand. */
export class SourceFile {
  private lineStarts: number[] | undefined = undefined;

  constructor(
    readonly name: string,
    readonly bytes: Uint8Array,
  ) {}

  locate(offset: number): SourceLocation {
    const line = this.lineIndex(offset);
    return { file: this.name, line: line + 1, column: this.decode(this.lineStarts![line], offset).length + 1 };
  }

  diagnose(severity: Diagnostic['severity'], message: string, offset: number): Diagnostic {
    const location = this.locate(offset);
    const starts = this.lineStarts!;
    const end = Math.min(starts[location.line] ?? this.bytes.length, offset + EXCERPT_TAIL);
    const excerpt = this.decode(starts[location.line - 1], end).replace(/\r?\n$/, '');
    return { severity, message, ...location, excerpt };
  }

  private decode(start: number, end: number): string {
    return new TextDecoder().decode(this.bytes.subarray(start, end));
  }

  private lineIndex(offset: number): number {
    const starts = (this.lineStarts ??= this.findLineStarts());
    let low = 0;
    let high = starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >>> 1;
      if (starts[middle] <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  private findLineStarts(): number[] {
    const starts = [0];
    for (let at = this.bytes.indexOf(NEWLINE); at >= 0; at = this.bytes.indexOf(NEWLINE, at + 1)) starts.push(at + 1);
    return starts;
  }
}
