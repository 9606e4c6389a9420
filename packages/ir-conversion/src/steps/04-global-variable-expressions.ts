/** A global names its debug info, with an expression for its location. Before, the debug info named the global. */
import { constantInt, type MetadataNode, ValueAsMetadata } from '@gpuir/ir-core';
import { fieldsOfOperations, type Operation, operationsOf } from '../debug-info/expressions.js';
import { listIn, setList } from '../debug-info/fields.js';
import type { ConversionStep } from '../step.js';

export const globalVariableExpressions: ConversionStep = {
  release: 4,
  down(conversion) {
    const { module } = conversion;
    for (const global of module.variables()) {
      for (const [kind, node] of global.allMetadata()) {
        if (kind !== 'dbg') continue;
        if (node.getNode('expr')?.fields.length)
          conversion.dropDebugInfo("the location of a global variable's part", global);
        else node.getNode('var')?.set('variable', ValueAsMetadata.of(global));
      }
      global.setMetadata('dbg', undefined);
    }
    for (const unit of conversion.nodes('DICompileUnit')) {
      const globals = listIn(unit, 'globals');
      for (const node of globals) {
        const [value, end] = node.getNode('expr') ? operationsOf(node.getNode('expr')!) : [];
        if (value?.name !== 'DW_OP_constu' || end?.name !== 'DW_OP_stack_value') continue;
        node
          .getNode('var')
          ?.set('variable', ValueAsMetadata.of(constantInt(module.types.i64, value.arguments[0] as number)));
      }
      if (globals.length > 0)
        setList(unit, 'globals', [...new Set(globals.map((node) => node.getNode('var') ?? node))]);
    }
  },
  up(conversion) {
    const wrappers = new Map<MetadataNode, MetadataNode>();
    for (const variable of conversion.nodes('DIGlobalVariable')) {
      let value = variable.getValue('variable');
      variable.delete('variable');
      while (value?.kind === 'expression' && ['bitcast', 'addrspacecast'].includes(value.opcode))
        value = value.operand(0);
      const bits = value?.kind === 'int' ? value.unsigned : value?.kind === 'float' ? value.bits : undefined;
      const operations = bits === undefined || bits >= 2n ** 64n ? [] : constantOperations(bits);
      const wrapper = conversion.addNode('DIGlobalVariableExpression', {
        var: variable,
        expr: conversion.addNode('DIExpression', fieldsOfOperations(operations)),
      });
      if (value?.kind === 'variable') value.addMetadata('dbg', wrapper);
      wrappers.set(variable, wrapper);
    }
    for (const unit of conversion.nodes('DICompileUnit')) {
      const globals = listIn(unit, 'globals');
      if (globals.length > 0)
        setList(
          unit,
          'globals',
          globals.map((node) => wrappers.get(node) ?? node),
        );
    }
  },
};

function constantOperations(bits: bigint): Operation[] {
  return [
    { name: 'DW_OP_constu', arguments: [bits <= Number.MAX_SAFE_INTEGER ? Number(bits) : bits] },
    { name: 'DW_OP_stack_value', arguments: [] },
  ];
}
