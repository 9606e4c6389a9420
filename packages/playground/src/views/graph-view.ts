/** The control-flow graph of one function: its controls, and choosing a row by pointer or by keyboard. */
import type { InputEditor } from '../editor/input-editor.js';
import { byId, counted, emptyState, fill } from '../page/elements.js';
import { LatestAnswer, type WorkerClient } from '../page/worker-client.js';
import type { Colouring, Explanation, Graph, GraphRequest, RowNote, ValidRun } from '../protocol.js';
import { GraphCamera } from './graph-camera.js';
import { drawGraph } from './graph-drawing.js';
import { explanationOf, invitation, legendOf } from './graph-inspector.js';
import type { View } from './view.js';

const ZOOM_STEP = 1.25;
const PAN_STEP = 80;

export class GraphView implements View {
  private readonly controls = byId<HTMLFormElement>('graph-controls');
  private readonly functions = byId<HTMLSelectElement>('function');
  private readonly viewport = byId('viewport');
  private readonly inspector = byId('inspector');
  private readonly camera = new GraphCamera(this.viewport, byId('scene'));
  private readonly answer = new LatestAnswer((message) => this.showRefusal(message));
  private rows: readonly HTMLElement[] = [];
  /** The one row that Tab stops at. */
  private cursor = 0;
  private remark: string | undefined;
  /** What the camera was last placed for. It stays put while that is edited or coloured differently. */
  private framed = '';

  constructor(
    private readonly worker: WorkerClient,
    private readonly editor: InputEditor,
  ) {
    this.controls.addEventListener('change', () => this.draw());
    this.controls.addEventListener('submit', (event) => event.preventDefault());
    byId('zoom-in').addEventListener('click', () => this.camera.zoomBy(ZOOM_STEP));
    byId('zoom-out').addEventListener('click', () => this.camera.zoomBy(1 / ZOOM_STEP));
    byId('zoom-fit').addEventListener('click', () => this.camera.fit());
    this.viewport.addEventListener('keydown', (event) => this.onKey(event));
    this.viewport.addEventListener('focusin', ({ target }) => {
      if ((target as HTMLElement).matches(':focus-visible')) this.camera.reveal(target as HTMLElement);
    });
  }

  show({ functions }: ValidRun): void {
    const chosen = this.functions.value;
    const options = functions.items.map((name) => new Option(name, name, false, name === chosen));
    const unlisted = functions.total - options.length;
    if (unlisted > 0) options.push(Object.assign(new Option(`and ${counted(unlisted, 'other')}`), { disabled: true }));
    fill(this.functions, options);
    this.draw();
  }

  reset(): void {
    this.framed = '';
    fill(this.functions, []);
    fill(byId('scene'), []);
  }

  private get request(): GraphRequest {
    const form = new FormData(this.controls);
    return {
      stage: form.get('stage') as GraphRequest['stage'],
      colouring: form.get('colouring') as Colouring,
      functionIndex: Math.max(0, this.functions.selectedIndex),
      characterWidth: byId('ruler').getBoundingClientRect().width / byId('ruler').textContent!.length,
    };
  }

  private draw(): void {
    const { request } = this;
    // Until the answer comes, the rows on show are not those that the worker would explain.
    this.viewport.inert = this.inspector.inert = true;
    void this.answer.show(this.worker.ask('graph', request), (graph) => {
      if ('refusal' in graph) this.showRefusal(graph.refusal);
      else this.showGraph(graph, request);
    });
  }

  private showRefusal(reason: string): void {
    byId('graph-body').hidden = true;
    fill(byId('no-graph'), [emptyState('No graph', reason)]);
  }

  private showGraph(graph: Graph, { stage, functionIndex, colouring }: GraphRequest): void {
    const { parts, rows } = drawGraph(graph, (id) => this.choose(id));
    [this.rows, this.cursor, this.remark] = [rows, 0, graph.remark];
    rows[0].tabIndex = 0;
    this.viewport.inert = this.inspector.inert = byId('graph-body').hidden = false;
    fill(byId('no-graph'), []);
    fill(byId('scene'), parts);
    fill(byId('legend'), legendOf(colouring));
    this.clearChoice();
    this.camera.resize(graph);
    const subject = `${stage} ${functionIndex}`;
    if (subject !== this.framed) this.camera.start(graph.blocks[0].x + graph.blocks[0].width / 2);
    this.framed = subject;
  }

  private choose(id: number): void {
    this.moveCursor(id);
    void this.answer.show(this.worker.ask('explain', id), (explanation) => this.showChoice(explanation));
  }

  private showChoice(explanation: Explanation): void {
    const { definition, uses } = explanation;
    this.clearChoice();
    for (const { row } of uses) this.rows[row!].dataset.mark = 'use';
    this.rows[definition.row!].dataset.mark = 'def';
    const lines = uses.map(({ line }) => line);
    this.editor.mark(definition.line, lines);
    fill(
      this.inspector,
      explanationOf(explanation, (note) => this.follow(note)),
    );
  }

  private clearChoice(): void {
    for (const row of this.rows) delete row.dataset.mark;
    this.editor.mark();
    fill(this.inspector, invitation(this.request.colouring, this.remark));
  }

  private follow({ row, line }: RowNote): void {
    if (row === undefined) return this.editor.mark(line);
    this.camera.reveal(this.rows[row]);
    this.choose(row);
  }

  private moveCursor(id: number): void {
    if (this.rows[id] === undefined) return;
    this.rows[this.cursor].tabIndex = -1;
    this.rows[(this.cursor = id)].tabIndex = 0;
    this.rows[id].focus({ preventScroll: true });
  }

  private onKey(event: KeyboardEvent): void {
    const { camera, cursor, rows } = this;
    const isLabel = (row: HTMLElement): boolean => row.classList.contains('label');
    const actions: Readonly<Record<string, (() => void) | undefined>> = {
      ArrowDown: () => (event.shiftKey ? camera.panBy(0, -PAN_STEP) : this.moveCursor(cursor + 1)),
      ArrowUp: () => (event.shiftKey ? camera.panBy(0, PAN_STEP) : this.moveCursor(cursor - 1)),
      ArrowLeft: () => camera.panBy(PAN_STEP, 0),
      ArrowRight: () => camera.panBy(-PAN_STEP, 0),
      PageDown: () => this.moveCursor(rows.findIndex((row, id) => id > cursor && isLabel(row))),
      PageUp: () => this.moveCursor(rows.findLastIndex((row, id) => id < cursor && isLabel(row))),
      Escape: () => this.clearChoice(),
      '+': () => camera.zoomBy(ZOOM_STEP),
      '=': () => camera.zoomBy(ZOOM_STEP),
      '-': () => camera.zoomBy(1 / ZOOM_STEP),
      '0': () => camera.fit(),
    };
    const action = actions[event.key];
    if (action === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }
}
