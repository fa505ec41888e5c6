import { distanceBetween } from 'foekit/body';
import { timeline } from 'foekit/inspector';
import { bots, check } from 'foekit/lab';
import { parseLevel } from 'foekit/level';
import { findPath } from 'foekit/nav';
import { horde } from 'foekit/scenes';
import { playReplay, record } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { TimelineSource } from '../../src/inspector/sources/timeline-source.js';
import { ofKind, steps, traced, until } from '../support/worlds.js';

const LASTING = { 'hero.health': 10_000, torch: 600 };
const start = (count, set, seed) => horde.start({ seed, set: { count, ...set } });
const inLevel = (text) => horde.start({ level: parseLevel(text), set: LASTING });
const gapOf = (actor) =>
  distanceBetween(
    actor,
    actor.nearest(99, ({ kind }) => kind === 'chaser'),
  );

function play(world, bot, ticks = Infinity, stepper = world) {
  const decide = bots[bot](world);
  for (let i = 0; i < ticks && !world.outcome; i++) stepper.step(decide(world));
  return world;
}

function keysFor({ x, y }, [left, right, up, down]) {
  const slack = 0.41 * Math.max(Math.abs(x), Math.abs(y));
  return { [left]: x < -slack, [right]: x > slack, [up]: y < -slack, [down]: y > slack };
}

function circling({ hero, level, actors, tick }) {
  const toward = ({ x, y }) => ({ x: x - hero.x, y: y - hero.y });
  const [beacon] = actors
    .slice(1, 4)
    .filter(({ health, maxHealth }) => health < maxHealth)
    .sort((a, b) => distanceBetween(a, hero) - distanceBetween(b, hero));
  const { x, y } = toward(beacon);
  const stray = distanceBetween(beacon, hero) - 1.5;
  const way = stray > 0.7 ? toward(findPath(level, hero, beacon).points[1]) : { x: x * stray - y, y: y * stray + x };
  const foe = hero.nearest(2.5, ({ team }) => team === 'foe');
  const blow = foe && { ...keysFor(toward(foe), ['aimLeft', 'aimRight', 'aimUp', 'aimDown']), slash: tick % 2 === 0 };
  return { ...keysFor(way, ['left', 'right', 'up', 'down']), ...blow };
}

test.each([1, 900, 10_000])('a count of %i gives that many chasers, none near the hero', async (count) => {
  const world = await start(count);
  expect(ofKind(world, 'chaser')).toHaveLength(count);
  expect(world.hero.within(6)).toEqual([]);
});

test('the count is 2,000 by default, and at most 10,000', async () => {
  expect(horde.tunables.find(({ name }) => name === 'count').value).toBe(2000);
  await expect(start(10_001)).rejects.toThrow(/count.*10000/);
});

describe('a chaser', () => {
  test('finds its way round a wall, and winds up before it bites', async () => {
    const world = await inLevel('c.#.@\n..#..\n..#..\n.....');
    const entries = traced(world);
    until(world, () => world.hero.health < 10_000, {}, 400);
    const [crouch, bite] = entries.filter(({ event, kind }) => event === 'enter' && kind === 'chaser');
    expect(crouch.name).toBe('crouch');
    expect(bite.name).toBe('bite');
    expect(bite.tick - crouch.tick).toBe(30);
    expect(world.tick).toEqual(bite.tick);
  });

  test.each(['speed', 'acceleration'])('refuses a %s below 0 at the start, not in the fight', async (name) => {
    await expect(start(1, { [`chaser.${name}`]: -1 })).rejects.toThrow(`chaser.${name}`);
  });

  test('misses a hero who steps aside during the wind-up', async () => {
    const world = await inLevel('c...@\n.....\n.....\n.....');
    const { brain } = world.actors[1];
    until(world, () => brain.telegraph);
    steps(world, 15, { down: true });
    until(world, () => brain.is('rest'));
    expect(world.hero.health).toBe(10_000);
  });

  test('takes a way that has just been opened', async () => {
    const world = await inLevel('c.#..@\n..#...\n..#...');
    steps(world, 120);
    expect(world.actors[1].x).toBeLessThan(2);
    world.setTile(2, 2, 'empty');
    until(world, () => world.hero.health < 10_000, {}, 400);
  });
});

describe('a thousand that press on a hero who stands still', () => {
  async function gapsAfter(set) {
    const world = await start(1000, { ...LASTING, ...set });
    steps(world, 720);
    const chasers = ofKind(world, 'chaser');
    expect(chasers.filter((each) => distanceBetween(each, world.hero) < 16).length).toBeGreaterThan(850);
    return chasers.map(gapOf).sort((a, b) => a - b);
  }

  test('close in, but do not pile up', async () => {
    const gaps = await gapsAfter({});
    // Their bodies are 0.5 wide.
    expect(gaps[0]).toBeGreaterThan(0.4);
    expect(gaps[10]).toBeGreaterThan(0.5);
  });

  test('would, if they asked for no room', async () => {
    expect((await gapsAfter({ 'chaser.room': 0.1 }))[500]).toBeLessThan(0.25);
  });
});

describe('the game', () => {
  test('is won by lighting the beacons, which burn the horde', async () => {
    const world = await start(300, { 'hero.health': 100 });
    const entries = traced(world);
    expect(play(world, 'masher').outcome).toBe('won');
    expect(world.view().caption).toMatch(/^Beacons lit 3 of 3/);
    expect(entries.filter(({ event, name }) => event === 'hit' && name === 'flare').length).toBeGreaterThan(20);
  });

  test('is won at its default settings by circling each beacon and slashing at the nearest', async () => {
    const world = await horde.start({ seed: 2 });
    while (!world.outcome) world.step(circling(world));
    expect(world.outcome).toBe('won');
  });

  test('is lost to bites, or when the torch burns out', async () => {
    const bitten = play(await start(100), 'idle');
    expect(bitten.outcome).toBe('lost');
    expect(bitten.hero.health).toBe(0);
    const benighted = play(await start(100, { torch: 1 }), 'idle');
    expect(benighted.outcome).toBe('lost');
    expect(benighted.hero.health).toBe(20);
    expect(benighted.tick).toBe(60);
  });

  test('in a level with no beacon is won by killing all', async () => {
    expect(play(await inLevel('c...@..c'), 'masher', 600).outcome).toBe('won');
  });

  test('passes check', async () => {
    expect((await check(horde, { set: { count: 40 }, runs: 3 })).findings).toEqual([]);
  });
});

test('the shared field leaves saves, rewinds and replays exact', async () => {
  const world = await start(200);
  const recorder = record(world);
  play(world, 'masher', 100, recorder);
  const [snapshot, save] = [world.snapshot(), JSON.stringify(world.save())];
  const hash = play(world, 'masher', 150, recorder).hash();
  expect(await playReplay(horde, JSON.parse(JSON.stringify(recorder.replay())))).toMatchObject({ ok: true });
  expect(play(await horde.restore(JSON.parse(save)), 'masher', 150).hash()).toBe(hash);

  // A copy shares the level, and so the field, and pulls it the other way between any two ticks.
  const other = world.copy();
  world.rewind(snapshot);
  const step = (input) => [other.step({ left: true }), world.step(input)];
  expect(play(world, 'masher', 150, { step }).hash()).toBe(hash);
});

test('a view of an area has those in it, and the hero', async () => {
  const world = await start(400);
  const inside = world.view().actors.filter(({ x, y, role }) => role === 'hero' || (x >= 2 && x <= 12 && y <= 8));
  expect(inside.length).toBeGreaterThan(5);
  expect(world.view({ left: 2, top: 0, width: 10, height: 8 }).actors).toEqual(inside);
  expect(() => world.view({ left: 2 })).toThrow('view › area.top');
});

test('of a crowd, the inspector lists the hero and the hundred nearest', async () => {
  const world = await start(400);
  const nearest = [world.hero, ...world.hero.within(99).slice(0, 100)].map(({ id }) => id).sort((a, b) => a - b);
  expect(new TimelineSource(timeline(world)).listActors().map(({ id }) => id)).toEqual(nearest);
});
