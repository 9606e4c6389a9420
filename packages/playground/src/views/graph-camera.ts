/** Pans and zooms the graph. */
import { select, type Selection } from 'd3-selection';
import { type D3ZoomEvent, zoom, zoomIdentity, zoomTransform } from 'd3-zoom';

const SMALLEST_LEGIBLE_SCALE = 0.8;
const MARGIN = 40;

export class GraphCamera {
  private readonly behaviour = zoom<HTMLElement, unknown>().scaleExtent([0.02, 2.5]).clickDistance(4);
  private readonly frame: Selection<HTMLElement, unknown, null, undefined>;
  private size = { width: 1, height: 1 };

  constructor(
    private readonly viewport: HTMLElement,
    scene: HTMLElement,
  ) {
    this.behaviour.on('zoom', ({ transform: { x, y, k } }: D3ZoomEvent<HTMLElement, unknown>) => {
      scene.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px) scale(${k})`;
    });
    this.frame = select(viewport).call(this.behaviour).on('dblclick.zoom', null);
  }

  resize(size: { width: number; height: number }): void {
    this.size = size;
  }

  fit(): void {
    this.place(this.fittingScale, this.size.width / 2);
  }

  /** Shows all of the graph if it is legible that way, and else its top, around `entryCentre` if it is too wide. */
  start(entryCentre: number): void {
    const scale = Math.max(this.fittingScale, SMALLEST_LEGIBLE_SCALE);
    this.place(scale, this.size.width * scale > this.viewport.clientWidth ? entryCentre : this.size.width / 2);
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
  }

  private get fittingScale(): number {
    return Math.min(1, this.viewport.clientWidth / this.size.width, this.viewport.clientHeight / this.size.height);
  }

  private place(scale: number, centre: number): void {
    const { clientWidth, clientHeight } = this.viewport;
    const top = Math.max(0, (clientHeight - this.size.height * scale) / 2);
    this.behaviour.transform(this.frame, zoomIdentity.translate(clientWidth / 2 - centre * scale, top).scale(scale));
  }
}
