/** Compares modules without regard to what bitcode does not keep: numbers, orders and whatever nothing uses. */
import { printModule } from '@gpuir/ir-core';
import { codeLines } from './records.js';

/** The module's lines, with attribute groups spelled out, nodes numbered by first use, and struct types sorted. */
export function canonicalLines(module) {
  const groups = new Map();
  const nodes = new Map();
  const structs = [];
  const lines = [];
  for (const line of codeLines(printModule(module))) {
    const [, group, items] = /^attributes (#\d+) = \{ (.*) \}$/.exec(line) ?? [];
    const [, node, body] = /^(!\d+) = (.*)$/.exec(line) ?? [];
    if (group) groups.set(group, items);
    else if (node) nodes.set(node, sortedFields(body));
    else (/^%.* = type /.test(line) ? structs : lines).push(line);
  }
  const numbers = new Map();
  const renumbered = (line) =>
    line.replace(/"[^"]*"|#\d+|!\d+/g, (word) => {
      if (!nodes.has(word)) return groups.get(word) ?? word;
      // LLVM before 6 gives an expression a number, and text may spell it out in any release.
      if (nodes.get(word).startsWith('!DIExpression')) return nodes.get(word);
      if (!numbers.has(word)) numbers.set(word, numbers.size);
      return `!${numbers.get(word)}`;
    });
  const result = [...structs.sort(), ...lines.map(renumbered)];
  for (const node of numbers.keys()) result.push(renumbered(nodes.get(node)));
  return result;
}

function sortedFields(body) {
  const [, head, fields] = /^((?:distinct )?!(?!DIExpression)\w+)\((.*)\)$/.exec(body) ?? [];
  return head ? `${head}(${(fields.match(/\w+: (?:"[^"]*"|\{.*?\}|[^,])+/g) ?? []).sort().join(', ')})` : body;
}
