import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';
import { run, runTool } from './tools.mjs';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

const UNWANTED_FEATURES = [
  // Each window would load its address bar's pop-ups as pages, which costs as much as loading the playground.
  ...['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup'],
  // This list replaces Playwright's, so it repeats those that keep a page steady and the browser off the network.
  ...['AvoidUnnecessaryBeforeUnloadCheckSync', 'DestroyProfileOnBrowserClose', 'PaintHolding', 'LensOverlay'],
  ...['HttpsUpgrades', 'HttpsFirstBalancedModeAutoEnable', 'TcpPortRandomizationWin', 'MediaRouter'],
  ...['OptimizationHints', 'NetworkTimeServiceQuerying', 'AimEnabled', 'PreconnectToSearch'],
];

function findChromium() {
  const setting = process.env.FOEKIT_CHROMIUM;
  if (setting && !existsSync(setting)) throw new Error(`FOEKIT_CHROMIUM is "${setting}", but there is no such file.`);
  const onPath = (process.env.PATH ?? '').split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  return setting || [...onPath, chromium.executablePath()].find((path) => existsSync(path));
}

function installChromium() {
  if (process.getuid?.() === 0 && existsSync('/etc/debian_version')) {
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
    run('apt-get', ['update', '-qq'], { env });
    run('apt-get', ['install', '-y', '-qq', 'chromium'], { env });
  } else runTool('@playwright/test', 'playwright', ['install', 'chromium']);
  return findChromium();
}

/** Playwright's options for a Chromium from FOEKIT_CHROMIUM or PATH. Where there is none, one is installed. */
export function chromiumOptions() {
  // A machine without a GPU draws WebGL in software, which has to be asked for.
  return {
    executablePath: findChromium() ?? installChromium(),
    args: ['--enable-unsafe-swiftshader', '--disable-quic', `--disable-features=${UNWANTED_FEATURES.join(',')}`],
  };
}
