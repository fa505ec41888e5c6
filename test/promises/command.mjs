// Observes the foekit command from outside, and compares what it does with what a release did.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { redisServer } from '../../scripts/redis.mjs';

const LIMITS = { timeout: 120_000, killSignal: 'SIGKILL' };
const ROUTES = ['/', '/index.html', '/launch.json', '/revision', '/scene.js', '/replay.json'];
/** Node would read the certificates at every start, and these runs need none. */
const ENV = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, NO_COLOR: '1' };

/**
 * Runs command lines in order, in `folder`. Returns for each line its exit status and the fields of its JSON, or for
 * "play" the routes that it serves. A "worker" runs beside the lines that follow it, and REDIS stands for a queue.
 */
export async function observeRuns(command, lines, folder) {
  const children = [];
  function start(program, args, limits = LIMITS) {
    const child = spawn(program, args, { cwd: folder, env: ENV, ...limits });
    const output = { stdout: '', stderr: '' };
    for (const stream of ['stdout', 'stderr']) child[stream].on('data', (text) => (output[stream] += text));
    const ended = once(child, 'close').then(([status]) => ({ status, ...output }));
    /** Resolves with the match, or with nothing if the program ends first. */
    const says = (pattern) =>
      new Promise((resolve) => {
        child.stdout.on('data', () => pattern.test(output.stdout) && resolve(pattern.exec(output.stdout)[0]));
        ended.then(() => resolve(undefined));
      });
    const stop = (signal) => {
      child.kill(signal);
      return ended;
    };
    children.push(stop);
    return { ended, says, stop };
  }

  const [results, workers] = [{}, []];
  try {
    const redis = lines.some((line) => line.includes('REDIS')) ? await startRedis(start) : '';
    for (const line of lines) {
      const run = start(process.execPath, [command, ...line.replace('REDIS', redis).split(' ')]);
      if (line.startsWith('worker ')) workers.push([line, run]);
      else results[line] = line.startsWith('play ') ? await served(run) : resultOf(line, await run.ended);
    }
    for (const [line, run] of workers) results[line] = resultOf(line, await run.stop('SIGINT'));
  } finally {
    await Promise.all(children.map((stop) => stop('SIGKILL')));
  }
  return results;
}

async function startRedis(start) {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  // The server must outlive all the command lines, so it does not get the time limit of one.
  const redis = start(redisServer(), ['--bind', '127.0.0.1', '--port', String(port), '--save', ''], {});
  if (!(await redis.says(/Ready to accept/))) throw new Error(`Redis did not start: ${(await redis.ended).stdout}`);
  return `redis://127.0.0.1:${port}`;
}

function resultOf(line, { status, stdout, stderr }) {
  const isJson = line.includes('--json') && stdout !== '';
  // Some commands print one object to a line.
  const values = isJson
    ? stdout
        .trim()
        .split('\n')
        .map((text) => JSON.parse(text))
    : [];
  return { status, fields: fieldsOf(values), stderr };
}

async function served(run) {
  const origin = await run.says(/http:\/\/127\.0\.0\.1:\d+(?=\/)/);
  if (!origin) return resultOf('', await run.ended);
  const result = { status: 'serving', routes: [], fields: {} };
  for (const route of ROUTES) {
    const response = await fetch(origin + route);
    const body = await response.text();
    if (response.ok) result.routes.push(`${route} as ${response.headers.get('content-type').split(';')[0]}`);
    if (response.ok && route === '/launch.json') result.fields = fieldsOf([JSON.parse(body)]);
  }
  await run.stop('SIGKILL');
  return result;
}

/** The keys of these fields are names from the scene, and not fields. */
const KEYED_BY_NAME = /\.(damageBy|hitsBy|killsBy|lossesBy|set|spawn|values)$/;

/** Gives the types that each field has in some JSON values, as in `{ '.actors[].id': 'number' }`. */
function fieldsOf(values) {
  const types = new Map();
  function visit(value, path) {
    const type = value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
    types.set(path, (types.get(path) ?? new Set()).add(type));
    if (type === 'array') for (const item of value) visit(item, `${path}[]`);
    if (type !== 'object') return;
    for (const [key, item] of Object.entries(value)) visit(item, `${path}.${KEYED_BY_NAME.test(path) ? '*' : key}`);
  }
  for (const value of values) visit(value, '');
  return Object.fromEntries([...types].map(([path, set]) => [path, [...set].sort().join('|')]));
}

/** Lists the lines that end differently today, and the JSON fields and routes that are gone or have another type. */
export function brokenRuns(released, today) {
  return Object.entries(released).flatMap(([line, before]) => {
    const after = today[line];
    if (after.status !== before.status)
      return [
        `foekit ${line}: the status was ${before.status} and is now ${after.status}. ${after.stderr ?? ''}`.trim(),
      ];
    const faults = (before.routes ?? [])
      .filter((route) => !after.routes.includes(route))
      .map((route) => `it no longer serves ${route}.`);
    for (const [path, was] of Object.entries(before.fields)) {
      const now = after.fields[path];
      if (!now) faults.push(`the field ${path} is gone.`);
      // A field that was only ever null in this run says nothing of its other type.
      else if (was !== 'null' && now.split('|').some((type) => !was.split('|').includes(type)))
        faults.push(`the field ${path} was ${was} and is now ${now}.`);
    }
    return faults.map((fault) => `foekit ${line}: ${fault}`);
  });
}
