/** The entry of `dist/bundle`: the same command as `bin.ts`, with a copy of every package that it loads. */
import { start } from '@gpuir/driver';

export { bringsCode } from '@gpuir/driver';

export function run(): Promise<void> {
  return start(() => import('./distribution.js'));
}
