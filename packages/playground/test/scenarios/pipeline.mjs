/** The pipeline field runs what was typed or chosen and nothing else, and the diff shows only what changed. */
import assert from 'node:assert/strict';
import { chooseExample, open, pipelineField, see, setPipeline, settled, textsOf, typePipeline } from '../actions.mjs';

async function enter(page) {
  await page.keyboard.press('Enter');
  await settled(page);
  return pipelineField(page).textContent();
}

const offered = (page, name) =>
  see(page, '.cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled) [aria-selected]', name);

export const desktop = {
  async "completion leaves an option's value alone"(page) {
    await chooseExample(page, 'dxil-fix-array-init');
    await typePipeline(page, 'dxil-fix-array-init<max-el');
    await offered(page, 'max-elements=');
    await page.keyboard.type('ements=1');
    await enter(page);
    await page.keyboard.type('>');
    await see(page, '.step.idle', 'dxil-fix-array-init<max-elements=1>');
  },

  async 'a name that is mended in its middle runs as mended'(page) {
    await setPipeline(page, 'mem2reg,instsimplfy,dce');
    await see(page, '#pipeline-error', 'instsimplfy');
    await pipelineField(page).press('End');
    for (let left = 'fy,dce'.length; left > 0; left--) await page.keyboard.press('ArrowLeft');
    await page.keyboard.type('i');
    await see(page, '.step', 'instsimplify');
    assert.equal(await page.locator('#pipeline-error').textContent(), '');
    assert.equal(await enter(page), 'mem2reg,instsimplify,dce');
  },

  async 'Enter takes no name that nobody chose, and a completed one closes its bracket'(page) {
    await typePipeline(page, 'mem2reg,');
    await settled(page);
    assert.equal(await enter(page), 'mem2reg,');
    assert.deepEqual(await textsOf(page, '.step .name'), ['mem2reg']);
    await typePipeline(page, 'print<domt');
    await offered(page, 'domtree');
    assert.equal(await enter(page), 'print<domtree>');
    await see(page, '.diff', 'domtree of @main');
  },

  async 'erasing one unnamed value is a diff of one line'(page) {
    const body = '%2 = mul i8 %0, 3\n%3 = add i8 %0, 1\n%4 = xor i8 %3, %0\nret i8 %4';
    await setPipeline(page, 'dce');
    await open(page, 'numbers.ll', `define i8 @f(i8 %0) {\n${body}\n}`);
    await see(page, '.diff .removed', 'mul');
    assert.deepEqual(await textsOf(page, '.diff :is(.removed, .added) code'), ['%2 = mul i8 %0, 3']);
  },
};
