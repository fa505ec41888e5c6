import { cpSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { fingerprintOf } from '../../src/cli/runners/fingerprint.js';
import { patrol } from '../../src/scenes/index.js';
import { tempProject } from '../support/command.js';
import { edited, FILES, FOLDER, read } from './support.js';

const { folder, foekit, json, write, read: readFile } = tempProject();
cpSync(FOLDER, folder, { recursive: true });
// As on a disk that was copied from one where case does not matter.
renameSync(join(folder, 'parts'), join(folder, 'Parts'));
afterAll(() => rmSync(folder, { recursive: true }));

test('inspect gives levels, or clips', () => {
  expect(json('inspect caves.ldtk').levels).toMatchObject([
    { name: 'Mouth', layers: [{ name: 'Collisions', filled: 12 }], objects: 2, solid: 8, oneWay: 2 },
    { name: 'Deep', solid: 20 },
  ]);
  expect(json('inspect lancer.json').clips).toMatchObject([
    { name: 'rest', frames: 2, ms: 400 },
    { name: 'thrust', frames: 5, ms: 1000, hitboxes: ['lance'] },
  ]);
  expect(foekit('inspect keep.tmx').stdout).toMatch(/12 solid, 4 one-way, 1 slope, 2 ladder[\s\S]*MOB \(1\)/);
  expect(foekit('inspect Parts/stone.tsj')).toMatchObject({ status: 2, stdout: '' });
});

test("a file's text is never a terminal escape", () => {
  write(
    'loud.ldtk',
    FILES['caves.ldtk'].replace('"Mouth"', '"\\u001b[2J\\u009b"').replace('"Mob"', '"\\u001b[2J\\u009b"'),
  );
  for (const line of ['inspect loud.ldtk', 'run patrol --level loud.ldtk']) {
    const { stdout, stderr } = foekit(line);
    expect(stdout + stderr).toContain('[2J');
    expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n]/u);
  }
});

test.each([
  'run patrol --seconds 1',
  'check patrol --runs 2 --seconds 2',
  'dodge patrol --distances 2 --budget 500',
  'playtest patrol --bot idle --fights 4 --seconds 1 --workers 2',
])('%s lists what is left out once, on standard error', (line) => {
  const { status, stdout, stderr } = foekit(`${line} --level keep.tmx --json`);
  expect(status < 2).toBe(true);
  expect(typeof JSON.parse(stdout)).toBe('object');
  expect(stderr.match(/object "Bat": unknown|property "loot"/g)).toHaveLength(2);
});

test('a run on a chosen level records, replays and resumes, and is never written over its map', () => {
  const line = 'run patrol --level caves.ldtk#deep --spawn chest=patroller --bot random';
  const whole = json(`${line} --seconds 2 --record r.json --save s.json`);
  expect(whole.actors.map(({ kind }) => kind)).toEqual(['hero', 'patroller', 'patroller']);
  expect(json('replay r.json')).toMatchObject({ ok: true, hash: whole.hash });
  expect(json(`${line} --seconds 0 --resume s.json`).hash).toBe(whole.hash);
  expect(foekit(`${line} --save caves.ldtk`).status).toBe(2);
  expect(readFile('caves.ldtk')).toEqual(FILES['caves.ldtk']);
});

test("a playtest's level names the choice and the rule, and so do its commands", () => {
  const { settings } = json(
    'playtest patrol --level caves.ldtk#2 --solid rock --bot idle --fights 1 --seconds 1 --report r.html',
  );
  expect(settings.level).toBe('caves.ldtk#Deep#solid=rock');
  expect(readFile('r.html')).toMatch(/--level<\/span> &#39;caves\.ldtk#Deep#solid=rock&#39;/);
  expect(json(`inspect ${settings.level}`).levels).toMatchObject([{ name: 'Deep', solid: 20 }]);
});

test('a room and its added actors reach the threads, the report and its commands', () => {
  write('bare.txt', `${'.'.repeat(30)}\n`.repeat(3) + '#'.repeat(30));
  const flags = '--bot idle --fights 2 --seconds 1 --workers 2 --report bare.html';
  const { settings } = json(`playtest patrol --level bare.txt --room 5,0,12,4 --place enemy --place hero=1,2 ${flags}`);
  expect(settings.level).toBe('bare.txt#room=5,0,12,4#place=enemy#place=hero=1,2');
  expect(readFile('bare.html')).toContain(settings.level);
  expect(foekit(`run patrol --seconds 1 --level ${settings.level}`).stderr).toContain('placed at column 9, row 2');
  expect(foekit('run patrol --place enemy').stderr).toContain('Give it with --level');
});

test('path takes a map, and a rule', () => {
  expect(json('path keep.tmx --from 3,4 --to 5,4').length).toBe(4);
  expect(json('path keep.tmx --from 3,4 --to 5,4 --solid ladder').length).toBe(2);
});

test("a worker's fingerprint follows a map's tiles and objects, and not its file's name", async () => {
  const levelOf = async (...given) => (await fingerprintOf({ scene: patrol, level: await read(...given) })).level;
  const own = await levelOf('keep.tmx');
  expect(await levelOf('other.tmx', { 'other.tmx': FILES['keep.tmx'] })).toBe(own);
  expect(await levelOf('keep.tmx', edited('parts/guard.tx', '"7"', '"8"'))).not.toBe(own);
  expect(await levelOf('keep.tmx', edited('parts/stone.tsj', 'oneway', 'other'))).not.toBe(own);
});

test('a wrong --level or --spawn is refused even where it would do nothing', () => {
  json('run patrol --seconds 0 --save begun.json');
  for (const [line, status, message] of [
    ['graph patrol --level gone.tmx', 2, 'gone.tmx: there is no such file'],
    ['graph patrol --spawn Bat=patroler', 2, 'Did you mean "patroller"?'],
    ['graph crates --level keep.tmx --spawn Bat=crate', 0, '--spawn does nothing here'],
    ['run patrol --seconds 0 --resume begun.json --spawn P=patroler', 2, 'Did you mean "patroller"?'],
    ['run patrol --seconds 0 --resume begun.json --spawn P=patroller', 0, '--spawn does nothing here'],
    ['inspect lancer.json --solid rock', 2, 'it is an Aseprite animation, not a level'],
  ])
    expect(foekit(line), line).toMatchObject({ status, stderr: expect.stringContaining(message) });
});

test("a --spawn that matches nothing is listed, in a map, a text level and the scene's own", () => {
  write('row.txt', '@..P\n####');
  for (const level of [' --level keep.tmx', ' --level row.txt', '']) {
    const { status, stderr } = foekit(`run patrol --seconds 0 --spawn Ghost=patroller${level}`);
    expect(status).toBe(0);
    expect(stderr.match(/"Ghost": the level has no/g)?.length).toBe(1);
  }
  expect(foekit('run patrol --seconds 0 --spawn P=patroller').stderr).toBe('');
});
