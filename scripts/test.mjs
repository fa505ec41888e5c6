// Runs Vitest and Playwright side by side, against the build. With --long, bulk samples have their full size, and the
// command is the very one that ships.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { parseArgs } from 'node:util';
import { chromiumOptions } from './chromium.mjs';
import { quickCommand } from './quick-command.mjs';
import { redisServer } from './redis.mjs';
import { inRoot, toolFile } from './tools.mjs';

const { long } = parseArgs({ options: { long: { type: 'boolean' } } }).values;

// Either may have to be installed, and only one installation can run at a time.
redisServer();
chromiumOptions();

const env = {
  ...process.env,
  FOEKIT_BUILT: '1',
  ...(long ? { FOEKIT_LONG: '1' } : { FOEKIT_COMMAND: await quickCommand() }),
};
const start = (args, stdio) => spawn(process.execPath, args, { cwd: inRoot(''), env, stdio });
const passed = async (child) => (await once(child, 'close'))[0] === 0;

const vitest = start([toolFile('vitest', 'vitest'), 'run'], 'inherit');
const playwright = start([toolFile('@playwright/test', 'playwright'), 'test'], ['ignore', 'pipe', 'pipe']);
process.on('SIGTERM', () => {
  for (const runner of [vitest, playwright]) runner.kill('SIGINT');
});
const endings = { Vitest: passed(vitest), Playwright: passed(playwright) };

// Playwright's report is held back until Vitest's is whole.
const held = [];
let show = (text) => held.push(text);
for (const stream of [playwright.stdout, playwright.stderr]) stream.on('data', (text) => show(text));
await endings.Vitest;
show = (text) => process.stdout.write(text);
for (const text of held) show(text);

for (const [name, ending] of Object.entries(endings)) {
  if (await ending) continue;
  console.error(`${name} failed. Its report is above.`);
  process.exitCode = 1;
}
