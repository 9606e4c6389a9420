/** The user's work outlasts a reload, travels in a link, and comes back from under whatever replaced it. */
import assert from 'node:assert/strict';
import {
  chooseExample,
  download,
  inputField,
  offer,
  open,
  paste,
  pipelineField,
  press,
  see,
  setPipeline,
  settled,
  tab,
  textsOf,
} from '../actions.mjs';

const MINE = '; naïve ✓\ndefine i8 @mine(i8 %x) {\n  %unused = add i8 %x, 1\n  ret i8 %x\n}\n';

export const everywhere = {
  async 'a reload keeps the last keystroke, the name, the pipeline, the view and the theme'(page) {
    await open(page, 'mine.ll', MINE);
    await setPipeline(page, 'dce');
    await page.locator('#theme').click();
    await tab(page, 'Result');
    await inputField(page).press('ControlOrMeta+End');
    await page.keyboard.type('; edited');
    await page.reload();
    await see(page, '#output .cm-line', '@mine');
    await see(page, '#editor .cm-line', '; edited');
    await see(page, '#file-name', 'mine.ll');
    assert.equal(await pipelineField(page).textContent(), 'dce');
    assert.equal(await page.locator('html').getAttribute('data-theme'), 'dark');
  },
};

export const desktop = {
  async "a link carries the work in its fragment, and undo brings back the reader's own"(page) {
    await open(page, 'mine.ll', MINE);
    await setPipeline(page, 'dce');
    await press(page, 'Copy link');
    const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
    assert.equal(link.split('#')[0], page.url());
    await chooseExample(page, 'mem2reg');

    const other = await page.context().newPage();
    await other.goto(link);
    await see(other, '.diff .removed', '%unused');
    await see(other, '#editor .cm-line', 'naïve ✓');
    await press(other, 'Undo');
    await see(other, '#file-name', 'mem2reg.ll');
    assert.equal(await pipelineField(other).textContent(), 'mem2reg');

    await other.evaluate((hash) => (location.hash = hash), new URL(link).hash.slice(0, -20));
    await see(other, '#notice', 'This link is damaged');
    await see(other, '#file-name', 'mem2reg.ll');
  },

  async 'a paste, an example and a file each offer a way back, to the text and its name'(page) {
    await open(page, 'mine.ll', MINE);
    const replacements = [
      () => paste(page, 'declare void @pasted()'),
      () => chooseExample(page, 'dce'),
      () => open(page, 'other.ll', 'declare void @other()'),
    ];
    for (const replace of replacements) {
      await replace();
      await see(page, '#notice', 'took the place of mine.ll');
      await press(page, 'Undo');
      await see(page, '#file-name', 'mine.ll');
      await see(page, '#editor .cm-line', '@mine');
    }
    assert.equal((await download(page)).name, 'mine.out.ll');
    await inputField(page).press('ControlOrMeta+z');
    await see(page, '#file-name', 'compute-shader.ll');
  },

  async 'a download made at once is of what is on screen'(page) {
    await open(page, 'mine.ll', MINE);
    await inputField(page).press('ControlOrMeta+End');
    await page.keyboard.type('@late = global i8 0');
    assert.match((await download(page)).bytes.toString(), /@late/);
    await pipelineField(page).fill('dce');
    assert.doesNotMatch((await download(page)).bytes.toString(), /%unused/);
  },

  async 'UTF-16 opens as it was written, typo and all, and what the command refuses is refused'(page) {
    await open(page, 'wide.ll', Buffer.from('\ufeff; a comment\r\ndeclare viod @f()\r\n', 'utf16le'));
    await see(page, '#no-run .note', 'line 2');
    assert.deepEqual(await textsOf(page, '#editor .cm-line'), ['; a comment', 'declare viod @f()', '']);
    assert.ok(await page.locator('#disassembled').isHidden());
    await offer(page, 'pointer.ll', 'version https://git-lfs.github.com/spec/v1\n');
    await see(page, '#notice', 'Git LFS pointer');
    await settled(page);
  },
};
