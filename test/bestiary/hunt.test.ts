import { bat, hero, leader, stalker } from 'foekit/bestiary';
import { distanceBetween } from 'foekit/body';
import { bots } from 'foekit/lab';
import { parseLevel, tileAt } from 'foekit/level';
import { findPlatformPath } from 'foekit/nav';
import { hunt } from 'foekit/scenes';
import { scene } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { throughJson } from '../support/brains.js';
import { ofKind, steps, traced, until } from '../support/worlds.js';

const cave = (level, set, seed) =>
  scene({ name: 'cave', hero, cast: { S: stalker, B: bat, L: leader }, level }).start({
    seed,
    set: { 'hero.health': 1000, ...set },
  });
const hall = (row, above = '.') => `${'.\n'.repeat(3)}${above}\n${'.\n'.repeat(7)}${row}\n${'#'.repeat(row.length)}`;
const doing = (world, node) => world.actors.filter(({ brain }) => brain?.states.includes(node));
const starts = (entries, name) => entries.filter((entry) => entry.event === 'start' && entry.name === name);

describe('stalkers', () => {
  test.each([1, 2])('pounce %i at a time, and all get turns', async (atOnce) => {
    const world = await cave(hall('....S.S.......@.......S.S.....'), { 'stalker.atOnce': atOnce });
    const entries = traced(world);
    let most = 0;
    for (let i = 0; i < 2400; i++) {
      world.step();
      most = Math.max(most, doing(world, 'strike').length);
    }
    expect(most).toBe(atOnce);
    const turns = ofKind(world, 'stalker').map(
      ({ id }) => starts(entries, 'pounce').filter(({ actor }) => actor === id).length,
    );
    expect(Math.min(...turns)).toBeGreaterThanOrEqual(3);
    expect(world.hero.health).toBeLessThan(990);
  });

  test('the next takes its turn as soon as the one that is pouncing dies', async () => {
    const world = await cave(hall('....S...@...S....'));
    until(world, () => doing(world, 'pounce').length > 0);
    const [first] = doing(world, 'pounce');
    first.health = 0;
    steps(world, 2);
    expect(doing(world, 'crouch').map(({ id }) => id)).toEqual([5 - first.id]);
    expect(world.view().actors.flatMap(({ hitboxes }) => hitboxes)).toEqual([]);
  });

  test('one that sees the hero brings those in earshot, and no others', async () => {
    const world = await cave(hall(`.@${'.'.repeat(11)}S${'.'.repeat(17)}S${'.'.repeat(25)}S..`));
    steps(world, 5);
    expect(ofKind(world, 'stalker').map(({ brain }) => [brain.memory.sees, brain.is('chase')])).toEqual([
      [true, true],
      [false, true],
      [false, false],
    ]);
  });

  test('those that set out from one spot string out', async () => {
    const world = await cave(hall(`.@${'.'.repeat(25)}SSS.`), { 'stalker.sight': 40 });
    const pack = ofKind(world, 'stalker');
    for (const each of pack) each.teleport(28, each.y);
    steps(world, 120);
    const [first, second, third] = pack.map(({ x }) => x).sort((a, b) => a - b);
    expect(Math.min(second - first, third - second)).toBeGreaterThan(pack[0].width);
  });

  test('they give up a hero whom none has seen for a while', async () => {
    const world = await cave(hall(`.@${'.'.repeat(11)}S.S${'.'.repeat(40)}`));
    steps(world, 30);
    world.hero.teleport(54, world.hero.y);
    expect(until(world, () => doing(world, 'prowl').length === 2)).toBeGreaterThan(300);
  });

  test.each([
    [2.5, 19],
    [7.5, 16],
    [15.5, 13],
    [23.5, 13],
    [29.5, 16],
    [31.5, 10],
    [42.5, 10],
    [48.5, 19],
    [56.5, 10],
  ])('in the hunt, they get to a hero who stands at %d, %d', async (x, y) => {
    const world = await hunt.start({ set: { 'hero.health': 1000 } });
    for (const other of [...ofKind(world, 'bat'), ...ofKind(world, 'leader')]) other.thinking = false;
    world.hero.teleport(x, y);
    const pack = ofKind(world, 'stalker');
    const arrived = new Set();
    until(
      world,
      () => {
        for (const each of pack) each.brain.send('alert', world.hero);
        for (const each of doing(world, 'crouch')) arrived.add(each);
        return arrived.size === pack.length;
      },
      {},
      3600,
    );
    expect(world.hero.x).toEqual(x);
    expect(world.hero.y).toEqual(y);
    expect(world.hero.onFloor).toBe(true);
  });
});

describe('bats', () => {
  test('flock without touching, keep off the walls, and stay near their roost', async () => {
    const world = await hunt.start({ seed: 2 });
    const bats = ofKind(world, 'bat').filter(({ x }) => x < 30);
    let [closest, widest, farthest] = [Infinity, 0, 0];
    for (const other of world.actors) if (other.kind === 'stalker') other.remove();
    for (let i = 0; i < 1200; i++) {
      world.step();
      const gaps = bats.flatMap((a, n) => bats.slice(n + 1).map((b) => distanceBetween(a, b)));
      [closest, widest] = [Math.min(closest, ...gaps), Math.max(widest, ...gaps)];
      farthest = Math.max(farthest, ...bats.map((each) => distanceBetween(each, each.brain.memory.roost)));
      expect(bats.filter(({ onFloor }) => onFloor)).toEqual([]);
    }
    expect(closest > 0.7, `${[closest, widest, farthest]}`).toBe(true);
    expect(widest < 12, `${[closest, widest, farthest]}`).toBe(true);
    expect(farthest < 10, `${[closest, widest, farthest]}`).toBe(true);
  });

  test('dive one at a time, each after a screech, and hurt a hero who stands still', async () => {
    const world = await cave(hall('..............@...............', '..........B..B..B..B'));
    const entries = traced(world);
    for (let i = 0; i < 2400; i++) {
      world.step();
      expect(doing(world, 'dive').length).toBeLessThan(2);
    }
    const [screeches, swoops] = [starts(entries, 'screech'), starts(entries, 'swoop')];
    expect(new Set(swoops.map(({ actor }) => actor)).size).toBe(4);
    expect(new Set(swoops.map(({ tick }, i) => tick - screeches[i].tick))).toEqual(new Set([36]));
    expect(1000 - world.hero.health).toBeGreaterThan(0.8 * swoops.length);
  });

  test('swoop through a plank at a hero who shelters under it', async () => {
    const world = await cave(`.\n.\n.....B\n.\n.\n${'='.repeat(20)}\n.\n.\n.\n.........@\n${'#'.repeat(20)}`);
    const [flier] = ofKind(world, 'bat');
    until(world, () => flier.brain.is('swoop'));
    expect(flier.y <= 5).toBe(true);
    expect(world.hero.health).toBe(1000);
    until(world, () => !flier.brain.is('swoop'));
    expect(world.hero.health).toBe(999);
  });

  test('scatter from a hero who comes near, and fall when they die', async () => {
    const world = await cave(hall('..............@...............', '..............B'), { 'bat.atOnce': 0 });
    const [flier] = ofKind(world, 'bat');
    flier.teleport(world.hero.x + 1, world.hero.y - 1.5);
    expect(until(world, () => flier.brain.is('scatter'))).toBeLessThan(8);
    expect(until(world, () => distanceBetween(flier, world.hero) > 4)).toBeLessThan(90);
    flier.health = 0;
    until(world, () => flier.onFloor, {}, 60);
  });
});

describe('the leader', () => {
  const LEDGE = `${'.\n'.repeat(8)}................L...\n..............######\n.\n...@\n${'#'.repeat(20)}`;

  test('commands from a tree, then rampages by goals', async () => {
    const world = await cave(LEDGE, { 'stalker.atOnce': 0 });
    const entries = traced(world);
    const [boss] = ofKind(world, 'leader');
    const hitsBy = (attack) => entries.filter(({ event, name }) => event === 'hit' && name === attack).length;
    steps(world, 1500);
    expect(boss.x).toBe(16.5);
    expect(boss.y).toBe(9);
    expect(ofKind(world, 'stalker').length).toBe(2);
    expect(hitsBy('stone')).toBeGreaterThan(4);

    boss.health = 5;
    until(world, () => boss.onFloor && boss.y === world.hero.y && !boss.brain.is('bolt'));
    world.hero.teleport(12.5, world.hero.y);
    until(world, () => boss.brain.is('chase'));
    expect(boss.brain.states).toEqual(['rampaging', 'chase']);
    until(world, () => hitsBy('slam') === 2, {}, 900);
    expect(boss.brain.states).toEqual(['rampaging', 'maul', 'pound']);
  });

  test('breaks away as its second phase opens, and again after each three wounds', async () => {
    const world = await cave(hall(`${'.'.repeat(36)}@.L.`), { 'leader.summons': 0 });
    const [boss] = ofKind(world, 'leader');
    const entries = traced(world);
    boss.health = 12;
    until(world, () => boss.brain.is('bolt'));
    until(world, () => !boss.brain.is('bolt'));
    expect(boss.x).toBeCloseTo(25.5, 0);
    const boltsAt = (health) => {
      boss.health = health;
      steps(world, 300);
      return starts(entries, 'bolt').length;
    };
    expect([10, 9].map(boltsAt)).toEqual([1, 2]);
  });

  test('finishes a slam before it changes phase, but dies in the middle of one', async () => {
    for (const [health, states] of [
      [5, ['commanding', 'repel', 'rear']],
      [0, ['dead']],
    ]) {
      const world = await cave(hall('....@.L....'));
      const [boss] = ofKind(world, 'leader');
      until(world, () => boss.brain.is('rear'));
      boss.health = health;
      steps(world, 5);
      expect(boss.brain.states).toEqual(states);
    }
  });
});

test('the hunt is won when the leader falls, and lost by a hero who walks in and waits', async () => {
  const won = await hunt.start();
  ofKind(won, 'leader')[0].health = 0;
  won.step();
  const lost = await hunt.start();
  lost.hero.teleport(24, 19);
  until(lost, () => lost.outcome);
  expect([won.outcome, lost.outcome]).toEqual(['won', 'lost']);
});

test('a level with no leader is won when the whole pack has fallen', async () => {
  const world = await hunt.start({ level: parseLevel('@.......S.B\n###########') });
  const outcomes = ['stalker', 'bat'].map((kind) => {
    ofKind(world, kind)[0].health = 0;
    world.step();
    return world.outcome;
  });
  expect(outcomes).toEqual([undefined, 'won']);
});

test.each(['hero', 'stalker', 'leader'])('the %s has a way to every ledge of the cave, and back', async (kind) => {
  const world = await hunt.start();
  const { level } = world;
  const [{ width, height, brain }] = ofKind(world, kind);
  const { legs, runSpeed, jumpSpeed } = brain.tuning;
  const jumper = { width, height, ...(legs ?? { speed: runSpeed, jumpSpeed }) };
  const isFloor = (x, y) => tileAt(level, x, y) !== 'empty' && tileAt(level, x, y - 1) === 'empty';
  const ledges = [];
  for (let y = 1; y < level.height; y++)
    for (let x = 0; x < level.width; x++)
      if (isFloor(x, y) && isFloor(x + 1, y) && !isFloor(x - 1, y)) ledges.push({ x: x + 1, y });
  const leads = (from, to) => findPlatformPath(level, from, to, jumper).status === 'complete';
  expect(ledges.length).toBeGreaterThan(10);
  expect(ledges.filter((ledge) => !leads(world.hero, ledge) || !leads(ledge, world.hero))).toEqual([]);
});

test('a hunt that is saved or rewound again and again goes on as one that is not', async () => {
  const world = await hunt.start({ seed: 4, set: { 'hero.health': 1000 } });
  world.hero.teleport(30, 15);
  let twin = await hunt.restore(throughJson(world.save()));
  const bot = bots.random(world);
  const entries = traced(world);
  for (let tick = 1; tick <= 1500; tick++) {
    const input = bot(world);
    for (const each of [world, twin]) {
      if (tick === 700) ofKind(each, 'leader')[0].health = 5;
      each.step(input);
    }
    if (tick % 13 === 0) twin = await hunt.restore(throughJson(twin.save()));
    if (tick % 17 === 0) {
      const snapshot = twin.snapshot();
      steps(twin, 9, { right: true, jump: true });
      twin.rewind(snapshot);
    }
  }
  expect(twin.hash()).toBe(world.hash());
  expect(['pounce', 'swoop', 'roar', 'bolt'].filter((part) => !entries.some(({ name }) => name === part))).toEqual([]);
});

test('no speed or earshot that a creature accepts makes it throw in the fight', async () => {
  const level = hall('..@...S....B...L....', '.');
  const { tunables } = scene({ name: 'cave', hero, cast: { S: stalker, B: bat, L: leader }, level });
  const numeric = tunables.filter(({ name }) =>
    /^(stalker|bat|leader)\..*(speed|acceleration|lift|earshot)$/i.test(name),
  );
  expect(numeric.length).toBeGreaterThan(12);
  for (const limit of ['min', 'max']) {
    const set = Object.fromEntries(numeric.map((each) => [each.name, each[limit] ?? { min: -1, max: 1e9 }[limit]]));
    const world = await cave(level, set);
    expect(() => steps(world, 400)).not.toThrow();
  }
});
