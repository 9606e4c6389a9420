/** Makes `!N` and `#N` come out as LLVM's disassembler numbers them. Bodies number theirs as they are printed. */
import type { AttributeSet, MetadataField, MetadataNode, Module } from '@gpuir/ir-core';
import { AttributeGroup } from '@gpuir/ir-core/internal';
import { fieldsStoredFirst } from '../../records/stored-order.js';

/** Numbers what comes before any body: the nodes of variables and named metadata, and the groups of globals. */
export function numberHeader(module: Module, release: number): void {
  const numbering = module._numbering;
  numbering.visitOrder = storedOrder(release);
  const numberGroups = (set: AttributeSet): void => {
    for (const entry of set._entries) if (entry instanceof AttributeGroup && entry.id < 0) numbering.addGroup(entry);
  };
  for (const variable of module._variables) {
    for (let each = variable._attachments; each !== null; each = each.next) numbering.numberFrom(each.node);
    numberGroups(variable.attributes);
  }
  for (const nodes of module._namedMetadata.values()) for (const node of nodes) numbering.numberFrom(node);
  for (const fn of module._functions) numberGroups(fn.attributes.fn);
}

function storedOrder(release: number): (node: MetadataNode) => readonly MetadataField[] {
  const orders = new WeakMap<readonly string[], number[]>();
  return ({ _name: name, _fieldNames: names, _fields: fields }) => {
    const first = fieldsStoredFirst(name, release);
    if (first === undefined || names === null) return fields;
    let order = orders.get(names);
    if (order === undefined) {
      const sorted = new Set([...first.filter((each) => names.includes(each)), ...names]);
      orders.set(names, (order = Array.from(sorted, (each) => names.indexOf(each))));
    }
    return order.map((index) => fields[index]);
  };
}
