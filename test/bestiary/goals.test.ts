// How the ready-made goals choose their targets and walk, in both views, and how creatures answer a hit.
import { brainsFor } from 'foekit';
import {
  avoidGoal,
  bat,
  chaser,
  field,
  goalMemory,
  meleeGoal,
  nearestTargetGoal,
  rangedGoal,
  retaliateGoal,
  stalker,
  strollGoal,
} from 'foekit/bestiary';
import { distanceBetween } from 'foekit/body';
import { creature, scene } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { throughJson } from '../support/brains.js';
import { ofKind, steps, until } from '../support/worlds.js';

const statue = creature({ name: 'statue', width: 0.6, height: 0.9, health: 999, knockback: 0 });
const villager = statue.variant({ name: 'villager', team: 'hero' });
const guard = statue.variant({ name: 'guard', team: 'foe', width: 0.9 });

const melee = meleeGoal({ priority: 5, speed: 3, damage: 1 });
const shoot = ({ body, memory }) => body.world.actor(memory.target).hurt({ attack: 'shot', damage: 1 });
const ranged = rangedGoal({ priority: 5, speed: 3, attack: 'shot', shoot });
const retaliate = retaliateGoal({ priority: 1 });
const targetAny = nearestTargetGoal({ priority: 2, accepts: ({ team }) => team === 'hero' });
const targetHero = nearestTargetGoal({ priority: 2, accepts: (other) => other === other.hero });
const targetVillager = nearestTargetGoal({ priority: 3, accepts: ({ kind }) => kind === 'villager' });

/** `B` is a brute with the given goals. `v` is a villager, and `G` a guard that blocks the brute. */
async function stage(perspective, level, goals, body = {}) {
  const { goalSelector } = brainsFor()({ name: 'brute', memory: goalMemory });
  const kind = creature({
    brain: goalSelector({ goals }),
    width: 0.9,
    height: 0.9,
    health: 999,
    knockback: 0,
    ...body,
  });
  const cast = { B: kind, v: villager, G: guard };
  const layers = { foe: { foe: true } };
  const world = await scene({ name: 'yard', perspective, level, hero: statue, cast, layers }).start();
  const [brute] = ofKind(world, 'brute');
  const { memory } = brute.brain;
  /** Plays, and returns each target that the brute had in turn. */
  const targets = (ticks, beforeTick = () => {}) => {
    const seen = [];
    for (let tick = 0; tick < ticks; tick++) {
      beforeTick(tick);
      world.step();
      if (memory.target !== seen.at(-1)) seen.push(memory.target);
    }
    return seen;
  };
  const hitBy = (by) => brute.hurt({ attack: 'shot', damage: 1, by });
  return { world, brute, memory, targets, hitBy, hero: world.hero, others: ofKind(world, 'villager') };
}

const floored = (row) => `.\n${row}\n${'#'.repeat(row.length)}`;

describe('retaliateGoal', () => {
  test.each([
    ['top-down', '.\n@.........B.........v\n.', 60],
    ['top-down', '.\n@.........B.........v\n.', 170],
    ['top-down', `@.......B.......v${'\n.'.repeat(8)}\n........v`, 40],
    ['side', floored('@.........B.........v'), 60],
  ])('%s: settles on one of several attackers that hit in turn: %j', async (perspective, level, period) => {
    const { hero, others, targets, hitBy } = await stage(perspective, level, { retaliate, melee });
    const all = [hero, ...others];
    const seen = targets(1800, (tick) => tick % period === 0 && hitBy(all[(tick / period) % all.length]));
    expect(seen.length).toBeLessThanOrEqual(6);
    expect(Math.min(...all.map(({ health }) => health))).toBeLessThan(985);
  });

  test('turns back to an earlier attacker that is much nearer', async () => {
    const { world, hero, others, memory, hitBy } = await stage('top-down', '@.B...........v', { retaliate, melee });
    for (const attacker of [hero, others[0], hero]) {
      hitBy(attacker);
      steps(world, 10);
      expect(memory.target).toBe(attacker.id);
    }
  });

  test.each([
    [{}, true],
    [{ range: 16 }, false],
    [{ range: 16, beyondRange: true }, true],
  ])('with %o, a hit from 25 tiles away is answered: %s', async (options, isAnswered) => {
    const goals = { retaliate: retaliateGoal({ priority: 1, ...options }), melee };
    const { world, hero, hitBy } = await stage('top-down', `@${'.'.repeat(24)}B`, goals);
    hitBy(hero);
    steps(world, 600);
    expect(hero.health < 999).toBe(isAnswered);
  });
});

/** In each of these the brute sees the hero and cannot reach him, while it can reach the farther villager. */
const OUT_OF_REACH = [
  ['a narrow passage', 'top-down', '####..........\n@.....B......v\n####..........', { width: 1.8 }],
  ['a pit', 'side', '.\n@.....B......v\n##...#########', {}],
  ['a guard', 'top-down', '####..........\n@..G..B......v\n####..........', {}],
  ['a guard', 'side', floored('@..G..B......v'), {}],
];

describe.each(OUT_OF_REACH)('a target behind %s, %s', (_, perspective, level, body) => {
  test.each([
    ['one goal', { targetAny, melee }],
    ['a goal of lower priority', { targetHero, targetVillager, melee }],
    ['a goal below retaliation', { retaliate, targetVillager, melee }],
  ])('is given up for the target of %s', async (_, goals) => {
    const { hero, others, targets, hitBy } = await stage(perspective, level, goals, body);
    const seen = targets(1000, (tick) => tick % 90 === 0 && hitBy(hero));
    expect(seen.filter(Boolean).slice(-2)).toEqual([hero.id, others[0].id]);
    expect(seen.length).toBeLessThanOrEqual(4);
    expect(others[0].health).toBeLessThan(997);
  });

  test('is kept while there is no other, and attacked once it can be reached', async () => {
    const { world, hero, brute, targets } = await stage(perspective, level, { targetHero, melee }, body);
    expect(targets(700).slice(1)).toEqual([hero.id]);
    expect(brute.health).toBe(999);
    const again = await world.scene.restore(throughJson(world.save()));
    for (const each of [world, again]) {
      each.hero.teleport(11.5, hero.y);
      steps(each, 400);
    }
    expect(hero.health).toBeLessThan(999);
    expect(again.hash()).toBe(world.hash());
  });
});

test('a creature that shoots keeps a target across a pit, and gives up one that is walled in', async () => {
  const across = await stage('side', OUT_OF_REACH[1][2], { targetHero, targetVillager, ranged });
  expect(across.targets(600).at(-1)).toBe(across.hero.id);
  expect(across.hero.health).toBeLessThan(999);

  const { hero, others, targets, hitBy } = await stage('top-down', '@#....B....v', {
    retaliate,
    targetVillager,
    ranged,
  });
  expect(targets(600, (tick) => tick % 90 === 0 && hitBy(hero)).at(-1)).toBe(others[0].id);
  expect(others[0].health).toBeLessThan(999);
});

test('the goals still run on a memory that has only the keys of the first release', async () => {
  const { walkCheck, walkTrip, formerAttackers, unreachableTargets, ...memory } = goalMemory;
  const brain = brainsFor()({ name: 'brute', memory }).goalSelector({ goals: { retaliate, melee } });
  const { hero, others, targets, hitBy } = await stage('top-down', '@#.B.......v', {}, { brain });
  targets(400, (tick) => tick % 150 === 0 && tick < 300 && hitBy(tick === 0 ? hero : others[0]));
  expect(others[0].health).toBeLessThan(999);
});

describe('no goal walks to its death or on the spot', () => {
  test.each([
    ['top-down', '@...B.G.......'],
    ['side', floored('@...B.G.......')],
  ])(
    '%s: an archer that backs into a guard stands, and goes on when the guard has left',
    async (perspective, level) => {
      const { world, brute } = await stage(perspective, level, { targetHero, ranged });
      let ticksOnTheSpot = 0;
      for (let tick = 0; tick < 600; tick++) {
        const { x, y } = brute;
        world.step();
        ticksOnTheSpot = brute.vx !== 0 && distanceBetween(brute, { x, y }) < 1e-6 ? ticksOnTheSpot + 1 : 0;
        expect(ticksOnTheSpot).toBeLessThan(40);
      }
      ofKind(world, 'guard')[0].remove();
      until(world, () => brute.x > 7, {}, 180);
    },
  );

  const stroll = strollGoal({ priority: 1, speed: 3, every: 0.3 });
  const avoid = avoidGoal({ priority: 1, speed: 3, range: 9, accepts: () => true });

  test.each([
    ['melee', { targetHero, melee }],
    ['ranged', { targetHero, ranged }],
    ['stroll', { stroll }],
    ['avoid', { avoid }],
  ])('%s stays on an island in a side view', async (_, goals) => {
    const { world, brute } = await stage('side', '.\n.\n.\n@......B.......\n##...######....', goals);
    const places = new Set();
    for (let tick = 0; tick < 900; tick++) {
      world.step();
      places.add(Math.floor(brute.x));
      expect(brute.y).toBe(4);
    }
    expect(places.size).toBeGreaterThan(1);
  });

  test('a flyer still flies in a side view', async () => {
    const { world, hero } = await stage('side', '.......B\n.\n@\n##', { targetHero, melee }, { gravity: 0 });
    until(world, () => hero.health < 999, {}, 400);
  });

  test.each([
    ['ranged, backed into a corner', '@..B', { targetHero, ranged }],
    ['stroll, between two guards', '@...GBG....', { stroll }],
  ])('%s', async (_, level, goals) => {
    const { world, brute } = await stage('top-down', level, goals);
    let longest = 0;
    for (let tick = 0, run = 0; tick < 900; tick++) {
      const before = { ...brute };
      world.step();
      run = (brute.vx || brute.vy) && distanceBetween(before, brute) === 0 ? run + 1 : 0;
      longest = Math.max(longest, run);
    }
    expect(longest).toBeLessThan(45);
  });
});

describe('a hit from an attacker behind a wall', () => {
  const WALLED = '.....#......\n..@..#..X...\n.....#......\n............';
  async function hitThroughWall(kind, config) {
    const world = await scene({ name: 'wall', hero: statue, ...config, cast: { ...config.cast, X: kind } }).start();
    const [victim] = ofKind(world, kind.name);
    world.sky = { hour: 0, dayLength: 0, raining: false };
    victim.hurt({ attack: 'bomb', damage: 0.5, by: world.hero });
    return { world, victim };
  }

  test.each([...[...'AWGS'].map((letter) => field.cast[letter]), chaser])('is answered by the $name', async (kind) => {
    const level = `${WALLED}\n............`;
    const { world } = await hitThroughWall(kind, { perspective: 'top-down', level });
    until(world, () => world.hero.health < 999, {}, 900);
  });

  test('makes a turtle run', async () => {
    const { world, victim } = await hitThroughWall(field.cast.T, { perspective: 'top-down', level: WALLED });
    steps(world, 10);
    expect(victim.brain.is('fleeAttacker')).toBe(true);
    steps(world, 100);
    expect(distanceBetween(victim, world.hero)).toBeGreaterThan(7.5);
  });

  test.each([stalker, bat])('tells the $name where the attacker is', async (kind) => {
    const { world, victim } = await hitThroughWall(kind, { level: '.....#......\n..@..#..X...\n############' });
    steps(world, 2);
    expect(victim.brain.memory.quarry).toMatchObject({ x: world.hero.x, y: world.hero.y });
  });
});
