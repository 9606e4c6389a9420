/** The reductions of what describes the code: debug info, metadata, attributes and names. */
import { type AttributeList, type AttributeSet, type CallSite, type IrFunction, isCallSite } from '@gpuir/ir-core';
import type { MetadataNode, Module } from '@gpuir/ir-core';
import { stripDebugInfo } from '@gpuir/ir-editing';
import { defineReduction } from './reduction.js';
import { globalsOf, instructionsOf } from './stand-ins.js';

export const debugInfo = defineReduction({
  name: 'debug-info',
  description: 'Strip all debug info',
  find: (module) => module.getNamedMetadata('llvm.dbg.cu').slice(0, 1),
  apply: (_, module) => stripDebugInfo(module),
});

export const debugRecords = defineReduction({
  name: 'debug-records',
  description: 'Erase debug records',
  find: (module) =>
    instructionsOf(module).flatMap((each) => each.debugRecords().map((record) => ({ fn: each.function, record }))),
  apply: (items) => items.forEach(({ fn, record }) => fn.setDebugRecord(record, undefined)),
});

export const namedMetadata = defineReduction({
  name: 'named-metadata',
  description: 'Drop entries of named metadata, and the lists that become empty',
  find: (module) =>
    module.namedMetadataNames().flatMap((name) => {
      const nodes: readonly (MetadataNode | undefined)[] = module.getNamedMetadata(name);
      return (nodes.length === 0 ? [undefined] : nodes).map((node) => ({ name, node }));
    }),
  apply(entries, module) {
    for (const list of new Set(entries.map(({ name }) => name))) {
      const dropped = new Set(entries.flatMap(({ name, node }) => (name === list ? [node] : [])));
      const kept = module.getNamedMetadata(list).filter((node) => !dropped.has(node));
      module.setNamedMetadata(list, kept.length === 0 ? undefined : kept);
    }
  },
});

export const attachments = defineReduction({
  name: 'attachments',
  description: 'Drop the metadata of globals and instructions',
  find: (module) =>
    [...globalsOf(module), ...instructionsOf(module)].flatMap((owner) =>
      owner.allMetadata().map(([kind]) => ({ owner, kind })),
    ),
  apply: (items) => items.forEach(({ owner, kind }) => owner.setMetadata(kind, undefined)),
});

/** The fields of debug-info nodes that hold a list. */
const LISTS = [
  'enums',
  'retainedTypes',
  'globals',
  'imports',
  'macros',
  'retainedNodes',
  'variables',
  'elements',
  'templateParams',
];

export const debugLists = defineReduction({
  name: 'debug-lists',
  description: "Drop entries of debug info's lists of globals, types, variables and members",
  find: (module) =>
    nodesOf(module).flatMap((node) =>
      LISTS.flatMap((field) => (node.getNode(field)?.operands ?? []).map((entry) => ({ node, field, entry }))),
    ),
  apply(items, module) {
    for (const { node, field, entry } of items)
      node.set(field, module.metadataTuple(node.getNode(field)!.operands.filter((each) => each !== entry)));
  },
});

function nodesOf(module: Module): MetadataNode[] {
  const nodes = new Set([
    ...module.namedMetadataNames().flatMap((name) => module.getNamedMetadata(name)),
    ...[...globalsOf(module), ...instructionsOf(module)].flatMap((owner) =>
      owner.allMetadata().map(([, node]) => node),
    ),
  ]);
  for (const node of nodes)
    for (const field of node.fields) if (typeof field === 'object' && field?.kind === 'node') nodes.add(field);
  return [...nodes];
}

/** `fn`, `result`, or the index of a parameter. */
type AttributePlace = 'fn' | 'result' | number;

function setAt(list: AttributeList, place: AttributePlace): AttributeSet {
  return typeof place === 'number' ? list.parameter(place) : list[place];
}

export const attributes = defineReduction({
  name: 'attributes',
  description: 'Drop attributes of functions and calls',
  find: (module) =>
    [...module.functions(), ...instructionsOf(module).filter(isCallSite)].flatMap((owner: IrFunction | CallSite) =>
      (['fn', 'result', ...owner.attributes.parameters.keys()] as const).flatMap((place) =>
        setAt(owner.attributes, place)
          .all()
          .map(({ name }) => ({ owner, place, name })),
      ),
    ),
  apply(items, module) {
    for (const { owner, place, name } of items) {
      const [list, set] = [owner.attributes, setAt(owner.attributes, place).without(name)];
      const changed =
        place === 'fn'
          ? list.withFunction(module.attributeGroup(set))
          : place === 'result'
            ? list.withResult(set)
            : list.withParameter(place, set);
      if (owner.kind === 'function') owner.update({ attributes: changed });
      else owner.setAttributes(changed);
    }
  },
});

export const names = defineReduction({
  name: 'names',
  description: 'Number values and blocks instead of naming them',
  find: (module) =>
    module
      .definitions()
      .flatMap((fn) => [...fn.arguments, ...fn.blocks(), ...fn.instructions()].filter(({ name }) => name !== '')),
  apply: (values) => values.forEach((value) => value.setName('')),
});

/** The triple and the data layout stay, since other tools tell the target by them. */
export const header = defineReduction({
  name: 'header',
  description: 'Drop the name of the source file, and module asm',
  find: (module) => [
    ...(module.sourceFileName ? [() => module.setSourceFileName(undefined)] : []),
    ...(module.assembly.length > 0 ? [() => module.setAssembly([])] : []),
  ],
  apply: (edits) => edits.forEach((edit) => edit()),
});
