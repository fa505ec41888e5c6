// Plays the golden fights in this Node and in Chromium, and also in FOEKIT_NODE and FOEKIT_FIREFOX where those are set.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { chromium } from '@playwright/test';
import { chromiumOptions } from '../../scripts/chromium.mjs';
import { bundleGolden } from './bundle.mjs';
import { GOLDEN } from './golden.mjs';

const PATIENCE_MS = 600_000;
const script = await bundleGolden();

function versionOf(program) {
  return execFileSync(program, ['--version'], { encoding: 'utf8' }).trim();
}

function inNode(program) {
  const input = `${script}\ngolden.playAll().then((hashes) => console.log(JSON.stringify(hashes)));`;
  return [`Node ${versionOf(program)}`, JSON.parse(execFileSync(program, ['-'], { input, encoding: 'utf8' }))];
}

async function inChromium() {
  const browser = await chromium.launch(chromiumOptions());
  try {
    const page = await browser.newPage();
    await page.addScriptTag({ content: script });
    return [`Chromium ${browser.version()}`, await page.evaluate('golden.playAll()')];
  } finally {
    await browser.close();
  }
}

const PAGE = `<!doctype html><meta charset="utf-8"><script src="golden.js"></script><script>
  Promise.resolve().then(() => golden.playAll()).catch((error) => ({ error: String(error) }))
    .then((result) => fetch('/', { method: 'POST', body: JSON.stringify(result) }));
</script>`;

/** Playwright drives only its own build of Firefox, so the page posts its hashes back. */
async function inFirefox(program) {
  const name = versionOf(program);
  const server = createServer(async (request, response) => {
    if (request.method === 'POST') server.emit('hashes', JSON.parse(await text(request)));
    const isScript = request.url === '/golden.js';
    response
      .writeHead(200, { 'content-type': isScript ? 'text/javascript' : 'text/html' })
      .end(isScript ? script : PAGE);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  const profile = mkdtempSync(join(tmpdir(), 'foekit-firefox-'));
  // A new profile would call home. With this server as its proxy, it reaches nothing else.
  const proxy = {
    type: 1,
    http: '127.0.0.1',
    http_port: port,
    ssl: '127.0.0.1',
    ssl_port: port,
    failover_direct: false,
    allow_bypass: false,
  };
  const preferences = Object.entries(proxy).map(
    ([key, value]) => `user_pref("network.proxy.${key}", ${JSON.stringify(value)});`,
  );
  writeFileSync(join(profile, 'user.js'), preferences.join('\n'));
  const browser = spawn(program, ['--headless', '--no-remote', '--profile', profile, `http://127.0.0.1:${port}/`], {
    stdio: 'ignore',
  });
  const ended = once(browser, 'exit');
  try {
    const [hashes] = await Promise.race([
      once(server, 'hashes', { signal: AbortSignal.timeout(PATIENCE_MS) }),
      ended.then(([status]) => [{ error: `it ended with status ${status}` }]),
    ]);
    return [name, hashes];
  } finally {
    browser.kill();
    await ended;
    server.close().closeAllConnections();
    rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
  }
}

function report([engine, hashes]) {
  const names = Object.keys({ ...GOLDEN, ...hashes });
  const wrong = names.filter((name) => hashes[name] !== GOLDEN[name]).map((name) => `${name} is ${hashes[name]}`);
  console.log(`${engine}: ${hashes.error ?? (wrong.join(', ') || `all ${names.length} hashes agree`)}`);
  if (wrong.length > 0) process.exitCode = 1;
}

const { FOEKIT_NODE, FOEKIT_FIREFOX } = process.env;
report(inNode(process.execPath));
if (FOEKIT_NODE) report(inNode(FOEKIT_NODE));
else console.log('No other Node was tried: set FOEKIT_NODE to one.');
report(await inChromium());
if (FOEKIT_FIREFOX) report(await inFirefox(FOEKIT_FIREFOX));
else console.log('Firefox was not tried: set FOEKIT_FIREFOX to it.');
