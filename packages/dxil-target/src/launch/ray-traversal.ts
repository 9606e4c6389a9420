/**
 * The search of one ray query through a scene. It tries every primitive, in the order in which the launch lists them.
 * Direct3D leaves the order open, so a correct shader does not depend on it.
 */
import type { BoundBuffer, HostMemory, SceneGeometry, SceneInstance } from '@gpuir/ir-analysis';
import { sizeOfElement } from '@gpuir/ir-launch';

type Vector = readonly number[];

export interface Ray {
  readonly origin: Vector;
  readonly direction: Vector;
}

/** A primitive that a ray meets. */
export interface Hit {
  readonly instance: Instance;
  /** In the instance's own space. */
  readonly ray: Ray;
  readonly geometryIndex: number;
  readonly primitiveIndex: number;
  readonly isBox: boolean;
  readonly isOpaque: boolean;
  readonly distance: number;
  readonly barycentrics: Vector;
  readonly isFrontFace: boolean;
}

type Intersection = Pick<Hit, 'distance' | 'barycentrics' | 'isFrontFace'>;

// prettier-ignore
const RayFlag = {
  ForceOpaque: 0x1, ForceNonOpaque: 0x2, AcceptFirstHit: 0x4, CullBackFacing: 0x10, CullFrontFacing: 0x20,
  CullOpaque: 0x40, CullNonOpaque: 0x80, SkipTriangles: 0x100, SkipBoxes: 0x200,
} as const;

const InstanceFlag = { NoCulling: 0x1, FrontIsCounterclockwise: 0x2, ForceOpaque: 0x4, ForceNonOpaque: 0x8 } as const;

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0];
const AXES = [0, 1, 2];

const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const minus = (a: Vector, b: Vector): Vector => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
const cross = (a: Vector, b: Vector): Vector => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** Of an affine transform that is given as three rows of four. */
function inverseOf(matrix: Vector): Vector {
  const [x, y, z, shift] = [0, 1, 2, 3].map((column) => AXES.map((row) => matrix[4 * row + column]));
  const determinant = dot(x, cross(y, z));
  return [cross(y, z), cross(z, x), cross(x, y)].flatMap((row) =>
    [...row, -dot(row, shift)].map((each) => each / determinant + 0),
  );
}

/** `weight` is 1 for a point and 0 for a direction. */
const transformed = (matrix: Vector, vector: Vector, weight: number): Vector =>
  AXES.map((row) => Math.fround(dot(matrix.slice(4 * row), vector) + weight * matrix[4 * row + 3]));

function intersectTriangle({ origin, direction }: Ray, [a, b, c]: readonly Vector[]): Intersection | undefined {
  const [first, second, toOrigin] = [minus(b, a), minus(c, a), minus(origin, a)];
  const [p, q] = [cross(direction, second), cross(toOrigin, first)];
  const determinant = dot(first, p);
  const [u, v] = [dot(toOrigin, p) / determinant, dot(direction, q) / determinant];
  if (!(u >= 0 && v >= 0 && u + v <= 1)) return undefined;
  return {
    distance: Math.fround(dot(second, q) / determinant),
    barycentrics: [u + 0, v + 0],
    isFrontFace: determinant > 0,
  };
}

function intersectBox(ray: Ray, [least, most]: readonly Vector[], from: number, to: number): Intersection | undefined {
  for (const axis of AXES) {
    const [start, step] = [ray.origin[axis], ray.direction[axis]];
    if (step === 0 && !(start >= least[axis] && start <= most[axis])) return undefined;
    if (step === 0) continue;
    const ends = [least, most].map((corner) => (corner[axis] - start) / step);
    [from, to] = [Math.max(from, Math.min(...ends)), Math.min(to, Math.max(...ends))];
  }
  return from <= to ? { distance: from, barycentrics: [0, 0], isFrontFace: false } : undefined;
}

function valuesOf(memory: HostMemory, { type, pointer, bytes }: BoundBuffer): number[] {
  const unit = sizeOfElement(type);
  return Array.from({ length: bytes / unit }, (_, i) => memory.read(type, pointer, i * unit));
}

function inRuns<T>(items: readonly T[], size: number): T[][] {
  return Array.from({ length: Math.floor(items.length / size) }, (_, i) => items.slice(i * size, (i + 1) * size));
}

/** The corners of each primitive: three of a triangle, or two of a box. */
function primitivesOf(memory: HostMemory, geometry: SceneGeometry<BoundBuffer>): Vector[][] {
  if ('boxes' in geometry) return inRuns(inRuns(valuesOf(memory, geometry.boxes), 3), 2);
  const { triangles, indices } = geometry;
  const points = inRuns(valuesOf(memory, triangles), 3);
  const corners =
    indices &&
    valuesOf(memory, indices).map((index) => {
      if (points[index] === undefined)
        memory.report(
          'undefined-behavior',
          `traces a scene in which '${indices.name}' names vertex ${index} of ${points.length}`,
        );
      return points[index];
    });
  return inRuns(corners ?? points, 3);
}

export class Instance {
  readonly toWorld: Vector;
  readonly toObject: Vector;
  private primitives: Vector[][][] | undefined;

  constructor(
    readonly given: SceneInstance<BoundBuffer>,
    readonly index: number,
  ) {
    this.toWorld = (given.transform ?? IDENTITY).map(Math.fround);
    this.toObject = inverseOf(this.toWorld);
  }

  /** For each geometry. They are read once, as when an acceleration structure is built. */
  primitivesIn(memory: HostMemory): Vector[][][] {
    return (this.primitives ??= this.given.geometries.map((geometry) => primitivesOf(memory, geometry)));
  }
}

/** What `TraceRayInline` is given. */
export interface Trace extends Ray {
  readonly instances: readonly Instance[];
  readonly flags: number;
  readonly mask: number;
  readonly nearest: number;
  readonly farthest: number;
}

export class RayQuery {
  candidate: Hit | undefined;
  committed: Hit | undefined;
  private hits: Iterator<Hit, void> | undefined;

  constructor(
    readonly trace: Trace,
    memory: HostMemory,
  ) {
    this.hits = this.search(memory);
  }

  /** How far along the ray a hit can still be. */
  get reach(): number {
    return this.committed?.distance ?? this.trace.farthest;
  }

  /** Commits opaque triangles until there is a candidate that the shader must judge. False at the end. */
  proceed(): boolean {
    while ((this.candidate = this.hits?.next().value ?? undefined)) {
      if (this.candidate.isBox || !this.candidate.isOpaque) return true;
      this.commit();
    }
    return false;
  }

  /** Takes the candidate: a triangle at its own distance, and a box at the one that the shader found. */
  commit(distance?: number): void {
    const { candidate } = this;
    if (candidate === undefined) return;
    this.committed = { ...candidate, distance: distance ?? candidate.distance };
    if (this.trace.flags & RayFlag.AcceptFirstHit) this.abort();
  }

  abort(): void {
    this.hits = undefined;
  }

  private *search(memory: HostMemory): Generator<Hit, void> {
    const { instances, flags, mask, origin, direction, nearest } = this.trace;
    for (const instance of instances) {
      const { geometries, flags: own = 0, mask: visibleTo = 0xff } = instance.given;
      if ((mask & visibleTo & 0xff) === 0) continue;
      const ray = {
        origin: transformed(instance.toObject, origin, 1),
        direction: transformed(instance.toObject, direction, 0),
      };
      for (const [geometryIndex, geometry] of geometries.entries()) {
        const isBox = 'boxes' in geometry;
        let isOpaque = geometry.opaque ?? true;
        if (own & (InstanceFlag.ForceOpaque | InstanceFlag.ForceNonOpaque))
          isOpaque = (own & InstanceFlag.ForceOpaque) !== 0;
        if (flags & (RayFlag.ForceOpaque | RayFlag.ForceNonOpaque)) isOpaque = (flags & RayFlag.ForceOpaque) !== 0;
        if (flags & (isBox ? RayFlag.SkipBoxes : RayFlag.SkipTriangles)) continue;
        if (flags & (isOpaque ? RayFlag.CullOpaque : RayFlag.CullNonOpaque)) continue;
        for (const [primitiveIndex, corners] of instance.primitivesIn(memory)[geometryIndex].entries()) {
          const found = isBox ? intersectBox(ray, corners, nearest, this.reach) : this.meetTriangle(ray, corners, own);
          if (found) yield { ...found, instance, ray, geometryIndex, primitiveIndex, isBox, isOpaque };
        }
      }
    }
  }

  private meetTriangle(ray: Ray, corners: readonly Vector[], instanceFlags: number): Intersection | undefined {
    const found = intersectTriangle(ray, corners);
    if (found === undefined || !(found.distance > this.trace.nearest && found.distance < this.reach)) return undefined;
    const isFrontFace = found.isFrontFace === ((instanceFlags & InstanceFlag.FrontIsCounterclockwise) === 0);
    const isCulled = this.trace.flags & (isFrontFace ? RayFlag.CullFrontFacing : RayFlag.CullBackFacing);
    return isCulled && !(instanceFlags & InstanceFlag.NoCulling) ? undefined : { ...found, isFrontFace };
  }
}
