/**
 * What only a container holds. DXC keeps a root signature in `!dx.rootSignature` until it writes the container, and
 * so does an edit here: the metadata wins over the part, and lasts through text and bare bitcode too.
 */
import { attachContainer, containerOf } from '@gpuir/ir-analysis';
import { constantString, type MetadataNode, type Module } from '@gpuir/ir-core';
import { byteStringOf, PartReader } from './bytes.js';
import { decodeRootSignature, encodeRootSignature, type RootSignature } from './root-signature.js';
import { arrayIn } from './tuples.js';

/** The data of a part of the container that the module came in. */
export function partOf(module: Module, name: string): Uint8Array | undefined {
  return containerOf(module)?.parts.find((part) => part.name === name)?.data;
}

/** Makes the module's next container do without these parts. */
export function dropParts(module: Module, ...names: string[]): void {
  const container = containerOf(module);
  const parts = container?.parts.filter((part) => !names.includes(part.name)) ?? [];
  if (container === undefined || parts.length === container.parts.length) return;
  attachContainer(module, { ...container, parts, editCount: -1 });
}

/** The bitcode in `DXIL`, `ILDB` or `STAT`. Undefined if the part is missing or, as an old `STAT` does, holds none. */
export function bitcodeIn(module: Module, name: string): Uint8Array | undefined {
  const data = partOf(module, name);
  if (data === undefined || byteStringOf(data.subarray(8, 12)) !== 'DXIL') return undefined;
  const reader = new PartReader(data, module, `the part ${name}`);
  const [offset, size] = reader.words(16, 2);
  return reader.bytes(8 + offset, size);
}

const reflections = new WeakMap<Uint8Array, Module | undefined>();

/** The module in `STAT`, which has no code, but has the names and layouts that the program was stripped of. */
export function reflectionOf(module: Module): Module | undefined {
  const data = partOf(module, 'STAT');
  if (data === undefined) return undefined;
  if (!reflections.has(data)) {
    const bitcode = bitcodeIn(module, 'STAT');
    reflections.set(data, bitcode && containerOf(module)?.readBitcode(bitcode));
  }
  return reflections.get(data);
}

export const ROOT_SIGNATURE = 'dx.rootSignature';

export function rootSignatureBytes(module: Module): Uint8Array | undefined {
  const holder = module.getNamedMetadata(ROOT_SIGNATURE).at(0);
  return holder ? Uint8Array.from(arrayIn(holder)) : partOf(module, 'RTS0');
}

export function writeRootSignature(module: Module, signature: RootSignature | undefined): void {
  module.setNamedMetadata(ROOT_SIGNATURE, signature && [rootSignatureNode(module, signature)]);
  dropParts(module, 'RTS0');
}

/** A root signature as metadata holds it. */
export function rootSignatureNode(module: Module, signature: RootSignature): MetadataNode {
  return module.metadataTuple([constantString(module, byteStringOf(encodeRootSignature(signature)))]);
}

export function rootSignatureIn(module: Module, holder: MetadataNode | undefined): RootSignature {
  return decodeRootSignature(module, Uint8Array.from(arrayIn(holder)));
}
