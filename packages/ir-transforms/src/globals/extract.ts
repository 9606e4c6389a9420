/**
 * `extract<function=NAME>`: keeps a function and all that it needs, and nothing else.
 *
 * It needs what its code leads to, the entries of named metadata that speak of any of that, and the constructors
 * and destructors that share a variable with it.
 */
import { sourceNameOf } from '@gpuir/ir-analysis';
import {
  type Comdat,
  type Constant,
  constantAggregate,
  elementOf,
  type GlobalValue,
  type GlobalVariable,
  IrError,
  type IrFunction,
  isGlobal,
  memberCountOf,
  type Metadata,
  type MetadataNode,
  type Module,
  printName,
  toByteString,
} from '@gpuir/ir-core';
import { eraseGlobals, propertiesOf, replaceGlobal } from '@gpuir/ir-editing';
import { defineModulePass } from '@gpuir/pass-registry';
import { comdatMembersOf, globalsOf, References } from './references.js';

const USED_LISTS = ['llvm.used', 'llvm.compiler.used', 'llvm.global.annotations'];
const STRUCTOR_LISTS = ['llvm.global_ctors', 'llvm.global_dtors'];

export const extract = defineModulePass({
  name: 'extract',
  description: 'Keep one function and what it needs, and nothing else',
  options: {
    function: { type: 'string', default: '', description: 'The name of the function, or several joined by +' },
  },
  run(module, { options, count }) {
    const wanted = options.function.split('+').map((name) => definitionNamed(module, name));
    const comdats = comdatMembersOf(module);
    const needed = new References();
    for (const fn of module.definitions()) {
      if (wanted.includes(fn) || fn.blocks().some((block) => block.isAddressTaken)) needed.addValue(fn);
    }
    const lists = new Map<GlobalVariable, Constant[]>();
    const named = new Map<string, MetadataNode[]>();
    for (let size = -1; size !== needed.close(comdats).globals.size;) {
      size = needed.globals.size;
      for (const list of module.variables()) {
        const entries = neededEntriesOf(list, needed.globals, comdats);
        if (entries.length > 0) lists.set(list, entries);
        for (const entry of entries) needed.addValue(entry);
      }
      for (const name of module.namedMetadataNames()) {
        named.set(
          name,
          module.getNamedMetadata(name).flatMap((node) => restrict(node, needed.globals) ?? []),
        );
        for (const node of named.get(name)!) needed.addMetadata(node);
      }
    }

    for (const [name, nodes] of named) module.setNamedMetadata(name, nodes.length > 0 ? nodes : undefined);
    const dead = globalsOf(module).filter(
      (global) => !needed.globals.has(global) && !lists.has(global as GlobalVariable),
    );
    for (const [list, entries] of lists) shorten(list, entries);
    eraseGlobals(dead);
    module.dropUnreferenced();
    count('globals erased', dead.length);
    // Nothing may call it now, and it must outlive the next `globaldce`.
    for (const fn of wanted) {
      if (fn.hasLocalLinkage || fn.linkage === 'available_externally') fn.update({ linkage: 'external' });
      else if (fn.linkage.startsWith('linkonce'))
        fn.update({ linkage: fn.linkage === 'linkonce' ? 'weak' : 'weak_odr' });
    }
  },
});

/** The name is the symbol's, or else the one that the source gave to just one function. */
function definitionNamed(module: Module, name: string): IrFunction {
  const symbol = name.replace(/^@/, '').replace(/^"(.*)"$/, '$1');
  const fn =
    module.getFunction(toByteString(symbol)) ?? module.getFunction(toByteString(symbol.replace(/^\\01/, '\x01')));
  if (fn !== undefined && !fn.isDeclaration) return fn;
  const namesakes = module.definitions().filter((each) => sourceNameOf(each) === name);
  if (namesakes.length === 1) return namesakes[0];
  let problem = `no function '${name}' is defined`;
  if (name === '') problem = 'say which function to keep, as in extract<function=main>';
  else if (namesakes.length > 0) problem = `${namesakes.length} functions are called '${name}'`;
  const similar =
    namesakes.length > 0 ? namesakes : module.definitions().filter((each) => each.name.includes(toByteString(name)));
  const shown = similar.slice(0, 5).map((each) => printName(each));
  const hint = shown.length === 0 ? '' : `; the module has ${shown.join(', ')}`;
  throw new IrError([{ severity: 'error', file: module.name || undefined, message: `extract: ${problem}${hint}` }]);
}

/** Those of one of LLVM's own lists; none for any other variable. */
function neededEntriesOf(
  list: GlobalVariable,
  needed: ReadonlySet<GlobalValue>,
  comdats: ReadonlyMap<Comdat, readonly GlobalValue[]>,
): Constant[] {
  const { initializer, name } = list;
  const isStructors = STRUCTOR_LISTS.includes(name);
  if (initializer === undefined || !(isStructors || USED_LISTS.includes(name))) return [];
  const entries = Array.from({ length: memberCountOf(initializer.type) }, (_, i) => elementOf(initializer, i)!);
  return entries.filter((entry) => {
    const reached = new References().addValue(entry);
    if (!isStructors) return needed.has([...reached.globals][0]);
    return [...reached.close(comdats).globals].some(
      (each) => each.kind === 'variable' && !each.isConstant && needed.has(each),
    );
  });
}

function shorten(list: GlobalVariable, entries: readonly Constant[]): void {
  if (entries.length === memberCountOf(list.valueType)) return;
  const { module, addressSpace } = list;
  const type = module.types.array(entries[0].type, entries.length);
  const initializer = constantAggregate(type, entries);
  replaceGlobal(list, module.addVariable('', type, { ...propertiesOf(list), addressSpace, initializer }));
}

/**
 * An entry of named metadata is about the globals that it names directly, and what follows each of them is about
 * that one. Returns the part that is about needed globals, or about none.
 */
function restrict(node: MetadataNode, needed: ReadonlySet<GlobalValue>): MetadataNode | undefined {
  const kept: (Metadata | null)[] = [];
  let subject: GlobalValue | undefined;
  let isAboutNeeded = false;
  for (const operand of node.operands) {
    if (operand?.kind === 'value' && isGlobal(operand.value)) subject = operand.value;
    if (subject === undefined || needed.has(subject)) kept.push(operand);
    isAboutNeeded ||= subject !== undefined && needed.has(subject);
  }
  if (kept.length === node.operands.length) return node;
  return isAboutNeeded ? node.module.metadataTuple(kept) : undefined;
}
