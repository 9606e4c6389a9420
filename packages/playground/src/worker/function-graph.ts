/** One function's control-flow graph: its layout, and what is known of each row. */
import { type EdgeLabel, Graph as Layout, type GraphLabel, layout, type NodeLabel } from '@dagrejs/dagre';
import { type BasicBlock, type IrFunction, type Place, printName } from '@gpuir/ir-core';
import {
  capped,
  type Colouring,
  type Explanation,
  type Graph,
  type GraphEdge,
  type Row,
  ROW_HEIGHT,
  type RowNote,
} from '../protocol.js';
import type { RuleFinding } from './findings.js';
import { briefTextOf, contentsOf, namesOf, noteOn, rowIdsOf, rowTextOf, shortened, type Subject } from './notes.js';
import { type Verdicts, verdictsBy } from './verdicts.js';

/** Past these, layout takes many seconds and the picture says little. */
const MOST = { blocks: 200, edges: 400, instructions: 2500 } as const;
const MOST_CAUSES = 30;
const MOST_FINDINGS = 5;
const COLUMNS = 46;
/** In pixels: a row's padding, sign and tag, and a label's badge. */
const ROW_MARGINS = 68;
const BADGE_WIDTH = 130;
/** In pixels: how far a block's edge to itself stands out from its side. */
const LOOP_WIDTH = 28;

export function whyTooLarge(fn: IrFunction): string | undefined {
  const blocks = fn.blocks();
  const sizes = {
    blocks: blocks.length,
    edges: blocks.reduce((sum, block) => sum + new Set(block.successors()).size, 0),
    instructions: fn.instructions().length,
  };
  const over = (Object.keys(MOST) as (keyof typeof MOST)[]).find((what) => sizes[what] > MOST[what]);
  if (over === undefined) return undefined;
  const [size, most] = [sizes[over], MOST[over]].map((count) => count.toLocaleString('en'));
  return `${printName(fn)} has ${size} ${over}, and the page draws up to ${most}. For Graphviz, use gpuir analyze --format dot.`;
}

export class FunctionGraph {
  private readonly subjects: readonly Subject[];
  private readonly ids: ReadonlyMap<Place, number>;
  private readonly verdicts: Verdicts;

  constructor(
    private readonly fn: IrFunction,
    colouring: Colouring,
    kernel: string | undefined,
  ) {
    this.ids = rowIdsOf(fn);
    this.subjects = [...this.ids.keys()] as Subject[];
    this.verdicts = verdictsBy[colouring](fn, kernel);
  }

  layOut(characterWidth: number): Graph {
    const graph = new Layout<GraphLabel, NodeLabel, EdgeLabel>();
    graph.setGraph({ nodesep: 28, ranksep: 26, marginx: 20, marginy: 20 });
    const keyOf = (block: BasicBlock): string => `block ${this.ids.get(block)}`;
    const boxes = this.fn.blocks().map((block) => {
      const label = this.rowOf(block);
      const rows = contentsOf(block).map((subject) => this.rowOf(subject));
      const columns = rows.reduce((most, { text }) => Math.max(most, text.length), 0);
      const widths = [columns * characterWidth + ROW_MARGINS, label.text.length * characterWidth + BADGE_WIDTH];
      const size = { width: Math.ceil(Math.max(...widths)), height: (rows.length + 1) * ROW_HEIGHT + 10 };
      graph.setNode(keyOf(block), size);
      return { block, label, rows };
    });
    const edges = boxes.flatMap(({ block }) =>
      [...exitsOf(block)].map(([to, text]) => {
        const size = text === '' ? {} : { width: text.length * characterWidth, height: 14, labelpos: 'c' as const };
        graph.setEdge(
          keyOf(block),
          keyOf(to),
          to === block ? { ...size, width: LOOP_WIDTH + text.length * characterWidth } : size,
        );
        return { from: keyOf(block), to: keyOf(to), text };
      }),
    );
    layout(graph);
    const { remark, kernels = [], kernel, findings = [] } = this.verdicts;
    return {
      width: graph.graph().width!,
      height: graph.graph().height!,
      blocks: boxes.map(({ block, label, rows }) => {
        const { x, y, width, height } = graph.node(keyOf(block));
        return { x: Math.round(x! - width / 2), y: Math.round(y! - height / 2), width, label, rows };
      }),
      edges: edges.map(({ from, to, text }) => {
        if (from === to) return loopBeside(graph.node(from), text, characterWidth);
        const { points, x, y } = graph.edge(from, to);
        return { points: points!, label: text === '' ? undefined : { text, x: x!, y: y! } };
      }),
      remark,
      kernels: namesOf(kernels),
      kernel: kernel && printName(kernel),
      findings: capped(
        findings.map(({ at, message }) => this.noteOn(at, message)),
        MOST_FINDINGS,
      ),
    };
  }

  explain(id: number): Explanation {
    const subject = this.subjects[id];
    const note = (place: Place, message: string): RowNote => this.noteOn(place, message);
    const annotation = this.annotationOf(subject);
    const varies = annotation?.category?.tone === 'warning';
    const causes = this.findingAt(subject)?.trace ?? ((varies && this.verdicts.causesOf?.(subject)) || []);
    const users = new Set(subject.users().filter((user) => user.kind === 'instruction'));
    return {
      name: subject.kind === 'instruction' && subject.type.kind === 'void' ? subject.opcode : printName(subject),
      definition: note(subject, annotation?.comment ?? ''),
      category: annotation?.category,
      uses: [...users].map((user) => note(user, '')).sort((a, b) => a.row! - b.row!),
      causes: {
        items: causes.slice(0, MOST_CAUSES).map(({ at, message }) => note(at, message)),
        total: causes.length,
      },
    };
  }

  private noteOn(place: Place, message: string): RowNote {
    return { ...noteOn(place, message), row: this.ids.get(place) };
  }

  private rowOf(subject: Subject): Row {
    const text = rowTextOf(subject);
    // A callee's name is what tells one call from another, so only the arguments give way.
    const columns = subject.kind === 'instruction' && subject.opcode === 'call' ? text.indexOf('(') + 8 : 0;
    return {
      id: this.ids.get(subject)!,
      text: shortened(text, Math.min(2 * COLUMNS, Math.max(COLUMNS, columns))),
      tooltip: [...new Set([shortened(text), briefTextOf(subject)])].join('\n'),
      category: this.annotationOf(subject)?.category,
    };
  }

  private findingAt(subject: Subject): RuleFinding | undefined {
    return this.verdicts.findings?.find(({ at }) => at === subject);
  }

  private annotationOf(subject: Subject): { comment?: string; category?: Row['category'] } | undefined {
    const finding = this.findingAt(subject);
    if (finding) return { comment: finding.message, category: { label: finding.rule, tone: 'warning' } };
    const { report } = this.verdicts;
    return subject.kind === 'block' ? report?.block?.(subject) : report?.value?.(subject);
  }
}

/** dagre leaves room to the right of a block for its edge to itself, but the points that it gives do not come back. */
function loopBeside({ x, y, width, height }: NodeLabel, text: string, characterWidth: number): GraphEdge {
  const [side, outside] = [x! + width / 2, x! + width / 2 + LOOP_WIDTH];
  const [top, bottom] = [y! - height / 2 + ROW_HEIGHT / 2, y! + height / 2 - ROW_HEIGHT / 2];
  return {
    points: [
      { x: side, y: bottom },
      { x: outside, y: bottom },
      { x: outside, y: top },
      { x: side, y: top },
    ],
    label: text === '' ? undefined : { text, x: outside + 4 + (text.length * characterWidth) / 2, y: y! },
  };
}

/** Each successor once, with the words on the edge to it. */
function exitsOf(block: BasicBlock): Map<BasicBlock, string> {
  const { terminator } = block;
  const successors = block.successors();
  const conditions =
    terminator.opcode === 'switch'
      ? ['default', ...terminator.cases().map(({ value }) => printName(value))]
      : terminator.opcode === 'br' && successors.length > 1
        ? ['true', 'false']
        : [];
  const exits = new Map<BasicBlock, string>();
  successors.forEach((to, index) => {
    exits.set(to, shortened([exits.get(to), conditions[index]].filter(Boolean).join(', '), 16));
  });
  return exits;
}
