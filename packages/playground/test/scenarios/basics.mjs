/** What a user does with the page. Each scenario starts with the first example on show. */
import assert from 'node:assert/strict';
import { download, offer, open, see, setPipeline, shader, tab, tabTo, textsOf } from '../actions.mjs';

function largeModule() {
  const body = Array.from({ length: 100 }, (_, index) => `  %unused${index} = add i32 %x, ${index}\n`).join('');
  const functions = Array.from(
    { length: 1800 },
    (_, index) => `define void @f${index}(i32 %x) {\n${body}  ret void\n}\n`,
  );
  return functions.join('');
}

export const desktop = {
  async 'opens on a result that fits a laptop screen, in either theme'(page) {
    assert.equal((await textsOf(page, '.step')).length, 4);
    await see(page, '.diff .added', '@table.hca = internal');
    await see(page, '.remark', 'hoisted %table');
    const size = await page.evaluate(() => [
      document.documentElement.scrollWidth,
      document.documentElement.scrollHeight,
    ]);
    assert.deepEqual(size, [1366, 768]);
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await background();
    await page.emulateMedia({ colorScheme: 'dark' });
    assert.notEqual(await background(), light);
    await page.locator('#theme').click();
    assert.equal(await background(), light);
  },

  async 'opens an example, completes a pipeline, shows its diff and downloads the result'(page) {
    await page.getByLabel('Example').selectOption('mem2reg');
    await see(page, '.diff .added', '%x.0 = phi i32');
    await page.getByRole('textbox', { name: 'Pipeline' }).press('End');
    await page.keyboard.type(',simplifyc');
    await page.getByRole('option', { name: 'simplifycfg Fold' }).click();
    await see(page, '.step:has(:checked)', /simplifycfg.* ms/);
    await see(page, '.diff .added', 'select');
    assert.deepEqual(await textsOf(page, '.diff .added code'), ['%x.0 = select i1 %c, i32 2, i32 1']);
    assert.ok((await textsOf(page, '.diff .removed code')).includes('br i1 %c, label %then, label %join'));

    const { name, bytes } = await download(page);
    assert.equal(name, 'mem2reg.out.ll');
    assert.match(bytes.toString(), /entry:\n {2}%x\.0 = select .*\n {2}ret i32 %x\.0\n/);

    await setPipeline(page, 'mem2rag');
    await see(page, '#pipeline-error', "did you mean 'mem2reg'");
    assert.ok(await page.getByText('Download result').isDisabled());
  },

  async 'takes a dropped .dxil file, and follows its finding to the lines'(page) {
    const bytes = [...shader];
    const dataTransfer = await page.evaluateHandle((content) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(content)], 'early-return.dxil'));
      return transfer;
    }, bytes);
    await page.locator('#editor .cm-content').dispatchEvent('drop', { dataTransfer });
    await see(page, '#file-name', 'early-return.dxil');
    await tab(page, 'Lint');
    await page.getByRole('button', { name: 'may reach this barrier' }).click();
    await see(page, '#editor .chosen', 'call void @dx.op.barrier(i32 80');
    await page.getByRole('button', { name: 'This is the global id' }).click();
    await see(page, '#editor .chosen', 'call i32 @dx.op.threadId.i32');
  },

  async 'marks a syntax error in place, and recovers'(page) {
    await page.locator('#editor .cm-line', { hasText: '%gain = alloca float' }).click();
    await page.keyboard.type('y');
    await see(page, '#editor .cm-lintRange-error', 'floaty');
    await see(page, '#no-run .note', 'line 8');
    await page.keyboard.press('Backspace');
    await see(page, '.diff .added', '@table.hca');
    assert.equal(await page.locator('.cm-lintRange-error').count(), 0);
  },

  async 'refuses a file that is not IR, and keeps the input; undo brings back what a file replaced'(page) {
    await offer(page, 'shader.spv', [3, 2, 0x23, 7, 0, 0, 1, 0]);
    await see(page, '#notice', 'this is SPIR-V');
    await see(page, '#editor .cm-line', 'A DXIL compute shader');
    await open(page, 'empty.ll', '');
    await see(page, '#input-summary', '0 functions');
    await page.getByRole('textbox', { name: 'Input IR' }).press('ControlOrMeta+z');
    await see(page, '#input-summary', '1 function');
  },

  async 'shows markup in a name as text, in every view'(page) {
    const markup = '<img src=x onerror=alert(1)>';
    const text = `define spir_kernel void @"${markup}"() {
        %"slot ${markup}" = alloca [1 x i8]
        store i8 1, ptr %"slot ${markup}"
        %"${markup}" = call i1 @_Z12get_local_idj(i32 0)
        br i1 %"${markup}", label %"to ${markup}", label %done
      "to ${markup}":
        call void @_Z7barrierj(i32 1)
        br label %done
      done:
        ret void
      }
      declare i1 @_Z12get_local_idj(i32)
      declare void @_Z7barrierj(i32)`;
    const isText = async (...selectors) => {
      for (const selector of selectors) await see(page, selector, markup);
      assert.equal(await page.locator('img[src="x"], [onerror]').count(), 0);
    };
    await open(page, `${markup}.ll`, text);
    await isText('#file-name', '#editor .cm-line', '.diff .removed', '.remark');
    await tab(page, 'Graph');
    await page.locator('.row', { hasText: 'br i1' }).click();
    await isText('.row.label', '.row:not(.label)', '#function', '#inspector .note');
    await tab(page, 'Lint');
    await isText('#lint header', '#lint .note');
    await tab(page, 'Result');
    await isText('#output .cm-line');
    await setPipeline(page, markup);
    await isText('#pipeline-error');
    await open(page, 'broken.ll', `define i8 @f() { ret i8 %"${markup}" }`);
    await isText('#no-run .message');
  },

  async 'explains a value in the graph, by keyboard alone'(page) {
    await tabTo(page, '[role=tab]');
    await page.keyboard.press('ArrowRight');
    await see(page, '.row.label.warning', 'workvarying');
    await tabTo(page, '.row');
    for (const key of ['PageDown', 'PageDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
    await see(page, '#inspector .trace', 'is the local id');
    await see(page, '[data-mark=def]', '%inside = icmp');
    await see(page, '[data-mark=use]', 'br i1 %inside');
    await see(page, '#editor .chosen', '%inside = icmp');

    const box = () => page.locator('.block').first().boundingBox();
    const before = await box();
    await page.keyboard.press('ArrowLeft');
    assert.ok((await box()).x > before.x);
    await page.keyboard.press('+');
    assert.ok((await box()).width > before.width);

    await tabTo(page, '[name=colouring]');
    await page.keyboard.press('ArrowRight');
    await see(page, '.row.label', 'boostnever reached');
    await see(page, '#legend', 'Never reached');
  },

  async 'takes a 5 MB module, and can stop or replace a long run on it'(page) {
    const text = largeModule();
    assert.ok(text.length > 5e6);
    const endless = Array(3000).fill('verify').join(',');
    await setPipeline(page, 'dce');
    await open(page, 'large.ll', text);
    await see(page, '.step', '−180,000 instructions');
    await see(page, '.diff', 'The diff is cut short');
    await see(page, '#not-kept');
    const mostLinesDrawn = await page.evaluateHandle(() => {
      const { shadowRoot } = document.getElementById('output');
      const seen = { count: 0 };
      const look = () => (seen.count = Math.max(seen.count, shadowRoot.querySelectorAll('.cm-line').length));
      new MutationObserver(look).observe(shadowRoot, { childList: true, subtree: true });
      return seen;
    });
    await tab(page, 'Result');
    await see(page, '#output .cm-line', 'define void @f0');
    assert.ok((await mostLinesDrawn.jsonValue()).count < 1000);
    await tab(page, 'Passes');

    await setPipeline(page, endless);
    await page.getByRole('button', { name: 'Stop' }).click();
    await see(page, '#no-run', 'Stopped');
    await page.getByRole('button', { name: 'Run' }).click();
    await page.getByRole('button', { name: 'Stop' }).waitFor();
    await page.getByLabel('Example').selectOption('instsimplify');
    await see(page, '.diff .added', '%sum = add i32 %x, 6');
  },
};
