import { archerBrain, archer as archerKind, field as fieldScene, items, shootBow, topDownHero } from 'foekit/bestiary';
import { archer as archerScene } from 'foekit/scenes';
import { projectile, scene } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { throughJson } from '../support/brains.js';
import { field, fieldLevel, isAbout, ROOTED } from '../support/field.js';
import { ofKind, steps, until, viewOf } from '../support/worlds.js';

const TRUE_AIM = { ...ROOTED, 'archer.shot.spread': 0 };
const everywhere = (letter) => (x, y) => (x > 3 || y > 3 ? letter : undefined);

/** Has the archer loose an arrow at the hero now, without waiting for its goals. */
function loose({ world, archer, hero }) {
  archer.thinking = false;
  archer.brain.memory.target = hero.id;
  archer.brain.send('loose');
  return world.actors.at(-1);
}

async function shotAt(distance, options = {}, arrange = () => {}) {
  const stage = await field({ ...options, set: { ...TRUE_AIM, ...options.set } });
  stage.heroAt(distance);
  arrange(stage);
  const arrow = loose(stage);
  return { ...stage, arrow, land: () => steps(stage.world, 60) };
}

const velocityOf = ({ vx, vy, extras }) => [vx, vy, extras.vz];

describe('arrows', () => {
  test('one starts 0.1 below the eyes at 32, aimed at a third of the height plus 0.2 of the distance', async () => {
    const { arrow } = await shotAt(10);
    const [vx, vy, vz] = velocityOf(arrow);
    expect(arrow.z).toBeCloseTo(1.64, 9);
    expect(Math.hypot(vx, vy, vz)).toBeCloseTo(32, 9);
    expect(vz / vx).toBeCloseTo((0.6 - 1.64 + 2) / 10, 9);
  });

  test('it falls at 20, and loses 1% of its speed every 0.05 s', async () => {
    const { world, arrow } = await shotAt(15);
    const [vx, , vz] = velocityOf(arrow);
    steps(world, 3);
    expect(arrow.vx / vx).toEqual(expect.closeTo(0.99, 7));
    expect((vz * 0.99 - arrow.extras.vz) / 0.05).toEqual(expect.closeTo(20, 0));
  });

  test('with no spread it hits a standing hero at every range from 2 to 15, for 3 to 5', async () => {
    const damages = new Set();
    for (let range = 2; range <= 15; range += 0.25) {
      const { hero, land } = await shotAt(range, { seed: range * 4 });
      land();
      damages.add(1e6 - hero.health);
    }
    expect([...damages].sort()).toEqual([3, 4, 5]);
  });

  test('its spread follows the difficulty, so hits are likelier on hard', async () => {
    const hits = {};
    for (const [difficulty, inaccuracy] of [
      ['easy', 10],
      ['hard', 2],
    ]) {
      const stage = await field({ set: { ...ROOTED, difficulty } });
      stage.heroAt(12);
      const sideways = Array.from({ length: 600 }, () => {
        const { vy } = loose(stage);
        steps(stage.world, 60);
        return vy / 32;
      });
      // The difference of two uniform draws has a standard deviation of 1 / √6.
      const deviation = Math.sqrt(sideways.reduce((sum, value) => sum + value * value, 0) / 600);
      expect(deviation / ((0.0172275 * inaccuracy) / Math.sqrt(6))).toBeCloseTo(1, 0.7);
      hits[difficulty] = stage.ticksOf('hit', 'arrow').length;
    }
    expect(hits.hard).toBeGreaterThan(hits.easy * 2);
  });

  test.each([32, 600])('at %i it stops at the near face of a wall, and sticks there for 60 s', async (speed) => {
    const { world, hero, arrow, land, heroAt } = await shotAt(10, { set: { 'archer.shot.speed': speed } }, ({ wall }) =>
      wall(31, 15, 25),
    );
    until(world, () => viewOf(arrow).hitboxes.length === 0);
    const { z } = arrow;
    heroAt(0.2);
    land();
    expect(arrow.x).toBe(30.95);
    expect(arrow.z).toEqual(z);
    expect(hero.health).toEqual(1e6);
    expect(until(world, () => !world.actor(arrow.id))).toBe(3540);
  });

  test('one that misses sticks in the ground, and one flies over a turtle', async () => {
    const { arrow, heroAt, land, add } = await shotAt(10);
    const turtle = add('turtle', 5);
    heroAt(10, 5);
    land();
    expect(arrow.z).toBe(0);
    expect(arrow.vx).toBe(0);
    expect(arrow.x > 40).toBe(true);
    expect(turtle.health).toBe(30);
  });

  test.each([false, true])(
    'it passes through no body, not another archer, nor an invulnerable one (%s)',
    async (justHurt) => {
      const { world, hero, land, add } = await shotAt(10);
      const friend = add('archer', 4);
      if (justHurt) friend.hurt({ attack: 'test', damage: 0 });
      land();
      expect(friend.health < 20).toEqual(!justHurt);
      expect(hero.health).toEqual(1e6);
      expect(ofKind(world, 'arrow')).toEqual([]);
    },
  );

  test.each([
    ['mainHand', 'offHand'],
    ['offHand', 'mainHand'],
  ])('with the bow in %s, it fires the tipped arrows in its %s', async (bowHand, otherHand) => {
    const { hero, land } = await shotAt(5, {}, ({ archer }) => [
      archer.equip(items.bow, bowHand),
      archer.equip(items.poisonArrows, otherHand),
    ]);
    land();
    expect(viewOf(hero).statuses).toEqual(['poisoned']);
  });

  test('power adds damage, punch adds knockback, and flame burns for 5 s', async () => {
    const results = [];
    for (const traits of [{}, { power: 2, punch: 1, flame: 1 }]) {
      const { world, hero, entries } = await shotAt(5, { set: { 'hero.knockback': 6 } }, ({ archer }) =>
        archer.equip({ ...items.bow, traits: { bow: true, ...traits } }),
      );
      steps(world, 600);
      const [first, ...burns] = entries.filter(({ event }) => event === 'hit');
      results.push({ damage: first.damage, thrown: hero.x - 35.5, burns: burns.length });
    }
    expect(results[1]).toEqual({
      damage: results[0].damage + 2,
      thrown: expect.closeTo(results[0].thrown * 4, 9),
      burns: 5,
    });
    expect(results[0].thrown > 0).toBe(true);
    expect(results[0].burns).toBe(0);
  });

  test('a game can replace the ammunition, and a custom bow the arrow', async () => {
    const quiver = { on: { loose: { do: shootBow((chosen) => ({ ...chosen, inflicts: [{ name: 'cursed' }] })) } } };
    const kind = archerKind.variant({
      brain: archerBrain.variant({ replace: { quiver } }),
      becomes: [],
      fires: [projectile({ name: 'bolt', width: 0.3, height: 0.3 })],
    });
    const custom = scene({
      name: 'range',
      perspective: 'top-down',
      level: fieldLevel(),
      hero: topDownHero,
      cast: { A: kind },
      tuning: fieldScene.tuning,
    });
    const { hero, arrow, land } = await shotAt(3, { scene: custom }, ({ archer }) =>
      archer.equip({ name: 'arbalest', slot: 'mainHand', traits: { bow: true, fires: 'bolt' } }),
    );
    land();
    expect(arrow.kind).toBe('bolt');
    expect(hero.has('cursed')).toBe(true);
  });

  test('only a bow can be fired', async () => {
    const { world } = await shotAt(5, {}, ({ archer }) => [archer.equip(items.sword), archer.equip(items.arrows)]);
    expect(world.actors).toHaveLength(2);
  });

  test('a shot has a pitch of 1 / (0.8 to 1.2), and each skeleton has its own soft step', async () => {
    const { world, heroAt, add } = await field({ set: { 'archer.health': 1e6, 'stray.health': 1e6 } });
    heroAt(10);
    add('stray', 10, 8, true);
    const sounds = steps(world, 12_000).filter(({ type }) => type === 'sound');
    const lengths = sounds.filter(({ name }) => name === 'bow').map(({ pitch }) => 1 / pitch);
    expect([Math.min(...lengths), Math.max(...lengths)]).toEqual([expect.closeTo(0.8, 1.3), expect.closeTo(1.2, 1.3)]);
    expect(new Set(sounds.filter(({ name }) => name !== 'bow').map(({ name, volume }) => `${name} ${volume}`))).toEqual(
      new Set(['archerStep 0.15', 'strayStep 0.15']),
    );
  });
});

describe('the sun', () => {
  const DAY = { timeOfDay: 'day', 'archer.health': 1e6, 'archer.ai': false };

  test('catches it at 4% every 0.05 s', async () => {
    const { world, archer } = await field({ set: DAY });
    let catches = 0;
    for (let i = 0; i < 60_000; i++) {
      world.step();
      if (archer.has('burning')) catches++;
      archer.cure('burning');
    }
    expect(isAbout(catches, 20_000, 0.04)).toBe(true);
  });

  test('it burns for 8 s from the last catch, at 1 a second', async () => {
    const { world, archer, ticksOf } = await field({ set: { ...DAY, 'archer.sun.chance': 1 } });
    steps(world, 600);
    expect(
      Math.abs(
        until({ step: () => world.step({}, [{ set: { timeOfDay: 'night' } }]) }, () => !archer.has('burning')) - 480,
      ),
    ).toBeLessThanOrEqual(1);
    const ticks = ticksOf('hit', 'burning');
    expect(1e6 - archer.health).toBe(17);
    expect(new Set(ticks.slice(1).map((tick, i) => tick - ticks[i]))).toEqual(new Set([60]));
  });

  test.each([
    ['at night', '.', { timeOfDay: 'night' }, false],
    ['in shade', ':', {}, false],
    ['in shade while it rains', ':', { rain: true }, false],
    ['in water', '~', {}, true],
    ['in snow', '*', {}, true],
    ['in rain', '.', { rain: true }, true],
  ])('%s it does not catch', async (_, letter, set, putsOut) => {
    const { world, archer } = await field({ paint: everywhere(letter), set: { ...DAY, ...set } });
    steps(world, 900);
    expect(archer.health).toBe(1e6);
    archer.afflict({ name: 'burning', seconds: 8 });
    world.step();
    expect(archer.has('burning')).toBe(!putsOut);
  });

  test.each([
    ['leatherHelmet', 55],
    ['goldHelmet', 77],
    ['ironHelmet', 165],
  ])('a %s wears by 0 or 1 instead, and breaks at %i', async (helmet, durability) => {
    const { world, archer } = await field({ set: { ...DAY, 'archer.sun.chance': 1 } });
    archer.equip(items[helmet]);
    const wears = [];
    let effects;
    while (archer.gear.head) {
      wears.push(archer.gear.head.wear ?? 0);
      effects = steps(world, 3);
    }
    expect([...new Set(wears)]).toEqual(Array.from({ length: durability }, (_, i) => i));
    expect([isAbout(durability, wears.length, 0.5), archer.has('burning'), effects]).toMatchObject([
      true,
      false,
      [{ type: 'break', name: items[helmet].name }],
    ]);
  });

  test('a pumpkin never wears', async () => {
    const { world, archer } = await field({ set: { ...DAY, 'archer.sun.chance': 1 } });
    archer.equip(items.pumpkin);
    steps(world, 3000);
    expect(archer.gear.head).toEqual(items.pumpkin);
    expect(archer.health).toEqual(1e6);
  });

  test('day and night hold still, and a cycle goes round', async () => {
    const days = async (timeOfDay) => {
      const { world } = await field({ set: { ...DAY, timeOfDay, dayLength: 10 } });
      return Array.from({ length: 1200 }, () => world.step() && world.isDay).filter(Boolean).length;
    };
    expect([await days('day'), await days('night'), await days('cycle')]).toEqual([1200, 0, expect.closeTo(600, -1)]);
  });
});

async function crowd(count, set) {
  const { world } = await field({ set });
  return Array.from({ length: count }, () => world.spawn('archer', { x: 30, y: 20 }));
}

describe('spawning', () => {
  test.each([0, 0.5, 1])('at a local difficulty of %d', async (localDifficulty) => {
    const archers = await crowd(6000, { localDifficulty });
    const count = (holds) => archers.filter(holds).length;
    const pieces = archers.flatMap(({ gear }) => Object.values(gear).filter(({ armour }) => armour));
    expect({
      bow: count(({ gear }) => gear.mainHand.traits.bow),
      armour: isAbout(
        count(({ gear }) => gear.feet),
        6000,
        0.15 * localDifficulty,
      ),
      enchantedBow: isAbout(
        count(({ gear }) => gear.mainHand.traits.enchanted),
        6000,
        0.25 * localDifficulty,
      ),
      enchantedArmour: isAbout(
        pieces.filter(({ traits }) => traits.enchanted).length,
        pieces.length,
        0.5 * localDifficulty,
      ),
      looter: isAbout(
        count(({ brain }) => brain.memory.loots),
        6000,
        0.55 * localDifficulty,
      ),
    }).toEqual({ bow: 6000, armour: true, enchantedBow: true, enchantedArmour: true, looter: true });
  });

  test.each([true, false])('a looter (%s) picks up what is better, and leaves what it had', async (loots) => {
    const { world, archer } = await field();
    archer.brain.memory.loots = loots;
    archer.equip(items.goldHelmet);
    for (const item of [items.sword, items.leatherHelmet, items.ironHelmet, items.flameBow, items.skull])
      world.drop(item, archer);
    world.drop(items.ironChestplate, { x: 33, y: 20 });
    steps(world, 10);
    expect(archer.gear).toEqual(
      loots ? { mainHand: items.flameBow, head: items.ironHelmet } : { mainHand: items.bow, head: items.goldHelmet },
    );
    expect(world.drops).toHaveLength(6);
  });

  test('armour lessens damage', async () => {
    const { archer } = await field();
    archer.equip(items.ironChestplate);
    archer.hurt({ attack: 'test', damage: 10 });
    expect(archer.health).toBeCloseTo(20 - 7.6, 9);
  });

  test.each([
    ['10-31', 0.25],
    ['2026-10-31', 0.25],
    ['10-30', 0],
  ])('on %s, %d wear a pumpkin, a tenth of them lit', async (date, chance) => {
    const pumpkins = (await crowd(4000, { date })).flatMap(({ gear }) => gear.head?.name ?? []);
    expect([
      isAbout(pumpkins.length, 4000, chance),
      isAbout(pumpkins.filter((name) => name === 'lit pumpkin').length, pumpkins.length, 0.1),
    ]).toEqual([true, true]);
  });

  test('a pumpkin does not replace a helmet, and a wrong date is refused', async () => {
    const archers = await crowd(500, {
      date: '10-31',
      localDifficulty: 1,
      'archer.spawn.armour': 1,
      'archer.spawn.pumpkin': 1,
    });
    expect(archers.every(({ gear }) => gear.head)).toBe(true);
    expect(archers.some(({ gear }) => gear.head.armour)).toBe(true);
    await expect(field({ set: { date: '31/10' } })).rejects.toThrow('expected text such as "06-21"');
  });
});

describe('powder snow', () => {
  const snowy = (set) => field({ paint: everywhere('*'), set });

  test.each([false, true])('after 7 s it converts, and 15 s later is a stray (silent: %s)', async (silent) => {
    const { world, archer } = await snowy({ 'archer.silent': silent });
    archer.equip(items.ironHelmet);
    archer.health = 13;
    expect(until(world, () => viewOf(archer).statuses.includes('converting'))).toBe(421);
    steps(world, 899);
    expect(archer.kind).toBe('archer');
    expect(world.step().map(({ name }) => name)).toEqual(silent ? [] : ['convert']);
    expect(viewOf(world.actor(2))).toMatchObject({
      kind: 'stray',
      health: 13,
      gear: { mainHand: items.bow, head: items.ironHelmet },
    });
    steps(world, 2000);
    expect(world.actor(2).has('converting')).toBe(false);
    expect(world.actor(2).health).toBe(13);
    expect(world.outcome).toBeUndefined();
  });

  test.each([400, 1000])('leaving it after %i ticks cancels both counts', async (ticks) => {
    const { world, archer, hero } = await snowy({ difficulty: 'peaceful' });
    steps(world, ticks);
    archer.teleport(hero.x, hero.y);
    world.step();
    archer.teleport(30, 20);
    expect(until(world, () => archer.has('converting'))).toBe(421);
    expect(until(world, () => archer.kind === 'stray')).toBe(900);
  });

  test.each([
    ['dead', { health: 0 }],
    ['switched off', { thinking: false }],
  ])('one that is %s does not convert', async (_, change) => {
    const { world, archer, ticksOf } = await snowy();
    steps(world, 1300);
    Object.assign(archer, change);
    steps(world, 2000);
    expect(ticksOf('spawn', 'stray')).toEqual([]);
  });

  test('it freezes and hurts other creatures', async () => {
    const { world, add } = await snowy();
    const turtle = add('turtle', 20);
    steps(world, 600);
    expect(turtle.has('frozen')).toBe(true);
    expect(turtle.health).toBe(23);
  });

  test("a stray's arrows slow their victim to 0.85 for 30 s", async () => {
    const { world, hero, archer, heroAt } = await field({ set: { 'stray.shot.spread': 0 } });
    archer.become('stray');
    heroAt(5);
    loose({ world, hero, archer });
    until(world, () => hero.has('slowed'));
    const { x } = hero;
    steps(world, 60, { right: true });
    expect(hero.x - x).toEqual(expect.closeTo(5.6 * 0.85, 9));
    expect(until(world, () => !hero.has('slowed'))).toBe(1740);
  });
});

describe('dying', () => {
  test.each([
    ['chargedBlaster', 'archer', ['skull']],
    ['blaster', 'archer', []],
    ['chargedBlaster', 'stray', []],
  ])('a %s that kills three of %s yields %j', async (killer, kind, drops) => {
    const { world } = await field();
    const victims = [0, 1, 2].map((i) =>
      Object.assign(world.spawn(kind, { x: 2 + i / 2, y: 3 }), { thinking: false, health: 1 }),
    );
    world.spawn(killer, { x: 3, y: 2 });
    until(world, () => victims.every(({ health }) => health === 0));
    expect(world.drops.map(({ item }) => item.name)).toEqual(drops);
  });

  test.each([
    ['hero', 0.085],
    ['wolf', 0],
  ])('killed by a %s it drops each item at %d, and never a pumpkin', async (killer, chance) => {
    const { world, hero, add } = await field();
    const by = killer === 'hero' ? hero : add('wolf', 9);
    const counts = { bow: 0, 'iron chestplate': 0, pumpkin: 0 };
    for (let i = 0; i < 2000; i++) {
      const victim = add('archer', 0);
      for (const item of [items.pumpkin, items.ironChestplate]) victim.equip(item);
      victim.hurt({ attack: 'test', damage: 99, by });
      for (const drop of world.drops) [counts[drop.item.name]++, world.take(drop)];
    }
    expect(isAbout(counts.bow, 2000, chance)).toBe(true);
    expect(isAbout(counts['iron chestplate'], 2000, chance)).toBe(true);
    expect(counts.pumpkin).toBe(0);
  });
});

test('riding, it sits 0.6 below the seat, steers, turns with its mount, and still shoots', async () => {
  const { world, archer, hero, heroAt, reach } = await field({
    paint: (x, y) => (x === 31 && y === 20 ? 'S' : undefined),
    set: { 'archer.shot.spread': 0 },
  });
  const spider = archer.mount;
  heroAt(12);
  reach('circle');
  steps(world, 10);
  expect(archer.x).toEqual(spider.x);
  expect(archer.y).toEqual(spider.y);
  expect(archer.z).toEqual(expect.closeTo(0.3, 9));
  expect(archer.heading).toEqual(spider.heading);
  expect(Math.hypot(spider.vx, spider.vy)).toEqual(expect.closeTo(1.9, 9));
  expect(spider.x !== 31.5).toBe(true);
  expect(archer.gaze.x > 0.9).toBe(true);
  steps(world, 600);
  expect(hero.health < 1e6).toBe(true);
  expect(spider.health).toBe(10);
  spider.health = 0;
  world.step();
  expect(archer.mount).toBeUndefined();
  expect(archer.z).toBe(0);
});

test('a save holds conversion and burning, and a view sent as JSON shows them without running any AI', async () => {
  const { world, heroAt, add } = await field({
    paint: (x) => (x < 32 && x > 3 ? '*' : undefined),
    set: { ...ROOTED, timeOfDay: 'day', 'archer.health': 99 },
  });
  add('archer', 5, 5, true);
  heroAt(10);
  steps(world, 600);
  const hash = world.hash();
  const [, converting, alight] = throughJson(world.view()).actors;
  expect(converting.statuses).toEqual(expect.arrayContaining(['aggressive', 'converting']));
  expect(alight.statuses).toEqual(expect.arrayContaining(['burning']));
  world.gizmos();
  const resumed = await archerScene.restore(throughJson(world.save()));
  expect(resumed.hash()).toBe(hash);
  for (const each of [world, resumed]) steps(each, 900);
  expect(resumed.hash()).toEqual(world.hash());
  expect(resumed.actors[1].kind).toBe('stray');
});
