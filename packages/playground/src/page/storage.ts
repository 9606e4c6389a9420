/** What the browser keeps between visits. Each tab has its own copy, and a new tab starts from the latest of any. */
import { type Session, sessionFromJson, sessionToJson } from './session.js';

type Key = 'session' | 'theme' | 'input-share';

const STORES = ['sessionStorage', 'localStorage'] as const;

export function recall(key: Key): string | undefined {
  try {
    return STORES.map((store) => window[store].getItem(`gpuir.${key}`)).find((value) => value !== null);
  } catch {
    return undefined; // The user has turned storage off.
  }
}

/** False if storage is full or turned off. */
export function keep(key: Key, value: string): boolean {
  try {
    for (const store of STORES) window[store].setItem(`gpuir.${key}`, value);
    return true;
  } catch {
    return false;
  }
}

export function recallSession(): Session | undefined {
  try {
    return sessionFromJson(recall('session') ?? '');
  } catch {
    return undefined;
  }
}

let lastKept: string | undefined;

/** Work that has not changed is not written again, or closing an idle tab would overwrite what a busy one kept. */
export function keepSession(session: Session): boolean {
  const json = sessionToJson(session);
  if (json !== lastKept && keep('session', json)) lastKept = json;
  return json === lastKept;
}
