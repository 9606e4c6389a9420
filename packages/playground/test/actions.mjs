/** The things that scenarios do to the page. Each waits for a state of the page, and never for a length of time. */
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';

export const see = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
export const tab = (page, name) => page.getByRole('tab', { name }).click();
export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
export const pipelineField = (page) => page.getByRole('textbox', { name: 'Pipeline' });
export const inputField = (page) => page.getByRole('textbox', { name: 'Input IR' });
export const settled = (page) => page.locator('#results[aria-busy=false]').waitFor();
export const shader = await readFile(new URL('early-return.dxil', import.meta.url));

export async function textsOf(page, selector) {
  return (await page.locator(selector).allTextContents()).map((text) => text.trim());
}

/** Offers the file, which the page may refuse. */
export async function offer(page, name, content) {
  await page.locator('#picker').setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });
}

export async function open(page, name, content) {
  await offer(page, name, content);
  await see(page, '#file-name', name);
  await settled(page);
}

export async function chooseExample(page, name) {
  await page.getByLabel('Example').selectOption(name);
  await see(page, '#file-name', `${name}.ll`);
  await settled(page);
}

/** Types over what is there, and leaves the cursor at the end. */
export async function typePipeline(page, text) {
  await pipelineField(page).press('ControlOrMeta+a');
  await page.keyboard.type(text);
}

export async function setPipeline(page, pipeline) {
  await pipelineField(page).fill(pipeline);
  await page.getByRole('heading', { name: 'Pipeline' }).click();
}

/** Over the whole input. The event is made here, since a headless browser need not have a clipboard. */
export async function paste(page, text) {
  await inputField(page).press('ControlOrMeta+a');
  await inputField(page).evaluate((field, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', pasted);
    field.dispatchEvent(Object.assign(new Event('paste', { bubbles: true, cancelable: true }), { clipboardData }));
  }, text);
  await see(page, '#file-name', 'pasted.ll');
  await settled(page);
}

export async function download(page) {
  const [file] = await Promise.all([page.waitForEvent('download'), press(page, 'Download result')]);
  return { name: file.suggestedFilename(), bytes: await readFile(await file.path()) };
}

export async function tabTo(page, selector) {
  for (let presses = 0; presses < 40; presses++) {
    await page.keyboard.press('Tab');
    if (await page.evaluate((wanted) => document.activeElement.matches(wanted), selector)) return;
  }
  assert.fail(`Tab does not reach ${selector}`);
}

/** Whether the middle of the element is what a finger there would touch. */
export function isOnScreen(locator) {
  return locator.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });
}
