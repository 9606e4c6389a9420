import { Workspace } from '../worker/workspace.js';
import { suggestionsFor } from './completions.js';

const listing = new Workspace().definitions();

test.each([
  ['', 0, 'mem2reg'],
  ['dce, hl', 5, 'hlsl-hca'],
  ['function(genx', 9, 'genx-aggregate-lowering'],
  ['hlsl-hca<merge>,', 16, 'print<domtree>'],
  ['hlsl-hca<', 9, 'nested'],
  ['hlsl-hca<nested;m', 16, 'merge'],
  ['genx-aggregate-lowering<', 24, 'max-leaves=65536'],
  ['print<po', 6, 'pocl-vua'],
  ['print<pocl-vua;', 15, 'scope=subgroup'],
  ['print<pocl-vua<precise;', 23, 'scope=subgroup'],
])('after "%s", from %d, it offers %s', (before, from, label) => {
  const suggestions = suggestionsFor(before, listing);
  expect(suggestions.from).toBe(from);
  expect(suggestions.options.map((option) => option.label)).toContain(label);
});

test('a pass without options has none to offer', () => {
  expect(suggestionsFor('dce<', listing).options).toEqual([]);
});
