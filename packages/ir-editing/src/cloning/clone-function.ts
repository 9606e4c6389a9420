/** Copies a function within its module. The copy gets a subprogram of its own, with its own scopes and variables. */
import {
  type Argument,
  AttributeList,
  type IrFunction,
  type MetadataNode,
  type Value,
  ValueAsMetadata,
} from '@gpuir/ir-core';
import { propertiesOf } from '../mapping/globals.js';
import { Mapper } from '../mapping/mapper.js';

/** How a clone differs from its function. */
export interface CloneFunctionOptions {
  /** By default the function's, with `.N` appended. */
  readonly name?: string;
  /** Arguments that the clone does not take, and the constants that stand for them. */
  readonly arguments?: Iterable<readonly [Argument, Value]>;
}

/** Appends a copy of `fn` to its module. Calls in the copy, recursive ones too, still call what they did. */
export function cloneFunction(fn: IrFunction, options: CloneFunctionOptions = {}): { fn: IrFunction; mapper: Mapper } {
  const { module, attributes, functionType, addressSpace } = fn;
  const subprogram = fn.isDeclaration ? undefined : subprogramOf(fn);
  const mapper = new Mapper(module, { duplicates: (node) => isLocalTo(subprogram, node) });
  for (const [argument, value] of options.arguments ?? []) mapper.set(argument, value);
  const kept = fn.arguments.filter((argument) => mapper.lookup(argument) === undefined);
  const type = module.types.function(
    functionType.returnType,
    kept.map((argument) => argument.type),
    functionType.variadic,
  );
  const clone = module.addFunction(options.name ?? fn.name, type, {
    ...propertiesOf(fn),
    addressSpace,
    attributes: new AttributeList(
      // `allocsize` names parameters by their place.
      kept.length === fn.arguments.length ? attributes.fn : attributes.fn.without('allocsize'),
      attributes.result,
      kept.map((argument) => argument.attributes),
    ),
  });
  mapper.define(fn, clone);
  if (subprogram?.get('function') !== undefined) listSubprogram(subprogram, mapper.node(subprogram)!, clone);
  return { fn: clone, mapper };
}

/** The function's `DISubprogram`. In LLVM 3.7 it is the subprogram that names the function. */
export function subprogramOf(fn: IrFunction): MetadataNode | undefined {
  const attached = fn.getMetadata('dbg');
  if (attached !== undefined || !fn.isNamedByMetadata) return attached;
  for (const unit of fn.module.getNamedMetadata('llvm.dbg.cu')) {
    for (const each of unit.getNode('subprograms')?.operands ?? []) {
      if (each?.kind === 'node' && each.getValue('function') === fn) return each;
    }
  }
  return undefined;
}

function listSubprogram(original: MetadataNode, copy: MetadataNode, clone: IrFunction): void {
  const { module } = clone;
  copy.set('function', ValueAsMetadata.of(clone));
  if (clone.name !== '') copy.set('linkageName', clone.name);
  for (const unit of module.getNamedMetadata('llvm.dbg.cu')) {
    const listed = unit.getNode('subprograms')?.operands;
    if (listed?.includes(original)) unit.set('subprograms', module.metadataTuple([...listed, copy]));
  }
}

/** Whether a node speaks of one body: a scope, a variable or a location in `subprogram`, a list of such, or an identity. */
function isLocalTo(subprogram: MetadataNode | undefined, node: MetadataNode): boolean {
  if (isIdentity(node)) return true;
  if (subprogram === undefined) return false;
  if (node.name !== '') return isWithin(subprogram, node);
  return node.operands.some((operand) => operand?.kind === 'node' && isWithin(subprogram, operand));
}

/** A loop's `!llvm.loop` node, or the tie between a store and its `#dbg_assign`: each copy of the code needs its own. */
export function isIdentity(node: MetadataNode): boolean {
  if (node.name !== '') return node.name === 'DIAssignID';
  const [first, ...rest] = node.operands;
  // Alias scopes and their domains also name themselves, but go on with a domain or a string.
  const isProperty = (each: (typeof rest)[number]): boolean =>
    each?.kind === 'node' && (each.name === 'DILocation' || each.getString(0)?.startsWith('llvm.loop.') === true);
  return first === node && rest.some(isProperty);
}

function isWithin(subprogram: MetadataNode, node: MetadataNode): boolean {
  const seen = new Set<MetadataNode>();
  for (let each: MetadataNode | undefined = node; each && !seen.has(each);) {
    if (each === subprogram) return true;
    // A lambda, or a method of a local class, is another function.
    if (each.name === 'DISubprogram') return false;
    seen.add(each);
    each = each.getNode('inlinedAt') ?? each.getNode('scope');
  }
  return false;
}
