/** SPIR-V's barriers and group instructions. The first operand of each is its scope. */
import {
  type BuiltInRow,
  BuiltInTable,
  type Collective,
  type CollectiveOperator,
  type WorkItemOperation,
  type WorkItemScope,
} from '@gpuir/ir-analysis';
import type { CallSite, Value } from '@gpuir/ir-core';
import { fencesOf, LANE_EXCHANGE, numberOf, PARTIAL_BARRIER, PER_WORK_ITEM, PURE } from './rows.js';

/** By the value of a `Scope`. The next value is `Invocation`. */
const SCOPES: readonly WorkItemScope[] = ['grid', 'grid', 'workgroup', 'subgroup'];
const INVOCATION = 4;
/** By the value of a `GroupOperation`. The last is clustered. */
const FORMS = ['reduce', 'inclusive-scan', 'exclusive-scan', 'reduce'] as const;
const SEMANTICS = { group: 0x100, global: 0x240, image: 0x800 };

const OPERATORS: Readonly<Record<string, CollectiveOperator>> = {
  IAdd: 'add',
  FAdd: 'add',
  IMul: 'mul',
  FMul: 'mul',
  SMin: 'min',
  FMin: 'min',
  UMin: 'umin',
  SMax: 'max',
  FMax: 'max',
  UMax: 'umax',
  BitwiseAnd: 'and',
  BitwiseOr: 'or',
  BitwiseXor: 'xor',
  LogicalAnd: 'and',
  LogicalOr: 'or',
  LogicalXor: 'xor',
};

const barrier =
  (phase?: 'arrive' | 'wait'): BuiltInRow =>
  (_, scope, __, semantics) => {
    if (numberOf(scope) === INVOCATION) return PURE;
    // A scope that is not a constant may be the work-group's.
    return {
      kind: 'barrier',
      scope: SCOPES[numberOf(scope) ?? -1] ?? 'workgroup',
      phase,
      fences: fencesOf(semantics, SEMANTICS),
    };
  };

/** `agreedFrom` is the index of the first argument from which on all must agree. */
function across(call: CallSite, computes: Collective, agreedFrom = Infinity): WorkItemOperation {
  const number = numberOf(call.operand(0));
  if (number === INVOCATION) return PER_WORK_ITEM;
  const scope = SCOPES[number ?? -1];
  const isNonUniform = call.calledFunction!.name.includes('NonUniform');
  if (scope === 'subgroup') return { kind: 'collective', scope, computes };
  if (isNonUniform) return LANE_EXCHANGE;
  if (scope === undefined) return { kind: 'barrier', scope: 'workgroup', fences: [] };
  const uniformArguments = [...call.arguments().keys()].slice(agreedFrom);
  return { kind: 'barrier', scope, fences: [], computes, uniformArguments };
}

const arithmetic =
  (operator: CollectiveOperator): BuiltInRow =>
  (call, _, form, value) => {
    const name = FORMS.at(numberOf(form) ?? FORMS.length);
    return across(call, name ? { name, operator, value, clusterSize: call.arguments().at(3) } : { name: 'other' });
  };

const ofValue =
  (name: 'all' | 'any' | 'all-equal' | 'ballot' | 'broadcast-first'): BuiltInRow =>
  (call, _, value) =>
    across(call, { name, value });

const shuffle =
  (mode: 'index' | 'up' | 'down' | 'xor'): BuiltInRow =>
  (call, _, value, lane) =>
    across(call, { name: 'shuffle', mode, value, lane });

function pipe(call: CallSite, _: Value): WorkItemOperation {
  const operation = across(call, { name: 'other' }, 1);
  return operation.kind === 'barrier' ? { ...operation, uniformResult: true } : operation;
}

export const GROUP_INSTRUCTIONS = new BuiltInTable(
  ...Object.entries(OPERATORS).map(([name, operator]): [BuiltInRow, string[]] => [
    arithmetic(operator),
    [`Group${name}`, `Group${name}KHR`, `GroupNonUniform${name}`, `Group${name}NonUniformAMD`],
  ]),
  [ofValue('all'), ['GroupAll', 'GroupNonUniformAll']],
  [ofValue('any'), ['GroupAny', 'GroupNonUniformAny']],
  [
    (call, _, value, from): WorkItemOperation => across(call, { name: 'broadcast', value, from: [from] }, 2),
    ['GroupBroadcast', 'GroupNonUniformBroadcast'],
  ],
  [
    pipe,
    ['GroupReserveReadPipePackets', 'GroupReserveWritePipePackets', 'GroupCommitReadPipe', 'GroupCommitWritePipe'],
  ],
  [PURE, ['GroupNonUniformBallotBitExtract', 'GroupNonUniformBallotFindLSB', 'GroupNonUniformBallotFindMSB']],
  [PER_WORK_ITEM, ['GroupNonUniformInverseBallot', 'GroupNonUniformBallotBitCount', 'GroupNonUniformPartitionNV']],
  [LANE_EXCHANGE, ['GroupNonUniformRotateKHR', 'GroupNonUniformQuadBroadcast', 'GroupNonUniformQuadSwap']],
  [LANE_EXCHANGE, ['GroupNonUniformQuadAllKHR', 'GroupNonUniformQuadAnyKHR']],
  [PARTIAL_BARRIER, ['NamedBarrierInitialize', 'MemoryNamedBarrier']],
  [barrier('arrive'), ['ControlBarrierArriveINTEL', 'ControlBarrierArriveEXT']],
  [barrier('wait'), ['ControlBarrierWaitINTEL', 'ControlBarrierWaitEXT']],
  {
    ControlBarrier: barrier(),
    MemoryBarrier: (_, scope, semantics) => ({
      kind: 'fence',
      scope: SCOPES[numberOf(scope) ?? -1] ?? 'grid',
      fences: fencesOf(semantics, SEMANTICS),
    }),
    GroupAsyncCopy: (call, _, to, from, count, stride) =>
      across(call, { name: 'async-copy', to, from, count, stride }, 1),
    GroupWaitEvents: (call, _) => across(call, { name: 'wait-for-copies' }, 1),
    GroupNonUniformElect: (call, _) => across(call, { name: 'elect' }),
    GroupNonUniformAllEqual: ofValue('all-equal'),
    GroupNonUniformBallot: ofValue('ballot'),
    GroupNonUniformBroadcastFirst: ofValue('broadcast-first'),
    GroupNonUniformShuffle: shuffle('index'),
    GroupNonUniformShuffleXor: shuffle('xor'),
    GroupNonUniformShuffleUp: shuffle('up'),
    GroupNonUniformShuffleDown: shuffle('down'),
  },
);
