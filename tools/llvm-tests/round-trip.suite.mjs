/** Text that LLVM printed is read, verified and printed, and comes back unchanged, comments aside. */
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import {
  cached,
  clangBuilds,
  gpuir,
  isWhole,
  libclcText,
  output,
  requireSameIr,
  sampled,
  sampledLibraries,
} from './harness.mjs';

const stressModuleCount = isWhole ? 200 : 40;

async function requireRoundTrip(path) {
  const printed = await gpuir(['opt', '-S', path], { encoding: 'latin1' });
  requireSameIr(readFileSync(path, 'latin1'), printed, `${path} changed`);
}

function stressModule(seed) {
  const command = ['llvm-stress-22', `-seed=${seed}`, `-size=${100 + 5 * seed}`];
  return cached(`stress/seed${seed}.ll`, command, (path) => output([...command, '-o', path]));
}

export default function declare(test) {
  for (const build of sampled(clangBuilds, 3)) {
    test(build.name, async () => requireRoundTrip(await build.text()));
  }
  for (let seed = 1; seed <= stressModuleCount; seed++) {
    test(`llvm-stress seed ${seed}`, async () => requireRoundTrip(await stressModule(seed)));
  }
  for (const library of sampledLibraries()) {
    test(`libclc ${basename(library)}`, async () => requireRoundTrip(await libclcText(library)));
  }
}
