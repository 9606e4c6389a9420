/** What `!nvvm.annotations` said of a function, and its calling convention and attributes have come to say. */
import { constantInt, type IrFunction, type MetadataNode, type Module } from '@gpuir/ir-core';
import { editSets, replaceEverywhere, stringAttribute, stringValueOf } from '../../attribute-edits.js';
import type { Conversion } from '../../conversion.js';

const LIST = 'nvvm.annotations';

/** The attributes that give a number for each dimension, with the key of an annotation less its `x`, `y` or `z`. */
const EXTENTS = { 'nvvm.maxntid': 'maxntid', 'nvvm.reqntid': 'reqntid', 'nvvm.cluster_dim': 'cluster_dim_' };
const NUMBERS = { 'nvvm.minctasm': 'minctasm', 'nvvm.maxnreg': 'maxnreg', 'nvvm.maxclusterrank': 'maxclusterrank' };
const AXES = ['x', 'y', 'z'];

function annotate(fn: IrFunction, added: MetadataNode[], key: string, value: number | MetadataNode): void {
  const { module } = fn;
  added.push(module.metadataTuple([fn, key, typeof value === 'number' ? constantInt(module.types.i32, value) : value]));
}

function forEachFunction(module: Module, visit: (fn: IrFunction, added: MetadataNode[]) => void): void {
  const added: MetadataNode[] = [];
  for (const fn of module.functions()) visit(fn, added);
  if (added.length > 0) module.setNamedMetadata(LIST, [...module.getNamedMetadata(LIST), ...added]);
}

/** A call must keep the convention of its callee. */
function setConvention(conversion: Conversion, fn: IrFunction, callingConvention: string): void {
  fn.update({ callingConvention });
  for (const user of fn.users()) {
    if (user.kind !== 'instruction' || user.opcode !== 'call' || user.callee !== fn) continue;
    conversion.replace(user, (call, builder) => builder.call(fn, call.arguments(), { attributes: call.attributes }));
  }
}

/** Returns the kernels that had no annotation. */
export function annotateKernels(conversion: Conversion): Set<IrFunction> {
  const kernels = new Set<IrFunction>();
  forEachFunction(conversion.module, (fn, added) => {
    if (!['ptx_kernel', 'spir_kernel', 'ptx_device', 'spir_func'].includes(fn.callingConvention)) return;
    if (fn.callingConvention.endsWith('kernel')) kernels.add(fn);
    if (kernels.has(fn)) annotate(fn, added, 'kernel', 1);
    setConvention(conversion, fn, '');
  });
  return kernels;
}

export function annotateLaunchBounds({ module }: Conversion): void {
  forEachFunction(module, (fn, added) => {
    let set = fn.attributes.fn;
    for (const [name, key] of Object.entries({ ...EXTENTS, ...NUMBERS })) {
      const values = stringValueOf(set, name)?.split(',').map(Number).filter(Number.isInteger) ?? [];
      values
        .slice(0, AXES.length)
        .forEach((value, axis) => annotate(fn, added, name in EXTENTS ? key + AXES[axis] : key, value));
      set = set.without(name);
    }
    if (set !== fn.attributes.fn) fn.update({ attributes: fn.attributes.withFunction(module.attributeGroup(set)) });
  });
}

/** The annotation counts parameters from 1. */
export function annotateGridConstants({ module }: Conversion): void {
  const name = 'nvvm.grid_constant';
  forEachFunction(module, (fn, added) => {
    const numbers = fn.attributes.parameters.flatMap((set, index) =>
      set.has(name) ? constantInt(module.types.i32, index + 1) : [],
    );
    if (numbers.length === 0) return;
    annotate(fn, added, 'grid_constant', module.metadataTuple(numbers));
    fn.update({ attributes: replaceEverywhere(fn.attributes, name, () => []) });
  });
}

/** The annotation has the parameter's number in its upper half, where 0 is the result. */
export function annotateAlignments({ module }: Conversion): void {
  forEachFunction(module, (fn, added) => {
    const attributes = editSets(fn.attributes, (set, place, index) => {
      const alignment = place === 'function' ? undefined : set.get('alignstack');
      if (alignment?.form !== 'integer') return set;
      annotate(fn, added, 'align', (index + 1) * 2 ** 16 + Number(alignment.value));
      return set.without('alignstack');
    });
    if (attributes !== fn.attributes) fn.update({ attributes });
  });
}

/** Says whether the annotation is now said in the new way. */
function absorb(conversion: Conversion, fn: IrFunction, key: string, value: number): boolean {
  if (key === 'kernel') {
    if (value !== 0) setConvention(conversion, fn, 'ptx_kernel');
    return true;
  }
  const axis = AXES.indexOf(key.slice(-1));
  const extent = axis < 0 ? undefined : Object.entries(EXTENTS).find(([, prefix]) => prefix === key.slice(0, -1));
  const [name] = extent ?? Object.entries(NUMBERS).find(([, each]) => each === key) ?? [];
  if (name === undefined) return false;
  const known = (extent && stringValueOf(fn.attributes.fn, name)?.split(',')) || [];
  const length = extent ? Math.max(known.length, axis + 1) : 1;
  const values = Array.from({ length }, (_, index) => (!extent || index === axis ? value : (known.at(index) ?? 1)));
  const set = fn.attributes.fn.with(stringAttribute(name, values.join()));
  fn.update({ attributes: fn.attributes.withFunction(fn.module.attributeGroup(set)) });
  return true;
}

/** An entry is a global and then pairs of a key and a value. */
export function absorbAnnotations(conversion: Conversion): void {
  const { module } = conversion;
  const kept = module.getNamedMetadata(LIST).flatMap((entry) => {
    const fn = entry.getValue(0);
    if (fn?.kind !== 'function') return entry;
    const rest = entry.operands.slice(0, 1);
    for (let i = 1; i < entry.operands.length; i += 2) {
      const [key, value] = [entry.getString(i), entry.getNumber(i + 1)];
      if (key === undefined || value === undefined || !absorb(conversion, fn, key, value))
        rest.push(...entry.operands.slice(i, i + 2));
    }
    return rest.length > 1 ? module.metadataTuple(rest) : [];
  });
  module.setNamedMetadata(LIST, kept.length > 0 ? kept : undefined);
}
