import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { run } from './tools.mjs';

function findRedis() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return folders.map((folder) => join(folder, 'redis-server')).find((path) => existsSync(path));
}

function installRedis() {
  if (process.getuid?.() !== 0 || !existsSync('/etc/debian_version')) return undefined;
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  run('apt-get', ['update', '-qq'], { env });
  run('apt-get', ['-o', 'DPkg::Lock::Timeout=300', 'install', '-y', '-qq', 'redis-server'], { env });
  return findRedis();
}

/** The path of a redis-server on the PATH. Where there is none, Debian's is installed if it can be. */
export function redisServer() {
  const path = findRedis() ?? installRedis();
  if (path) return path;
  throw new Error(
    'The queue tests need redis-server on the PATH. Install it, as with "sudo apt-get install redis-server" or "brew install redis".',
  );
}
