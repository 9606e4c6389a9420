/** Draws an analysis result as control-flow graphs for Graphviz. Whatever has a colour also says it in words. */
import { type BasicBlock, printInstruction, printName, printOperand } from '@gpuir/ir-core';
import type { Annotation, FunctionReport } from '@gpuir/pass-registry';
import { oneLine } from '../places.js';
import { titleOf } from './analysis-text.js';
import type { AnalysisResult } from './analyze-module.js';

/** Blue against orange, which stay apart under the common kinds of colour blindness. */
const FILLS = { good: '#cfe5f7', warning: '#fcd9a8', neutral: '#ffffff', muted: '#dddddd' } as const;
const LINE_WIDTH = 120;
const ESCAPES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  '\\': '\\\\',
};

/** One graph, with a cluster for each function. */
export function analysisToDot({ analysis, reports }: AnalysisResult): string {
  const clusters = reports.flatMap((report, index) => [
    `  subgraph cluster_${index} {`,
    `    label=<${escape(titleOf(analysis, report))}>;`,
    ...statementsOf(report, `f${index}`).map((statement) => `    ${statement};`),
    '  }',
  ]);
  const defaults = ['  graph [fontname="monospace"];', '  node [shape=plain, fontname="monospace", fontsize=10];'];
  return [`digraph "${analysis}" {`, ...defaults, ...clusters, '}', ''].join('\n');
}

function statementsOf(report: FunctionReport, prefix: string): string[] {
  const { fn } = report;
  const ids = new Map(fn.blocks().map((block, index) => [block, `${prefix}b${index}`]));
  const nodes = [...ids].map(([block, id]) => {
    const ofArguments = block === fn.entry ? fn.arguments : [];
    const rows = [
      row(`${printName(block).slice(1)}:`, report.block?.(block), true),
      ...ofArguments.map((argument) => row(`argument ${printOperand(argument)}`, report.value?.(argument))),
      ...block.instructions().map((instruction) => row(printInstruction(instruction), report.value?.(instruction))),
    ];
    return `${id} [label=<<table border="1" cellborder="0" cellspacing="0">${rows.join('')}</table>>]`;
  });
  const edges = [...ids].flatMap(([block, id]) =>
    edgesOf(block).map(([to, style]) => `${id} -> ${ids.get(to)}${style}`),
  );
  return [...nodes, ...edges];
}

function edgesOf(block: BasicBlock): [BasicBlock, string][] {
  const successors = block.successors();
  if (block.terminator.opcode !== 'br' || successors.length < 2) return [...new Set(successors)].map((to) => [to, '']);
  return successors.map((to, index) => [to, ` [label="${index === 0}"]`]);
}

function row(text: string, annotation: Annotation | undefined, bold = false): string {
  const fill = FILLS[annotation?.category?.tone ?? 'neutral'];
  const cell = (content: string): string => `<td align="left" bgcolor="${fill}">${content}</td>`;
  const verdict = annotation?.comment ?? annotation?.category?.label ?? '';
  return `<tr>${cell(bold ? `<b>${escape(text)}</b>` : escape(text))}${cell(escape(verdict))}</tr>`;
}

/** IR is only ever text: nothing in it may act as markup, or as one of Graphviz's `\N` escapes. */
function escape(text: string): string {
  const shown = text.length > LINE_WIDTH ? `${text.slice(0, LINE_WIDTH)}...` : text;
  return oneLine(shown).replace(/[&<>"\\]/g, (character) => ESCAPES[character]);
}
