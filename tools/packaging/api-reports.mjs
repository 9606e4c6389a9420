/**
 * `npm run api:check` compares each built package's public API with its checked-in `FOLDER.api.md`, and
 * `npm run api:update` rewrites those reports. An `/internal` entry promises nothing, so it has none.
 */
import { copyFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Extractor, ExtractorConfig } from '@microsoft/api-extractor';
import { createPatch } from 'diff';
import { runCases } from '../cases.mjs';
import { scratchFolder } from '../scratch.mjs';
import { publishedPackages } from '../workspace.mjs';

const update = process.argv.includes('--update');
const scratch = scratchFolder('api');

/** Writes a package's current report to the scratch folder, and returns its path. */
function extractReport({ folder, directory }) {
  const entry = join(directory, 'dist/types/index.d.ts');
  if (!existsSync(entry)) throw new Error(`${entry} is missing; run 'npm run build'`);
  const compilerOptions = { target: 'ES2023', module: 'NodeNext', types: ['node'], strict: true, skipLibCheck: true };
  const config = ExtractorConfig.prepare({
    packageJsonFullPath: join(directory, 'package.json'),
    configObjectFullPath: undefined,
    configObject: {
      projectFolder: directory,
      mainEntryPointFilePath: entry,
      newlineKind: 'lf',
      compiler: { overrideTsconfig: { compilerOptions, files: [entry] } },
      // A type that a public signature names is part of the promise, exported or not.
      apiReport: {
        enabled: true,
        includeForgottenExports: true,
        reportFileName: folder,
        reportFolder: scratch,
        reportTempFolder: scratch,
      },
      messages: { compilerMessageReporting: { default: { logLevel: 'error' } } },
    },
  });
  const errors = [];
  Extractor.invoke(config, {
    localBuild: true,
    messageCallback(message) {
      message.handled = true;
      if (message.logLevel === 'error') errors.push(message.formatMessageWithLocation(directory));
    },
  });
  if (errors.length > 0) throw new Error(errors.join('\n'));
  return join(scratch, `${folder}.api.md`);
}

function checkReport(target) {
  const fresh = extractReport(target);
  const checkedIn = join(target.directory, `${target.folder}.api.md`);
  if (update) return copyFileSync(fresh, checkedIn);
  const promised = existsSync(checkedIn) ? readFileSync(checkedIn, 'utf8') : '';
  const actual = readFileSync(fresh, 'utf8');
  if (promised === actual) return;
  const patch = createPatch(`${target.folder}.api.md`, promised, actual, 'checked in', 'built', { context: 1 });
  const excerpt = patch.split('\n').slice(2, 60).join('\n');
  throw new Error(`The public API changed. If that is meant, run 'npm run api:update'.\n${excerpt}`);
}

await runCases(publishedPackages().map((target) => ({ name: target.manifest.name, body: () => checkReport(target) })));
