/** A field holds a composite type itself, where it could hold the type's identifier. The old way is optional. */
import type { MetadataNode } from '@gpuir/ir-core';
import { wordsOf } from '../debug-info/fields.js';
import type { ConversionStep } from '../step.js';

const REFERENCES = ['scope', 'type', 'baseType', 'containingType', 'vtableHolder', 'extraData', 'entity'];

export const typeReferences: ConversionStep = {
  release: 3.9,
  up(conversion) {
    const types = new Map<string, MetadataNode>();
    for (const type of conversion.nodes('DICompositeType')) {
      const identifier = type.getString('identifier');
      const isDeclaration = wordsOf(type.get('flags')).includes('DIFlagFwdDecl');
      if (identifier !== undefined && !(isDeclaration && types.has(identifier))) types.set(identifier, type);
    }
    const resolve = (node: MetadataNode, key: string | number): void => {
      const identifier = node.getString(key);
      if (identifier === undefined) return;
      if (!types.has(identifier)) conversion.dropDebugInfo('a reference to a type that the module does not describe');
      node.set(key, types.get(identifier) ?? null);
    };
    for (const node of conversion.nodes()) if (node.name !== '') for (const field of REFERENCES) resolve(node, field);
    for (const signature of conversion.nodes('DISubroutineType')) {
      const list = signature.getNode('types');
      list?.operands.forEach((_, index) => resolve(list, index));
    }
  },
};
