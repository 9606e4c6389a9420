/** Drops the statements whose results nothing needs, and finds the variables that must outlast a wait. */
import { type Exit, type Segment, type Statement, variablesIn } from './code.js';

function statementsOf(segment: Segment): Statement[] {
  const { statements, exit } = segment;
  return exit.kind === 'jump' ? [...statements, ...exit.edges.flatMap((edge) => edge.statements)] : statements;
}

function usesOf(exit: Exit): string[] {
  if (exit.kind === 'call') return variablesIn(exit.operands.join());
  if (exit.kind === 'wait') return variablesIn(exit.condition ?? '');
  return exit.kind === 'jump' ? exit.edges.flatMap((edge) => variablesIn(edge.condition ?? '')) : [];
}

/** Most high words and taints are never needed. Gives the assignments of each variable that is left. */
export function pruneStatements(segments: readonly Segment[]): Map<string, Statement[]> {
  const assignments = new Map<string, Statement[]>();
  const needed = new Set(segments.flatMap((segment) => usesOf(segment.exit)));
  for (const statement of segments.flatMap(statementsOf)) {
    const { target, text, isPure } = statement;
    if (target !== undefined && !assignments.get(target)?.push(statement)) assignments.set(target, [statement]);
    if (!isPure) for (const variable of variablesIn(`${target} ${text}`)) needed.add(variable);
  }
  for (const variable of needed)
    for (const { text } of assignments.get(variable) ?? []) for (const used of variablesIn(text)) needed.add(used);
  const isNeeded = ({ target }: Statement): boolean => target === undefined || needed.has(target);
  for (const segment of segments) {
    segment.statements = segment.statements.filter(isNeeded);
    for (const { statements } of segment.exit.kind === 'jump' ? segment.exit.edges : [])
      statements.splice(0, statements.length, ...statements.filter(isNeeded));
  }
  return new Map([...needed].map((variable) => [variable, assignments.get(variable) ?? []]));
}

/** The variables that are live on entry to each segment. Only those that `passesWaits` are live through a wait. */
export function liveVariablesOf(
  segments: readonly Segment[],
  passesWaits: (variable: string) => boolean,
): Map<Segment, Set<string>> {
  const live = new Map(segments.map((segment) => [segment, new Set<string>()]));
  /** For each segment, those that lead to it, with what is assigned on the way from their start. */
  const sources = new Map(segments.map((segment) => [segment, [] as [Segment, Set<string>, Set<string>][]]));
  const queue: [Segment, string][] = [];
  for (const segment of segments) {
    const own = new Set<string>();
    const scan = (statements: readonly Statement[], assigned: Set<string>): void => {
      for (const { target, text } of statements) {
        for (const used of variablesIn(text)) if (!own.has(used) && !assigned.has(used)) queue.push([segment, used]);
        if (target !== undefined) assigned.add(target);
      }
    };
    const { exit } = segment;
    scan(segment.statements, own);
    for (const used of usesOf(exit)) if (!own.has(used)) queue.push([segment, used]);
    const edges = exit.kind === 'jump' ? exit.edges : exit.kind === 'return' ? [] : [{ to: exit.next, statements: [] }];
    for (const { to, statements } of edges) {
      const onEdge = new Set<string>();
      scan(statements, onEdge);
      sources.get(to)!.push([segment, own, onEdge]);
    }
  }
  for (let next; (next = queue.pop());) {
    const [segment, variable] = next;
    if (live.get(segment)!.has(variable)) continue;
    live.get(segment)!.add(variable);
    for (const [source, own, onEdge] of sources.get(segment)!)
      if (!own.has(variable) && !onEdge.has(variable) && (source.exit.kind === 'jump' || passesWaits(variable)))
        queue.push([source, variable]);
  }
  return live;
}
