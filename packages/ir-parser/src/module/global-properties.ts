/** The properties that globals of every kind share. */
import type { GlobalProperties, GlobalValue, Linkage } from '@gpuir/ir-core';
import { decodeAlignment } from '@gpuir/ir-core/internal';
import { Token } from '../lexing/token.js';
import type { Parser } from '../parser.js';
import type { TopLevelState } from './top-level-state.js';

export const LINKAGES: readonly Linkage[] = [
  'internal',
  'private',
  'external',
  'linkonce_odr',
  'weak_odr',
  'linkonce',
  'weak',
  'common',
  'appending',
  'extern_weak',
  'available_externally',
];

const PREEMPTIONS = ['dso_local', 'dso_preemptable'] as const;
const VISIBILITIES = ['hidden', 'protected'] as const;
const DLL_STORAGES = ['dllimport', 'dllexport'] as const;
const THREAD_MODELS = ['localdynamic', 'initialexec', 'localexec'] as const;
const UNNAMED_ADDRESSES = ['unnamed_addr', 'local_unnamed_addr'] as const;

/** A global that is still being read, so that setting a property is no edit. */
export type Unfinished<T> = { -readonly [Key in keyof T]: T[Key] };

/** Everything from the linkage to the DLL storage class. */
type Prefix = Pick<GlobalProperties, 'linkage' | 'preemption' | 'visibility' | 'dllStorage'>;

export function parsePrefix(p: Parser): Prefix {
  const linkage = p.acceptOneOf(LINKAGES) ?? 'external';
  const preemption = p.acceptOneOf(PREEMPTIONS);
  const visibility = p.acceptKeyword('default') ? undefined : p.acceptOneOf(VISIBILITIES);
  return { linkage, preemption, visibility, dllStorage: p.acceptOneOf(DLL_STORAGES) };
}

export function applyPrefix(global: Unfinished<GlobalProperties>, prefix: Prefix): void {
  global.linkage = prefix.linkage;
  global.preemption = prefix.preemption;
  global.visibility = prefix.visibility;
  global.dllStorage = prefix.dllStorage;
}

export function parseThreadLocal(p: Parser): GlobalProperties['threadLocal'] {
  if (!p.acceptKeyword('thread_local')) return undefined;
  if (!p.accept(Token.OpenParen)) return 'generaldynamic';
  const model = p.expectOneOf(THREAD_MODELS, 'a thread-local model');
  p.expect(Token.CloseParen);
  return model;
}

export function parseUnnamedAddress(p: Parser): GlobalProperties['unnamedAddress'] {
  return p.acceptOneOf(UNNAMED_ADDRESSES);
}

/** Reads one of `section`, `partition`, `comdat` and `align` into the global, if that comes next. */
export function parsePlacement(p: Parser, state: TopLevelState, global: GlobalValue): boolean {
  const { keyword, start } = p;
  if (keyword !== 'align' && keyword !== 'comdat' && keyword !== 'section' && keyword !== 'partition') return false;
  const writable: Unfinished<GlobalProperties> = global;
  p.next();
  if (keyword === 'align') writable.alignment = decodeAlignment(p.expectAlignment());
  else if (keyword === 'comdat') writable.comdat = state.comdatNamed(parseComdatName(p, global, start), start);
  else writable[keyword] = p.expectString();
  return true;
}

function parseComdatName(p: Parser, global: GlobalValue, start: number): string {
  if (!p.accept(Token.OpenParen)) return global.name || p.fail('a global without a name must name its comdat', start);
  if (p.token !== Token.ComdatName) p.fail("expected the name of a comdat, such as '$name'");
  const name = p.word.text;
  p.next();
  p.expect(Token.CloseParen);
  return name;
}
