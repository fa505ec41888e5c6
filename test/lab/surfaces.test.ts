// The bots and the lab in levels with slopes, ladders, hazards and moving platforms.
import { brainsFor } from 'foekit';
import { pilot } from 'foekit/bestiary';
import { hitbox } from 'foekit/body';
import { defineGame } from 'foekit/game';
import { bots, check, dodge, exploits, playtest, startBot } from 'foekit/lab';
import { creature } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { LEVELS, post, sceneOf } from './surface-scenes.ts';

async function play(scene, name, options = {}) {
  const world = await scene.start({ seed: 1, ...options });
  const bot = startBot(world, name);
  while (!world.outcome && world.tick < 1500) world.step(bot(world));
  return world;
}

test("the hero climbs down a ladder in a solid floor from anywhere over the ladder's column", async () => {
  for (const x of [19.05, 19.3, 19.8]) {
    const world = await sceneOf(LEVELS.ladderDown).start();
    world.hero.teleport(x, 4);
    for (let tick = 0; tick < 130; tick++) world.step({ down: true });
    expect([world.hero.x, world.hero.y]).toEqual([19.5, 13]);
  }
});

describe('bots', () => {
  for (const bot of ['masher', 'average'])
    test.each(Object.keys(LEVELS))(`${bot} wins unhurt in the level %s`, async (name) => {
      const { outcome, hero } = await play(sceneOf(LEVELS[name]), bot);
      expect([outcome, hero.health]).toEqual(['won', 10]);
    });

  test('a hero who cannot climb takes the stairs', async () => {
    const rows = [
      ...Array(4).fill('........................'),
      '..p.....................',
      '###H##########\\.........',
      ...[15, 16, 17, 18, 19].map((at) => `${'...H'.padEnd(at - 1, '.')}#\\`.padEnd(24, '.')),
      '.@.H....................',
      '...H....................',
      '########################',
    ];
    const [climber, walker] = await Promise.all(
      [5, 0].map((speed) => play(sceneOf(rows), 'masher', { set: { 'hero.climbSpeed': speed } })),
    );
    expect([climber.outcome, walker.outcome]).toEqual(['won', 'won']);
    expect(climber.tick * 2).toBeLessThan(walker.tick);
  });

  test('the masher jumps the hazards that it can, and walks through one that is too wide', async () => {
    const rows = [...Array(7).fill('.'.repeat(36)), '.@.....^^.....^^^^^^.....^^.......p.', '#'.repeat(36)];
    const { outcome, hero } = await play(sceneOf(rows), 'masher');
    expect([outcome, hero.health]).toEqual(['won', 9]);
  });

  test.each(['masher', 'average'])('from above, %s goes round a hazard', async (bot) => {
    const rows = [
      ...Array(3).fill('.......^^.......'),
      '.@.....^^.....p.',
      ...Array(3).fill('.......^^.......'),
      '.'.repeat(16),
      '.'.repeat(16),
    ];
    const world = await sceneOf(rows, { perspective: 'top-down', hero: pilot, surfaces: { '^': 'hazard' } }).start();
    const [next, { health }] = [startBot(world, bot), world.hero];
    while (world.hero.x < 11 && world.tick < 900 && !world.outcome) world.step(next(world));
    expect([world.hero.x >= 11 || world.outcome === 'won', world.hero.health]).toEqual([true, health]);
  });

  test('in a game of your own, a bot finds the controls that climb', async () => {
    const scene = sceneOf(LEVELS.ladderUp);
    const game = defineGame({
      name: 'tower',
      controls: ['left', 'right', 'jump', 'slash', 'ascend', 'descend'],
      start: async () => {
        const world = await scene.start();
        const actorOf = ({ id, kind, team, x, y, width, height, health }) => ({
          id,
          kind,
          team,
          x,
          y,
          width,
          height,
          health,
        });
        return {
          tiles: () => world.level,
          step: ({ ascend = false, descend = false, pointer: _, ...rest }) =>
            void world.step({ ...rest, up: ascend, down: descend }),
          actors: () => world.actors.map(actorOf),
          place: (id, { x, y }) => world.actor(id).teleport(x, y),
          snapshot: () => world.snapshot(),
          rewind: (snapshot) => world.rewind(snapshot),
        };
      },
    });
    const fight = await game.start();
    const bot = bots.masher(fight);
    while (!fight.outcome && fight.tick < 900) fight.step(await bot(fight));
    expect(fight.outcome).toBe('won');
  });
});

/** After a long wind-up, it floods the whole floor to a depth that no jump or roll outlasts. */
const flooder = creature({
  brain: brainsFor()({ name: 'flooder' }).machine({
    initial: 'rest',
    states: {
      rest: { after: { seconds: 1, to: 'swell' } },
      swell: { telegraph: 'flood', after: { seconds: 1.2, to: 'flood' } },
      flood: { attack: 'flood', during: hitbox('water'), after: { seconds: 1.5, to: 'rest' } },
    },
  }),
  width: 1,
  height: 1,
  health: 20,
  hitboxes: { water: { width: 60, height: 2 } },
});
const floodIn = (rows) => sceneOf(rows, { cast: { p: flooder } });
const DODGE = { distances: [4], budget: 30_000, isolated: true };

describe('dodge', () => {
  test('finds the escape up a ladder, and none for a hero who cannot climb', async () => {
    const scene = floodIn([...Array(8).fill('.H..H..H..'), '.H@.H.pH..', '##########']);
    const verdictsWith = async (set) => (await dodge(scene, { ...DODGE, set })).attacks[0].cases;
    const cases = await verdictsWith({});
    expect(cases.map(({ verdict }) => verdict)).toEqual(['escape', 'escape']);
    expect(cases.every(({ inputs }) => inputs.some(({ held }) => held.includes('up')))).toBe(true);
    expect((await verdictsWith({ 'hero.climbSpeed': 0 })).some(({ verdict }) => verdict === 'escape')).toBe(false);
  });

  test('stages nobody in a hazard or under a solid platform, and uses a slope where nothing is level', async () => {
    const staged = async (rows, more) => {
      const world = await sceneOf(rows, more).start();
      const positions = world.staging.findPositions(world.actors[1].id, 4, false);
      world.staging.position(world.actors[1].id, positions);
      for (let tick = 0; tick < 240; tick++) world.step();
      expect(world.actors.map(({ x, y }) => ({ x, y }))).toEqual([positions.hero, positions.enemy]);
      expect(world.actors.map(({ health }) => health)).toEqual([10, 2]);
      return positions;
    };
    const surfaces = { '^': 'hazard', X: { moves: [{ y: 4 }], solid: true } };
    const { hero } = await staged(
      [
        'XXXXXXXX'.padEnd(36, '.'),
        ...Array(3).fill('.'.repeat(36)),
        '..........^^^^^^^^^^^^^^^^^^^.@...p.',
        '#'.repeat(36),
      ],
      { surfaces },
    );
    expect(hero.x).toBeGreaterThan(29);
    const hill = Array.from({ length: 10 }, (_, row) => `${'.'.repeat(11 - row)}/`.padEnd(14, '#'));
    const onHill = await staged([
      ...Array(3).fill('.'.repeat(14)),
      '............p.',
      ...hill,
      '@/############',
      '#'.repeat(14),
    ]);
    expect(Math.abs(onHill.hero.y - onHill.enemy.y)).toBeGreaterThan(2);
  });
});

test('playtest names a hazard, and its map has the surfaces', async () => {
  const scene = sceneOf([...Array(3).fill('H...............'), 'H@^^^^^^^^^./#p.', '#'.repeat(16)]);
  const result = await playtest(scene, { fights: 1, bots: ['masher'] });
  expect(JSON.stringify(result.bots[0])).toContain('"hazard"');
  expect(result.map.rows[3]).toBe('H.^^^^^^^^^./#..');
  expect(result.map.slopes).toEqual([[12, 4, 13, 3, 13, 4, 12, 4]]);
});

test('check says nothing of the hero in a level without ladders', async () => {
  const { findings, notes } = await check(sceneOf(LEVELS.hills));
  expect(JSON.stringify([findings, notes])).not.toMatch(/climb|ladder/);
});

test('exploits sees no stalemate where the hero has to wait long for a lift', async () => {
  const surfaces = { '|': { moves: [{ y: -10 }], speed: 1, pause: 8 } };
  const result = await exploits(sceneOf(LEVELS.lift, { surfaces, cast: { p: post } }), { budget: 150_000 });
  expect(result.findings).toEqual([]);
  expect(JSON.stringify(result)).toMatch(/\([1-9]\d* won\)/);
});

/** It keeps under the hero, and again and again sweeps the whole floor. */
const sweeper = creature({
  brain: brainsFor()({ name: 'sweeper' }).machine({
    initial: 'lurk',
    update: ({ body }) => body.move(Math.max(Math.min((body.hero.x - body.x) * 10, 5), -5)),
    states: {
      lurk: { telegraph: 'sweep', after: { seconds: 1.5, to: 'sweep' } },
      sweep: { attack: 'sweep', during: hitbox('floor'), after: { seconds: 0.2, to: 'lurk' } },
    },
  }),
  width: 1,
  height: 1.5,
  health: 12,
  knockback: 0,
  hitboxes: { floor: { width: 40, height: 1.5 } },
});

test.each([
  ['holding on to the ladder', [...Array(6).fill('...H......'), '.@.H....p.'], { H: 'ladder' }],
  ['riding the platform', [...Array(5).fill('..........'), '..--......', '.@......p.'], { '-': { moves: [{ x: 4 }] } }],
])('exploits finds the safe spot of %s', async (pose, rows, surfaces) => {
  const scene = sceneOf([...rows, '##########'], { surfaces, cast: { p: sweeper } });
  const { findings } = await exploits(scene, { budget: 150_000 });
  expect(findings.filter(({ rule }) => rule === 'safe-spot').map(({ message }) => message)).toContainEqual(
    expect.stringContaining(pose),
  );
});
