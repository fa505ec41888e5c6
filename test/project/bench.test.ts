import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { contest } from '../../bench/harness.mjs';
import { inRoot } from '../../scripts/tools.mjs';

const bench = (...args) => spawnSync(process.execPath, [inRoot('bench/run.mjs'), ...args], { encoding: 'utf8' });
const idsIn = (folder) => readdirSync(inRoot(`bench/${folder}`)).map((file) => file.replace('.mjs', ''));

test('every contest runs, and --json prints only the list', () => {
  const { status, stdout, stderr } = bench('--quick', '--json');
  expect(status, stderr).toBe(0);
  const rows = JSON.parse(stdout);
  expect(rows.map(({ id }) => id)).toEqual(idsIn('contests'));
  for (const { ours, peer, ratio } of rows) {
    expect(ours).toBeGreaterThan(0);
    expect(ratio).toEqual(peer / ours);
  }
});

test('every report runs, and is printed under the table', () => {
  const { status, stdout, stderr } = bench('--quick', 'brain-switch', ...idsIn('reports'));
  expect(status, stderr).toBe(0);
  expect(stdout).toMatch(/^id .* ratio .*\nbrain-switch /);
  expect(stdout.split('\n')).toEqual(expect.arrayContaining(idsIn('reports')));
  expect(stdout).not.toMatch(/NaN|undefined/);
});

test('an unknown id is refused before anything is measured', () => {
  expect(bench('--json', 'brain-yuka', 'brain-yuca')).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(/^error: no benchmark "brain-yuca". There are: .*brain-yuka/),
  });
});

test('a peer that does other work fails the contest', () => {
  const contestant = (name, entries) => ({ name, count: 1, run() {}, outcome: () => ({ entries }) });
  const peers = [contestant('one', 5), contestant('another', 4)];
  expect(() => contest({ ours: contestant('foekit', 5), peers, quick: true })).toThrow(
    'foekit gave { entries: 5 }, but another gave { entries: 4 }',
  );
});
