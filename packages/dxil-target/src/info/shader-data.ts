/** A shader as JSON: the view's own data, with names as text, and without what points into the IR. */
import { containerOf, GlobalReach } from '@gpuir/ir-analysis';
import { fromByteString } from '@gpuir/ir-core';
import { bytesToHex } from '@noble/hashes/utils.js';
import { OFFLINE_MODEL } from '../container/previews.js';
import { groupSharedBytes } from '../needs/group-shared.js';
import { byteStringOf } from '../shader/bytes.js';
import { type ShaderEntry, unmangled } from '../shader/entry-points.js';
import { ALL_ONES, type Stage } from '../shader/enumerations.js';
import type { ShaderFlag } from '../shader/flags.js';
import { partOf } from '../shader/kept-parts.js';
import type { BufferField } from '../shader/layouts.js';
import type { Resource } from '../shader/resources.js';
import { rootSignaturesOf } from '../shader/root-signature-slots.js';
import type { RootSignature } from '../shader/root-signature.js';
import type { Shader } from '../shader/shader.js';
import type { Subobject } from '../shader/subobjects.js';
import { numbersOf } from '../shader/tuples.js';

export type EntryData = Omit<ShaderEntry, 'fn' | 'patchConstantFunction'> & {
  readonly function: string;
  readonly patchConstantFunction: string | undefined;
  readonly sharedMemory: number | undefined;
  readonly rootSignature: RootSignature | undefined;
};

/** A register or a space that is left to the linker is null. A count of Infinity becomes null in JSON too. */
export type ResourceData = Omit<Resource, 'type' | 'variable' | 'isBound' | 'register' | 'space'> & {
  readonly register: number | null;
  readonly space: number | null;
  readonly fields: readonly BufferField[] | undefined;
};

export type ShaderData = {
  readonly shaderModel: string;
  readonly stage: Stage;
  readonly validatorVersion: string | null;
  readonly flags: readonly ShaderFlag[];
  readonly parts: readonly string[];
  readonly isSigned: boolean | null;
  readonly hash: string | null;
  readonly debugName: string | null;
  readonly entryPoints: readonly EntryData[];
  /** The other functions of a library that can be called from outside it. */
  readonly exports: readonly string[];
  readonly resources: readonly ResourceData[];
  readonly rootSignature: RootSignature | null;
  readonly subobjects: readonly Subobject[];
};

export function shaderData(shader: Shader): ShaderData {
  const { module, model, stage } = shader;
  const [hash, debugName] = [partOf(module, 'HASH'), partOf(module, 'ILDN')];
  const digest = containerOf(module)?.bytes.subarray(4, 20);
  const [reach, rootSignatures] = [new GlobalReach(), rootSignaturesOf(shader)];
  const entryFunctions = new Set(shader.entryPoints.flatMap((entry) => [entry.fn, entry.patchConstantFunction]));
  const exported = module.definitions().filter((fn) => !fn.hasLocalLinkage && !entryFunctions.has(fn));
  return asText({
    shaderModel: `${model.major}.${model.minor === OFFLINE_MODEL ? 'x' : model.minor}`,
    stage,
    validatorVersion: numbersOf(module.getNamedMetadata('dx.valver').at(0)).join('.') || null,
    flags: [...shader.flags],
    parts: shader.parts,
    // A digest that is one byte throughout is a mark, not a sum.
    isSigned: digest ? digest.some((byte) => byte !== digest[0]) : null,
    hash: hash ? bytesToHex(hash.subarray(4)) : null,
    debugName: debugName ? byteStringOf(debugName.subarray(4)).replace(/\0+$/, '') : null,
    entryPoints: shader.entryPoints.map(({ fn, name, stage, patchConstantFunction, ...rest }) => ({
      name: unmangled(name),
      stage,
      function: fn.name,
      patchConstantFunction: patchConstantFunction && unmangled(patchConstantFunction.name),
      sharedMemory: rest.groupSize && groupSharedBytes(module, reach.from([fn])),
      ...rest,
      rootSignature: rootSignatures.find((slot) => slot.entry === unmangled(name))?.signature,
    })),
    exports: stage === 'library' ? exported.map((fn) => unmangled(fn.name)) : [],
    resources: shader.resources.map((resource) => {
      const { type, variable, isBound, ...rest } = resource;
      const [register, space] = [resource.register, resource.space].map((each) => (each === ALL_ONES ? null : each));
      return { ...rest, register, space, fields: shader.fieldsOf(resource) };
    }),
    rootSignature: shader.rootSignature ?? null,
    subobjects: shader.subobjects,
  });
}

/** Every byte string in the data, decoded. */
function asText<T>(data: T): T {
  if (typeof data === 'string') return fromByteString(data) as T;
  if (typeof data !== 'object' || data === null) return data;
  if (Array.isArray(data)) return data.map(asText) as T;
  return Object.fromEntries(Object.entries(data).map(([key, value]) => [key, asText(value)])) as T;
}
