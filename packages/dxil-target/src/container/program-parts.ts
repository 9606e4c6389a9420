/** The parts that hold bitcode, `ILDB`, `STAT` and `DXIL`, and the two that are named for it, `HASH` and `ILDN`. */
import { containerOf, type ContainerTools } from '@gpuir/ir-analysis';
import type { Module } from '@gpuir/ir-core';
import { stripDebugInfo } from '@gpuir/ir-editing';
import { md5 } from '@noble/hashes/legacy.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { byteStringOf, PartWriter } from '../shader/bytes.js';
import { validatorVersionOf } from '../shader/entry-points.js';
import { STAGES } from '../shader/enumerations.js';
import { bitcodeIn, partOf, ROOT_SIGNATURE } from '../shader/kept-parts.js';
import type { Shader } from '../shader/shader.js';
import { SUBOBJECTS } from '../shader/subobjects.js';
import { numbersOf } from '../shader/tuples.js';
import { NEWEST_MODEL } from './previews.js';
import { reflectionBitcode } from './reflection-part.js';
import { hasDebugInfo, stripLocalNames, stripReflection } from './stripping.js';

/** The flag of `HASH` that says that it covers the source too. */
const INCLUDES_SOURCE = 1;

/** Each is undefined if the container does without it. One that it did without before is not added, but for `ILDB`. */
export function programParts(shader: Shader, tools: ContainerTools): Record<string, Uint8Array | undefined> {
  const { module } = shader;
  const validator = validatorVersionOf(module);
  const isNew = containerOf(module) === undefined;
  const had = (name: string): boolean => partOf(module, name) !== undefined;
  const whole = withoutLists(module, [ROOT_SIGNATURE, SUBOBJECTS], () => tools.writeBitcode(module));
  const isDebug = hasDebugInfo(module);

  // A module that was read from `ILDB` has more than a program should, even once its debug info is gone.
  const program = isDebug || had('ILDB') ? tools.readBitcode(whole) : module;
  if (program !== module) {
    stripDebugInfo(program);
    program.setNamedMetadata('dx.binding.table', undefined);
  }
  const oldReflection = bitcodeIn(module, 'STAT');
  const needsReflection = oldReflection !== undefined || (isNew && validator >= 5);
  const reflection = needsReflection ? reflectionBitcode(program, shader.resources, oldReflection, tools) : undefined;
  if (program !== module) {
    const isStripped = wasStripped(module, tools);
    if (isStripped || !isDebug) stripLocalNames(program);
    if (isStripped) stripReflection(program);
  }
  const bitcode = program === module ? whole : tools.writeBitcode(program);

  const coversSource = isDebug && partOf(module, 'HASH')?.[0] === INCLUDES_SOURCE;
  const hash = md5(coversSource ? whole : bitcode);
  const hashPart = new PartWriter().words([coversSource ? INCLUDES_SOURCE : 0]).bytes(hash);
  return {
    ILDB: isDebug ? withHeader(shader, whole) : undefined,
    STAT: reflection ? withHeader(shader, reflection) : partOf(module, 'STAT'),
    ILDN: had('ILDN') || (isNew && isDebug && validator >= 1) ? debugNamePart(module, hash) : undefined,
    HASH: had('HASH') || (isNew && validator >= 5) ? hashPart.finish() : undefined,
    DXIL: withHeader(shader, bitcode),
  };
}

/** Those lists go into parts of their own. */
function withoutLists<T>(module: Module, names: readonly string[], action: () => T): T {
  const present = module.namedMetadataNames().filter((name) => names.includes(name));
  const lists = present.map((name) => module.getNamedMetadata(name));
  for (const name of present) module.setNamedMetadata(name, undefined);
  try {
    return action();
  } finally {
    present.forEach((name, index) => module.setNamedMetadata(name, lists[index]));
  }
}

/** DXC leaves names and reflection in the program for a validator before 1.5, and with `-Qkeep_reflect_in_dxil`. */
function wasStripped(module: Module, tools: ContainerTools): boolean {
  const old = bitcodeIn(module, 'DXIL');
  if (old === undefined) return bitcodeIn(module, 'STAT') !== undefined || validatorVersionOf(module) >= 5;
  const program = tools.readBitcode(old);
  const { editCount } = program;
  stripReflection(program);
  return program.editCount === editCount;
}

function withHeader({ module, stage, model }: Shader, bitcode: Uint8Array): Uint8Array {
  const [major = 1, minor = Math.min(model.minor, NEWEST_MODEL)] = numbersOf(
    module.getNamedMetadata('dx.version').at(0),
  );
  return new PartWriter()
    .words([(STAGES.indexOf(stage) << 16) | (model.major << 4) | model.minor, 6 + Math.ceil(bitcode.length / 4)])
    .text('DXIL')
    .words([(major << 8) | minor, 16, bitcode.length])
    .bytes(bitcode)
    .align()
    .finish();
}

/** A name that the user chose is kept. One made of the old hash would lead a debugger to the old program's PDB. */
function debugNamePart(module: Module, hash: Uint8Array): Uint8Array {
  const old = partOf(module, 'ILDN');
  if (old !== undefined && !/^[0-9a-f]{32}\.(?:pdb|lld)\0/.test(byteStringOf(old.subarray(4)))) return old;
  const name = `${bytesToHex(hash)}.pdb`;
  return new PartWriter().halves([0, name.length]).text(`${name}\0`).align().finish();
}
