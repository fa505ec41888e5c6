// Runs the commands of docs/balancing.md, and writes the pictures of their reports.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from '@playwright/test';
import { chromiumOptions } from './chromium.mjs';
import { inRoot } from './tools.mjs';

const MENDED = '--set huntress.silkWindUp=0.4 --set huntress.health=25';
const PICTURES = [
  { name: 'dodge', line: 'dodge duel', height: 1170 },
  { name: 'playtest', line: `playtest duel ${MENDED} --bot novice,average,expert --fights 50`, height: 960 },
];

const folder = mkdtempSync(join(tmpdir(), 'foekit-reports-'));
const browser = await chromium.launch(chromiumOptions());
try {
  for (const { name, line, height } of PICTURES) {
    const report = join(folder, `${name}.html`);
    spawnSync(process.execPath, [inRoot('dist/cli/main.js'), ...line.split(' '), '--report', report], {
      stdio: 'inherit',
    });
    const page = await browser.newPage({ viewport: { width: 1000, height } });
    await page.goto(pathToFileURL(report).href);
    await page.screenshot({ path: inRoot(`docs/${name}-report.png`) });
  }
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
