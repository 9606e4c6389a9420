/**
 * `STAT`: a module with the program's declarations and metadata but no code, which Direct3D's reflection reads. The
 * names of resources and the layouts of buffers may be nowhere else, so the old one is brought up to date, not replaced.
 */
import type { ContainerTools } from '@gpuir/ir-analysis';
import { type Metadata, type MetadataNode, metadataString, Module, printOperand, type Type } from '@gpuir/ir-core';
import { eraseGlobals, Mapper } from '@gpuir/ir-editing';
import { EntryField, validatorVersionOf } from '../shader/entry-points.js';
import { AnnotationList, filterAnnotations, TYPE_ANNOTATIONS } from '../shader/layouts.js';
import { recordOf, type Resource, ResourceField } from '../shader/resources.js';
import { word } from '../shader/tuples.js';
import { countInstructions } from './counters.js';

/** The lists that say the same in the program and in its reflection. */
const SHARED_LISTS = ['llvm.ident', 'dx.version', 'dx.shaderModel', 'dx.resources', 'dx.viewIdState', 'dx.entryPoints'];

/** The bitcode. `program` has no debug info; `resources` are its own, with their names. */
export function reflectionBitcode(
  program: Module,
  resources: readonly Resource[],
  old: Uint8Array | undefined,
  tools: ContainerTools,
): Uint8Array {
  const { name, dialect, triple } = program;
  const reflection = old
    ? tools.readBitcode(old)
    : new Module({ name, dialect, triple, dataLayout: program.dataLayout.text });
  const mapper = copyDeclarations(program, reflection);
  const replacements = new Map<MetadataNode | undefined, [field: number, value: Metadata | null]>(
    resources.map((resource) => [recordOf(program, resource), [ResourceField.Name, metadataString(resource.name)]]),
  );
  // Before validator 1.5, only the reflection's signatures said which columns are used.
  const [entry, oldEntry] = [program, reflection].map((module) => module.getNamedMetadata('dx.entryPoints').at(0));
  if (oldEntry && validatorVersionOf(program) < 5) {
    replacements.set(entry, [EntryField.Signatures, oldEntry.getNode(EntryField.Signatures) ?? null]);
  }

  const tuples = new Tuples(reflection);
  const copies = new Map<MetadataNode, MetadataNode | null>();
  const copy = (node: MetadataNode): MetadataNode | null => {
    if (copies.has(node)) return copies.get(node)!;
    copies.set(node, null);
    const [field, replacement = null] = replacements.get(node) ?? [];
    const operands = node.operands.map((operand, index) => {
      if (index === field) return replacement;
      return operand?.kind === 'node' ? copy(operand) : operand && mapper.metadata(operand);
    });
    copies.set(node, tuples.of(operands));
    return copies.get(node)!;
  };
  const setList = (list: string, nodes: readonly MetadataNode[]): void => {
    const before = reflection.getNamedMetadata(list);
    if (nodes.length === before.length && nodes.every((node, index) => node === before[index])) return;
    reflection.setNamedMetadata(list, nodes.length === 0 ? undefined : nodes);
  };
  const own = old ? [] : [TYPE_ANNOTATIONS, 'dx.dxrPayloadAnnotations'];
  // For validator 1.0, only the reflection has the dependencies.
  const shared = SHARED_LISTS.filter((list) => list !== 'dx.viewIdState' || validatorVersionOf(program) > 0);
  for (const list of [...shared, ...own])
    setList(
      list,
      program.getNamedMetadata(list).flatMap((node) => copy(node) ?? []),
    );

  const counts = countInstructions(program).flatMap(([counter, count]) => [counter, word(reflection, count)]);
  setList('dx.counters', counts.length === 0 ? [] : [tuples.of(reflection.metadataTuple(counts).operands)]);
  // Version 0.0 says that it is not for validation.
  setList('dx.valver', [tuples.of(reflection.metadataTuple([word(reflection, 0), word(reflection, 0)]).operands)]);
  return tools.writeBitcode(reflection);
}

/** Gives the reflection the program's globals and no others, and returns the way from the one to the other. */
function copyDeclarations(program: Module, reflection: Module): Mapper {
  const type = (each: Type): Type | undefined =>
    each.kind === 'struct' && each.name !== undefined ? reflection.types.getStruct(each.name) : undefined;
  const mapper = new Mapper(reflection, { type });
  const globals = [...program.variables(), ...program.functions()];
  const stale = new Set([...reflection.variables(), ...reflection.functions()]);
  const added = globals.filter((global) => {
    const namesake = reflection.getGlobal(global.name);
    if (namesake?.kind !== global.kind || namesake.type !== mapper.type(global.type)) return true;
    mapper.set(global, namesake);
    return !stale.delete(namesake);
  });
  eraseGlobals([...stale].filter((global) => global.kind === 'function' || !global.hasUses));
  filterAnnotations(reflection, AnnotationList.Functions, (subject) => subject?.kind === 'function');
  for (const global of added) mapper.declare(global).update({ linkage: 'external' });
  return mapper;
}

/** Makes tuples, and gives the one that a module has already where that is equal. */
class Tuples {
  private readonly byContents = new Map<string, MetadataNode>();
  private readonly numbers = new Map<MetadataNode, number>();

  constructor(private readonly module: Module) {
    const nodes = new Set(module.namedMetadataNames().flatMap((list) => module.getNamedMetadata(list)));
    for (const node of nodes) {
      for (const operand of node.operands) if (operand?.kind === 'node') nodes.add(operand);
      this.byContents.set(this.keyOf(node.operands), node);
    }
  }

  of(operands: readonly (Metadata | null)[]): MetadataNode {
    const key = this.keyOf(operands);
    if (!this.byContents.has(key)) this.byContents.set(key, this.module.metadataTuple(operands));
    return this.byContents.get(key)!;
  }

  private keyOf(operands: readonly (Metadata | null)[]): string {
    return JSON.stringify(
      operands.map((operand) => {
        if (operand?.kind === 'value') return [String(operand.value.type), printOperand(operand.value)];
        if (operand?.kind !== 'node') return operand?.value;
        if (!this.numbers.has(operand)) this.numbers.set(operand, this.numbers.size);
        return this.numbers.get(operand);
      }),
    );
  }
}
