// Attacks of many shapes, whose verdicts can be worked out by hand.
import { brainsFor } from 'foekit';
import { hero } from 'foekit/bestiary';
import { hitbox, moveToward } from 'foekit/body';
import { creature, playReplay, projectile, scene } from 'foekit/world';
import { expect, test } from 'vitest';
import { dodgeAlone } from '../support/dodge.ts';

const { machine, guard, either } = brainsFor()({ name: 'boss' });
const HITBOXES = { fist: { width: 5, height: 2, x: 2.5 }, everywhere: { width: 200, height: 200 } };
const angry = guard('angry', ({ body }) => body.health <= body.maxHealth / 2);

const wait = (seconds, to, more) => ({ after: { seconds, to }, ...more });
const windUp = (seconds, to = 'jab', telegraph = 'jab') => wait(seconds, to, { telegraph });
const blow = (to = 'idle', box = 'fist', seconds = 0.2, attack = 'jab') =>
  wait(seconds, to, { attack, during: hitbox(box) });
const unavoidable = blow('idle', 'everywhere', 2);
const idle = wait(1, 'wind');
const brainOf = (states) => machine({ initial: Object.keys(states)[0], states });

function ring(states, body = {}, config = {}) {
  const boss = creature({ brain: brainOf(states), width: 1.5, height: 2, health: 10, hitboxes: HITBOXES, ...body });
  return scene({
    name: 'ring',
    hero,
    cast: { B: boss },
    level: `${'.\n'.repeat(12)}....@..............B..........\n${'#'.repeat(30)}`,
    ...config,
  });
}

/** The first attack's first case: its verdict, and the latest reaction in ticks. */
async function judged(tried, options = { distances: [2] }) {
  const result = await dodgeAlone(tried, options);
  const { cases } = result.attacks[0];
  const { verdict, latestReaction, witness, distance } = cases.find((each) => each.verdict !== 'safe') ?? cases[0];
  if (witness) expect(await playReplay(tried, witness)).toMatchObject({ ok: true, hitsTaken: 0 });
  return {
    verdict,
    ticks: latestReaction === null ? null : Math.round(latestReaction * 60),
    distance,
    ok: result.ok,
  };
}

const minion = (name, states, body) =>
  creature({
    name,
    brain: brainsFor()({ name }).machine({ initial: Object.keys(states)[0], states }),
    width: 0.5,
    height: 0.5,
    health: 1,
    ...body,
  });
const blast = ({ body }) => body.hero.hurt({ attack: 'blast', damage: 1, by: body });
const FUSE = { lit: wait(2, 'gone'), gone: { enter: (context) => [blast(context), context.body.remove()] } };
const firing = (kind, shot) => wait(0.2, 'idle', { attack: 'jab', enter: ({ body }) => body.fire(kind, shot) });

test.each([
  ['a plain wind-up', { idle, wind: windUp(0.8), jab: blow() }, 47],
  ['a wind-up that is the first state', { wind: windUp(1), jab: blow('wind') }, 59],
  [
    'a wind-up with a plain state in its middle',
    { idle, wind: windUp(0.6, 'hold'), hold: wait(0.2, 'flash'), flash: windUp(0.1), jab: blow() },
    53,
  ],
  ['two blows with a gap', { idle, wind: windUp(0.6), jab: blow('gap'), gap: wait(0.8, 'again'), again: blow() }, 35],
  [
    'one state that goes round to itself',
    {
      jab: wait(0.7, 'jab', {
        telegraph: 'jab',
        attack: 'jab',
        at: { seconds: 0.5, do: ({ body }) => body.strike('fist') },
      }),
    },
    29,
  ],
  [
    'a blow that is followed at once by another attack',
    { idle, wind: windUp(0.8), jab: blow('nova'), nova: blow('idle', 'everywhere', 2, 'nova') },
    47,
  ],
  [
    'a blow beside another region’s attack',
    {
      both: {
        parallel: true,
        states: {
          arm: { initial: 'idle', states: { idle, wind: windUp(0.8), jab: blow() } },
          eye: {
            initial: 'glow',
            states: { glow: windUp(1.1, 'beam', 'beam'), beam: blow('glow', 'everywhere', 0.1, 'beam') },
          },
        },
      },
    },
    47,
  ],
])('%s is escaped up to its last tick', async (_, states, ticks) => {
  expect(await judged(ring(states))).toMatchObject({ verdict: 'escape', ticks });
});

test.each([
  ['a wind-up that a later phase cuts short', { idle, wind: windUp(either(angry, 0.05, 0.8)), jab: blow() }, 2],
  ['a wind-up that is short only by chance', { idle, wind: windUp([0.8, 0.8, 0.05]), jab: blow() }, 2],
  [
    'a blow that a later phase makes unavoidable',
    {
      idle,
      wind: { telegraph: 'jab', after: { seconds: 0.3, choose: [{ if: angry, to: 'nova' }, { to: 'jab' }] } },
      jab: blow(),
      nova: unavoidable,
    },
    null,
  ],
  [
    'an unavoidable blow that is often a feint',
    { idle, wind: { telegraph: 'jab', after: { seconds: 0.3, pick: { idle: 2, jab: 1 } } }, jab: unavoidable },
    null,
  ],
])('%s fails with any seed', async (_, states, ticks) => {
  for (const seed of [1, 2, 3])
    expect(await judged(ring(states), { distances: [2], seed, without: ['jump', 'left', 'right'] })).toMatchObject({
      verdict: 'none',
      ticks,
    });
});

test('a boss too wide for the distance is tried as near as the hero can stand', async () => {
  const giant = ring({ idle: wait(1, 'jab'), jab: blow() }, { width: 8, contactDamage: 1 });
  expect(await judged(giant)).toMatchObject({ verdict: 'instant', distance: 2 });
});

test('a dive that misses at the usual distances is tried from where it was seen to hit', async () => {
  const hover = wait(4, 'wind', {
    update: ({ body }) => moveToward(body, { x: body.hero.x, y: 6 }, 8),
    exit: ({ body }) => body.move(0, 0),
  });
  const dive = { ...blow('idle', 'talon', 0.4), enter: ({ body }) => body.move(0, 60) };
  const flyer = ring(
    { idle: hover, wind: windUp(0.02), jab: dive },
    { gravity: 0, hitboxes: { talon: { width: 2, height: 2 } } },
  );
  expect(await judged(flyer, {})).toMatchObject({ verdict: 'none', distance: 0.1, ok: false });
});

test.each([
  ['a summoned bomb', minion('bomb', FUSE), undefined],
  [
    'a mine that sticks',
    projectile({
      brain: brainsFor()({ name: 'bomb' }).machine({ initial: 'lit', states: FUSE }),
      width: 0.4,
      height: 0.4,
      damage: 0,
      walls: 'stick',
    }),
    { vy: 20 },
  ],
])('%s is part of the attack that made it', async (_, bomb, shot) => {
  const { verdict, ticks } = await judged(
    ring({ idle, wind: windUp(0.5), jab: firing('bomb', shot) }, { fires: [bomb] }),
  );
  expect(verdict).toBe('escape');
  expect(ticks).toBeGreaterThan(140);
});

test('a scene’s own outcome does not end an attack early', async () => {
  const outcome = ({ world }) => (world.tick > 5 ? 'won' : undefined);
  expect(
    await judged(ring({ idle, wind: windUp(0.3), jab: unavoidable }, {}, { outcome }), {
      distances: [2],
      without: ['jump', 'left', 'right'],
    }),
  ).toMatchObject({ verdict: 'none' });
});

test('what a scene spawns meanwhile is no part of the attack', async () => {
  const wisp = minion(
    'wisp',
    { drift: { update: ({ body }) => moveToward(body, body.hero, 30) } },
    { contactDamage: 1, gravity: 0 },
  );
  const step = ({ world }) => world.tick % 30 === 0 && world.actors.length < 5 && world.spawn('wisp', { x: 15, y: 8 });
  expect(await judged(ring({ idle, wind: windUp(0.8), jab: blow() }, { fires: [wisp] }, { step }))).toMatchObject({
    verdict: 'escape',
    ticks: 47,
  });
});

test('a long blow that fills the room has no escape that the random search finds, but is not proved to have none, where there are too many ways to try them all', async () => {
  const tried = ring({ idle, wind: windUp(0.6), jab: unavoidable });
  const casesWith = async (budget) =>
    (await dodgeAlone(tried, { distances: [2], without: ['jump'], budget })).attacks[0].cases;
  const both = (outcome) => [outcome, outcome];
  expect(await casesWith(6000)).toMatchObject(both({ verdict: 'unknown', rough: true }));
  expect(await casesWith(100)).toMatchObject(both({ verdict: 'unknown', rough: false }));
});

test('an escape that the exact search does not come to is found by the random search, and replays', async () => {
  // He must run for all of the wind-up, which a search that tries waiting first finds last.
  const hitboxes = { wide: { width: 22, height: 200 } };
  const tried = ring({ idle, wind: windUp(2), jab: blow('idle', 'wide', 1) }, { hitboxes });
  const { attacks } = await dodgeAlone(tried, { distances: [4], without: ['jump', 'roll'], budget: 20_000 });
  const [open] = attacks[0].cases;
  expect(open).toMatchObject({ verdict: 'escape', rough: true });
  expect(await playReplay(tried, open.witness)).toMatchObject({ ok: true, hitsTaken: 0 });
});

test('a shot that is aimed at random is not safe because it missed once', async () => {
  const dart = projectile({ name: 'dart', width: 0.4, height: 0.4, lifetime: 1 });
  const enter = ({ body, random }) => body.fire('dart', { vx: body.facing * (random.chance(0.4) ? 20 : -20) });
  const tried = ring({ idle, wind: windUp(0.5), jab: wait(0.2, 'idle', { attack: 'jab', enter }) }, { fires: [dart] });
  for (const seed of [1, 2, 3, 4])
    expect(await judged(tried, { distances: [4], seed })).toMatchObject({ verdict: 'escape' });
});
