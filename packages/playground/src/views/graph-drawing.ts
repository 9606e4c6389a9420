/** Draws a graph that has been laid out: blocks as HTML, so that their rows are buttons, over edges in SVG. */
import { button, code, element } from '../page/elements.js';
import type { Graph, GraphBlock, GraphEdge, Point, Row, Tone } from '../protocol.js';

/** Every tone has a sign too, so that nothing is told by colour alone. */
export const SIGNS: Readonly<Record<Tone, string>> = { good: '=', warning: '≠', neutral: '', muted: '' };

export interface Drawing {
  readonly parts: readonly Element[];
  /** Indexed by id. */
  readonly rows: readonly HTMLElement[];
}

export function drawGraph(graph: Graph, choose: (id: number) => void): Drawing {
  const rows: HTMLElement[] = [];
  const rowButton = (
    { id, text, tooltip, category }: Row,
    className: string,
    content: readonly Node[],
  ): HTMLElement => {
    rows[id] = button(`${className} ${category?.tone ?? ''}`, content, () => choose(id));
    return Object.assign(rows[id], {
      tabIndex: -1,
      title: tooltip,
      ariaLabel: category ? `${text}, ${category.label}` : text,
    });
  };
  const boxOf = ({ x, y, width, label, rows: contents }: GraphBlock): HTMLElement => {
    const title = [element('b', '', [label.text]), element('span', 'verdict', [label.category?.label])];
    const box = element('div', `block ${label.category?.tone ?? 'neutral'}`, [
      rowButton(label, 'row label', title),
      ...contents.map((row) =>
        rowButton(row, 'row', [element('span', 'sign', [SIGNS[row.category?.tone ?? 'neutral']]), code(row.text)]),
      ),
    ]);
    Object.assign(box.style, { left: `${x}px`, top: `${y}px`, width: `${width}px` });
    return box;
  };
  const edges = shape('svg', { width: graph.width, height: graph.height, 'aria-hidden': 'true' });
  edges.append(...graph.edges.flatMap(shapesOf));
  const boxes = graph.blocks.map(boxOf);
  for (const { row } of graph.findings.items) if (row !== undefined) rows[row].classList.add('at-fault');
  return { parts: [edges, ...boxes], rows };
}

function shapesOf({ points, label }: GraphEdge): SVGElement[] {
  const [before, tip] = points.slice(-2);
  const degrees = (Math.atan2(tip.y - before.y, tip.x - before.x) * 180) / Math.PI;
  const shapes = [
    shape('path', { class: 'edge', d: curveThrough(points) }),
    shape('path', { class: 'arrow', d: 'M0 0L-8 -4V4Z', transform: `translate(${at(tip)}) rotate(${degrees})` }),
  ];
  if (label) shapes.push(Object.assign(shape('text', { x: label.x, y: label.y }), { textContent: label.text }));
  return shapes;
}

/** Each corner is rounded from the middle of the segment before it to the middle of the one after. */
function curveThrough(points: readonly Point[]): string {
  const middle = (a: Point, b: Point): string => at({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
  const corners = points.slice(1, -1).map((point, index) => `Q${at(point)} ${middle(point, points[index + 2])}`);
  return `M${at(points[0])}L${middle(points[0], points[1])}${corners.join('')}L${at(points.at(-1)!)}`;
}

function at({ x, y }: Point): string {
  return `${x} ${y}`;
}

function shape(tag: string, attributes: Readonly<Record<string, string | number>>): SVGElement {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return made;
}
