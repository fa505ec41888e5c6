import { brainsFor } from 'foekit';
import { hero, patroller, patrollerClips } from 'foekit/bestiary';
import { readAseprite } from 'foekit/formats';
import { check, dodge } from 'foekit/lab';
import { creature, scene } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { steps, traced, viewOf } from '../support/worlds.js';
import { FILES, notesOf } from './support.js';

const LANCER = FILES['lancer.json'];

function sheet(change) {
  const data = JSON.parse(LANCER);
  change(data.meta, Object.values(data.frames));
  return data;
}

const timed = (...durations) =>
  sheet((_, frames) => durations.forEach((duration, i) => void Object.assign(frames[2 + i], { duration })));

test('tags become clips, with their durations, events and slices', () => {
  const sprite = readAseprite(LANCER, { events: { thrust: { glint: [0, 4] } } });
  expect(sprite.clips.rest).toEqual({ seconds: 0.4, loop: true, frames: [0, 0.2], pictures: [0, 1], events: [] });
  expect(sprite.clips.thrust).toEqual({
    ...{ seconds: 1, loop: false, frames: [0, 0.3, 0.6, 0.7, 0.8], pictures: [2, 3, 4, 5, 6] },
    events: [
      ['glint', 0],
      ['grunt', 0.3],
      ['glint', 0.8],
      ['clipEnd', 1],
    ].map(([name, seconds]) => ({ name, seconds })),
    hitboxes: {
      lance: [null, null, { x: 1, y: -1, width: 1, height: 1 }, { x: 1.75, y: -1, width: 2.5, height: 1 }, null],
    },
  });
  expect(notesOf(sprite)).toEqual([['slice', 'hurtbox', 1]]);
  for (const source of [JSON.parse(LANCER), Buffer.from(`\ufeff${LANCER}`, 'utf16le')])
    expect(readAseprite(source)).toEqual(readAseprite(LANCER));
});

test.each([
  ['forward', '2', [], '234234', false],
  ['reverse', undefined, [], '432', true],
  ['pingpong', undefined, [], '2343', true],
  ['pingpong', undefined, ['a'], '23432', false],
  ['pingpong', '1', [], '234', false],
  ['pingpong', '3', [], '2343234', false],
  ['pingpong_reverse', '2', [], '43234', false],
])('%s with repeat %s and once %j shows %s', (direction, repeat, once, pictures, loop) => {
  const { a } = readAseprite(
    sheet((meta) => Object.assign(meta, { frameTags: [{ name: 'a', from: 2, to: 4, direction, repeat }] })),
    { once },
  ).clips;
  expect(a.pictures.join('')).toEqual(pictures);
  expect(a.loop).toEqual(loop);
  expect(a.events.filter(({ name }) => name === 'grunt')).toHaveLength(pictures.split('3').length - 1);
});

test('frames keep the order of the file, even under keys that are numbers', () => {
  const text = '{"frames":{"10":{"duration":100},"2":{"duration":300},"1":{"duration":200}}}';
  expect(readAseprite(text).clips.default.frames).toEqual([0, 0.1, 0.4]);
  expect(notesOf(readAseprite(text))).toEqual([['frame', '2', 1]]);
  expect(notesOf(readAseprite(LANCER.replace('lancer 1.', 'lancer 10.')))[0]).toEqual([
    'frame',
    'lancer 2.aseprite',
    1,
  ]);
});

test('a key holds, or is for its own frame; and the art may face left from another anchor', () => {
  const oneKey = sheet((meta) => meta.slices[0].keys.splice(1));
  const lance = (options) => readAseprite(oneKey, options).clips.thrust.hitboxes.lance;
  expect(lance({}).map(Boolean)).toEqual([false, false, true, true, true]);
  expect(lance({ keys: 'frame' }).map(Boolean)).toEqual([false, false, true, false, false]);
  expect(lance({ facing: -1, anchor: { x: 80, y: 16 }, tileSize: 8 })[2]).toEqual({ x: 2, y: 0, width: 2, height: 2 });
});

test.each([
  ['a.json › once: no tag "thrsut". Did you mean "thrust"?', LANCER, { once: ['thrsut'] }],
  ['a.json › hitboxes: no slice "lanse"', LANCER, { hitboxes: ['lanse'] }],
  ['tag "rest" › the frame of "step": expected a whole number from 0 to 1', LANCER, { events: { rest: { step: 2 } } }],
  ['tag "thrust": it ends on frame 9, but the last is 6', sheet((meta) => Object.assign(meta.frameTags[1], { to: 9 }))],
  [
    'it plays 300000 frames, and the limit is 10000',
    sheet((meta) => Object.assign(meta.frameTags[1], { repeat: '60000' })),
  ],
  ['a.json › frames › 2 › duration: expected a number from 1', timed(0)],
  ['a.json: it is cut off', LANCER.slice(0, 200)],
  ['a.json: it has no "frames"', FILES['caves.ldtk']],
])('%s', (message, source, options = {}) =>
  expect(() => readAseprite(source, { name: 'a.json', ...options })).toThrow(message),
);

describe('in a world', () => {
  const { machine } = brainsFor()({ name: 'lancer' });
  const brain = machine({
    initial: 'rest',
    states: {
      rest: { after: { seconds: 0.5, to: 'thrust' } },
      thrust: { attack: 'thrust', on: { clipEnd: 'rest', flinch: 'rest', again: 'thrust' } },
    },
  });
  function yard(source, level = '.......@.L......') {
    const { clips } = readAseprite(source);
    const lancer = creature({ brain, clips, width: 1, height: 2, health: 5, hitboxes: { lance: { damage: 2 } } });
    const target = hero.variant({ invulnerability: 0, knockback: 0, stagger: 0, health: 50 });
    return scene({
      name: 'yard',
      level: `${'.\n'.repeat(8)}${level}\n${'#'.repeat(16)}`,
      hero: target,
      cast: { L: lancer },
    });
  }
  async function hitsIn(fight, ticks, prepare = (_world) => {}) {
    const world = await fight.start();
    const trace = traced(world);
    prepare(world);
    steps(world, ticks);
    return trace.filter(({ event }) => event === 'hit').map(({ tick, name, damage }) => [tick, name, damage]);
  }

  test('a slice hits once for each thrust, on the first frame that reaches', async () => {
    expect(await hitsIn(yard(LANCER, '........@L'), 180)).toEqual([
      [66, 'thrust', 2],
      [156, 'thrust', 2],
    ]);
    expect(await hitsIn(yard(LANCER, '......@..L'), 90)).toEqual([[72, 'thrust', 2]]);
    expect(await hitsIn(yard(LANCER, '.........L..@'), 90)).toEqual([[72, 'thrust', 2]]);
    expect(await hitsIn(yard(LANCER, '.....@...L'), 90)).toEqual([]);
  });

  test('re-timing the file re-times the hit, and frames shorter than a tick still land', async () => {
    expect(await hitsIn(yard(timed(100, 100), '........@L'), 60)).toEqual([[42, 'thrust', 2]]);
    expect(await hitsIn(yard(timed(300, 305, 2, 2)), 80)).toEqual([[67, 'thrust', 2]]);
    expect(await hitsIn(yard(LANCER), 8, ({ actors }) => Object.assign(actors[1], { timeScale: 15 }))).toHaveLength(1);
  });

  test('the box is in the view and in a save, and goes with its state', async () => {
    const fight = yard(LANCER, '........@L');
    const world = await fight.start();
    steps(world, 67);
    expect(viewOf(world.actors[1]).hitboxes).toEqual([
      { name: 'lance', attack: 'thrust', left: 8, top: 7.5, width: 1, height: 1 },
    ]);
    const again = await fight.restore(JSON.parse(JSON.stringify(world.save())));
    expect(again.view()).toEqual(world.view());
    for (const each of [world, again]) steps(each, 6);
    expect(again.hash()).toEqual(world.hash());
    expect(again.hero.health).toBe(48);
    world.actors[1].brain.send('flinch');
    world.step();
    expect(viewOf(world.actors[1]).hitboxes).toEqual([]);
  });

  test('a state that is entered again hits again', async () => {
    const world = await yard(
      sheet((meta) => Object.assign(meta.slices[0].keys[0], { frame: 2 })),
      '........@L',
    ).start();
    steps(world, 35);
    world.actors[1].brain.send('again');
    steps(world, 5);
    expect(world.hero.health).toBe(46);
  });

  test("slices take over a hitbox that the kind's brain strikes with", async () => {
    const renamed = sheet((meta) => Object.assign(meta.slices[0], { name: 'blow' }));
    const attack = readAseprite(renamed, { events: { thrust: { blow: 0 } } }).clips.thrust;
    const guard = patroller.variant({ clips: { ...patrollerClips, attack } });
    const fight = scene({ name: 'gate', level: '...\n.P@\n###', hero, cast: { P: guard } });
    expect((await hitsIn(fight, 50)).map(([tick]) => tick > 36)).toEqual([true]);
  });

  test('check and dodge see the timing', async () => {
    const rules = async (source) => (await check(yard(source), { runs: 0 })).findings.map(({ rule }) => rule);
    expect(await rules(LANCER)).not.toContain('no-telegraph');
    expect(await rules(timed(5, 5))).toContain('no-telegraph');
    const caseOf = async (source) => (await dodge(yard(source), { distances: [1.5] })).attacks[0].cases[0];
    const [slow, slower, sudden] = [await caseOf(LANCER), await caseOf(timed(300, 500)), await caseOf(timed(50, 50))];
    expect(slower.latestReaction - slow.latestReaction).toBeCloseTo(0.2, 5);
    expect(sudden.verdict).not.toBe(slow.verdict);
  });
});

test("a slice's user data is listed", () => {
  const { notes } = readAseprite({
    frames: [{ duration: 100 }],
    meta: { slices: [{ name: 'claw', data: 'damage=3' }] },
  });
  expect(notes).toMatchObject([{ about: 'slice', name: 'claw' }]);
});
