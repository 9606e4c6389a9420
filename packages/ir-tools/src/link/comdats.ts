/** Chooses between two comdats of one name. All the members of one stay or go together. */
import { type Comdat, type GlobalValue, type Module, printOperand } from '@gpuir/ir-core';
import { clash, sizeOf } from './symbols.js';

/** A comdat, with the input that it came from. */
export interface HeldComdat {
  readonly comdat: Comdat;
  readonly module: Module;
}

export function chooseComdat(held: HeldComdat, next: HeldComdat): 'held' | 'next' | 'both' {
  const refuse = (reason: string): Error => clash(next, held, `the comdat $${next.comdat.name} ${reason}`);
  const selections = new Set([held.comdat.selection, next.comdat.selection]);
  if (selections.size > 1 && !(selections.has('any') && selections.has('largest')))
    throw refuse(`is both '${[...selections].join("' and '")}'`);
  const selection = selections.size > 1 ? 'largest' : next.comdat.selection;
  if (selection === 'any') return 'held';
  if (selection === 'nodeduplicate' || selection === 'noduplicates') return 'both';

  const [first, second] = [held, next].map(({ module, comdat }) => {
    let leader: GlobalValue | undefined = module.getGlobal(comdat.name);
    if (leader?.kind === 'alias' && leader.target.kind === 'variable') leader = leader.target;
    if (leader?.kind !== 'variable') throw refuse(`is '${selection}', which needs a variable of its name`);
    return { size: sizeOf(leader), contents: leader.initializer && printOperand(leader.initializer) };
  });
  if (selection === 'largest') return second.size > first.size ? 'next' : 'held';
  if (selection === 'samesize' && first.size !== second.size) throw refuse('has two sizes');
  if (selection === 'exactmatch' && first.contents !== second.contents) throw refuse('has two contents');
  return 'held';
}
