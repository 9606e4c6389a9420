/** The two things about the page's looks that its user can change: the theme, and where the panes meet. */
import { byId } from './elements.js';
import { keep, recall } from './storage.js';

const [LEAST_SHARE, MOST_SHARE, SHARE_STEP] = [20, 65, 5];

/** The page follows the system until the button is pressed. */
export function enableThemeButton(): void {
  const { dataset } = document.documentElement;
  const kept = recall('theme');
  if (kept !== undefined) dataset.theme = kept;
  byId('theme').addEventListener('click', () => {
    const dark = dataset.theme ? dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
    dataset.theme = dark ? 'light' : 'dark';
    keep('theme', dataset.theme);
  });
}

export function enableSplitter(): void {
  const splitter = byId('splitter');
  const resize = (percent: number): void => {
    const share = Math.min(MOST_SHARE, Math.max(LEAST_SHARE, percent));
    splitter.setAttribute('aria-valuenow', share.toFixed());
    splitter.parentElement!.style.setProperty('--input-share', `${share}%`);
    keep('input-share', String(share));
  };
  const kept = Number(recall('input-share'));
  if (kept > 0) resize(kept);
  splitter.addEventListener('pointerdown', (event) => {
    event.preventDefault();
    splitter.setPointerCapture(event.pointerId);
  });
  splitter.addEventListener('pointermove', ({ pointerId, clientX }) => {
    if (splitter.hasPointerCapture(pointerId)) resize((100 * clientX) / innerWidth);
  });
  splitter.addEventListener('keydown', ({ key }) => {
    const change = { ArrowLeft: -SHARE_STEP, ArrowRight: SHARE_STEP }[key];
    if (change !== undefined) resize(Number(splitter.getAttribute('aria-valuenow')) + change);
  });
}
