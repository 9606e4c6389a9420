/** Runs the scenarios in Chromium, each on a fresh page. Any error, or any request to another host, fails one. */
import assert from 'node:assert/strict';
import { scenarios } from '../test/scenarios.mjs';
import { launchChromium } from './chromium.mjs';
import { serve } from './static-server.mjs';

/** Only a guard against hangs. */
const TIMEOUT_MILLISECONDS = 120_000;

async function play(browser, address, scenario) {
  const context = await browser.newContext({ viewport: { width: 1366, height: 768 }, colorScheme: 'light' });
  const faults = [];
  context.setDefaultTimeout(TIMEOUT_MILLISECONDS);
  context.on('weberror', (fault) => faults.push(fault.error().message));
  // A breach of the security policy is logged as an error too.
  context.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  context.on('request', (request) => request.url().startsWith(address) || faults.push(`requested ${request.url()}`));
  try {
    const page = await context.newPage();
    await page.goto(address);
    await page.locator('.diff').waitFor();
    await scenario(page);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

const wanted = Object.entries(scenarios).filter(([name]) => name.includes(process.argv[2] ?? ''));
const browser = await launchChromium();
const { server, address } = await serve(0);
let failed = 0;
for (const [name, scenario] of wanted) {
  try {
    await play(browser, address, scenario);
    console.log(`ok     ${name}`);
  } catch (error) {
    failed++;
    console.log(`FAILED ${name}\n${error.stack}`);
  }
}
await browser.close();
server.close();
console.log(`${wanted.length - failed} passed, ${failed} failed`);
process.exitCode = failed > 0 || wanted.length === 0 ? 1 : 0;
