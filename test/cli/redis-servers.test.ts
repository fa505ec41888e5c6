// The queue must work with each kind of Redis server that people have, or say quickly and truly why it cannot.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { createServer as createTlsServer } from 'node:tls';
import { expect, onTestFinished, test, vi } from 'vitest';
import { farm, freePort, urlOf } from '../support/redis.js';
import { sized } from '../support/size.js';

const longTest = test.runIf(sized(false, true));

const PLAYTEST = 'playtest s.ts --bot idle --fights 20 --json';
const WORKER = 'worker s.ts --workers 1';
const ENDLESS = 'playtest s.ts --bot idle --fights 100000000 --json';
const LOGS_PROGRESS = 'if (world.seed === 2000) console.log("far enough");';

async function expectToWork(project, url) {
  const worker = project.start(`${WORKER} --redis ${url}`);
  const { stdout } = await project.start(PLAYTEST).ended;
  await worker.says('Taking fights');
  expect(await project.start(`${PLAYTEST} --redis ${url}`).ended).toEqual({ status: 0, stdout, stderr: '' });
  worker.kill('SIGTERM');
  expect(await worker.ended).toMatchObject({ status: 0, stderr: expect.stringMatching(/^Taking fights.*\n$/) });
}

async function expectRefusal(project, url, reason, commands = [PLAYTEST, WORKER]) {
  for (const ending of await Promise.all(commands.map((line) => project.start(`${line} --redis ${url}`).ended))) {
    expect(ending).toMatchObject({ status: 2, stderr: expect.stringMatching(`error: .*${reason}.*\n$`) });
    expect(ending.stderr).not.toContain('sesame');
  }
}

/** A server with a user who has the least permissions that the manual names, changed by `rules`. */
async function farmWithUser(rules = '') {
  const { project, port, client } = await farm();
  const all = `on >user-sesame ~bull:foekit-* &foekit:* +@all -@dangerous ${rules}`;
  await client.call('ACL', 'SETUSER', 'lab', ...all.trim().split(' '));
  return { project, url: urlOf(port, 'user-sesame', 'lab') };
}

test('a user who may not use INFO can play', async () => {
  const { project, url } = await farmWithUser();
  await expectToWork(project, url);
});

test.each([
  ['resetchannels', "the queue's channel"],
  ...sized(
    [],
    [
      ['-subscribe', 'SUBSCRIBE'],
      ['resetkeys', "the queue's keys"],
      ['-@scripting', 'EVAL'],
      ['-publish', 'PUBLISH'],
    ],
  ),
])('a user with %s is told what is missing', async (rules, missing) => {
  const { project, url } = await farmWithUser(rules);
  await expectRefusal(project, url, `may not use ${missing}`);
});

longTest('a missing permission is reported even if only BullMQ finds it', async () => {
  const { project, url } = await farmWithUser('-xread -bzpopmin');
  await expectRefusal(project, url, 'may not use XREAD', [PLAYTEST]);
  await expectRefusal(project, url, 'may not use BZPOPMIN', [WORKER]);
});

longTest('a server that takes no writes is refused at the start', async () => {
  const { project, port, client } = await farm();
  await client.config('SET', 'maxmemory', '1');
  await expectRefusal(project, urlOf(port), 'out of memory');
  await client.config('SET', 'maxmemory', '0');
  await client.replicaof('127.0.0.1', await freePort());
  await expectRefusal(project, urlOf(port), 'read-only replica');
});

test('rediss:// sends the server name, and says what is wrong with a certificate', async () => {
  const { project, port } = await farm();
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem';
  const names = '-subj /CN=localhost -addext subjectAltName=DNS:localhost';
  execFileSync('openssl', `${request} ${names}`.split(' '), { cwd: project.folder, stdio: 'ignore' });
  const [key, cert] = ['key.pem', 'cert.pem'].map((name) => readFileSync(join(project.folder, name)));
  // Like a hosted service, this passes a connection on only if it names the server.
  const proxy = createTlsServer({ key, cert }, (socket) => {
    socket.on('error', () => {});
    if (socket.servername !== 'localhost') return socket.end();
    socket.pipe(connect(port, '127.0.0.1').on('error', () => {})).pipe(socket);
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  onTestFinished(() => {
    proxy.close();
    vi.unstubAllEnvs();
  });
  const plain = urlOf(proxy.address().port);
  const byAddress = plain.replace('redis:', 'rediss:');
  const byName = byAddress.replace('127.0.0.1', 'localhost');

  await expectRefusal(project, byName, 'certificate is not trusted', [WORKER]);
  vi.stubEnv('NODE_EXTRA_CA_CERTS', join(project.folder, 'cert.pem'));
  await Promise.all([
    expectRefusal(project, byAddress, 'for another host name', [WORKER]),
    expectRefusal(project, plain, 'Use rediss:// if it needs TLS', [WORKER]),
  ]);
  await expectToWork(project, byName);
});

longTest("a worker's further connections are tried again if they fail at first", async () => {
  const { project, port, start } = await farm();
  let connections = 0;
  const proxy = createServer((socket) => {
    socket.on('error', () => {});
    if ([2, 3].includes(++connections)) return socket.resetAndDestroy();
    socket.pipe(connect(port, '127.0.0.1').on('error', () => {})).pipe(socket);
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  onTestFinished(() => void proxy.close());
  await project.start(`${WORKER} --redis ${urlOf(proxy.address().port)}`).says('Taking fights');
  expect((await start(`${PLAYTEST} --wait 20`).ended).status).toBe(0);
});

test("a cluster works through a node that does not hold the queue's keys", async () => {
  const busPorts = [await freePort(), await freePort()];
  const node = (busPort) => farm('', '--cluster-enabled', 'yes', '--cluster-port', String(busPort));
  const [owner, other] = [await node(busPorts[0]), await node(busPorts[1])];
  await owner.client.call('CLUSTER', 'ADDSLOTSRANGE', 0, 16_383);
  await other.client.call('CLUSTER', 'MEET', '127.0.0.1', owner.port, busPorts[0]);
  for (const { client } of [owner, other])
    await vi.waitUntil(async () => (await client.cluster('INFO')).includes('cluster_state:ok'), { timeout: 60_000 });
  await expectToWork(other.project, urlOf(other.port));
  expect(await owner.client.keys('*')).toEqual([]);
});

async function runningFarm(flags) {
  const all = await farm(LOGS_PROGRESS);
  const worker = all.start(WORKER);
  await worker.says('Taking fights');
  const run = all.start(`${ENDLESS} ${flags}`);
  await worker.says('far enough');
  return { ...all, worker, run };
}

async function expectStopped(run, reason) {
  const { status, stdout, stderr } = await run.ended;
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringMatching(`error: .*${reason}`) });
  expect(JSON.parse(stdout).bots[0].fights).toBeGreaterThan(0);
}

test.each([
  ['is stopped', ({ redis }) => redis.kill('SIGSTOP')],
  ...sized([], [['pauses its writes', ({ client }) => client.call('CLIENT', 'PAUSE', 600_000, 'WRITE')]]),
])('a server that %s is not blamed on the workers', async (_, pause) => {
  const running = await runningFarm('--wait 2');
  await pause(running);
  await expectStopped(running.run, 'Redis does not answer');
  await running.worker.says('Redis does not answer');
  running.worker.kill('SIGTERM');
  expect((await running.worker.ended).status).toBe(0);
});

longTest(
  'when a server runs out of memory, the run prints what is finished and the worker waits for the next',
  async () => {
    const { client, run, worker, start } = await runningFarm('--wait 600');
    await client.config('SET', 'maxmemory', '1');
    await expectStopped(run, 'out of memory');
    await worker.says('out of memory');
    await client.config('SET', 'maxmemory', '0');
    expect((await start(PLAYTEST).ended).status).toBe(0);
  },
);
