// The lab's tools see the bullets of patterns, although those are not actors.
import { brainsFor } from 'foekit';
import { pilot } from 'foekit/bestiary';
import { pattern } from 'foekit/body';
import { check, dodge, exploits, frames, playtest } from 'foekit/lab';
import { parseLevel } from 'foekit/level';
import { creature, scene } from 'foekit/world';
import { describe, expect, test } from 'vitest';

const HALL = {
  ...parseLevel(`${'.'.repeat(12)}\n`.repeat(12)),
  spawns: [
    { type: '@', x: 6, y: 11 },
    { type: 'T', x: 6, y: 2 },
  ],
};
const DODGE = { distances: [4], budget: 20_000 };

function hall(config, hero = pilot) {
  const turret = creature({ name: 'turret', width: 1, height: 1, health: 60, boss: true, contactDamage: 1, ...config });
  return scene({ name: 'hall', perspective: 'top-down', level: HALL, hero, cast: { T: turret } });
}

/** A turret that winds up, fires, and then rests. Its attack is over long before its bullets arrive. */
function firing(shot, { lasts = 0.1, rest = 3.5, enter = undefined } = {}) {
  const states = {
    rest: { after: { seconds: rest, to: 'aim' } },
    aim: { telegraph: 'volley', after: { seconds: 0.5, to: 'fire' } },
    fire: {
      attack: 'volley',
      ...(enter ? { enter } : { during: pattern('shot') }),
      after: { seconds: lasts, to: 'rest' },
    },
  };
  return { brain: brainsFor()({ name: 'turret' }).machine({ initial: 'aim', states }), patterns: { shot } };
}

/** A wall that comes down the whole hall from beyond its top. Its bullets are too close to slip between, unless it has few. */
const wallOf = (count) => ({ aim: 'down', x: -13, count, width: 26, bullet: { speed: 7, radius: 0.2, walls: 'pass' } });
/** The wall starts at the same place wherever the turret has been put. */
const fromBelow = ({ body }) => body.firePattern('shot', { at: { x: 6, y: 12 } });
const verdictsOf = ({ attacks }) => attacks.flatMap(({ cases }) => cases.map(({ verdict }) => verdict));

describe('dodge', () => {
  test('fails a wall of bullets that has no gap, both alone and in the real fight', async () => {
    const result = await dodge(hall(firing(wallOf(79), { enter: fromBelow })), DODGE);
    expect(result.ok).toBe(false);
    expect(verdictsOf(result)).toEqual([expect.stringMatching(/none|unknown/), expect.stringMatching(/none|unknown/)]);
    expect(result.realFight.failures).toMatchObject([{ type: 'no-escape' }]);
  });

  test('passes the same wall with gaps, and its hero has had to find one', async () => {
    const result = await dodge(hall(firing({ ...wallOf(19), y: 0.4 }, { enter: fromBelow })), DODGE);
    expect(result).toMatchObject({ ok: true, complete: true });
    expect(verdictsOf(result)).toContain('escape');
    expect(result.realFight.situations).toBeGreaterThan(20);
  });

  test('waits for bullets that a pattern has yet to fire, and for those of a split', async () => {
    const late = {
      delay: 2,
      angle: 1.5,
      bullet: { speed: 0, lifetime: 0.1, split: { delay: 2, aim: 'target', bullet: { speed: 8 } } },
    };
    const { attacks } = await dodge(hall(firing(late, { enter: ({ body }) => body.firePattern('shot') })), {
      ...DODGE,
      isolated: true,
    });
    expect(attacks[0].cases).toMatchObject([{ verdict: 'escape' }, { verdict: 'escape' }]);
    expect(attacks[0].cases[0].hitAt).toBeCloseTo(0.5 + 4.1 + 3.77 / 8, 1);
  });

  test('warns that it has not judged the end of a very long pattern', async () => {
    const shot = {
      fire: [
        { aim: 'target', bullet: { speed: 8 } },
        { ...wallOf(79), delay: 25 },
      ],
    };
    const { notes } = await dodge(hall(firing(shot, { lasts: 30 })), { ...DODGE, isolated: true });
    expect(notes).toContainEqual({ where: 'turret › volley', message: expect.stringContaining('more than 20 s') });
  });

  test.each([
    ['fails a choice between two bullets that look the same until they split', 'orb', false],
    ['passes that choice if they have different styles', 'star', true],
  ])('%s', async (_, style, ok) => {
    // Each split covers a little more than one half of the hall.
    const mine = (style, y) => {
      const bullet = { speed: 0, radius: 3.6, lifetime: 0.1, walls: 'pass' };
      const split = { y, fire: { angle: Math.PI / 2, count: 13, width: 12, bullet } };
      return { aim: 'down', bullet: { style, speed: 0, lifetime: 2, split } };
    };
    const enter = ({ body, random }) => body.firePattern(random.pick(['left', 'right']), { at: { x: 6, y: 6 } });
    const patterns = { left: mine('orb', 3), right: mine(style, -3) };
    const fight = hall({ ...firing(undefined, { enter }), patterns, contactDamage: 0 });
    const { realFight } = await dodge(fight, { ...DODGE, set: { 'pilot.speed': 20 } });
    expect(realFight.failures.map(({ type }) => type).slice(0, 1)).toEqual(ok ? [] : ['look-alike']);
  });

  test('judges the bullets of an enemy that declares no attack', async () => {
    const step = (context) => context.body.beats(4) > 0 && fromBelow(context);
    const { realFight } = await dodge(hall({ patterns: { shot: wallOf(79) }, step }), DODGE);
    expect(realFight.failures[0]).toMatchObject({ type: 'no-escape', message: expect.stringContaining('a shot') });
  });
});

test('frames counts a pattern as active from its first bullet to its last, and not while they fly or split', async () => {
  const split = { aim: 'target', bullet: { speed: 5 } };
  const shot = { aim: 'target', repeat: 3, every: 0.25, bullet: { speed: 1, lifetime: 0.7, split } };
  const { attacks } = await frames(hall(firing(shot, { lasts: 1.5 })), { skip: ['dodge', 'punish'] });
  expect(attacks).toMatchObject([{ harm: ['shot'], startup: { ticks: [30, 30] }, active: { ticks: [31, 31] } }]);
});

test.each([
  ['hits', { aim: 'target' }],
  ['leaves the level', { aim: 'up' }],
])('frames sees a bullet that %s within the tick in which it is fired', async (_, aim) => {
  const shot = { ...aim, delay: 0.05, bullet: { speed: 2000 } };
  const { attacks } = await frames(hall(firing(shot)), { skip: ['dodge', 'punish'] });
  expect(attacks).toMatchObject([{ harm: ['shot'], startup: { ticks: [33, 33] }, active: { ticks: [1, 1] } }]);
});

test("exploits finds the corners that a turret's bullets never reach", async () => {
  const { findings } = await exploits(hall(firing({ aim: 'down', count: 5, arc: 1, bullet: { speed: 9 } })), {
    budget: 400_000,
  });
  expect(findings.map(({ rule }) => rule)).toContain('safe-spot');
});

test('check finds state that is kept outside the world and shows only in bullets', async () => {
  let x = 0;
  const enter = ({ body }) => body.firePattern('shot', { toward: { x: x++, y: -50 } });
  const { findings } = await check(hall(firing({ bullet: { speed: 1 } }, { enter })), { runs: 1 });
  expect(findings).toContainEqual(
    expect.objectContaining({ rule: 'outside-state', message: expect.stringContaining('bullets') }),
  );
});

test('the expert shoots and gets out of the way, where the masher does not', async () => {
  const shot = { aim: 'target', count: 5, arc: 1.6, bullet: { speed: 6 } };
  const fight = hall(
    { ...firing(shot, { rest: 0.2 }), health: 150, contactDamage: 0 },
    pilot.variant({ health: 3, invulnerability: 0.5 }),
  );
  const { bots } = await playtest(fight, { bots: ['masher', 'expert'], fights: 4 });
  expect(bots[0].winRate).toBe(0);
  expect(bots[1].winRate).toBeGreaterThanOrEqual(0.75);
});
