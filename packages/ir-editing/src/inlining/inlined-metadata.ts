/** Says which metadata an inlined body gets copies of, and how its locations come to name the call. */
import type { CallSite, Instruction, Metadata, MetadataNode } from '@gpuir/ir-core';
import { isIdentity } from '../cloning/clone-function.js';
import type { MapperHooks } from '../mapping/mapper-hooks.js';
import { fieldsOf } from '../mapping/metadata-mapper.js';
import { calleeNameOf } from '../memory/intrinsics.js';

export function inlinedMetadataHooks(call: CallSite, body: readonly Instruction[]): MapperHooks {
  const location = call.debugLocation;
  // It is distinct, so that two calls on one line and column stay two inlined copies.
  const site = location && location.module.debugNode('DILocation', fieldsOf(location), true);
  const { lists, scopes } = aliasScopesOf(body);
  const isLocation = (field: Metadata | null): boolean => field?.kind === 'node' && field.name === 'DILocation';
  return {
    // Without a place for the call, the callee's locations would name the wrong function.
    node: (node) => (node === site ? node : site === undefined && isLocation(node) ? null : undefined),
    duplicates: (node) => isLocation(node) || isIdentity(node) || lists.has(node) || scopes.has(node),
    contentsOf(node) {
      const { name, distinct, operands } = node;
      if (isLocation(node) && node.getNode('inlinedAt') === undefined) {
        return { name, distinct, fields: { ...(fieldsOf(node) as Record<string, Metadata>), inlinedAt: site! } };
      }
      if (scopes.has(node)) return { name, distinct: true, fields: [node, ...operands.slice(1)] };
      return name === '' && site === undefined
        ? { name, distinct, fields: operands.filter((each) => !isLocation(each)) }
        : undefined;
    },
  };
}

/** `!noalias` holds within one run of the callee, so each inlined copy needs scopes and domains of its own. */
function aliasScopesOf(body: readonly Instruction[]): { lists: Set<MetadataNode>; scopes: Set<MetadataNode> } {
  const lists = new Set<MetadataNode>();
  for (const instruction of body) {
    const declared =
      calleeNameOf(instruction) === 'llvm.experimental.noalias.scope.decl' ? instruction.operand(0) : undefined;
    const named = [instruction.getMetadata('alias.scope'), instruction.getMetadata('noalias')];
    if (declared?.kind === 'metadata' && declared.metadata.kind === 'node') named.push(declared.metadata);
    for (const list of named) if (list !== undefined) lists.add(list);
  }
  const scopes = new Set<MetadataNode>();
  for (const scope of [...lists].flatMap((list) => list.operands)) {
    if (scope?.kind === 'node') scopes.add(scope).add(scope.getNode(1) ?? scope);
  }
  return { lists, scopes };
}
