/** Writes a shader as a signed container. Each part that follows from the module is made anew, and the others are kept. */
import { containerOf, type ContainerPart, type ContainerTools, type ContainerWriter } from '@gpuir/ir-analysis';
import { dialectName, type Module } from '@gpuir/ir-core';
import type { ShaderNeeds } from '../needs/needs.js';
import { finalizeShader } from '../passes/finalize.js';
import { PartWriter, shaderError } from '../shader/bytes.js';
import type { ShaderEntry } from '../shader/entry-points.js';
import { dropParts, rootSignatureBytes } from '../shader/kept-parts.js';
import { describeResource } from '../shader/resource-edits.js';
import { covers } from '../shader/root-coverage.js';
import { type Shader, shaderOf } from '../shader/shader.js';
import { featureWords } from './features-part.js';
import { pipelineStatePart } from './pipeline-state-part.js';
import { isPreview, NEWEST_MODEL, OFFLINE_MODEL } from './previews.js';
import { programParts } from './program-parts.js';
import { runtimeDataPart } from './runtime-data-part.js';
import { signaturePart } from './signature-parts.js';

/** DXC's order. A part that it does not write goes where the '' is. `PRIV` is last, since its size may be odd. */
// prettier-ignore
const PART_ORDER = [
  'SFI0', 'ISG1', 'OSG1', 'PSG1', 'VERS', 'RDAT', 'PSV0', 'RTS0', 'ILDB', 'STAT', 'ILDN', 'HASH', 'DXIL', '', 'PRIV',
];

/** A digest whose bytes are all 1 asks the runtime not to check it, and all 2 marks a preview. */
const [BYPASS, PREVIEW] = [1, 2];

/** The plugin's entry for the extension point `containerWriters`. */
export const dxilContainerWriter: ContainerWriter = {
  name: 'dxil',
  write(module, tools) {
    const original = containerOf(module);
    if (original?.editCount === module.editCount) {
      const digest = original.bytes.subarray(4, 20);
      const isFixed = [BYPASS, PREVIEW].some((byte) => digest.every((each) => each === byte));
      return isFixed ? original.bytes : signed(module, Uint8Array.from(original.bytes), tools);
    }
    const shader = shaderOf(module);
    if (shader === undefined && !module.triple.startsWith('dxil')) return undefined;
    return signed(module, joinParts(partsOf(requireWritable(module, shader), tools)), tools);
  },
  dropDebugParts: (module) => dropParts(module, 'ILDN', 'SRCI', 'PDBI'),
};

function requireWritable(module: Module, shader: Shader | undefined): Shader {
  const refuse = (reason: string): never => {
    throw shaderError(module, `cannot write a container: ${reason}`);
  };
  if (shader === undefined) return refuse('no !dx.shaderModel names a stage, so this is not a compiled shader');
  const { stage, model, entryPoints } = shader;
  if (module.dialect.oldest > 3.7)
    refuse(`DXIL is LLVM 3.7, and the module is ${dialectName(module.dialect)}: add --to=dxil`);
  if (module.dialect.opaquePointers) refuse('DXIL has typed pointers, and the module has opaque ones: add --to=dxil');
  if (model.major !== 6 || (model.minor > NEWEST_MODEL && model.minor !== OFFLINE_MODEL)) {
    refuse(`shader model ${model.major}.${model.minor} is not one of 6.0 to 6.${NEWEST_MODEL}`);
  }
  if (module.getNamedMetadata('dx.entryPoints').length === 0) refuse('there is no !dx.entryPoints');
  if (module.functions().some((fn) => fn.name.startsWith('dx.hl.'))) {
    refuse("this is IR from the middle of DXC's pipeline, not a compiled shader");
  }
  if (stage !== 'library' && (entryPoints.length !== 1 || entryPoints[0].fn.isDeclaration)) {
    refuse(`a ${stage} shader needs one entry point with a body`);
  }
  for (const { inputs, outputs, patchConstants } of entryPoints) {
    const unfit = [...inputs, ...outputs, ...patchConstants].find(
      ({ register = 0, rows, indices }) => register + Math.max(rows, indices.length) > 32,
    );
    if (unfit) refuse(`the element ${unfit.semantic} of a signature lies outside the 32 registers`);
  }
  const { rootSignature } = shader;
  if (rootSignature && stage === 'library') refuse("a library's root signatures must be subobjects");
  const uncovered = rootSignature && shader.resources.find((resource) => !covers(rootSignature, stage, resource));
  if (uncovered) refuse(`the root signature does not cover ${describeResource(uncovered)}`);
  return shader;
}

function partsOf(shader: Shader, tools: ContainerTools): ContainerPart[] {
  const { module } = shader;
  const needs = finalizeShader(module);
  const kept = containerOf(module)?.parts ?? [];
  const made: Record<string, Uint8Array | undefined> = {
    SFI0: new PartWriter().words(featureWords(shader.flags)).finish(),
    ...(shader.stage === 'library'
      ? { RDAT: runtimeDataPart(module, needs, shader.subobjects) }
      : stageParts(shader, shader.entryPoints[0], needs)),
    ...programParts(shader, tools),
    PDBI: undefined,
  };
  if (kept.some((part) => part.name === 'PDBI'))
    tools.warn('the part PDBI describes the shader as it was, and is left out');
  const position = ({ name }: ContainerPart): number => PART_ORDER.indexOf(PART_ORDER.includes(name) ? name : '');
  return [
    ...Object.entries(made).flatMap(([name, data]) => (data ? [{ name, data }] : [])),
    ...kept.filter((part) => !Object.hasOwn(made, part.name)),
  ].sort((a, b) => position(a) - position(b));
}

/** The parts of a shader that is no library. */
function stageParts(shader: Shader, entry: ShaderEntry, needs: ShaderNeeds): Record<string, Uint8Array | undefined> {
  const setting = {
    domain: entry.tessellation?.domain ?? 'none',
    isMinimumPrecision: !shader.flags.has('NativeLowPrecision'),
    validator: needs.validator,
  };
  const { inputs, outputs, patchConstants, stage } = entry;
  return {
    ISG1: signaturePart(inputs, { ...setting, isInput: true }),
    OSG1: signaturePart(outputs, { ...setting, isInput: false }),
    PSG1:
      patchConstants.length > 0
        ? signaturePart(patchConstants, { ...setting, isInput: stage === 'domain' })
        : undefined,
    PSV0: pipelineStatePart(shader.module, entry, needs),
    RTS0: rootSignatureBytes(shader.module),
  };
}

function joinParts(parts: readonly ContainerPart[]): Uint8Array {
  let end = 32 + 4 * parts.length;
  const offsets = parts.map(({ data }) => (end += 8 + data.length) - 8 - data.length);
  const file = new PartWriter()
    .text('DXBC')
    .bytes(new Uint8Array(16))
    .halves([1, 0])
    .words([end, parts.length, ...offsets]);
  for (const { name, data } of parts) file.text(name).words([data.length]).bytes(data);
  return file.finish();
}

function signed(module: Module, container: Uint8Array, tools: ContainerTools): Uint8Array {
  container.set(isPreview(module) ? new Uint8Array(16).fill(PREVIEW) : tools.digestOf(container), 4);
  return container;
}
