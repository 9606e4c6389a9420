/** The control-flow graph of one function: its controls, and choosing a row by pointer or by keyboard. */
import type { InputEditor } from '../editor/input-editor.js';
import { byId, counted, emptyState, fill } from '../page/elements.js';
import { LatestAnswer, type WorkerClient } from '../page/worker-client.js';
import type {
  Colouring,
  Explanation,
  FunctionName,
  Graph,
  GraphRequest,
  RowNote,
  Spot,
  ValidRun,
} from '../protocol.js';
import { GraphCamera } from './graph-camera.js';
import { drawGraph } from './graph-drawing.js';
import { explanationOf, findingsOf, invitation, legendOf } from './graph-inspector.js';
import type { View } from './view.js';

const ZOOM_STEP = 1.25;
const PAN_STEP = 80;

export class GraphView implements View {
  /** Where to open next, if the user has chosen a step of a finding. */
  target: Spot | undefined;
  private readonly controls = byId<HTMLFormElement>('graph-controls');
  private readonly functions = byId<HTMLSelectElement>('function');
  private readonly kernels = byId<HTMLSelectElement>('kernel');
  private readonly viewport = byId('viewport');
  private readonly inspector = byId('inspector');
  private readonly camera = new GraphCamera(this.viewport, byId('scene'));
  private readonly answer = new LatestAnswer((message) => this.showRefusal(message));
  private rows: readonly HTMLElement[] = [];
  /** The one row that Tab stops at. */
  private cursor = 0;
  private remark: string | undefined;
  /** The function that the camera was placed for. It keeps its place through edits, passes and colourings. */
  private framed: string | undefined;

  constructor(
    private readonly worker: WorkerClient,
    private readonly editor: InputEditor,
  ) {
    this.functions.addEventListener('change', () => fill(this.kernels, []));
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
    const { target } = this;
    this.target = undefined;
    const options = optionsOf(functions.items, target?.function ?? this.functions.value);
    if (target) {
      for (const radio of this.controls.querySelectorAll('input')) radio.checked = radio.defaultChecked;
      if (!options.some(({ selected }) => selected))
        options.push(new Option(target.function, target.function, false, true));
    }
    const unlisted = functions.total - options.length;
    if (unlisted > 0) options.push(Object.assign(new Option(`and ${counted(unlisted, 'other')}`), { disabled: true }));
    fill(this.functions, options);
    this.draw(target);
  }

  reset(): void {
    this.framed = undefined;
    fill(this.kernels, []);
    fill(this.functions, []);
    fill(byId('scene'), []);
  }

  private get request(): GraphRequest {
    const form = new FormData(this.controls);
    return {
      stage: form.get('stage') as GraphRequest['stage'],
      colouring: form.get('colouring') as Colouring,
      function: this.functions.value || undefined,
      kernel: this.kernels.value || undefined,
      characterWidth: byId('ruler').getBoundingClientRect().width / byId('ruler').textContent!.length,
    };
  }

  private draw(target?: Spot): void {
    const request = { ...this.request, ...(target && { kernel: target.kernel }) };
    this.functions.title = this.functions.selectedOptions[0]?.title ?? '';
    // Until the answer comes, the rows on show are not those that the worker would explain.
    this.viewport.inert = this.inspector.inert = true;
    void this.answer.show(this.worker.ask('graph', request), (graph) => {
      if ('refusal' in graph) return this.showRefusal(graph.refusal);
      this.showGraph(graph, request);
      if (target) this.choose(target.row, false);
    });
  }

  private showRefusal(reason: string): void {
    byId('graph-body').hidden = true;
    fill(byId('no-graph'), [emptyState('No graph', reason)]);
  }

  private showGraph(graph: Graph, { function: name, colouring }: GraphRequest): void {
    const { parts, rows } = drawGraph(graph, (id) => this.choose(id));
    [this.rows, this.cursor, this.remark] = [rows, 0, graph.remark];
    rows[0].tabIndex = 0;
    this.viewport.inert = this.inspector.inert = byId('graph-body').hidden = false;
    fill(byId('no-graph'), []);
    fill(byId('scene'), parts);
    fill(byId('legend'), legendOf(colouring));
    fill(
      byId('graph-findings'),
      findingsOf(graph, (note) => this.follow(note)),
    );
    // Another colouring has no kernels, and the choice should outlast it.
    if (graph.kernel !== undefined) fill(this.kernels, optionsOf(graph.kernels, graph.kernel));
    byId('kernel-field').hidden = graph.kernels.every((kernel) => kernel.name === name);
    this.clearChoice();
    if (name === this.framed) this.camera.follow(graph);
    else this.camera.start(graph);
    this.framed = name;
  }

  private choose(id: number, takesFocus = true): void {
    this.moveCursor(id, takesFocus);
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
    this.choose(row);
  }

  private moveCursor(id: number, takesFocus = true): void {
    if (this.rows[id] === undefined) return;
    this.rows[this.cursor].tabIndex = -1;
    this.rows[(this.cursor = id)].tabIndex = 0;
    if (takesFocus) this.rows[id].focus({ preventScroll: true });
    this.camera.reveal(this.rows[id]);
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

function optionsOf(names: readonly FunctionName[], chosen: string): HTMLOptionElement[] {
  return names.map(({ name, label }) =>
    Object.assign(new Option(label, name, false, name === chosen), { title: `${label}\n${name}` }),
  );
}
