/** Starts the machine's own Chromium or Firefox, with its background traffic turned off. */
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, firefox } from 'playwright-core';

const CHROMIUM_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];
const FIREFOX_PREFERENCES = {
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.dns.disablePrefetch': true,
  // Every name is then this machine, so whatever service the other settings miss reaches nobody.
  'network.dns.native-is-localhost': true,
  'network.trr.mode': 5,
};

function pathOf(variable, names) {
  const candidates = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)));
  const path = process.env[variable] ?? candidates.find((each) => existsSync(each));
  if (path === undefined) throw new Error(`${names[0]} is not on PATH: install it, or set ${variable} to its path`);
  return path;
}

export const browsers = {
  chromium: () =>
    chromium.launch({
      executablePath: pathOf('CHROMIUM', ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe']),
      args: CHROMIUM_FLAGS,
    }),
  // This channel drives a stock Firefox over WebDriver BiDi. The default one needs Playwright's patched build.
  // playwright-core is held at 1.63: 1.65 sends `emulation.setMediaFeaturesOverride`, which Firefox ESR 153 lacks.
  firefox: () =>
    firefox.launch({
      channel: 'moz-firefox',
      executablePath: pathOf('FIREFOX', ['firefox', 'firefox-esr', 'firefox.exe']),
      firefoxUserPrefs: FIREFOX_PREFERENCES,
    }),
};
