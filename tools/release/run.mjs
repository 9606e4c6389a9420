/**
 * `npm run test:release [-- REGEX]`: makes releases in a scratch clone, against a registry on loopback, and installs
 * gpuir in each way that a user can. All share one clone, which takes a minute to install and build.
 */
import { runCases } from '../cases.mjs';
import { installTests } from './install-tests.mjs';
import { startRegistry } from './loopback-registry.mjs';
import { rehearsal } from './rehearsal.mjs';
import { scratchClone } from './scratch-clone.mjs';

const registry = await startRegistry();
const clone = await scratchClone();
const only = new RegExp(process.argv[2] ?? '');
const [firstRelease, ...laterReleases] = Object.entries(rehearsal(clone, registry));
const { installs, generatedTarget } = installTests(clone, registry);

// The installs take what the first release published, and the generated target changes the clone for good.
const chosen = [...Object.entries(installs), ...laterReleases, ...Object.entries(generatedTarget)].filter(([name]) =>
  only.test(name),
);
await runCases(
  [firstRelease, ...chosen].map(([name, body]) => ({ name, body })),
  { verbose: true },
);
