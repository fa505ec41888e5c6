// Starts Redis servers for tests, on this machine only.
import { once } from 'node:events';
import { createServer } from 'node:net';
import { Redis } from 'ioredis';
import { onTestFinished } from 'vitest';
import { redisServer } from '../../scripts/redis.mjs';
import { background, labProject, lotteryScene } from './lab-commands.js';

const PASSWORD = 'open-sesame';
const server = redisServer();
export const urlOf = (port, password = PASSWORD, user = '') => `redis://${user}:${password}@127.0.0.1:${port}`;

/** A server that accepts connections and says nothing. */
export async function silentServer() {
  const silent = createServer((socket) => socket.resume().on('error', () => {})).listen(0, '127.0.0.1');
  await once(silent, 'listening');
  return { port: silent.address().port, close: () => once(silent.close(), 'close') };
}

export async function freePort() {
  const { port, close } = await silentServer();
  await close();
  return port;
}

export async function startRedis(project, port, ...settings) {
  const args = ['--bind', '127.0.0.1', '--port', String(port), '--save', '', '--requirepass', PASSWORD];
  const redis = background(server, [...args, ...settings], project.folder);
  await redis.says('Ready to accept');
  return redis;
}

export async function farm(step = '', ...settings) {
  const project = labProject();
  project.write('s.ts', lotteryScene(step));
  const port = await freePort();
  const redis = await startRedis(project, port, ...settings);
  const client = new Redis(urlOf(port)).on('error', () => {});
  onTestFinished(() => client.disconnect());
  const start = (line, where = project) => where.start(`${line} --redis ${urlOf(port)}`);
  return { project, port, redis, client, start };
}
