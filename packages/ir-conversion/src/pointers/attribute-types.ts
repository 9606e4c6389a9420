/** The steps of the releases in which `byval`, `sret` and `inalloca` each came to repeat their pointer's pointee. */
import type { AttributeList, CallSite, IrFunction, Release, Type } from '@gpuir/ir-core';
import type { Mapper } from '@gpuir/ir-editing';
import { replaceEverywhere } from '../attribute-edits.js';
import type { ConversionStep } from '../step.js';

/** What parameter `index` of a function or a call of the input points at, as a type of the copy. */
export function pointeeOfParameter(owner: IrFunction | CallSite, index: number, mapper: Mapper): Type | undefined {
  const type = owner.kind === 'function' ? owner.functionType.parameters[index] : owner.operand(index).type;
  return type?.kind === 'pointer' && type.pointee !== undefined ? mapper.type(type.pointee) : undefined;
}

export function attributeTypeStep(release: Release, name: string): ConversionStep {
  return {
    release,
    // Not while copying: the type is needed until each pointer has been cast to it.
    down(conversion) {
      const strip = (list: AttributeList): AttributeList => replaceEverywhere(list, name, () => [name]);
      const hasIt = ({ attributes }: IrFunction | CallSite): boolean =>
        attributes.parameters.some((set) => set.has(name));
      for (const fn of conversion.module.functions()) if (hasIt(fn)) fn.update({ attributes: strip(fn.attributes) });
      for (const call of [...conversion.instructions('call'), ...conversion.instructions('invoke')]) {
        if (hasIt(call)) call.setAttributes(strip(call.attributes));
      }
    },
    attributesUp: (list, owner, { mapper }) =>
      replaceEverywhere(list, name, (attribute, index) => {
        const type = attribute.form === 'flag' ? pointeeOfParameter(owner, index, mapper) : undefined;
        return [type === undefined ? attribute : { form: 'type', name, type }];
      }),
  };
}
