import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { PassError } from '@gpuir/pass-registry';
import { describeFailure } from './messages.js';
import { throwSiteOf } from './throw-site.js';

const siteOf = (...frames) => throwSiteOf({ stack: ['Error: oops', ...frames].join('\n    at ') });
const OURS = ['Node.erase (file:///a/node_modules/@gpuir/ir-core/index.js:5:1)', 'file:///a/ir-core/dist/index.js:1:1'];

test.each([
  [`Object.run (${resolve('my (old) pass.ts')}:12:3)`, 'my (old) pass.ts:12'],
  [`${pathToFileURL('a b.mjs')}:7:1`, 'a b.mjs:7'],
])('the first frame of source code is found: %s', (frame, site) => {
  expect(siteOf(...OURS, 'Array.map (<anonymous>)', frame, `${resolve('outer.ts')}:1:1`)).toBe(site);
});

test('there is none when only installed or built code ran', () => {
  expect(siteOf(...OURS, 'async run (node:internal/modules/run_main:117:5)')).toBeUndefined();
});

test('a failed pass is shown with its line', () => {
  const error = new PassError('it failed', [], { cause: new Error('oops') });
  expect(describeFailure(error)).toMatch(/throw-site\.test\.ts:\d+/);
});
