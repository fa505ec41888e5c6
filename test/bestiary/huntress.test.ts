import { huntressBrain } from 'foekit/bestiary';
import { duel } from 'foekit/scenes';
import { describe, expect, test } from 'vitest';
import { ofKind, steps, traced, until, viewOf } from '../support/worlds.js';

const FLOOR = 16;
const DEFAULTS = huntressBrain.spawn({ move() {}, health: 1, maxHealth: 1 }).tuning;

/** A duel in which her picks are fixed: `{ idle: 'jump', jump: 'aim' }`. Without `idle` she stands still. */
async function staged(picks = {}, { enraged = false, seed = 1, set = {}, exposed = false } = {}) {
  const phase = enraged ? 'enraged' : 'calm';
  const tables = Object.entries(picks).map(([after, move]) => [
    after,
    Object.fromEntries(Object.keys(DEFAULTS[phase][after]).map((name) => [name, Number(name === move)])),
  ]);
  const huntress = {
    enrageAt: enraged ? 1 : 0.5,
    [phase]: { rest: picks.idle ? [0] : [1000], ...Object.fromEntries(tables) },
  };
  const world = await duel.start({ seed, set: { huntress, ...set } });
  const [hero, her] = world.actors;
  hero.dodging = !exposed;
  const reach = (state) => until(world, () => her.brain.is(state));
  const leave = (state) => until(world, () => !her.brain.is(state));
  return { world, hero, her, reach, leave, entries: traced(world) };
}

const hitsOn = (actor, entries) => entries.filter((entry) => entry.event === 'hit' && entry.actor === actor.id);
const names = (effects) => effects.map(({ type, name }) => `${type} ${name}`);

describe('arena and damage', () => {
  test('they start 6 from the walls of an arena 32 wide, with no ceiling, and pass through each other', async () => {
    const { world, hero, her } = await staged();
    expect([hero.x, hero.y, her.x, her.y, hero.onFloor, her.onFloor]).toEqual([6, FLOOR, 26, FLOOR, true, true]);
    steps(world, 300, { right: true });
    expect(hero.x).toEqual(32 - 0.45);
    expect(hero.y).toEqual(FLOOR);
    expect(her.x).toBe(26);
    hero.move(0, -90);
    steps(world, 60, { right: true });
    expect(hero.y < -40).toBe(true);
    expect(hero.x).toEqual(32 - 0.45);
    steps(world, 400, { left: true });
    expect(hero.x).toBe(0.45);
  });

  test('a hit takes 1 of 10, gives 1 s of invulnerability and no knockback', async () => {
    const { world, hero, her, entries } = await staged(
      {},
      { exposed: true, set: { 'hero.slashEvery': 0, 'hero.slashTime': 0.15 } },
    );
    hero.teleport(26, FLOOR);
    steps(world, 130, { slash: true });
    for (const victim of [hero, her])
      expect(hitsOn(victim, entries).map(({ tick, health }) => [tick, health])).toEqual([
        [1, 9],
        [61, 8],
        [121, 7],
      ]);
    expect(hero.x).toBe(26);
    expect(her.x).toBe(26);
    expect(viewOf(hero).invulnerable).toBe(true);
    expect(her.staggered).toBe(false);
  });

  test('if both die in one tick, the hero wins', async () => {
    const { world, hero, her } = await staged({}, { exposed: true });
    hero.health = 1;
    her.health = 1;
    hero.teleport(26, FLOOR);
    world.step({ slash: true });
    expect(hero.health).toBe(0);
    expect(her.health).toBe(0);
    expect(world.outcome).toBe('won');
  });

  test.each([
    [1.07, 0, 1],
    [1.08, 0, 0],
    [0, 2.99, 1],
    [0, 3.02, 0],
  ])('her body is 1.25 by 3: %d aside and %d up is %i hits', async (aside, up, hits) => {
    const { world, hero, entries } = await staged({}, { exposed: true });
    hero.teleport(26 - aside, FLOOR - up);
    world.step();
    expect(hitsOn(hero, entries).map(({ name }) => name)).toEqual(Array(hits).fill('contact'));
  });

  test.each([
    [4.77, 0, 'right', 9],
    [4.78, 0, 'right', 10],
    [0, 6.3, 'down', 9],
    [0, 6.35, 'down', 10],
  ])('she can be hit in 2 by 3.5: from %d aside and %d up', async (aside, up, aim, health) => {
    const { world, hero, her } = await staged();
    hero.dodging = false;
    hero.teleport(26 - aside, FLOOR - up);
    world.step({ slash: true, down: aim === 'down' });
    expect(her.health).toBe(health);
  });

  test.each([
    [10, 6, 0.5, false],
    [10, 5, 0.5, true],
    [20, 10, 0.5, true],
    [10, 8, 0.8, true],
  ])('of %i health, at %i with enrageAt %d, enraged is %s', async (full, health, enrageAt, enraged) => {
    const world = await duel.start({ set: { huntress: { health: full, enrageAt } } });
    const entries = traced(world);
    world.actors[1].health = health;
    steps(world, 31);
    expect(entries.find(({ from }) => from === 'idle').cause.guards).toEqual(enraged ? ['enraged'] : []);
    expect(viewOf(world.actors[1]).phases).toEqual([enrageAt]);
  });
});

describe('her states', () => {
  const WAYS = {
    idle: {},
    jump: { idle: 'jump' },
    fall: { idle: 'jump', jump: 'fall' },
    run: { idle: 'run' },
    squat: { idle: 'squat' },
    dashOnFloor: { idle: 'squat' },
    aim: { idle: 'jump', jump: 'aim' },
    dashInAir: { idle: 'jump', jump: 'aim' },
    throwSword: { idle: 'throwSword' },
    throwSilk: { idle: 'jump', jump: 'throwSilk' },
    throwBarb: { idle: 'throwBarb' },
  };

  test('there are twelve', () => {
    expect(
      huntressBrain
        .describe()
        .root.states.map(({ name }) => name)
        .sort(),
    ).toEqual([...Object.keys(WAYS), 'dead'].sort());
  });

  test.each(Object.entries(WAYS))(
    '%s has its own animation, and dying in it puts everything back',
    async (state, picks) => {
      const { world, hero, her, reach, entries } = await staged(picks, { enraged: state === 'throwBarb' });
      reach(state);
      world.step();
      expect(viewOf(her).clips.map(({ name }) => name)).toEqual([state]);
      her.health = 0;
      steps(world, 120);
      hero.dodging = false;
      hero.teleport(her.x, FLOOR);
      steps(world, 600);
      expect(viewOf(her)).toMatchObject({ states: ['dead'], y: FLOOR, vx: 0, hitboxes: [], loops: [], hurtbox: null });
      expect(her.gravityScale).toBe(1);
      expect(her.openHitboxes).toEqual([]);
      expect(world.outcome).toBe('won');
      expect(hero.health).toBe(10);
      expect(entries.filter(({ event, name }) => event === 'enter' && name === 'dead')).toHaveLength(1);
    },
  );

  test('idle: she stops, and faces the hero on leaving', async () => {
    const { hero, her, leave } = await staged({ idle: 'throwSword' });
    hero.teleport(30, FLOOR);
    expect(her.brain.states).toEqual(['idle']);
    expect(her.facing).toBe(-1);
    leave('idle');
    expect(her.facing).toBe(1);
    const dashing = await staged({ idle: 'squat' });
    dashing.reach('dashOnFloor');
    dashing.reach('idle');
    expect(dashing.her.vx).toBe(0);
  });

  test('idle: she falls at any tick that she is dropping', async () => {
    const { world, her } = await staged();
    steps(world, 10);
    her.teleport(26, 10);
    world.step();
    expect(her.brain.states).toEqual(['fall']);
  });

  test.each(['jump', 'run'])('idle: picking %s off the floor is a fall', async (move) => {
    const { world, her, entries } = await staged({ idle: move });
    her.move(0, -10);
    her.teleport(26, 10);
    world.step();
    expect(entries.filter(({ event }) => event === 'enter').map(({ name }) => name)).toEqual(['fall']);
  });

  test('jump and fall: straight up at 25, a pick at the top, idle on landing', async () => {
    const { her, reach } = await staged({ idle: 'jump', jump: 'fall' });
    reach('jump');
    expect(her.vy).toBeCloseTo(-25 + 49 / 60, 9);
    expect(reach('fall')).toBe(Math.ceil((25 / 49) * 60));
    expect(FLOOR - her.y).toBeCloseTo((25 * 25) / (2 * 49), 1);
    expect(reach('idle')).toBe(31);
    expect(her.x).toBe(26);
    expect(her.y).toEqual(FLOOR);
  });

  test('run: at 12.5 with looping footsteps, until within 8.75', async () => {
    const { hero, her, reach } = await staged({ idle: 'run', run: 'squat' });
    reach('run');
    expect(viewOf(her)).toMatchObject({ vx: -12.5, loops: ['footsteps'] });
    reach('squat');
    expect(her.x - hero.x).toBeGreaterThan(8.75 - 12.5 / 60 - 1e-9);
    expect(her.x - hero.x).toBeLessThanOrEqual(8.75);
    expect(viewOf(her)).toMatchObject({ vx: 0, loops: [] });
  });

  test.each([
    [2, -1],
    [30, 1],
  ])('squat and dash: with the hero at %i she faces %i, waits 0.5 s and goes 12.5', async (heroX, side) => {
    const { world, hero, her, reach } = await staged({ idle: 'squat' });
    her.teleport(16, FLOOR);
    hero.teleport(heroX, FLOOR);
    reach('squat');
    expect(her.facing).toEqual(side);
    expect(viewOf(her).telegraph).toBe('floorDash');
    hero.teleport(32 - heroX, FLOOR);
    expect(steps(world, 29)).toEqual([]);
    expect(names(world.step())).toEqual(['visual dust', 'sound dash']);
    expect(her.brain.states).toEqual(['dashOnFloor']);
    expect(her.vx).toEqual(25 * side);
    expect(her.facing).toEqual(side);
    expect(reach('idle')).toBe(30);
    expect(her.x).toBeCloseTo(16 + 12.5 * side, 9);
  });

  test.each([
    [4, -1],
    [30, 1],
  ])('aim and dive: she hangs 0.5 s, then goes straight to the floor under x = %i', async (heroX, side) => {
    const { world, hero, her, reach } = await staged({ idle: 'jump', jump: 'aim' });
    reach('aim');
    const top = her.y;
    steps(world, 29);
    expect(her.x).toBe(26);
    expect(her.y).toEqual(top);
    expect(her.brain.states).toEqual(['aim']);
    hero.teleport(heroX, 8);
    expect(names(world.step())).toEqual(['visual gust', 'sound dash']);
    const { vx, vy } = her;
    expect(Math.hypot(vx, vy)).toBeCloseTo(37.5, 9);
    expect(vx / vy).toBeCloseTo((heroX - 26) / (FLOOR - top), 9);
    steps(world, 5);
    expect(her.vx).toEqual(vx);
    expect(her.vy).toEqual(vy);
    expect(her.facing).toEqual(side);
    reach('idle');
    expect(her.y).toEqual(FLOOR);
    expect(Math.abs(her.x - heroX) < 37.5 / 60).toBe(true);
    expect(her.gravityScale).toBe(1);
  });

  test('throwSword: at 0.65 s a sword flies level through the hero and out of the arena', async () => {
    const { world, hero, her, reach, entries } = await staged(
      { idle: 'throwSword', throwSword: 'squat' },
      { exposed: true },
    );
    reach('throwSword');
    expect(steps(world, 38)).toEqual([]);
    expect(names(world.step())).toEqual(['sound throw']);
    const [sword] = ofKind(world, 'sword');
    expect(viewOf(sword)).toMatchObject({
      vx: -31.25,
      hitboxes: [{ left: 26 - 2.45, top: FLOOR - 1.5 - 0.125, width: 4.9, height: 0.25 }],
    });
    expect(reach('squat')).toBe(21);
    her.timeScale = 0;
    until(world, () => ofKind(world, 'sword').length === 0);
    expect(sword.y).toEqual(FLOOR - 1.375);
    expect(sword.x < -2.45).toBe(true);
    expect(sword.x > -3).toBe(true);
    expect(hitsOn(hero, entries).map(({ name }) => name)).toEqual(['sword']);
  });

  test.each([
    [0, 0],
    [0.4, 24],
  ])('throwSilk: after a wind-up of %d, a square of 5.6 for 0.9 s, then idle', async (silkWindUp, ticks) => {
    const { world, her, reach } = await staged({ idle: 'throwSilk' }, { set: { 'huntress.silkWindUp': silkWindUp } });
    const silk = () => viewOf(her).hitboxes.find(({ attack }) => attack === 'silk');
    reach('throwSilk');
    expect(silk() ? 0 : until(world, silk)).toBe(ticks);
    expect(silk()).toMatchObject({ left: 26 - 2.8, top: FLOOR - 1.5 - 2.8, width: 5.6, height: 5.6 });
    expect(until(world, () => !silk())).toBe(54);
    expect(her.brain.states).toEqual(['idle']);
  });

  test('throwSilk: in the air she hangs still, and then picks', async () => {
    const { world, her, reach } = await staged({ idle: 'jump', jump: 'throwSilk', throwSilk: 'aim' });
    reach('throwSilk');
    const { y } = her;
    steps(world, 53);
    expect(her.y).toEqual(y);
    expect(reach('aim')).toBe(1);
  });

  test('throwBarb: a sound, and after 0.8 s 3 to 6 barbs, one in each column, 3 to 9 up', async () => {
    const counts = new Set();
    const heights = [];
    for (let seed = 1; seed <= 60; seed++) {
      const { world, her } = await staged({ idle: 'throwBarb' }, { enraged: true, seed });
      expect(names(world.step())).toEqual(['sound conjure']);
      expect(until(world, () => ofKind(world, 'barb').length > 0)).toBe(48);
      expect(her.brain.states).toEqual(['idle']);
      const barbs = ofKind(world, 'barb');
      expect(barbs.map(({ x }) => Math.floor((x / 32) * barbs.length))).toEqual(barbs.map((_, i) => i));
      counts.add(barbs.length);
      heights.push(...barbs.map(({ y }) => FLOOR - y));
    }
    expect([...counts].sort()).toEqual([3, 4, 5, 6]);
    expect([Math.floor(Math.min(...heights) * 2), Math.ceil(Math.max(...heights) * 2)]).toEqual([6, 18]);
  });

  test.each([
    [9, [3, 4, 5, 6]],
    [10, [1]],
  ])('throwBarb: with %i out she places %j', async (out, counts) => {
    const { world, her } = await staged({ idle: 'throwBarb' }, { enraged: true });
    for (let i = 0; i < out; i++) her.fire('barb');
    steps(world, 49);
    expect(counts).toContain(ofKind(world, 'barb').length - out);
  });

  test.each([
    ['floorDash', { idle: 'squat' }, 20],
    ['airDash', { idle: 'jump', jump: 'aim' }, 15],
    ['silk', { idle: 'throwSilk' }, 26],
    ['contact', { idle: 'throwSword' }, 26],
  ])('a hit is named %s', async (attack, picks, heroX) => {
    const { world, hero, entries } = await staged(picks, { exposed: true });
    hero.teleport(heroX, FLOOR);
    until(world, () => hero.health < 10);
    expect(hitsOn(hero, entries)[0].name).toBe(attack);
  });
});

describe('a barb', () => {
  async function barbAt(x, y, options) {
    const stage = await staged({}, options);
    stage.her.fire('barb', { x, y });
    const barb = stage.world.actors[2];
    return {
      ...stage,
      barb,
      reach: (state) => until(stage.world, () => barb.brain.is(state)),
      gone: () => ofKind(stage.world, 'barb').length === 0,
    };
  }

  test('bobs for 3 to 10 s, and shakes for 0.75 s', async () => {
    const bobs = [];
    for (let seed = 1; seed <= 60; seed++) {
      const { world, barb, reach } = await barbAt(16, 10, { seed });
      steps(world, 20);
      expect(barb.width).toBe(0.5);
      expect(barb.height).toBe(0.5);
      expect(barb.y > 10).toBe(true);
      expect(barb.y < 10.3).toBe(true);
      bobs.push((20 + reach('shake')) / 60);
      expect(reach('fly')).toBe(45);
    }
    expect([Math.floor(Math.min(...bobs)), Math.ceil(Math.max(...bobs))]).toEqual([3, 10]);
  });

  test("flies at 37.5 to where the hero's feet then are, hurts him, and breaks on the floor", async () => {
    const { world, hero, barb, reach, entries } = await barbAt(16, 10, { exposed: true });
    reach('shake');
    steps(world, 44);
    const { y } = barb;
    hero.teleport(10, FLOOR);
    world.step();
    expect(Math.hypot(barb.vx, barb.vy)).toBeCloseTo(37.5, 9);
    expect(barb.vx / barb.vy).toBeCloseTo(-6 / (FLOOR - y), 9);
    expect(steps(world, 30)).toMatchObject([
      { type: 'hit', name: 'barb' },
      { type: 'break', y: FLOOR },
    ]);
    expect(hitsOn(hero, entries)).toHaveLength(1);
  });

  test.each([
    ['breaks on a wall', 10, ['break barb']],
    ['goes when it leaves the arena', -30, []],
  ])('%s', async (_, heroY, effects) => {
    const { world, hero, reach, gone } = await barbAt(16, 10);
    hero.gravityScale = 0;
    hero.teleport(6, heroY);
    reach('fly');
    expect(names(steps(world, 60))).toEqual(effects);
    expect(gone()).toBe(true);
  });

  test('breaks when slashed', async () => {
    const { world, gone } = await barbAt(6, 13, { exposed: true });
    world.step({ up: true, slash: true });
    expect(gone()).toBe(true);
  });

  test('stays harmful after it has hurt the hero', async () => {
    const { world, hero } = await barbAt(6, 15, { exposed: true });
    steps(world, 100);
    expect(hero.health).toBe(8);
  });
});

describe.each([
  {
    phase: 'calm',
    health: 10,
    rests: [1, 15, 30],
    odds: {
      idle: { jump: 25, run: 25, squat: 30, throwSilk: 10, throwSword: 10 },
      jump: { aim: 50, fall: 30, throwSilk: 20 },
      run: { squat: 75, throwSilk: 25 },
      throwSword: { squat: 50, jump: 30, idle: 20 },
      throwSilk: { aim: 25, fall: 75 },
    },
  },
  {
    phase: 'enraged',
    health: 5,
    rests: [1, 15],
    odds: {
      idle: { jump: 25, throwSword: 35, throwSilk: 10, throwBarb: 20, squat: 10 },
      jump: { throwSilk: 50, fall: 30, aim: 20 },
      run: { throwSilk: 75, squat: 25 },
      throwSword: { jump: 50, throwSilk: 30, idle: 20 },
      throwSilk: { fall: 100 },
    },
  },
])('what she picks when $phase, within four standard errors', async ({ health, rests, odds }) => {
  const picks = { idle: [], jump: [], run: [], throwSword: [], throwSilk: [] };
  const waits = [];
  const world = await duel.start({ seed: 5 });
  const her = world.actors[1];
  world.hero.dodging = true;
  her.health = health;
  world.step();
  world.trace(({ actor, event, from, name, cause }) => {
    if (actor !== 2 || event !== 'transition' || cause.odds === undefined) return;
    if (her.health === health) picks[from].push(name);
    if (from === 'idle' && her.health === health) waits.push(Math.max(1, Math.round(cause.seconds * 60)));
  });
  steps(world, 1_200_000);
  // She only runs enraged if the phase changes in mid-run.
  for (let seed = 0; picks.run.length < 600; seed++) {
    const stage = await staged({ idle: 'run' }, { seed });
    stage.reach('run');
    stage.her.health = health;
    stage.leave('run');
    picks.run.push(stage.her.brain.states[0]);
  }

  function expectShares(draws, percents) {
    expect(draws.length).toBeGreaterThanOrEqual(600);
    expect([...new Set(draws)].map(String).sort()).toEqual(Object.keys(percents).sort());
    for (const [name, percent] of Object.entries(percents)) {
      const share = percent / 100;
      const seen = draws.filter((draw) => String(draw) === name).length / draws.length;
      expect(Math.abs(seen - share), name).toBeLessThanOrEqual(4 * Math.sqrt((share * (1 - share)) / draws.length));
    }
  }

  test.each(Object.keys(odds))('after %s', (after) => expectShares(picks[after], odds[after]));
  test('how long she rests', () =>
    expectShares(waits.slice(1), Object.fromEntries(rests.map((ticks) => [ticks, 100 / rests.length]))));
});

test('her brain runs on a body that is not an actor', () => {
  const calls = new Set();
  const body = {
    x: 20,
    y: 0,
    vx: 0,
    vy: 0,
    onFloor: true,
    facing: 1,
    health: 4,
    maxHealth: 10,
    hero: { x: 0, y: 0 },
    floorBelow: () => 0,
    wallToward: (side) => side * 30,
    shotsOut: () => 0,
  };
  for (const method of ['move', 'openHitbox', 'closeHitbox', 'fire', 'effect', 'sound', 'startLoop', 'stopLoop'])
    body[method] = (name) => calls.add(`${method} ${name}`);
  const brain = huntressBrain.spawn(body);
  for (let i = 0; i < 3000; i++) brain.tick(1 / 30);
  expect([...calls]).toEqual(expect.arrayContaining(['fire sword', 'fire barb', 'openHitbox silk', 'move -25']));
});
