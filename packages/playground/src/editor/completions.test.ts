import { Workspace } from '../worker/workspace.js';
import { suggestionsAt } from './completions.js';

const listing = new Workspace().definitions();

test.each([
  ['', 0, 'mem2reg'],
  ['dce, hl', 5, 'hlsl-hca'],
  ['function(genx', 9, 'genx-aggregate-lowering'],
  ['hlsl-hca<merge>,', 16, 'print<domtree>'],
  ['hlsl-hca<', 9, 'nested'],
  ['hlsl-hca<nested;m', 16, 'merge'],
  ['genx-aggregate-lowering<', 24, 'max-leaves='],
  ['print<po', 6, 'pocl-vua'],
  ['print<pocl-vua;', 15, 'scope=subgroup'],
  ['print<pocl-vua<precise;', 23, 'scope=subgroup'],
])('after "%s", from %d, it offers %s', (before, from, label) => {
  const suggestions = suggestionsAt(before, before.length, listing);
  expect(suggestions.from).toBe(from);
  expect(suggestions.options.map((option) => option.label)).toContain(label);
});

test('a pass without options has none to offer', () => {
  expect(suggestionsAt('dce<', 4, listing).options).toEqual([]);
});

test.each([
  ['print<dom|', 'domtree', 'print<domtree>'],
  ['print<dom|>,dce', 'domtree', 'print<domtree>,dce'],
  ['print<pocl-vua<pre|,dce', 'precise', 'print<pocl-vua<precise>>,dce'],
  ['hlsl-hca<ne|;merge>', 'nested', 'hlsl-hca<nested;merge>'],
  ['inline<li|', 'limit=', 'inline<limit='],
  ['mem2reg,instsi|plfy,dce', 'instsimplify', 'mem2reg,instsimplify,dce'],
])('at the bar in "%s", taking %s gives %s', (marked, label, result) => {
  const text = marked.replace('|', '');
  const { from, to, options } = suggestionsAt(text, marked.indexOf('|'), listing);
  expect(text.slice(0, from) + options.find((option) => option.label === label).apply + text.slice(to)).toBe(result);
});
