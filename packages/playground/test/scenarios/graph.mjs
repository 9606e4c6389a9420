/** The graph draws what is there, agrees with the lint, and keeps the user's place. */
import assert from 'node:assert/strict';
import { inputField, isOnScreen, open, paste, see, setPipeline, tab, textsOf } from '../actions.mjs';

const spir = (text) => `target triple = "spir"
${text}
declare i32 @_Z12get_local_idj(i32)
declare void @_Z7barrierj(i32)`;

const TWO_CALLERS = spir(`define spir_kernel void @safe(i1 %flag) {
  call void @_Z9sync_whenb(i1 %flag)
  ret void
}
define spir_kernel void @unsafe() {
  %identifier = tail call spir_func noundef i32 @_Z12get_local_idj(i32 noundef 0)
  %first = icmp eq i32 %identifier, 0
  call void @_Z9sync_whenb(i1 %first)
  ret void
}
define void @_Z9sync_whenb(i1 %wanted) {
entry:
  br i1 %wanted, label %sync, label %done
sync:
  call void @_Z7barrierj(i32 1)
  br label %done
done:
  ret void
}`);

/** What jump threading makes of `if (id == 0) ...; if (flag) barrier();`. */
const THREADED_GUARD = spir(`define spir_kernel void @threaded(i1 %flag, ptr addrspace(1) %out) {
entry:
  %id = call i32 @_Z12get_local_idj(i32 0)
  %first = icmp eq i32 %id, 0
  br i1 %first, label %write, label %skip
write:
  store i32 1, ptr addrspace(1) %out
  br i1 %flag, label %sync, label %done
skip:
  br i1 %flag, label %sync, label %done
sync:
  call void @_Z7barrierj(i32 1)
  br label %done
done:
  ret void
}`);

const block = (page, name) => page.locator('.block', { has: page.locator('.label b', { hasText: name }) });
const drawn = (page) => page.locator('#viewport:not([inert]) .row').first().waitFor();

export const everywhere = {
  async 'a step of a finding opens its function in the graph, with the barrier marked and explained'(page) {
    await open(page, 'callers.ll', TWO_CALLERS);
    await tab(page, 'Lint');
    await page.getByRole('button', { name: 'may reach this barrier' }).click();
    await tab(page, 'Graph');
    await see(page, '.at-fault[data-mark=def]', 'call barrier(1)');
    await see(page, '#inspector .trace', 'is the local id');
    await see(page, '#graph-findings', 'may reach this barrier');
    assert.deepEqual(await textsOf(page, '#graph-controls option:checked'), ['sync_when', 'unsafe']);
    await inputField(page).focus();
    await page.keyboard.type(';');
    await see(page, '#editor .cm-line', ';call void @_Z7barrierj');
  },
};

export const desktop = {
  async 'a block that branches to itself has an arrow back to it'(page) {
    const text =
      'define void @f(i1 %c) {\nentry: br label %spin\nspin: br i1 %c, label %spin, label %out\nout: ret void\n}';
    await open(page, 'loop.ll', text);
    await tab(page, 'Graph');
    const box = await block(page, 'spin').boundingBox();
    const ends = await page
      .locator('.edge')
      .nth(1)
      .evaluate((path) =>
        [0, path.getTotalLength()].map((length) => {
          const { x, y } = path.getPointAtLength(length);
          const origin = path.ownerSVGElement.getBoundingClientRect();
          return { x: origin.x + x, y: origin.y + y };
        }),
      );
    for (const { x, y } of ends) assert.ok(Math.abs(x - box.x - box.width) < 2 && y > box.y && y < box.y + box.height);
    assert.ok(ends[1].y < ends[0].y);
  },

  async 'the graph agrees with the lint, for each caller of a helper and for a threaded guard'(page) {
    await open(page, 'callers.ll', TWO_CALLERS);
    await tab(page, 'Graph');
    await page.locator('#function').selectOption({ label: 'sync_when' });
    await see(page, '.row.label', 'syncvarying');
    await page.getByLabel('Called from').selectOption({ label: 'safe' });
    await see(page, '.row.label', 'syncuniform');
    assert.equal(await page.locator('.at-fault').count(), 0);

    await open(page, 'threaded.ll', THREADED_GUARD);
    await see(page, '.row.label', 'writevarying');
    await see(page, '.row.label', 'syncuniform');
    await tab(page, 'Lint');
    await see(page, '#lint', 'No findings');
  },

  async 'names are demangled, and a tooltip has the whole instruction'(page) {
    await open(page, 'callers.ll', TWO_CALLERS);
    await tab(page, 'Graph');
    assert.deepEqual(await textsOf(page, '#function option'), ['safe', 'unsafe', 'sync_when']);
    await page.locator('#function').selectOption({ label: 'unsafe' });
    const row = page.locator('.row', { hasText: '%identifier = call get_local_id(0)' });
    assert.match(await row.getAttribute('title'), /@_Z12get_local_idj\(i32 noundef 0\)/);
  },

  async 'the place is kept between before and after, and a pasted kernel comes into view'(page) {
    await setPipeline(page, 'dxil-remove-dead-blocks');
    await see(page, '.step:only-child', 'dxil-remove-dead-blocks');
    await tab(page, 'Graph');
    await drawn(page);
    await page.locator('.row').first().focus();
    for (const key of ['+', '+', '+', 'PageDown', 'PageDown', 'PageDown', 'PageDown']) await page.keyboard.press(key);
    const boxes = () => Promise.all(['test', 'work', 'done'].map((name) => block(page, name).boundingBox()));
    const before = await boxes();
    await page.getByText('After', { exact: true }).click();
    await block(page, 'boost').waitFor({ state: 'detached' });
    const stayed = (box, index) => ['x', 'y', 'width'].every((side) => Math.abs(box[side] - before[index][side]) < 2);
    assert.ok((await boxes()).some(stayed));

    await page.locator('.row').first().focus();
    for (let presses = 0; presses < 15; presses++) await page.keyboard.press('ArrowLeft');
    await paste(page, 'define void @main() {\nsmall:\n  ret void\n}');
    await block(page, 'small').waitFor();
    assert.ok(await isOnScreen(block(page, 'small')));
  },
};
