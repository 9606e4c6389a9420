/**
 * Runs the scenarios in each browser and at each width, each on a fresh page. Any error, or any request to another
 * host, fails one. The argument is a regular expression, which chooses among titles such as "firefox phone: ...".
 */
import assert from 'node:assert/strict';
import * as basics from '../test/scenarios/basics.mjs';
import * as graph from '../test/scenarios/graph.mjs';
import * as keeping from '../test/scenarios/keeping.mjs';
import * as narrow from '../test/scenarios/narrow.mjs';
import * as pipeline from '../test/scenarios/pipeline.mjs';
import * as tools from '../test/scenarios/tools.mjs';
import { browsers } from './browsers.mjs';
import { serve } from './static-server.mjs';

/** Only a guard against hangs. */
const TIMEOUT_MILLISECONDS = 120_000;
const SCREENS = {
  desktop: { viewport: { width: 1366, height: 768 } },
  phone: { viewport: { width: 390, height: 664 }, hasTouch: true },
};

/**
 * A file exports its scenarios as `everywhere`, `phone` or `desktop`. The last are for Chromium alone: in Firefox the
 * driver can neither emulate a theme nor see a download.
 */
function scenariosFor(browser, screen) {
  return [basics, keeping, pipeline, graph, tools, narrow].flatMap((file) =>
    Object.entries({ ...file.everywhere, ...((screen === 'phone' || browser === 'chromium') && file[screen]) }),
  );
}

async function play(browser, screen, address, scenario) {
  const context = await browser.newContext({ ...SCREENS[screen], colorScheme: 'light' });
  const faults = [];
  context.setDefaultTimeout(TIMEOUT_MILLISECONDS);
  context.on('weberror', (fault) => faults.push(fault.error().message));
  // A breach of the security policy is logged as an error too.
  context.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  context.on('request', (request) => {
    if (
      !request
        .url()
        .replace(/^blob:/, '')
        .startsWith(address)
    )
      faults.push(`requested ${request.url()}`);
  });
  try {
    const page = await context.newPage();
    await page.goto(address);
    await page.locator('.diff').waitFor();
    await scenario(page);
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

const wanted = new RegExp(process.argv[2] ?? '');
const { server, address } = await serve(0);
let [passed, failed] = [0, 0];
for (const [name, launch] of Object.entries(browsers)) {
  const plays = Object.keys(SCREENS)
    .flatMap((screen) =>
      scenariosFor(name, screen).map(([what, scenario]) => ({ title: `${name} ${screen}: ${what}`, screen, scenario })),
    )
    .filter(({ title }) => wanted.test(title));
  if (plays.length === 0) continue;
  const browser = await launch();
  for (const { title, screen, scenario } of plays) {
    try {
      await play(browser, screen, address, scenario);
      passed++;
      console.log(`ok     ${title}`);
    } catch (error) {
      failed++;
      console.log(`FAILED ${title}\n${error.stack}`);
    }
  }
  await browser.close();
}
server.close();
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed > 0 || passed === 0 ? 1 : 0;
