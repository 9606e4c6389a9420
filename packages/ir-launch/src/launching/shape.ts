/** Settles which kernel runs, and on how many work-items. */
import { type GroupSize, sourceNameOf, type WorkItems } from '@gpuir/ir-analysis';
import { fromByteString, type IrFunction, type Module } from '@gpuir/ir-core';
import type { Shape } from '../compiler/program.js';
import { namesOf } from '../compiler/source-names.js';
import { LaunchError } from '../launch-error.js';
import type { LaunchDescription } from './description.js';

const MOST_IN_GROUP = 2 ** 16;
const MOST_IN_WAVE = 128;
const DEFAULT_WAVE_SIZE = 32;

export function chooseKernel(module: Module, workItems: WorkItems, name: string | undefined): IrFunction {
  const kernels = workItems.kernels();
  const list = (all: readonly IrFunction[], nameOf: (fn: IrFunction) => string): string =>
    all.map((fn) => `\n  ${nameOf(fn)}`).join('');
  const exact = module.definitions().find((fn) => fromByteString(fn.name) === name);
  const chosen = exact ? [exact] : kernels.filter((fn) => name === undefined || namesOf(fn).includes(name));
  if (chosen.length === 1) return chosen[0];
  if (kernels.length === 0) throw new LaunchError(`${module.name} has no kernel that a loaded plugin knows`);
  if (name !== undefined && chosen.length > 1)
    throw new LaunchError(
      `several kernels are called '${name}'; give one of these names:${list(chosen, (fn) => `${sourceNameOf(fn)}, or ${fromByteString(fn.name)}`)}`,
    );
  const problem =
    name === undefined ? 'has several kernels; choose one with --kernel' : `has no kernel '${name}'; it has`;
  throw new LaunchError(`${module.name} ${problem}:${list(kernels, sourceNameOf)}`);
}

function sizeOf(what: string, numbers: readonly number[]): GroupSize {
  if (numbers.length < 1 || numbers.length > 3 || !numbers.every((each) => Number.isInteger(each) && each > 0))
    throw new LaunchError(`${what} must be one to three whole numbers from 1, not [${numbers.join(', ')}]`);
  return [numbers[0], numbers[1] ?? 1, numbers[2] ?? 1];
}

export const volumeOf = ([x, y, z]: GroupSize): number => x * y * z;

export function shapeOf(
  kernel: IrFunction,
  workItems: WorkItems,
  description: LaunchDescription,
  isMadeUp: boolean,
): Shape {
  const name = `'${namesOf(kernel)[0]}'`;
  const stated = workItems.groupSize(kernel);
  const given = description.groupSize ?? stated?.slice(0, stated[2] > 1 ? 3 : stated[1] > 1 ? 2 : 1);
  if (given === undefined)
    throw new LaunchError(
      `${name} does not state the size of its groups: give --group-size, or groupSize in a launch file`,
    );
  const groupSize = sizeOf('the group size', given);
  if (stated && stated.join() !== groupSize.join())
    throw new LaunchError(`${name} requires groups of ${stated.join(',')}, not ${groupSize.join(',')}`);
  const most = Math.min(workItems.maxGroupSize(kernel) ?? Infinity, MOST_IN_GROUP);
  if (volumeOf(groupSize) > most)
    throw new LaunchError(`a group of ${name} may have ${most} work-items, not ${volumeOf(groupSize)}`);

  const counts = description.groups ?? (isMadeUp ? (given.length === 1 ? [3] : [2, 2]) : [1]);
  const groups = sizeOf('the number of groups', counts);
  if (volumeOf(groups) * (volumeOf(groupSize) + 1) >= 2 ** 31)
    throw new LaunchError('a launch must have fewer than 2^31 work-items');
  const waveSize = description.waveSize ?? workItems.subgroupSize(kernel) ?? DEFAULT_WAVE_SIZE;
  if (!Number.isInteger(Math.log2(waveSize)) || waveSize < 1 || waveSize > MOST_IN_WAVE)
    throw new LaunchError(`the wave size must be a power of two up to ${MOST_IN_WAVE}, not ${waveSize}`);
  return { groups, groupSize, waveSize, dimensions: Math.max(given.length, counts.length) };
}
