/** `ISG1`, `OSG1` and `PSG1`: a signature as Direct3D's older formats had it, with a record for each row. */
import { packBytes, PartWriter } from '../shader/bytes.js';
import type { TessellationState } from '../shader/entry-points.js';
import { ALL_ONES, type ComponentType, type SystemValue } from '../shader/enumerations.js';
import type { SignatureElement } from '../shader/signatures.js';

/** `D3D_NAME`. */
// prettier-ignore
const SYSTEM_VALUE_NUMBERS: Partial<Record<SystemValue, number>> = {
  Position: 1, ClipDistance: 2, CullDistance: 3, RenderTargetArrayIndex: 4, ViewportArrayIndex: 5, VertexID: 6,
  PrimitiveID: 7, InstanceID: 8, IsFrontFace: 9, SampleIndex: 10, Barycentrics: 23, ShadingRate: 24, CullPrimitive: 25,
  Target: 64, Depth: 65, Coverage: 66, DepthGreaterEqual: 67, DepthLessEqual: 68, StencilRef: 69, InnerCoverage: 70,
};

/** The tessellation factors have a number for each domain. An isoline's first row is its density, and then its detail. */
const FACTOR_NUMBERS = {
  none: { edges: [0], inside: 0 },
  quad: { edges: [11], inside: 12 },
  tri: { edges: [13], inside: 14 },
  isoline: { edges: [16, 15], inside: 0 },
} as const;

/** `D3D_REGISTER_COMPONENT_TYPE`. */
// prettier-ignore
const TYPE_NUMBERS: Partial<Record<ComponentType, number>> = {
  bool: 1, uint: 1, int: 2, float: 3, uint16_t: 4, int16_t: 5, half: 6, uint64_t: 7, int64_t: 8, double: 9,
};

/** `D3D_MIN_PRECISION`. */
const PRECISION_NUMBERS: Partial<Record<ComponentType, number>> = { half: 1, int16_t: 4, uint16_t: 5 };

/** What a signature's part depends on besides its elements. */
export interface SignatureSetting {
  readonly isInput: boolean;
  readonly domain: TessellationState['domain'];
  readonly isMinimumPrecision: boolean;
  readonly validator: number;
}

export function typeNumberOf(type: ComponentType, validator: number): number {
  return type === 'bool' && validator < 5 ? 0 : (TYPE_NUMBERS[type] ?? 0);
}

export function signaturePart(elements: readonly SignatureElement[], setting: SignatureSetting): Uint8Array {
  const { isInput, domain, validator } = setting;
  const namesStart = 8 + 32 * elements.reduce((sum, element) => sum + element.indices.length, 0);
  const names = new PartWriter();
  const nameOffsets = new Map<string, number>();
  const records = elements.flatMap((element) => {
    const { semantic, systemValue, register, firstColumn, type } = element;
    // Before 1.7, only system values shared their names.
    if (!nameOffsets.has(semantic) || (validator < 7 && systemValue === 'none')) {
      nameOffsets.set(semantic, namesStart + names.length);
      names.text(`${semantic}\0`);
    }
    const mask = (((1 << element.columns) - 1) << firstColumn) & 0xf;
    const used = element.usedMask << firstColumn;
    // An input says what is always read, and an output what is never written.
    const usage = validator < 5 ? (isInput ? 0 : ~mask) : isInput ? used : ~used & 0xf;
    const { edges, inside } = FACTOR_NUMBERS[domain];
    return element.indices.map((index, row) => ({
      stream: element.stream,
      name: nameOffsets.get(semantic)!,
      index,
      systemValue:
        systemValue === 'TessFactor'
          ? edges[Math.min(row, edges.length - 1)]
          : systemValue === 'InsideTessFactor'
            ? inside
            : (SYSTEM_VALUE_NUMBERS[systemValue] ?? 0),
      type: typeNumberOf(type, validator),
      register: register === undefined ? ALL_ONES : register + row,
      masks: packBytes(mask, usage),
      precision: setting.isMinimumPrecision ? (PRECISION_NUMBERS[type] ?? 0) : 0,
    }));
  });
  records.sort((a, b) => a.stream - b.stream || a.register - b.register || a.name - b.name);
  const part = new PartWriter().words([records.length, 8]);
  for (const record of records) part.words(Object.values(record));
  return part
    .bytes(names.finish())
    .align(validator < 7 ? 1 : 4)
    .finish();
}
