/** An entry of `@llvm.global_ctors` or `@llvm.global_dtors` must have its third field, which was optional. */
import { constantAggregate, elementOf, nullValue } from '@gpuir/ir-core';
import { propertiesOf, replaceGlobal } from '@gpuir/ir-editing';
import type { ConversionStep } from '../step.js';

export const constructorData: ConversionStep = {
  release: 9,
  up({ module }) {
    const { types } = module;
    for (const name of ['llvm.global_ctors', 'llvm.global_dtors']) {
      const list = module.getVariable(name);
      const type = list?.valueType;
      if (!list?.initializer || type?.kind !== 'array' || type.element.kind !== 'struct') continue;
      if (type.element.fields.length !== 2) continue;
      const data = nullValue(types.pointer(types.i8));
      const entryType = types.struct([...type.element.fields, data.type]);
      const entries = Array.from({ length: type.length }, (_, index) => {
        const entry = elementOf(list.initializer!, index)!;
        return constantAggregate(entryType, [elementOf(entry, 0)!, elementOf(entry, 1)!, data]);
      });
      const initializer = constantAggregate(types.array(entryType, type.length), entries);
      replaceGlobal(list, module.addVariable(name, initializer.type, { ...propertiesOf(list), initializer }));
    }
  },
};
