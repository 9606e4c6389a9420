/** Removes all debug info from a module, and the source that DXC embeds beside it. */
import { type GlobalValue, type Instruction, isDebugIntrinsic, type MetadataNode, type Module } from '@gpuir/ir-core';
import { Mapper } from '../mapping/mapper.js';

const DEBUG_LISTS = /^(llvm\.dbg\.|dx\.source\.|llvm\.gcov$|llvm\.debugify$)/;
const DEBUG_FLAGS = new Set([
  'Debug Info Version',
  'Dwarf Version',
  'DWARF64',
  'CodeView',
  'CodeViewGHash',
  'debug-info-assignment-tracking',
]);

/** Says whether the module changed. The metadata that remains is numbered afresh. */
export function stripDebugInfo(module: Module): boolean {
  const before = module.editCount;
  for (const name of module.namedMetadataNames()) if (DEBUG_LISTS.test(name)) module.setNamedMetadata(name, undefined);
  const filter = new DebugNodeFilter(module);
  for (const name of module.namedMetadataNames()) {
    const nodes = module.getNamedMetadata(name);
    const wanted =
      name === 'llvm.module.flags' ? nodes.filter((flag) => !DEBUG_FLAGS.has(flag.getString(1) ?? '')) : nodes;
    const kept = wanted.flatMap((node) => filter.without(node) ?? []);
    if (kept.length !== nodes.length || kept.some((node, i) => node !== nodes[i])) {
      module.setNamedMetadata(name, kept.length === 0 ? undefined : kept);
    }
  }
  for (const global of [...module.variables(), ...module.aliases(), ...module.functions()]) filter.clean(global);
  for (const fn of module.definitions()) {
    for (const instruction of fn.instructions()) {
      for (const record of instruction.debugRecords()) fn.setDebugRecord(record, undefined);
      if (isDebugIntrinsic(instruction)) instruction.erase();
      else filter.clean(instruction);
    }
  }
  for (const fn of module.functions()) if (fn.name.startsWith('llvm.dbg.') && !fn.hasUses) fn.erase();
  // A node that nothing names is still printed, and may hold source too.
  module.dropUnreferenced();
  return module.editCount !== before;
}

/** Takes debug nodes out of the tuples that hold them, as a loop's `!llvm.loop` holds its locations. */
class DebugNodeFilter {
  private readonly tainted = new Map<MetadataNode, boolean>();
  private readonly mapper: Mapper;

  constructor(module: Module) {
    this.mapper = new Mapper(module, {
      duplicates: (node) => this.leadsToDebugNode(node),
      contentsOf: ({ distinct, operands }) => ({
        name: '',
        distinct,
        fields: operands.filter((operand) => operand?.kind !== 'node' || operand.name === ''),
      }),
    });
  }

  clean(owner: GlobalValue | Instruction): void {
    const attached = owner.allMetadata();
    for (const [kind, node] of attached) {
      if (!this.leadsToDebugNode(node)) continue;
      const kept = this.without(node);
      const saysNothing = kind === 'llvm.loop' && kept?.operands.length === 1;
      owner.setMetadata(kind, saysNothing ? undefined : kept);
    }
  }

  without(node: MetadataNode): MetadataNode | undefined {
    return node.name === '' ? this.mapper.node(node)! : undefined;
  }

  private leadsToDebugNode(root: MetadataNode): boolean {
    if (root.name !== '') return true;
    const known = this.tainted.get(root);
    if (known !== undefined) return known;
    const reached = new Set([root]);
    for (const node of reached) {
      if (node.name !== '' || this.tainted.get(node) === true) {
        this.tainted.set(root, true);
        return true;
      }
      for (const each of node.operands)
        if (each?.kind === 'node' && this.tainted.get(each) !== false) reached.add(each);
    }
    for (const node of reached) this.tainted.set(node, false);
    return false;
  }
}
