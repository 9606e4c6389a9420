/** Pans and zooms the graph. */
import { select, type Selection } from 'd3-selection';
import { type D3ZoomEvent, zoom, zoomIdentity, zoomTransform } from 'd3-zoom';
import { type Graph, type GraphBlock, ROW_HEIGHT } from '../protocol.js';

const SMALLEST_LEGIBLE_SCALE = 0.8;
const MARGIN = 40;

export class GraphCamera {
  private readonly behaviour = zoom<HTMLElement, unknown>().scaleExtent([0.02, 2.5]).clickDistance(4);
  private readonly frame: Selection<HTMLElement, unknown, null, undefined>;
  private graph: Pick<Graph, 'width' | 'height' | 'blocks'> = { width: 1, height: 1, blocks: [] };

  constructor(
    private readonly viewport: HTMLElement,
    scene: HTMLElement,
  ) {
    this.behaviour.on('zoom', ({ transform: { x, y, k } }: D3ZoomEvent<HTMLElement, unknown>) => {
      scene.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px) scale(${k})`;
    });
    this.frame = select(viewport).call(this.behaviour).on('dblclick.zoom', null);
  }

  /** Shows all of the graph if it is legible that way, and else its top, around the entry if it is too wide. */
  start(graph: Graph): void {
    this.graph = graph;
    const [entry] = graph.blocks;
    const scale = Math.max(this.fittingScale, SMALLEST_LEGIBLE_SCALE);
    this.place(scale, graph.width * scale > this.viewport.clientWidth ? entry.x + entry.width / 2 : graph.width / 2);
  }

  /**
   * Goes on to another drawing of the same function. Of the blocks that both have, the one nearest the middle of the
   * view stays where it is. If that leaves nothing in view, it starts afresh.
   */
  follow(graph: Graph): void {
    const now = new Map(graph.blocks.map((block) => [block.label.text, block]));
    const [anchor] = this.graph.blocks
      .filter(({ label }) => now.has(label.text))
      .sort((a, b) => Math.hypot(...this.gapTo(a)) - Math.hypot(...this.gapTo(b)));
    const moved = anchor && now.get(anchor.label.text);
    if (moved) this.behaviour.translateBy(this.frame, anchor.x - moved.x, anchor.y - moved.y);
    this.graph = graph;
    const { clientWidth, clientHeight } = this.viewport;
    const gaps = graph.blocks.map((block) => this.gapTo(block));
    if (!gaps.some(([x, y]) => x < clientWidth / 2 - MARGIN && y < clientHeight / 2 - MARGIN)) this.start(graph);
  }

  fit(): void {
    this.place(this.fittingScale, this.graph.width / 2);
  }

  zoomBy(factor: number): void {
    this.behaviour.scaleBy(this.frame, factor);
  }

  /** In pixels of the screen. */
  panBy(x: number, y: number): void {
    const { k } = zoomTransform(this.viewport);
    this.behaviour.translateBy(this.frame, x / k, y / k);
  }

  reveal(row: HTMLElement): void {
    const [inner, outer] = [row.getBoundingClientRect(), this.viewport.getBoundingClientRect()];
    const shift = (start: number, end: number): number => (start > 0 ? start + MARGIN : end < 0 ? end - MARGIN : 0);
    const x =
      inner.width > outer.width ? outer.left - inner.left : shift(outer.left - inner.left, outer.right - inner.right);
    this.panBy(x, shift(outer.top - inner.top, outer.bottom - inner.bottom));
    // On a phone the page itself may have to move.
    row.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }

  /** How far the block is from the middle of the view, across and down, in pixels of the screen. */
  private gapTo({ x, y, width, rows }: GraphBlock): [number, number] {
    const transform = zoomTransform(this.viewport);
    const [left, top] = transform.apply([x, y]);
    const [right, bottom] = transform.apply([x + width, y + (rows.length + 1) * ROW_HEIGHT]);
    const [across, down] = [this.viewport.clientWidth / 2, this.viewport.clientHeight / 2];
    return [Math.max(0, left - across, across - right), Math.max(0, top - down, down - bottom)];
  }

  private get fittingScale(): number {
    return Math.min(1, this.viewport.clientWidth / this.graph.width, this.viewport.clientHeight / this.graph.height);
  }

  private place(scale: number, centre: number): void {
    const { clientWidth, clientHeight } = this.viewport;
    const top = Math.max(0, (clientHeight - this.graph.height * scale) / 2);
    this.behaviour.transform(this.frame, zoomIdentity.translate(clientWidth / 2 - centre * scale, top).scale(scale));
  }
}
