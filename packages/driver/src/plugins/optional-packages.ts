/** Loads the packages that only some commands need. The driver does not install them, so a missing one is named. */
import { UsageError } from '@gpuir/pass-registry';
import type { Invocation } from '../command-line/command.js';

interface OptionalPackages {
  '@gpuir/ir-conversion': typeof import('@gpuir/ir-conversion');
  '@gpuir/ir-launch': typeof import('@gpuir/ir-launch');
  '@gpuir/ir-tools': typeof import('@gpuir/ir-tools');
}

type Name = keyof OptionalPackages;

/** The package, if the distribution brings it or it is installed. */
export async function findOptional<N extends Name>(
  name: N,
  { distribution }: Pick<Invocation, 'distribution'>,
): Promise<OptionalPackages[N] | undefined> {
  const load = (await distribution()).optional?.[name] ?? (await import('./installed-plugins.js')).optional[name];
  return (await load?.()) as OptionalPackages[N] | undefined;
}

/** The package, or a `UsageError` that says to install it. `user` is what needs it, such as `gpuir link`. */
export async function loadOptional<N extends Name>(
  name: N,
  invocation: Pick<Invocation, 'distribution'>,
  user: string,
): Promise<OptionalPackages[N]> {
  const found = await findOptional(name, invocation);
  if (found === undefined) throw new UsageError(`${user} needs the package ${name}, so run npm install ${name}`);
  return found;
}
