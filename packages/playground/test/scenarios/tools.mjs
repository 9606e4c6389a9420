/** Info, conversion, the formats of a download, and a launch. */
import assert from 'node:assert/strict';
import {
  chooseExample,
  download,
  inputField,
  open,
  press,
  see,
  setPipeline,
  shader,
  tab,
  textsOf,
} from '../actions.mjs';

export const everywhere = {
  async 'launches a kernel, links the two sides of its race, and shows its buffers'(page) {
    await chooseExample(page, 'data-race');
    await press(page, 'Launch');
    await see(page, '#launch-outcome', '64 work-items ran: 1 finding');
    const sides = page.locator('.rivals .note');
    assert.equal(await sides.count(), 2);
    await sides.filter({ hasText: 'store float' }).click();
    await see(page, '#editor .chosen', 'store float %value');
    await sides.filter({ hasText: 'load float' }).click();
    await see(page, '#editor .chosen', '%mirrored = load');

    await inputField(page).focus();
    for (const key of ['ArrowUp', 'ArrowUp', 'ArrowUp', 'Delete']) await page.keyboard.press(key);
    await press(page, 'Launch');
    await see(page, '#launch-outcome', '64 work-items ran: 0 findings');
    const out = page.locator('.buffer').last();
    assert.deepEqual((await textsOf(out, 'td')).slice(0, 3), ['31.5', '31', '30.5']);
    await out.getByText('Picture').click();
    await see(out, '.aside', '8 × 8. Black is 0, white is 31.5');
    const corner = await out
      .locator('canvas')
      .evaluate((canvas) => [...canvas.getContext('2d').getImageData(0, 0, 1, 1).data]);
    assert.deepEqual(corner, [255, 255, 255, 255]);
  },

  async 'says what a shader is, and converts it'(page) {
    await open(page, 'shader.dxil', shader);
    await tab(page, 'Info');
    await see(page, '#info', 'DirectX container');
    await see(page, '#info', 'PSV0');
    await tab(page, 'Result');
    await page.getByLabel('Convert to').selectOption('llvm22');
    await see(page, '#output .cm-line', '%dx.types.Handle = type { ptr }');
  },
};

export const desktop = {
  async 'downloads a shader in each format, and its container unchanged'(page) {
    await setPipeline(page, 'verify');
    await open(page, 'shader.dxil', shader);
    const saved = async (format) => {
      await page.getByLabel('Format to download').selectOption(format);
      return download(page);
    };
    assert.deepEqual(await saved('container'), { name: 'shader.out.dxil', bytes: shader });
    assert.equal((await saved('bitcode')).bytes.toString('latin1', 0, 4), 'BC\xc0\xde');
    assert.match((await saved('text')).bytes.toString(), /define void @/);
  },

  async 'converts the result, downloads that, and says what cannot be written'(page) {
    await chooseExample(page, 'dce');
    await tab(page, 'Result');
    await page.getByLabel('Convert to').selectOption('llvm7');
    await see(page, '#output .cm-line', 'load volatile i32, i32*');
    assert.match((await download(page)).bytes.toString(), /load volatile i32, i32\*/);
    await page.getByLabel('Format to download').selectOption('container');
    await press(page, 'Download result');
    await see(page, '#notice', 'cannot write a container');
    await open(page, 'scalable.ll', 'define void @f(<vscale x 4 x i32> %v) {\n  ret void\n}');
    await see(page, '#no-output .card', 'cannot be converted to llvm7');
  },

  async 'drafts a launch file, names the key at fault in one, and shows its names as text'(page) {
    await chooseExample(page, 'divergent-barrier');
    await tab(page, 'Launch');
    await press(page, 'Draft one');
    await page.locator('#draft-launch').waitFor({ state: 'hidden' });
    await press(page, 'Launch');
    await see(page, '#launch-outcome .finding', 'divergent-barrier');
    await page.getByLabel('Launch file').fill('{ "groops": [1] }');
    await press(page, 'Launch');
    await see(page, '#launch-outcome', 'groops');

    const markup = '<img src=x onerror=alert(1)>';
    await open(page, 'named.ll', `define spir_kernel void @"${markup}"(ptr addrspace(1) %"${markup}") { ret void }`);
    await page.getByLabel('Launch file').fill('');
    await press(page, 'Draft one');
    await page.locator('#draft-launch').waitFor({ state: 'hidden' });
    await press(page, 'Launch');
    await see(page, '.buffer h3', markup);
    await tab(page, 'Info');
    await see(page, '#info h3', markup);
    assert.equal(await page.locator('img[src="x"], [onerror]').count(), 0);
  },
};
