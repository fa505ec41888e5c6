import { mkdirSync, symlinkSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { servePlayground } from '../../scripts/serve.mjs';
import { tempProject } from '../support/command.js';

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
  const project = tempProject();
  for (const folder of ['src', 'public/assets', 'public/.git', 'public-not'])
    mkdirSync(join(project.folder, folder), { recursive: true });
  project.write('package.json', '{}');
  project.write('src/pit.ts', GAME);
  for (const file of ['secret.txt', 'public-not/secret.txt', 'public/.env', 'public/.git/config'])
    project.write(file, 'secret');
  project.write('public/assets/big bat.png', 'a bat');
  symlinkSync(join(project.folder, 'secret.txt'), join(project.folder, 'public/link.txt'));
  symlinkSync(project.folder, join(project.folder, 'public/up'));

  const server = await servePlayground(['src/pit.ts', '--bot', 'sleeper', '--set', 'scene=2'], { cwd: project.folder });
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
  const { status, stderr } = project.foekit('play src/pit.ts --bot sleper --no-open');
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining('sleeper') });
});
