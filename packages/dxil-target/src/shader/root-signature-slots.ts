/** Every place where a shader holds a root signature: its own, and a library's entry points and subobjects. */
import { EntryField, EntryTag, propertiesOf, unmangled } from './entry-points.js';
import { nameIn, type Stage, STAGES } from './enumerations.js';
import { rootSignatureIn, rootSignatureNode } from './kept-parts.js';
import type { RootSignature } from './root-signature.js';
import type { Shader } from './shader.js';
import type { Subobject } from './subobjects.js';

/** One root signature, and the way to change it. */
export interface RootSignatureSlot {
  readonly signature: RootSignature;
  /** The stage that looks at it. */
  readonly stage: Stage;
  /** The name of the library's entry point that has it. */
  readonly entry?: string;
  /** The name of the subobject that it is. */
  readonly subobject?: string;
  /** Undefined drops it. */
  replace(signature: RootSignature | undefined): void;
}

export function rootSignaturesOf(shader: Shader): RootSignatureSlot[] {
  const { module, stage, rootSignature } = shader;
  const slots: RootSignatureSlot[] = [];
  if (rootSignature) slots.push({ signature: rootSignature, stage, replace: shader.setRootSignature });

  for (const entry of module.getNamedMetadata('dx.entryPoints')) {
    const holder = propertiesOf(entry).node(EntryTag.RootSignature);
    if (holder === undefined) continue;
    slots.push({
      signature: rootSignatureIn(module, holder),
      stage: nameIn(STAGES, propertiesOf(entry).number(EntryTag.Stage) ?? STAGES.indexOf(stage)),
      entry: unmangled(entry.getString(EntryField.Name) ?? ''),
      replace(signature) {
        const node = signature ? rootSignatureNode(module, signature) : null;
        entry.set(EntryField.Properties, propertiesOf(entry).with(module, EntryTag.RootSignature, node));
      },
    });
  }

  for (const subobject of shader.subobjects) {
    if (!('rootSignature' in subobject)) continue;
    const { name } = subobject;
    const replace = (signature: RootSignature | undefined): void => {
      const replaced = (each: Subobject): Subobject[] => {
        if (each.name === name) return signature ? [{ ...subobject, rootSignature: signature }] : [];
        // An association goes with the subobject that it names.
        return signature === undefined && 'subobject' in each && each.subobject === name ? [] : [each];
      };
      shader.setSubobjects(shader.subobjects.flatMap(replaced));
    };
    slots.push({ signature: subobject.rootSignature, stage, subobject: name, replace });
  }
  return slots;
}
