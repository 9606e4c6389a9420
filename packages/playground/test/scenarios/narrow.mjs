/** At the width of a phone, everything stays readable and on the screen. */
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { isOnScreen, open, see, tab } from '../actions.mjs';

const reverse = await readFile(new URL('../../../../examples/kernels/reverse.ll', import.meta.url), 'utf8');

export const phone = {
  async 'no view scrolls sideways, and a long path leaves the steps readable'(page) {
    const folder = 'a_folder_with_a_long_name/'.repeat(8);
    await open(page, 'reverse.ll', reverse.replaceAll('filename: "', `filename: "${folder}`));
    const menu = await page.getByLabel('Example').boundingBox();
    assert.ok(menu.x + menu.width <= 390);
    const views = { Passes: '.step', Graph: '.row', Launch: '.empty', Info: 'pre', Result: '.cm-line', Lint: '.note' };
    for (const [name, content] of Object.entries(views)) {
      await tab(page, name);
      await see(page, `#${name.toLowerCase()} ${content}`);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), name);
    }
    for (const message of await page.locator('#lint .message').all())
      assert.ok((await message.boundingBox()).width > 200);
  },

  async 'the row that is chosen in the graph stays on the screen'(page) {
    await tab(page, 'Graph');
    await page.locator('#viewport').scrollIntoViewIfNeeded();
    await page.locator('.row', { hasText: '%gain = alloca' }).click();
    await see(page, '#editor .chosen', '%gain = alloca');
    assert.ok(await isOnScreen(page.locator('[data-mark=def]')));
    for (const key of ['PageDown', 'PageDown', 'PageDown', 'ArrowDown', 'Enter']) {
      await page.keyboard.press(key);
      assert.ok(await isOnScreen(page.locator('.row:focus')), key);
    }
    await see(page, '[data-mark=def]', '%parity');
    assert.ok(await isOnScreen(page.locator('[data-mark=def]')));
  },
};
