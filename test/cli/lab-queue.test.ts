import { cpSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { inRoot } from '../../scripts/tools.mjs';
import { background, labProject } from '../support/lab-commands.js';
import { farm, freePort, silentServer, urlOf } from '../support/redis.js';

test('two workers, one of them killed halfway with a job in hand, give exactly the local result', async () => {
  // The worker that has the file "doomed" stops inside a fight of the second point, and is killed there.
  const { project, client, start } = await farm(
    `if (world.tick === 2 && world.tuning.luck > 0.2 && require('node:fs').existsSync('doomed')) {
      require('node:fs').writeSync(2, 'halfway');
      for (;;);
    }`,
  );
  const elsewhere = labProject();
  elsewhere.write('copy.ts', `// The same code, under another name.\n${project.read('s.ts')}`);
  elsewhere.write('doomed', '');
  const doomed = start('worker copy.ts --workers 1 --watchdog 100', elsewhere);
  const survivor = start('worker s.ts --workers 1 --json');
  await Promise.all([doomed.says('Taking fights'), survivor.says('Taking fights')]);

  const line = 'playtest s.ts --bot idle,random --fights 300 --vary luck=0.2,0.5,0.8 --json';
  const run = start(line);
  await doomed.says('halfway');
  doomed.kill('SIGKILL');
  expect(await run.ended).toEqual({ status: 0, stdout: project.foekit(line).stdout, stderr: '' });
  expect(await client.keys('*')).toEqual([]);

  survivor.kill('SIGINT');
  const { status, stdout } = await survivor.ended;
  expect(status).toBe(0);
  expect(JSON.parse(stdout).fights).toBeLessThan(1800);
});

test('workers with another scene refuse the jobs, which hold no code and wait for the right one', async () => {
  const { project, client, start } = await farm('if (world.seed === 3) throw new Error("boom");');
  project.write('edited.ts', project.read('s.ts').replace('tick < 5', 'tick < 6'));
  project.write('l.txt', '......\n......\n.@.D..\n######');
  const strangers = [start('worker edited.ts --workers 1'), start('worker s.ts --level l.txt --workers 1')];
  await Promise.all(strangers.map((worker) => worker.says('Taking fights')));
  const line = 'playtest s.ts --bot idle --fights 5 --set luck=0.9 --json';
  const run = start(line);
  for (const text of ['no worker is taking jobs', 'other code for the scene', 'another --level']) await run.says(text);
  await strangers[0].says('refusing the jobs');

  const [key] = await client.keys('bull:foekit-*:*-0');
  expect(JSON.parse(await client.hget(key, 'data'))).toEqual({
    hash: expect.stringMatching(/^[\da-f]+$/),
    batch: { bot: 'idle', firstSeed: 1, fights: 1, seconds: 180, set: { luck: 0.9 }, spawn: {}, point: 0 },
  });
  start('worker s.ts --workers 1');
  expect(await run.ended).toMatchObject({
    status: 1,
    stdout: project.foekit(line).stdout,
    stderr: expect.stringMatching(/seed 3.*boom\n {2}at s\.ts:9:/),
  });
});

test('a run that is given up, or interrupted, leaves nothing in Redis', async () => {
  const { client, start } = await farm();
  expect(await start('playtest s.ts --wait 1').ended).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/no worker is taking jobs.*Gave up after 1 s/),
  });
  expect(await client.keys('*')).toEqual([]);
  const run = start('tune s.ts --vary luck=0..1 --bot idle --win 0.5 --json');
  await vi.waitUntil(async () => (await client.dbsize()) > 50, { timeout: 60_000 });
  run.kill('SIGINT');
  const { status, stdout } = await run.ended;
  expect(status).toBe(130);
  expect(JSON.parse(stdout).verdict).toBe('stopped');
  expect(await client.keys('*')).toEqual([]);
});

test('when Redis goes for good, what is finished is printed', async () => {
  const { redis, start } = await farm('if (world.seed === 2000) console.log("far enough");');
  const worker = start('worker s.ts --workers 1');
  await worker.says('Taking fights');
  const run = start('playtest s.ts --bot idle --fights 100000000 --wait 2 --json');
  await worker.says('far enough');
  redis.kill('SIGKILL');
  const { status, stdout, stderr } = await run.ended;
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining('the connection to Redis is lost') });
  expect(JSON.parse(stdout).bots[0].fights).toBeGreaterThan(0);
  worker.kill('SIGTERM');
  expect((await worker.ended).status).toBe(0);
});

test('a URL that does not work is a clear error, without the password', async () => {
  const { project, port } = await farm();
  const silent = await silentServer();
  const cases = [
    ['playtest', urlOf(await freePort()), 'no Redis is listening there'],
    ['worker', urlOf(port, 'not-sesame'), 'refused the user or password'],
    ['playtest', urlOf(silent.port), 'no Redis answered within 3 s'],
    ['playtest', urlOf(port).replace('redis', 'http'), 'give a URL such as'],
  ];
  const endings = await Promise.all(
    cases.map(([command, url]) => project.start(`${command} duel --redis ${url}`).ended),
  );
  await silent.close();
  expect(endings).toEqual(
    cases.map(([, , text]) => ({ status: 2, stdout: '', stderr: expect.stringContaining(text) })),
  );
  expect(JSON.stringify(endings)).not.toContain('sesame');
});

test('without the optional packages, only --redis fails, and says what to install', async () => {
  const { folder, write } = labProject();
  for (const name of ['dist', 'package.json']) cpSync(inRoot(name), join(folder, name), { recursive: true });
  mkdirSync(join(folder, 'node_modules'));
  for (const name of readdirSync(inRoot('node_modules')).filter((each) => !['bullmq', 'ioredis'].includes(each)))
    symlinkSync(inRoot(`node_modules/${name}`), join(folder, 'node_modules', name));
  const foekit = (...flags) =>
    background(process.execPath, ['dist/cli/main.js', 'playtest', 'duel', '--bot=idle', '--fights=1', ...flags], folder)
      .ended;
  expect((await foekit()).status).toBe(0);
  expect(await foekit('--redis', urlOf(await freePort()))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('npm install bullmq ioredis'),
  });

  mkdirSync(join(folder, 'node_modules/bullmq'));
  write('node_modules/bullmq/package.json', '{ "version": "4.18.2" }');
  expect(await foekit('--redis', urlOf(await freePort()))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('it needs bullmq 5.0 or later, but 4.18.2 is installed'),
  });
});
