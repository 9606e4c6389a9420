/** Spells the properties that globals of every kind share. Each part comes with the space that it needs. */
import type { GlobalValue } from '../globals/global-value.js';
import { quote, spellName } from './spelling.js';

/** Linkage, preemption, visibility and DLL storage, each followed by a space. */
export function spellLinkage(global: GlobalValue): string {
  const isExternal = global.linkage === 'external';
  let text = !isExternal || (global.kind === 'variable' && global.isDeclaration) ? `${global.linkage} ` : '';
  if (global.preemption) text += `${global.preemption} `;
  if (global.visibility) text += `${global.visibility} `;
  if (global.dllStorage) text += `${global.dllStorage} `;
  return text;
}

/** What a variable or an alias has after its linkage. */
export function spellStorage({ threadLocal, unnamedAddress }: GlobalValue): string {
  const model = threadLocal === 'generaldynamic' ? '' : `(${threadLocal})`;
  return (threadLocal ? `thread_local${model} ` : '') + (unnamedAddress ? `${unnamedAddress} ` : '');
}

/** Section, partition, comdat and alignment, each after `separator`. A variable has more in the middle. */
export function spellPlacement(global: GlobalValue, separator: string, middle: readonly string[] = []): string {
  const { section, partition, comdat, alignment } = global;
  const dialect = global.module.dialect;
  let text = '';
  if (section !== undefined) text += `${separator}section ${quote(section, dialect)}`;
  if (partition !== undefined) text += `${separator}partition ${quote(partition, dialect)}`;
  for (const part of middle) text += separator + part;
  if (comdat) text += `${separator}comdat${comdat.name === global.name ? '' : `($${spellName(comdat.name, dialect)})`}`;
  if (alignment !== undefined) text += `${separator}align ${alignment}`;
  return text;
}
