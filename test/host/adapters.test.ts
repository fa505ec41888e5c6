// One suite for every engine. Each engine's stage.mjs runs the real engine headless, behind the same few members.
import { brainsFor } from 'foekit';
import * as bestiary from 'foekit/bestiary';
import { hitbox, looping } from 'foekit/body';
import { creature, projectile, scene } from 'foekit/world';
import { describe, expect, onTestFinished, test } from 'vitest';
import colossusScene from '../../examples/colossus/colossus.js';

const STAGES = {
  Phaser: () => import('../phaser/stage.mjs'),
  // The run on the oldest Phaser need not repeat the other engines.
  ...(!process.env.FOEKIT_PHASER && {
    'a plain engine': () => import('./stage.mjs'),
    Excalibur: () => import('../excalibur/stage.mjs'),
    Kaplay: () => import('../kaplay/stage.mjs'),
  }),
};

const HERO_SIZE = [0.75, 1.5];
const SEED = 11;
const row = (inside) => `#${inside.padEnd(30, '.')}#`;
const HALL = [...Array(9).fill(row('')), row('....................====='), row(''), row(''), row(''), '#'.repeat(32)];
const YARD = [
  '#'.repeat(32),
  ...Array(3).fill(row('')),
  ...Array(3).fill(row('...............##')),
  ...Array(9).fill(row('')),
  '#'.repeat(32),
];

const { machine } = brainsFor()({ name: 'dummy' });
const dummy = (state = {}, config = {}) =>
  creature({ brain: machine({ initial: 'only', states: { only: state } }), width: 1, height: 2, health: 5, ...config });
const bolt = projectile({ name: 'bolt', width: 0.5, height: 0.5 });

/** It teleports beside its hero, summons a helper, and grabs and throws him. */
const warlock = creature({
  brain: brainsFor()({ name: 'warlock' }).machine({
    initial: 'wait',
    states: {
      wait: { after: { seconds: 1.5, to: 'appear' } },
      appear: {
        enter({ body }) {
          body.teleport(body.hero.x + 1.25, body.hero.y);
          body.lookAt(body.hero);
          if (body.shotsOut('bat') < 2) body.fire('bat', { y: body.y - 3 });
        },
        after: { seconds: 0.1, to: 'seize' },
      },
      seize: { attack: 'seize', during: hitbox('hand'), after: { seconds: 1, to: 'wait' } },
    },
  }),
  ...{ width: 1, height: 1.5, health: 9, fires: [bestiary.bat] },
  hitboxes: { hand: { radius: 1, x: 0.75, grab: { seconds: 0.5, x: 1, damage: 2, speed: 12 } } },
});

const { cast: fieldCast } = bestiary.field;
/** Each fight has a perspective, the kinds that are in it, and how many heroes there are. */
const FIGHTS = {
  patroller: ['side', [bestiary.patroller]],
  huntress: ['side', [bestiary.huntress]],
  duellist: ['side', [bestiary.duellist]],
  'stalker, bat and leader': ['side', [bestiary.stalker, bestiary.bat, bestiary.leader]],
  colossus: ['side', [colossusScene.kinds.find(({ name }) => name === 'colossus')]],
  warlock: ['side', [warlock]],
  'huntress and stalker against two heroes': ['side', [bestiary.huntress, bestiary.stalker], 2],
  chasers: ['top-down', Array(2).fill(bestiary.chaser.variant({ contactDamage: 0.125 }))],
  orrery: ['top-down', [bestiary.orrery]],
  'the archer and the whole field': ['top-down', Object.values(fieldCast)],
  'warlock against two heroes, from above': ['top-down', [warlock], 2],
};

/** Each hero paces to and fro, and from above also up and down. He keeps clear of the walls. */
function heroVelocity(perspective, index, tick) {
  const pace = (period, speed) => (Math.floor(tick / period) % 2 === 0 ? speed : -speed);
  return [pace(100 + 30 * index, 3), perspective === 'side' ? 0 : pace(70, 1.5)];
}

/** In each fight, the first foe is hit on every 150th tick. */
const isBlowDue = (tick) => tick % 150 === 149;

function placesOf(perspective, kinds, heroCount) {
  const y = perspective === 'side' ? 13 : 10.5;
  return {
    rows: perspective === 'side' ? HALL : YARD,
    heroes: [8.5, 12.5].slice(0, heroCount).map((x) => ({ x, y })),
    foes: kinds.map((kind, i) => ({
      kind,
      x: 21.5 - 2 * (i % 3),
      y: perspective === 'side' ? y : y + 2 * Math.floor(i / 3),
    })),
  };
}

/** Positions pass through pixels, which costs their last digits. */
const rounded = (data) =>
  JSON.stringify(data, (_, value) => (typeof value === 'number' ? Number(value.toFixed(4)) + 0 : value));

function traceOf(world) {
  const entries = [];
  world.trace((entry) => entries.push(rounded(entry)));
  return entries;
}

const endOf = (world) =>
  rounded(world.actors.map(({ id, kind, x, y, health, brain }) => [id, kind, x, y, health, brain?.states]));

async function fightInWorld(perspective, kinds, heroCount, ticks) {
  const { rows, heroes, foes } = placesOf(perspective, kinds, heroCount);
  const [width, depth] = HERO_SIZE;
  const hero = creature({
    ...{ name: 'hero', width, depth, height: perspective === 'side' ? depth : 2, health: 100, gravity: 0 },
    step: ({ body }) => body.move(...heroVelocity(perspective, body.id - 1, body.world.tick - 1)),
  });
  const offset = perspective === 'side' ? 0 : 0.5;
  const spawns = [
    ...heroes.map(({ x, y }, i) => ({ type: '@2'[i], x, y: y + offset })),
    ...foes.map(({ kind, x, y }) => ({ type: kind.name, x, y: y + offset })),
  ];
  const tiles = Uint8Array.from(rows.join(''), (letter) => '.#='.indexOf(letter));
  const world = await scene({
    ...{ name: 'fight', perspective, hero, otherHeroes: heroCount > 1 ? { 2: hero } : {}, outcome() {} },
    level: { name: 'fight', width: 32, height: rows.length, tiles, spawns },
    cast: Object.fromEntries(kinds.map((kind) => [kind.name, kind])),
  }).start({ seed: SEED });
  const entries = traceOf(world);
  const [first] = world.actors.slice(heroCount);
  for (let tick = 0; tick < ticks; tick++) {
    world.step();
    if (isBlowDue(tick)) first.hurt({ attack: 'hero', damage: 0.25, by: first.hero });
  }
  return { entries, end: endOf(world) };
}

const fightsInWorld = new Map();

describe.each(Object.keys(STAGES))('in %s', (engine) => {
  async function stage(rows, options) {
    const game = await (await STAGES[engine]()).stage(rows.join('\n'), { heroSize: HERO_SIZE, ...options });
    onTestFinished(() => game.close());
    return game;
  }

  test.each(Object.keys(FIGHTS))('the fight of %s has the same trace as in a world', async (name) => {
    const [perspective, kinds, heroCount = 1] = FIGHTS[name];
    const ticks = 15 * 60;
    if (!fightsInWorld.has(name)) fightsInWorld.set(name, await fightInWorld(perspective, kinds, heroCount, ticks));
    const expected = fightsInWorld.get(name);

    const { rows, heroes, foes } = placesOf(perspective, kinds, heroCount);
    const isFromAbove = perspective === 'top-down';
    const healths = new Map();
    const game = await stage(rows, {
      heroes: heroes.map(({ x, y }) => [x, y + (isFromAbove ? HERO_SIZE[1] / 2 : 0)]),
      config: {
        ...{ perspective, seed: SEED, removesDead: true },
        healthOf: (hero) => healths.get(hero) ?? 100,
        onHit: ({ hero, damage }) => healths.set(hero, (healths.get(hero) ?? 100) - damage),
      },
    });
    const [first] = foes.map(({ kind, x, y }) => game.foes.add(kind, game.spriteAt(x, y + (isFromAbove ? 0.5 : 0))));
    const { world } = game.foes;
    const entries = traceOf(world);
    for (let tick = 0; tick < ticks; tick++) {
      for (let i = 0; i < heroCount; i++) game.setHeroVelocity(i, ...heroVelocity(perspective, i, tick));
      game.run(1 / 60);
      if (isBlowDue(tick)) first.body.hurt({ attack: 'hero', damage: 0.25, by: first.body.hero });
    }

    expect(expected.entries.some((entry) => /"actor":[12],"kind":"hero","event":"hit"/.test(entry))).toBe(true);
    const differsAt = expected.entries.findIndex((entry, i) => entry !== entries[i]);
    expect(entries[differsAt]).toBe(expected.entries[differsAt]);
    expect(entries).toHaveLength(expected.entries.length);
    expect(endOf(world)).toBe(expected.end);
    // Each sprite is where its foe is. Its middle is tested, as that is the same for any way of lining the two up.
    for (const { sprite, box } of game.foes.all) {
      const drawn = game.boxOf(sprite);
      expect(drawn.left + drawn.width / 2).toBeCloseTo(box.left + box.width / 2, 3);
    }
  });

  test.each([30, 60, 144])('a foe walks as far and stands on the floor at %i Hz', async (hz) => {
    const { foes, spriteAt, boxOf, run } = await stage(HALL, { hz, unit: 24, heroes: [[2, 13]] });
    const { sprite, brain } = foes.add(dummy({ enter: ({ body }) => body.move(2) }), spriteAt(5, 11));
    run(3);
    const { left, top, width, height } = boxOf(sprite);
    expect(Math.abs(brain.time - 3)).toBeLessThan(1.01 / 60);
    expect((left + width / 2) / 24).toBeCloseTo(5 + 2 * brain.time, 4);
    expect((top + height) / 24).toBeCloseTo(13, 4);
  });

  test('a sprite that the game moves takes its foe along, and hits nothing on the way', async () => {
    const hits = [];
    const { foes, spriteAt, moveSprite, run } = await stage(HALL, {
      heroes: [[10, 13]],
      config: { onHit: (hit) => hits.push(hit) },
    });
    const { sprite, body } = foes.add(dummy({}, { contactDamage: 1 }), spriteAt(5, 13));
    run(0.1);
    moveSprite(sprite, 12, 0);
    run(0.1);
    expect([body.x, body.y, hits.length]).toEqual([expect.closeTo(17, 4), 13, 0]);
  });

  test('without an onFire, a shot gets a plain sprite, which goes when the shot does', async () => {
    const hits = [];
    const config = { onFire: undefined, onHit: ({ by }) => hits.push(by.kind) };
    const { foes, spriteAt, run } = await stage(HALL, { heroes: [[10, 13]], config });
    foes.add(dummy({ enter: ({ body }) => body.fire('bolt', { vx: 10 }) }, { fires: [bolt] }), spriteAt(5, 13));
    expect(foes.all.map(({ kind }) => kind)).toEqual(['dummy', 'bolt']);
    run(1);
    expect([hits, foes.all.length]).toEqual([['bolt'], 1]);
  });

  test('a paused game loses no time and no state', async () => {
    const { foes, spriteAt, run, pause, resume } = await stage(HALL);
    foes.add(bestiary.huntress, spriteAt(20, 13));
    run(2);
    const before = foes.save();
    pause();
    run(1);
    expect(foes.save()).toEqual(before);
    resume();
    run(1);
    expect(foes.all[0].brain.time).toBeCloseTo(3, 6);
  });

  test.each([
    ['its sprite is destroyed', (game, foe) => game.destroy(foe.sprite)],
    ['its scene restarts', (game) => game.restart()],
  ])('when %s, a foe exits once, stops its loops and is forgotten', async (_name, end) => {
    const loops = [];
    const game = await stage(HALL, { config: { onLoop: (name, _foe, playing) => loops.push([name, playing]) } });
    let exits = 0;
    const foe = game.foes.add(dummy({ during: looping('hum'), exit: () => exits++ }), game.spriteAt(5, 13));
    game.run(0.5);
    await end(game, foe);
    game.run(0.5);
    expect([exits, foe.brain.time, game.foes.all.length, game.foes.brains.size]).toEqual([1, 0.5, 0, 0]);
    expect(loops.join(' ')).toBe('hum,true hum,false');
  });

  test('a save of a fight with bullets goes on in another run of the game', async () => {
    const options = { heroes: [[8, 11]], config: { perspective: 'top-down' } };
    const first = await stage(YARD, options);
    first.foes.add(bestiary.orrery, first.spriteAt(22, 11));
    first.run(4);
    expect(first.foes.bullets().count).toBeGreaterThan(0);
    const save = JSON.stringify(first.foes.save());
    first.run(2);
    const expected = rounded(first.foes.save());
    await first.close();

    const second = await stage(YARD, options);
    second.foes.restore(save, [bestiary.orrery], () => second.spriteAt(3, 3));
    second.run(2);
    expect(rounded(second.foes.save())).toBe(expected);
  });

  test('a kind that needs a player is refused by name when it is added', async () => {
    const { foes, spriteAt } = await stage(HALL);
    const mimic = dummy({}, { becomes: [bestiary.fencer] });
    expect(() => foes.add(mimic, spriteAt(5, 13))).toThrow('foes.add › fencer: it has controls');
    expect(foes.all).toEqual([]);
  });
});
