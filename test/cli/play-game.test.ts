import { mkdirSync, symlinkSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { servePlayground } from '../../scripts/serve.mjs';
import { workshop } from '../support/command.js';

const GAME = `import { defineGame } from 'foekit/game';
export default defineGame({
  name: 'pit',
  controls: ['left'],
  tuning: { scene: 1 },
  bots: { sleeper: () => () => ({}) },
  start: () => ({
    step() {},
    actors: () => ['hero', 'foe'].map((team) => ({ id: team, kind: team, team, x: 0, y: 0, width: 1, height: 1, health: 1 })),
  }),
});`;

test("play serves a game's page and the files in its assets folder, and no other file", async () => {
  const shop = workshop();
  for (const folder of ['src', 'public/assets', 'public/.git', 'public-not'])
    mkdirSync(join(shop.folder, folder), { recursive: true });
  shop.write('package.json', '{}');
  shop.write('src/pit.ts', GAME);
  for (const file of ['secret.txt', 'public-not/secret.txt', 'public/.env', 'public/.git/config'])
    shop.write(file, 'secret');
  shop.write('public/assets/big bat.png', 'a bat');
  symlinkSync(join(shop.folder, 'secret.txt'), join(shop.folder, 'public/link.txt'));
  symlinkSync(shop.folder, join(shop.folder, 'public/up'));

  const server = await servePlayground(['src/pit.ts', '--bot', 'sleeper', '--set', 'scene=2'], { cwd: shop.folder });
  try {
    const { hostname, port, search } = new URL(server.url);
    const ask = (path, headers) =>
      new Promise((resolve) =>
        get({ hostname, port, path, headers }, async (response) => {
          const body = Buffer.concat(await response.toArray()).toString();
          resolve({ status: response.statusCode, type: response.headers['content-type'], body });
        }),
      );
    expect(search).toBe('?bot=sleeper&scene=2');
    expect((await ask('/')).body).toContain('game.js');
    expect(await ask('/assets/big%20bat.png?v=2')).toEqual({ status: 200, type: 'image/png', body: 'a bat' });
    expect((await ask('/Assets/BIG%20bat.png')).body).toBe('a bat');
    const outside = '/../secret.txt /%2e%2e/secret.txt /..%2fsecret.txt /..%5csecret.txt /../public-not/secret.txt';
    const others = '/link.txt /LINK.txt /.ENV /up/secret.txt /.env /%2eenv /.git/config /assets /src/pit.ts /% /%00 //';
    for (const path of `${outside} ${others}`.split(' '))
      expect({ path, status: (await ask(path)).status }).toEqual({ path, status: 404 });
    expect((await ask('/assets/big%20bat.png', { host: 'other.example' })).status).toBe(403);
  } finally {
    server.stop();
  }
  const { status, stderr } = shop.foekit('play src/pit.ts --bot sleper --no-open');
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining('sleeper') });
});
