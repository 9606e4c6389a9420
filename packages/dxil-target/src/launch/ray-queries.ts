/** The operations of inline ray tracing. A query's handle is a number, under which the host keeps its state. */
import type { HostMemory, HostValue } from '@gpuir/ir-analysis';
import type { Implementation, Implementations } from './operation-call.js';
import { type Hit, RayQuery } from './ray-traversal.js';

/** The most in a group. */
const THREADS = 2 ** 16;

/** What is known of both the candidate and the committed hit, by the end of the operation's name. */
const HIT_FACTS: Readonly<Record<string, (hit: Hit, first: number, second: number) => HostValue | undefined>> = {
  InstanceIndex: ({ instance }) => instance.index,
  InstanceID: ({ instance }) => instance.given.id,
  InstanceContributionToHitGroupIndex: ({ instance }) => instance.given.contribution,
  GeometryIndex: (hit) => hit.geometryIndex,
  PrimitiveIndex: (hit) => hit.primitiveIndex,
  ObjectRayOrigin: ({ ray }, axis) => ray.origin[axis],
  ObjectRayDirection: ({ ray }, axis) => ray.direction[axis],
  ObjectToWorld3x4: ({ instance }, row, column) => instance.toWorld[4 * row + column],
  WorldToObject3x4: ({ instance }, row, column) => instance.toObject[4 * row + column],
  TriangleBarycentrics: (hit, index) => hit.barycentrics[index],
  TriangleFrontFace: (hit) => hit.isFrontFace,
};

/** For one launch. Where a query has no answer, as before its first trace, the result is zero. */
export function rayQueryOperations(): Implementations {
  /** For each allocation in the code, the flags of its template. Each thread of the running group has a query for it. */
  const fixedFlags: number[] = [];
  const queries = new Map<number, RayQuery>();

  const allocate: Implementation = (call) => {
    const first = (fixedFlags.push(call.number('constRayFlags')) - 1) * THREADS;
    return [call.emit.binary('add', call.int(first), call.emit.query('local-linear-id'))];
  };
  const onQuery =
    (act: (query: RayQuery, first: number, second: number) => HostValue | undefined | void): Implementation =>
    ({ emit, type, operands }) => {
      const host = (_: HostMemory, handle: number, first: number, second: number): HostValue => {
        const query = queries.get(handle);
        return (query && act(query, first, second)) ?? 0;
      };
      return emit.perform(host, type, operands.flat());
    };
  const hitFacts = Object.entries(HIT_FACTS).flatMap(([name, fact]): [string, Implementation][] => [
    [`RayQuery_Candidate${name}`, onQuery(({ candidate }, ...rest) => candidate && fact(candidate, ...rest))],
    [`RayQuery_Committed${name}`, onQuery(({ committed }, ...rest) => committed && fact(committed, ...rest))],
  ]);

  return {
    AllocateRayQuery: allocate,
    AllocateRayQuery2: allocate,
    RayQuery_TraceRayInline(call, bindings) {
      const { states: scenes, choice } = bindings.scenesOf(call);
      const host = (
        memory: HostMemory,
        handle: number,
        scene: number,
        given: number,
        mask: number,
        ...ray: number[]
      ): void => {
        const flags = given | fixedFlags[Math.floor(handle / THREADS)];
        const [origin, nearest, direction, farthest] = [ray.slice(0, 3), ray[3], ray.slice(4, 7), ray[7]];
        queries.set(
          handle,
          new RayQuery({ ...scenes[scene], flags, mask, origin, direction, nearest, farthest }, memory),
        );
      };
      return call.emit.perform(host, call.type, [call.get('rayQueryHandle'), choice, ...call.operands.slice(2).flat()]);
    },
    RayQuery_Proceed: onQuery((query) => query.proceed()),
    RayQuery_Abort: onQuery((query) => query.abort()),
    RayQuery_CommitNonOpaqueTriangleHit: onQuery((query) => query.commit()),
    RayQuery_CommitProceduralPrimitiveHit: onQuery((query, distance) => query.commit(distance)),
    RayQuery_CommittedStatus: onQuery(({ committed }) => committed && (committed.isBox ? 2 : 1)),
    RayQuery_CommittedRayT: onQuery((query) => query.reach),
    RayQuery_CandidateType: onQuery(({ candidate }) => candidate?.isBox),
    RayQuery_CandidateTriangleRayT: onQuery(({ candidate }) => candidate?.distance),
    RayQuery_CandidateProceduralPrimitiveNonOpaque: onQuery(({ candidate }) => candidate && !candidate.isOpaque),
    RayQuery_RayFlags: onQuery(({ trace }) => trace.flags),
    RayQuery_RayTMin: onQuery(({ trace }) => trace.nearest),
    RayQuery_WorldRayOrigin: onQuery(({ trace }, axis) => trace.origin[axis]),
    RayQuery_WorldRayDirection: onQuery(({ trace }, axis) => trace.direction[axis]),
    ...Object.fromEntries(hitFacts),
  };
}
