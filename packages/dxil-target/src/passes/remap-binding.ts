/**
 * Moves resources to other registers or spaces, as if the source had said so: `dxil-remap-binding<from=t1;to=t3>`.
 *
 *     %albedo = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 1, i1 false)
 *     !1 = !{i32 0, %Texture* undef, !"albedo", i32 0, i32 1, i32 1, ...}
 *   =>
 *     %albedo = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 3, i1 false)
 *     !1 = !{i32 0, %Texture* undef, !"albedo", i32 0, i32 3, i32 1, ...}
 *
 * The record and every handle move together, so each access reaches the element that it did. The container's other
 * parts are made from the record when it is written.
 */
import { fromByteString, type Module } from '@gpuir/ir-core';
import { defineModulePass } from '@gpuir/pass-registry';
import { shaderError } from '../shader/bytes.js';
import { ALL_ONES, REGISTER_LETTERS, RESOURCE_CLASSES, type ResourceClass } from '../shader/enumerations.js';
import type { BindingMove } from '../shader/handle-edits.js';
import { describeResource } from '../shader/resource-edits.js';
import { type Binding, describeBinding, overlap, type Resource } from '../shader/resources.js';
import { clashIn, covers, type RegisterMove, withMovedRegisters } from '../shader/root-coverage.js';
import { type RootSignatureSlot, rootSignaturesOf } from '../shader/root-signature-slots.js';
import { shaderOf } from '../shader/shader.js';

/** The pass `dxil-remap-binding`. */
export const remapBinding = defineModulePass({
  name: 'dxil-remap-binding',
  description: 'Moves resources to other registers or spaces, in the metadata, the code and the reflection',
  options: {
    from: {
      type: 'string',
      default: '',
      description: 'A register (t1), a range (t1-t4, t1-) or a class (t); else the whole space',
    },
    to: { type: 'string', default: '', description: 'Where the first of them goes; else they keep their numbers' },
    'from-space': { type: 'integer', default: 0, description: 'The space that they are in' },
    'to-space': { type: 'string', default: '', description: 'The space that they go to; else they stay in theirs' },
    'root-signature': {
      type: 'choice',
      default: 'check',
      choices: ['check', 'move', 'drop'],
      description: 'Whether the root signature must cover the new registers as it is, moves with them, or is dropped',
    },
  },
  run(module, { options, remark, warn, count }) {
    const asked = parseRequest(module, options.from, options.to, options['from-space'], options['to-space']);
    const shader = shaderOf(module);
    if (shader === undefined) throw shaderError(module, 'dxil-remap-binding: this is not a DXIL shader');
    const resources = shader.resources.filter((resource) => resource.isBound);
    const runs = asked.map((run) => widened(module, run, resources));
    const moves = resources.flatMap((resource): BindingMove[] => {
      const run = runs.find(({ from }) => overlap(from, resource));
      return run
        ? [{ resource, register: resource.register - run.from.register + run.register, space: run.space }]
        : [];
    });

    // Nothing is edited until all is known to be possible.
    const slots = rootSignaturesOf(shader);
    const mode = options['root-signature'];
    const moved = mode === 'move' ? slots.map((slot) => movedSlot(module, slot, runs)) : slots;
    if (mode !== 'drop') for (const move of moves) requireStillCovered(module, move, slots, moved);
    shader.moveResources(moves);
    for (const [index, slot] of moved.entries()) {
      if (mode === 'drop') slot.replace(undefined);
      else if (slot !== slots[index]) slot.replace(slot.signature);
    }

    for (const { resource, register, space } of moves) {
      remark(`moved ${describeResource(resource)} to ${describeBinding({ ...resource, register, space })}`);
      count('resources moved');
    }
    if (moves.length === 0)
      warn(`no resource is bound to ${options.from || 'any register'} in space ${options['from-space']}`);
  },
});

function parseRequest(module: Module, from: string, to: string, space: number, toSpace: string): RegisterMove[] {
  const refuse = (message: string): never => {
    throw shaderError(module, `dxil-remap-binding: ${message}`);
  };
  const source = /^(?:([tubs])(?:(\d+)(?:(-|\.\.)(?:\1?(\d+))?)?)?)?$/.exec(from.toLowerCase());
  const target = /^(?:([tubs])(\d+))?$/.exec(to.toLowerCase());
  if (source === null) return refuse(`'${from}' names no registers: write from=t1, from=t1-t4, from=t1- or from=t`);
  if (target === null) return refuse(`'${to}' is not a register: write one such as to=t3`);
  if (!/^\d*$/.test(toSpace)) refuse(`'${toSpace}' is not a space: write a number such as to-space=1`);
  const [, letter, first, dash, last] = source;
  if (to === '' && toSpace === '') refuse('say where the resources go, with to=, to-space= or both');
  if (to !== '' && letter === undefined) refuse(`say which register goes to ${to}, with from=`);
  if (to !== '' && target[1] !== letter) refuse(`a resource cannot change its class, as from ${from} to ${to}`);
  if ([first, last, target[2], toSpace, space].some((number) => Number(number) >= ALL_ONES)) {
    refuse('registers and spaces go from 0 to 2^32 - 2');
  }
  const register = Number(first ?? 0);
  const count = last ? Number(last) - register + 1 : first === undefined || dash ? Infinity : 1;
  if (count < 1) refuse(`the range ${from} ends before it starts`);
  const isNamed = (each: ResourceClass): boolean => letter === undefined || REGISTER_LETTERS[each] === letter;
  return RESOURCE_CLASSES.filter(isNamed).map((each) => ({
    from: { class: each, space, register, count },
    register: Number(target[2] ?? register),
    space: toSpace === '' ? space : Number(toSpace),
  }));
}

/** An array moves whole, so the run takes in the rest of one that starts in it. */
function widened(module: Module, run: RegisterMove, resources: readonly Resource[]): RegisterMove {
  let from: Binding = run.from;
  for (const resource of resources.filter((each) => overlap(each, run.from))) {
    if (resource.register < from.register) {
      const where = describeBinding({ ...from, count: 1 });
      throw shaderError(module, `${where} is in the middle of ${describeResource(resource)}: name its first register`);
    }
    from = { ...from, count: Math.max(from.count, resource.register + resource.count - from.register) };
  }
  return { ...run, from };
}

/** The same object if none of its registers moves. */
function movedSlot(module: Module, slot: RootSignatureSlot, runs: readonly RegisterMove[]): RootSignatureSlot {
  const signature = withMovedRegisters(slot.signature, runs);
  const clash = clashIn(signature);
  if (clash !== undefined && clashIn(slot.signature) === undefined) {
    throw shaderError(module, `cannot move ${nameOf(slot)}: it would bind ${describeBinding(clash)} twice`);
  }
  return JSON.stringify(signature) === JSON.stringify(slot.signature) ? slot : { ...slot, signature };
}

/** In a library each signature covers only some resources, and the application may bring more. */
function requireStillCovered(
  module: Module,
  { resource, register, space }: BindingMove,
  before: readonly RootSignatureSlot[],
  after: readonly RootSignatureSlot[],
): void {
  const place = { ...resource, register, space };
  const owner = before.find((slot) => covers(slot.signature, slot.stage, resource));
  const partners = after.filter((slot) => slot.entry === owner?.entry);
  if (owner === undefined || partners.some((slot) => covers(slot.signature, slot.stage, place))) return;
  throw shaderError(
    module,
    `${nameOf(owner)} would no longer cover ${describeResource(place)}: ` +
      'add root-signature=move to move it too, or root-signature=drop',
  );
}

function nameOf(slot: RootSignatureSlot): string {
  if (slot.entry !== undefined) return `the root signature of '${fromByteString(slot.entry)}'`;
  return slot.subobject === undefined ? 'the root signature' : `the root signature '${fromByteString(slot.subobject)}'`;
}
