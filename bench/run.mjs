// The benchmark's command: node bench/run.mjs [--json] [--quick] [id…]
import { fork } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { parseArgs } from 'node:util';
import stringWidth from 'string-width';

const idsIn = (folder) => readdirSync(new URL(folder, import.meta.url)).map((file) => file.replace(/\.mjs$/, ''));
const CONTESTS = idsIn('contests');
const REPORTS = idsIn('reports');

/** Each has a process of its own, so that what the compiler learnt from one does not slow the next. */
function measured(id, quick) {
  const args = [CONTESTS.includes(id) ? 'contests' : 'reports', id, quick ? 'quick' : 'full'];
  // Whatever a peer prints goes to stderr.
  const child = fork(new URL('child.mjs', import.meta.url), args, {
    execArgv: ['--expose-gc'],
    stdio: ['ignore', 2, 2, 'ipc'],
  });
  return new Promise((resolve, reject) => {
    child.on('message', (result) => resolve({ id, ...result }));
    child.on('close', () => reject(new Error(`${id} failed.`)));
  });
}

function duration(ns) {
  const [unit, size] = ns >= 1e6 ? ['ms', 1e6] : ns >= 1e3 ? ['µs', 1e3] : ['ns', 1];
  return `${rounded(ns / size)} ${unit}`;
}

function rounded(value) {
  return typeof value === 'number' ? Number(value.toPrecision(3)) : value;
}

function table(rows) {
  const lines = [Object.keys(rows[0]), ...rows.map((row) => Object.values(row).map((cell) => `${rounded(cell)}`))];
  const widths = lines[0].map((_, column) => Math.max(...lines.map((line) => stringWidth(line[column]))));
  const padded = (line) => line.map((cell, column) => cell + ' '.repeat(widths[column] - stringWidth(cell))).join('  ');
  return lines.map((line) => `${padded(line).trimEnd()}\n`).join('');
}

function readable(results) {
  const contests = results.filter(({ id }) => CONTESTS.includes(id));
  const rows = contests.map(({ id, per, ours, peer, against, ratio, aim }) => ({
    id,
    per,
    ours: duration(ours),
    peer: duration(peer),
    against,
    ratio,
    aim: ratio >= aim ? aim : `${aim}, missed`,
  }));
  const notes = contests.flatMap(({ id, also = {} }) =>
    Object.entries(also).map(([what, ns]) => `${id}: ${what}, ${duration(ns)}\n`),
  );
  const reports = results.filter(({ id }) => REPORTS.includes(id));
  return [rows.length > 0 && table(rows), notes.join(''), ...reports.map(({ id, rows }) => `${id}\n${table(rows)}`)]
    .filter(Boolean)
    .join('\n');
}

try {
  const options = { json: { type: 'boolean' }, quick: { type: 'boolean' } };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const known = [...CONTESTS, ...REPORTS];
  const unknown = positionals.find((id) => !known.includes(id));
  if (unknown !== undefined)
    throw new Error(`no benchmark ${JSON.stringify(unknown)}. There are: ${known.join(', ')}.`);

  const results = [];
  for (const id of positionals.length > 0 ? new Set(positionals) : values.json ? CONTESTS : known) {
    if (process.stderr.isTTY) console.error(`Measuring ${id}…`);
    results.push(await measured(id, values.quick));
  }
  process.stdout.write(values.json ? `${JSON.stringify(results, null, 2)}\n` : readable(results));
  if (values.quick) console.error('This was a quick run: it checks the work, but its figures mean nothing.');
} catch (error) {
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
}
