import { timeline } from 'foekit/inspector';
import { crates, duel, patrol } from 'foekit/scenes';
import { playReplay } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { tempProject } from '../support/command.js';
import { BRAINS } from './brains.mjs';
import { fixture } from './fixtures.js';

const newer = (text) => text.replace('"version":1', '"version":3');
const half = (text) => text.slice(0, text.length >> 1);
const refusal = (message) => ({ name: 'FoekitError', kind: 'save', message: expect.stringContaining(message) });
const NEWER = 'this file is version 3, and this foekit reads up to 2. Update foekit.';
const CUT_OFF = 'it is cut off before its end.';
const OF_DUEL = 'it is of the scene "duel", not "patrol". Open it with that scene.';

describe.each([
  ['a save', 'duel.save', (scene, file) => scene.restore(file), [duel, patrol], OF_DUEL],
  ['a replay', 'duel.replay', playReplay, [duel, patrol], OF_DUEL],
  [
    'a brain',
    'machine.brain',
    async (brain, file) => brain.restore({}, file),
    [BRAINS.machine, BRAINS.tree],
    'this save is of "knight"',
  ],
])('%s', (_, name, open, [own, other], foreign) => {
  const text = fixture(name);

  test('from a newer version, or of something else, says so', async () => {
    await expect(open(own, newer(text))).rejects.toMatchObject(refusal(NEWER));
    await expect(open(other, text)).rejects.toMatchObject(refusal(foreign));
  });

  test('says that it is cut off, wherever that was', async () => {
    for (let length = text.trimEnd().length - 1; length > 0; length -= 1 + (length >> 6))
      await expect(open(own, text.slice(0, length)), `at ${length}`).rejects.toMatchObject(refusal(CUT_OFF));
    await expect(open(own, '')).rejects.toMatchObject(refusal('it is empty'));
  });

  test('opens with a byte order mark, indents and CRLF', async () => {
    const resaved = `\ufeff${JSON.stringify(JSON.parse(text), null, '\t').replaceAll('\n', '\r\n')}`;
    const [plain, dressed] = [await open(own, text), await open(own, resaved)].map((each) => each.save?.() ?? each);
    expect(dressed).toEqual(plain);
  });
});

test('a timeline that is given a bad file is left as it was', async () => {
  const line = timeline(await patrol.restore(fixture('patrol.save')));
  const before = [line.world, line.world.hash()];
  const late = fixture('patrol.save').replace(/"nextId":\d+/, '"nextId":1');
  const bad = [
    [newer(fixture('patrol.replay')), NEWER],
    [half(fixture('patrol.replay')), CUT_OFF],
    [fixture('duel.save'), OF_DUEL],
    [late, 'nextId'],
  ];
  for (const [file, message] of bad) await expect(line.open(file)).rejects.toMatchObject(refusal(message));
  expect(line.world === before[0]).toBe(true);
  expect(line.world.hash()).toEqual(before[1]);
});

test.each([
  ['replay f.json', newer(fixture('duel.replay')), NEWER],
  ['replay f.json', newer(fixture('duel.replay')).replace('"duel"', '"a later scene"'), NEWER],
  ['replay f.json --scene patrol', fixture('duel.replay'), OF_DUEL],
  ['run duel --resume f.json', half(fixture('duel.save')), CUT_OFF],
])('foekit %s names the file and what is wrong (%#)', (line, text, message) => {
  const project = tempProject();
  project.write('f.json', text);
  const { status, stderr } = project.foekit(line);
  expect(status).toBe(2);
  expect(stderr.startsWith('error: f.json: ')).toBe(true);
  expect(stderr).toEqual(expect.stringContaining(message));
});

describe('past a limit', () => {
  const save = JSON.parse(fixture('duel.save'));
  const withState = (changes) => ({ ...save, state: { ...save.state, ...changes } });
  const nested = (depth) => `${'['.repeat(depth)}${']'.repeat(depth)}`;

  test.each([
    ['over the limit of 256 MB', () => ' '.repeat(2 ** 28 + 1)],
    ['nested deeper than the limit of 256', () => `{"state":${nested(100_000)}}`],
    ['50001 items is over the limit of 50000', () => withState({ actors: Array(50_001) })],
    ['201 items is over the limit of 200', () => withState({ drops: Array(201) })],
    ['4097 items is over the limit of 4096', () => ({ ...save, level: Array(4097) })],
    ['at most 4096 tiles wide', () => ({ ...save, level: ['.'.repeat(4097)] })],
    [
      'actors[0].y: expected a number from -100000000',
      () => withState({ actors: [{ ...save.state.actors[0], y: -1e12 }] }),
    ],
    ['no field "mood"', () => withState({ mood: 1 })],
  ])('a save is refused: %s', (message, make) => expect(duel.restore(make())).rejects.toMatchObject(refusal(message)));

  test('a hero at the greatest speed crosses a room of props, and no more', async () => {
    const stored = JSON.parse(fixture('crates.save'));
    Object.assign(stored.state.actors[0], { vx: 1e6, vy: -1e6, pushX: -1e6 });
    const world = await crates.restore(stored);
    world.step();
    expect(Math.abs(world.hero.x - world.level.width / 2)).toBeLessThan(world.level.width / 2);
  });

  test('memory is refused', () => {
    const brain = JSON.parse(fixture('machine.brain'));
    brain.state.memory.seen = JSON.parse(nested(40));
    expect(() => BRAINS.machine.restore({}, brain)).toThrow('nested more than 32 deep');
  });

  test('a replay is refused before any of it is played', async () => {
    const replay = JSON.parse(fixture('duel.replay'));
    const [first] = replay.checkpoints;
    const later = Array.from({ length: 86_401 }, (_, i) => ({ tick: first.tick + 60 * (i + 1), hash: '' }));
    await expect(
      playReplay(duel, { ...replay, checkpoints: [first, ...later], inputs: [[60 * 86_401]] }),
    ).rejects.toMatchObject(refusal('it has 5184060 ticks, and the limit is 5184000'));
  });
});
