/** Builds elements. A string only ever becomes a text node, so nothing in the IR can act as markup. */
import type { Capped } from '../protocol.js';
import { tokensOf } from '../tokens.js';

export type Child = Node | string | false | undefined;

export function element<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  className = '',
  children: readonly Child[] = [],
): HTMLElementTagNameMap[K] {
  const made = document.createElement(tag);
  if (className !== '') made.className = className;
  fill(made, children);
  return made;
}

export function fill(parent: Element, children: readonly Child[]): void {
  parent.replaceChildren();
  for (const child of children) if (child) parent.append(child);
}

/** An element of `index.html`. */
export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function button(className: string, children: readonly Child[], action: () => void): HTMLButtonElement {
  const made = element('button', className, children);
  made.addEventListener('click', action);
  return made;
}

/** A line of IR in the editor's colours. `emphasis` counts tokens. */
export function code(line: string, emphasis: readonly number[] = []): HTMLElement {
  const pieces = tokensOf(line).map(({ kind, text }, index) => {
    if (emphasis.includes(index)) return element('mark', `token-${kind}`, [text]);
    return kind === 'plain' ? text : element('span', `token-${kind}`, [text]);
  });
  return element('code', '', pieces);
}

/** What a view shows when it has nothing else to. */
export function emptyState(title: string, detail: string, extra: readonly Child[] = []): HTMLElement {
  return element('div', 'empty', [element('h3', '', [title]), element('p', '', [detail]), ...extra]);
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** Says so if a list was cut short. */
export function remainderOf({ items, total }: Capped<unknown>, noun: string): Child {
  return total > items.length && element('p', 'aside', [`${counted(total - items.length, `more ${noun}`)} not shown.`]);
}

export function sentence(message: string): string {
  return message.replace(/^[a-z]/, (first) => first.toUpperCase());
}
