/** Barriers and collectives. A work-item leaves its operands in its mailbox, waits, and finds its results there. */
import type {
  AsynchronousCopy,
  FencedMemory,
  HostMemory,
  HostOptions,
  HostPointer,
  HostValue,
  Meeting,
  Participant,
} from '@gpuir/ir-analysis';
import type { Type } from '@gpuir/ir-core';
import { GLOBAL_MEMORY, GROUP_MEMORY } from '../checks/ordering.js';
import { EPOCH } from '../running/machine.js';
import { allocationOf } from './accesses.js';
import type { Atom } from './code.js';
import type { FunctionCompiler } from './function-compiler.js';
import { fromHost, toHost } from './host-values.js';
import type { MeetingPlace } from './program.js';
import { atomsOf, formOf, numberOf, PART_KINDS, pointerConstant, type Scalar } from './scalars.js';

export type Compute = (participants: readonly Participant[], memory: HostMemory) => readonly (readonly HostValue[])[];

/** Whose operands a work-item's result depends on. */
export type Reach = 'all' | 'inclusive' | 'exclusive';

const FENCE_BITS: Readonly<Record<FencedMemory, number>> = {
  group: 1 << GROUP_MEMORY,
  global: 1 << GLOBAL_MEMORY,
  image: 1 << GLOBAL_MEMORY,
};

/** Gives the mailbox as it is afterwards, if anything is exchanged. */
export function meet(
  compiler: FunctionCompiler,
  meeting: Omit<Meeting, 'scope'> & Pick<MeetingPlace, 'scope'>,
  brought: readonly string[] = [],
  exchange?: MeetingPlace['exchange'],
): Atom {
  const { code } = compiler;
  const mask = meeting.scope === 'subgroup' ? (meeting.mask as Scalar | undefined) : undefined;
  const fences = (meeting.fences ?? []).reduce((all, memory) => all | FENCE_BITS[memory], 0);
  if (mask) code.run(`masks[item] = ${numberOf(mask, false)}`);
  if (exchange) code.run(`mailboxes[item] = [${brought.join(', ')}]`);
  compiler.wait({ scope: meeting.scope, fences, hasMask: mask !== undefined, exchange });
  return code.define('o', 'mailboxes[item]');
}

function widthOf({ code: { program } }: FunctionCompiler, { scope }: Meeting): number {
  return scope === 'subgroup' ? program.shape.waveSize : program.size;
}

/** The taints travel with the values. */
export function shuffle(
  compiler: FunctionCompiler,
  meeting: Meeting,
  values: readonly Scalar[],
  source: Scalar,
): Scalar[] {
  const { code } = compiler;
  const width = widthOf(compiler, meeting);
  const byLane = new Array<unknown[] | undefined>(width);
  const mailbox = meet(compiler, meeting, [numberOf(source, true), ...values.flatMap(atomsOf)], (items, mailboxes) => {
    byLane.fill(undefined);
    for (const item of items) byLane[item % width] = mailboxes[item];
    for (const item of items) mailboxes[item] = byLane[mailboxes[item][0] as number] ?? mailboxes[item];
  });
  let index = 1;
  return values.map(({ type, taint: given }) => {
    const parts = [...PART_KINDS[formOf(type)], 'i' as const].map((kind) =>
      code.define(kind, `${mailbox}[${index++}]`),
    );
    const taint = parts.pop()!;
    return { type, parts, taint: code.join(given === '0' ? given : taint, source.taint) };
  });
}

export function collective(
  compiler: FunctionCompiler,
  meeting: Meeting & HostOptions,
  compute: Compute,
  types: readonly Type[],
  operands: readonly Scalar[],
  reach: Reach = 'all',
): Scalar[] {
  const { code } = compiler;
  const width = widthOf(compiler, meeting);
  const given = code.join(...operands.map((operand) => operand.taint));
  const brought = [`[${operands.map((operand) => toHost(code, operand, meeting.signed)).join(', ')}]`, given];
  const mailbox = meet(compiler, meeting, brought, (items, mailboxes, host) => {
    const results = compute(
      items.map((item) => ({ lane: item % width, operands: mailboxes[item][0] as HostValue[] })),
      host,
    );
    let taint: unknown = reach === 'all' ? items.reduce((soFar: unknown, item) => soFar || mailboxes[item][1], 0) : 0;
    items.forEach((item, i) => {
      const own = mailboxes[item][1];
      mailboxes[item] = [results[i], reach === 'exclusive' ? taint : taint || own];
      taint ||= own;
    });
  });
  const taint = given === '0' ? given : code.define('i', `${mailbox}[1]`);
  return types.map((type, i) => fromHost(code, type, `${mailbox}[0][${i}]`, taint));
}

/** An event is a pointer to nothing, whose offset is the event's number. */
export function copyAsynchronously(compiler: FunctionCompiler, copy: AsynchronousCopy, event: Scalar): Scalar {
  const { code } = compiler;
  const [to, from, count, stride] = [copy.to, copy.from, copy.count, copy.stride] as Scalar[];
  for (const pointer of [to, from])
    code.program.noteAccess(allocationOf(code, pointer), copy.elementBytes, pointer === to);
  const brought = [
    toHost(code, to),
    toHost(code, from),
    numberOf(count, false),
    numberOf(stride, false),
    event.parts[0],
  ];
  const mailbox = meet(compiler, { scope: 'workgroup' }, brought, (items, mailboxes, host, { ordering }) => {
    const [target, source, elements, step, joined] = mailboxes[0] as [HostPointer, HostPointer, number, number, number];
    const result = [ordering.startCopy(joined, host.site)];
    host.copyAsynchronously(target, source, elements, copy.elementBytes, step);
    for (const item of items) mailboxes[item] = result;
  });
  return { ...pointerConstant(event.type, 0, 0), parts: [code.define('d', `${mailbox}[0]`), '0'] };
}

export function waitForCopies(compiler: FunctionCompiler, events: readonly Scalar[] | undefined): void {
  meet(
    compiler,
    { scope: 'workgroup' },
    events?.map((event) => event.parts[0]),
    (_, mailboxes, _host, { ordering, state }) => {
      ordering.finishCopies(events && (mailboxes[0] as number[]));
      state[EPOCH]++;
    },
  );
}
