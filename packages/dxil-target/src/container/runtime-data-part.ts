/** `RDAT`: what the runtime links a library with, so that it need not read bitcode: resources, functions and subobjects. */
import type { IrFunction, Module } from '@gpuir/ir-core';
import type { ShaderNeeds } from '../needs/needs.js';
import { groupSharedBytes } from '../needs/group-shared.js';
import { OPERATION_PREFIX } from '../operations/operations.js';
import { packBytes, packHalves } from '../shader/bytes.js';
import { type ShaderEntry, unmangled } from '../shader/entry-points.js';
import { ALL_ONES, RESOURCE_CLASSES, RESOURCE_KINDS, STAGES } from '../shader/enumerations.js';
import { lastRegisterOf, readResources, type Resource } from '../shader/resources.js';
import { encodeRootSignature } from '../shader/root-signature.js';
import { hasSystemValue, runsPerSample, writesDepth } from '../shader/signatures.js';
import { type Subobject, SUBOBJECT_KINDS } from '../shader/subobjects.js';
import { featureWords } from './features-part.js';
import { isPreview, NEWEST_RELEASE } from './previews.js';
import { nodeRecord, stageRecord } from './runtime-stages.js';
import { RuntimeTables } from './runtime-tables.js';

const ALLOWS_ADDITIONS = 4;

/** Pools are filled in the order of the calls below, which must be the validator's. */
export function runtimeDataPart(module: Module, needs: ShaderNeeds, subobjects: readonly Subobject[]): Uint8Array {
  const { validator, reach } = needs;
  const tables = new RuntimeTables(validator >= 7);
  const resources = readResources(module);
  for (const resource of resources) tables.record('Resources', resourceRecord(tables, resource));

  const isImported = (fn: IrFunction): boolean =>
    fn.isDeclaration && !fn.isIntrinsic && fn.linkage === 'external' && !fn.name.startsWith(OPERATION_PREFIX);
  const imports = module.functions().filter(isImported);
  const importNames = imports.map((fn) => tables.string(fn.name));
  const describesStages = validator === Infinity || (validator > NEWEST_RELEASE && isPreview(module));
  const raisesTier = validator >= 5 && validator < 8 && subobjects.some(needsTier11);

  for (const fn of module.definitions()) {
    const [entry, named] = [needs.entries.get(fn), reach.namedBy(fn)];
    const { flags, stages, model } = needs.of(fn);
    const stage = STAGES.indexOf(entry?.stage ?? 'library');
    const listOrNone = (numbers: number[]): number => (numbers.length === 0 ? ALL_ONES : tables.list(numbers));
    const record = [
      tables.string(fn.name),
      tables.string(unmangled(fn.name)),
      listOrNone(resources.flatMap(({ variable }, index) => (variable && named.has(variable) ? index : []))),
      listOrNone(importNames.filter((_, index) => named.has(imports[index]))),
      stage,
      entry?.groupSize ? 0 : (entry?.payloadSize ?? 0),
      entry?.attributeSize ?? 0,
      ...featureWords(raisesTier ? new Set([...flags, 'RaytracingTier1_1']) : flags),
      stages.reduce((mask, each) => mask | (1 << STAGES.indexOf(each)), 0),
      (stage << 16) | (6 << 4) | model,
    ];
    if (validator >= 8) {
      const sharedBytes = groupSharedBytes(module, reach.from([fn]));
      const waves = packBytes(entry?.waveSize?.minimum ?? 0, entry?.waveSize?.maximum ?? 0);
      if (entry?.node) {
        record.push(
          packHalves(waves, Number(entry.node.isProgramEntry)),
          nodeRecord(tables, entry, entry.node, sharedBytes),
        );
      } else if (entry && describesStages) {
        record.push(packHalves(waves, entryBits(entry, flags.has('ViewId'))), stageRecord(tables, entry, sharedBytes));
      } else {
        record.push(waves, ALL_ONES);
      }
    }
    tables.record('Functions', record);
  }

  for (const subobject of subobjects) {
    const head = [SUBOBJECT_KINDS[subobject.kind], tables.string(subobject.name)];
    tables.record('Subobjects', [...head, ...subobjectWords(tables, subobject), 0, 0, 0].slice(0, 6));
  }
  return tables.finish();
}

/** A number with a bit for each answer, the first in the lowest. */
function bitsOf(...answers: (boolean | undefined)[]): number {
  return answers.reduce((bits, answer, index) => bits | (answer ? 1 << index : 0), 0);
}

function resourceRecord(tables: RuntimeTables, resource: Resource): number[] {
  const { isGloballyCoherent, hasCounter, isRasterizerOrdered, hasAtomic64, isReorderCoherent } = resource;
  return [
    RESOURCE_CLASSES.indexOf(resource.class),
    RESOURCE_KINDS.indexOf(resource.kind),
    resource.id,
    resource.space,
    resource.register,
    lastRegisterOf(resource),
    tables.string(resource.name),
    bitsOf(isGloballyCoherent, hasCounter, isRasterizerOrdered, false, hasAtomic64, isReorderCoherent),
  ];
}

function entryBits({ stage, inputs, outputs }: ShaderEntry, usesViewId: boolean): number {
  const isPixel = stage === 'pixel';
  const hasPosition = !isPixel && stage !== 'hull' && hasSystemValue(outputs, 'Position');
  return bitsOf(false, hasPosition, isPixel && writesDepth(outputs), isPixel && runsPerSample(inputs), usesViewId);
}

function subobjectWords(tables: RuntimeTables, subobject: Subobject): readonly number[] {
  const strings = (names: readonly string[]): number[] => names.map((name) => tables.string(name));
  if ('values' in subobject) return subobject.values;
  if ('rootSignature' in subobject) return tables.bytes(encodeRootSignature(subobject.rootSignature));
  if ('exports' in subobject) return [tables.string(subobject.subobject), tables.list(strings(subobject.exports))];
  return [Number(subobject.isProcedural), ...strings([subobject.anyHit, subobject.closestHit, subobject.intersection])];
}

function needsTier11(subobject: Subobject): boolean {
  if (subobject.kind === 'StateObjectConfig') return (subobject.values[0] & ALLOWS_ADDITIONS) !== 0;
  return subobject.kind === 'RaytracingPipelineConfig1';
}
