import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { dungeonSvg, generateDungeon } from 'foekit/dungeon';
import { loadPhysics, physicsScatter } from 'foekit/physics';
import { afterAll, expect, test } from 'vitest';
import { inRoot } from '../../scripts/tools.mjs';
import { tempProject } from '../support/command.js';

const project = tempProject();
afterAll(() => rmSync(project.folder, { recursive: true }));

const linesOf = (line) => project.foekit(line).stdout.trimEnd().split('\n');

test("--json has the library's dungeon, with a wall wherever the floor ends and nowhere else", () => {
  const { level, rooms, links, doors, start, exit } = generateDungeon({
    seed: 4,
    rooms: 9,
    loops: 1,
    corridorWidth: 3,
  });
  const { tiles, ...rest } = project.json('dungeon --seed 4 --rooms 9 --loops 1 --corridor-width 3');
  expect(rest).toEqual({ seed: 4, width: level.width, height: level.height, rooms, links, doors, start, exit });
  const isFloor = (x, y) => x >= 0 && x < level.width && level.tiles[y * level.width + x] === 0;
  const isBesideFloor = (x, y) => [-1, 0, 1].some((dx) => [-1, 0, 1].some((dy) => isFloor(x + dx, y + dy)));
  const letterAt = (x, y) => (isFloor(x, y) ? '.' : isBesideFloor(x, y) ? '#' : ' ');
  expect(tiles.map((row) => row.replace(/[+@>]/g, '.'))).toEqual(
    Array.from({ length: level.height }, (_, y) =>
      Array.from({ length: level.width }, (_, x) => letterAt(x, y)).join(''),
    ),
  );
  expect([...'+@>'].map((letter) => tiles.join('').split(letter).length - 1)).toEqual([doors.length, 1, 1]);
});

test('it prints the map and a summary', () => {
  const lines = linesOf('dungeon');
  expect(lines.pop()).toMatch(/^seed 1: \d+ by \d+ tiles, 15 rooms, \d+ links; start to exit /);
  expect(lines).toEqual(project.json('dungeon').tiles.map((row) => row.trimEnd()));
});

test('--scatter physics', async () => {
  await loadPhysics();
  expect(project.json('dungeon --scatter physics').rooms).toEqual(generateDungeon({ scatter: physicsScatter }).rooms);
});

test('--count prints a line for each seed, as text or as JSON', () => {
  expect(linesOf('dungeon --seed 7 --count 3').map((line) => line.split(':')[0])).toEqual([
    'seed 7',
    'seed 8',
    'seed 9',
  ]);
  expect(linesOf('dungeon --seed 7 --count 2 --json').map((line) => JSON.parse(line).rooms)).toEqual(
    [7, 8].map((seed) => generateDungeon({ seed }).rooms),
  );
});

test('it stops quietly when its reader goes', async () => {
  const child = spawn(process.execPath, [inRoot('dist/cli/main.js'), 'dungeon', '--count', '1000000']);
  await once(child.stdout, 'data');
  child.stdout.destroy();
  expect(await once(child, 'exit')).toEqual([0, null]);
});

test('--out writes a picture, or a Tiled map and the image that it names', () => {
  expect(project.json('dungeon --out floor.svg').rooms).toHaveLength(15);
  expect(project.read('floor.svg')).toBe(dungeonSvg(generateDungeon()));
  expect(linesOf('dungeon --out floor.tmj').at(-1)).toBe('Wrote floor.tmj and floor.tiles.png.');
  const [{ image, imagewidth }] = JSON.parse(project.read('floor.tmj')).tilesets;
  expect(decode(readFileSync(join(project.folder, image))).width).toBe(imagewidth);
});

test.each([
  ['--rooms 0 --out bad.tmj', 'rooms: expected a whole number from 1 to 10000'],
  ['--rooms many', '--rooms'],
  ['--loops 2', 'loops'],
  ['--scatter magic', 'grid, physics'],
  ['--scatter physics --rooms 500', 'up to 200 candidates'],
  ['--count 0', '--count'],
  ['--count 2 --seed 9007199254740991', '--count'],
  ['--count 2 --out bad.svg', 'cannot be used with'],
  ['--out bad.png', '.tmj'],
  ['--out nowhere/bad.svg', 'no such file or folder'],
])('%s is bad input', (flags, message) => {
  const { status, stdout, stderr } = project.foekit(`dungeon ${flags}`);
  expect(status).toBe(2);
  expect(stdout).toBe('');
  expect(readdirSync(project.folder).filter((name) => name.startsWith('bad'))).toEqual([]);
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});
