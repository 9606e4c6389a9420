/** What the program's author called things, as far as the IR remembers. */
import { sourceNameOf } from '@gpuir/ir-analysis';
import {
  debugVariableUses,
  fromByteString,
  type GlobalValue,
  type Instruction,
  type IrFunction,
  printName,
} from '@gpuir/ir-core';

/** The parts of a mangled C++ name, up to its template arguments or its parameters: `a`, `b` for `_ZN1a1bEv`. */
function identifiersOf(mangled: string): string[] {
  const identifiers: string[] = [];
  const pattern = /L?(\d+)/y;
  pattern.lastIndex = /^_Z(N[KV]*)?/.exec(mangled)?.[0].length ?? mangled.length;
  for (let match; (match = pattern.exec(mangled));) {
    identifiers.push(mangled.slice(pattern.lastIndex, (pattern.lastIndex += Number(match[1]))));
    if (!mangled.startsWith('_ZN')) break;
  }
  return identifiers;
}

/** The names that a user may know a function or a variable by, the shortest first. */
export function namesOf(global: GlobalValue): string[] {
  const { name } = global;
  const node = global.getMetadata('dbg');
  const identifiers = identifiersOf(name);
  // A variable of a C++ function, one of HLSL, and one of an OpenCL kernel.
  const local =
    /^_ZZ.*E\d+([A-Za-z]\w*?)(?:_\d+)?$/.exec(name) ??
    /^\x01?\?(\w+)@/.exec(name) ??
    /^\w+\.([A-Za-z_]\w*)$/.exec(name);
  const demangled = global.kind === 'function' ? sourceNameOf(global) : undefined;
  const names = [
    (node?.getNode('var') ?? node)?.getString('name'),
    local?.[1],
    identifiers.at(-1),
    identifiers.join('::'),
    name,
  ];
  const known = names.filter((each): each is string => Boolean(each)).map(fromByteString);
  if (demangled) known.push(demangled);
  return known.length > 0 ? [...new Set(known)] : [printName(global)];
}

/** Whether it is a header's name for one atomic, as `atomicAdd` is without optimisation. Its call says more than it. */
export function wrapsAtomic(callee: IrFunction, caller: IrFunction): boolean {
  const [own, other] = [callee, caller].map((fn) => fn.getMetadata('dbg')?.getNode('file'));
  if (own === other || callee.entry.successors().length > 0) return false;
  return callee.entry.instructions().some(({ opcode }) => opcode === 'atomicrmw' || opcode === 'cmpxchg');
}

const declarations = new WeakMap<object, Map<unknown, string | undefined>>();

export function labelOfSlot(slot: Instruction): string {
  const fn = slot.function;
  if (!declarations.has(fn)) {
    const uses = debugVariableUses(fn).filter(({ kind }) => kind === 'declare');
    declarations.set(fn, new Map(uses.map(({ values, variable }) => [values[0], variable.getString('name')])));
  }
  const name = declarations.get(fn)!.get(slot) ?? slot.name;
  return name ? `the private variable '${fromByteString(name)}'` : 'a private variable';
}
