// What a host does beyond running a world: hits on heroes and by them, sprites that come and go, and bad input.
import { brainsFor } from 'foekit';
import { archer, duellist, patroller, hero as playable } from 'foekit/bestiary';
import { hitbox, token, warning } from 'foekit/body';
import { hostFoes } from 'foekit/host';
import { tileAt } from 'foekit/level';
import { creature, projectile } from 'foekit/world';
import { describe, expect, test, vi } from 'vitest';
import { stage as bareStage, engine } from './stage.mjs';

const FLOOR = `${`${'.'.repeat(40)}\n`.repeat(10)}${'#'.repeat(40)}`;
const { machine } = brainsFor()({ name: 'dummy' });
const dummy = (state = {}, config = {}) =>
  creature({ brain: machine({ initial: 'only', states: { only: state } }), width: 1, height: 2, health: 5, ...config });
const bolt = (config) => projectile({ name: 'bolt', width: 0.5, height: 0.5, ...config });
const shooter = (config) => dummy({ enter: ({ body }) => body.fire('bolt', { vx: 20 }) }, { fires: [bolt(config)] });

/** A hero at x 10 on the floor, who takes every hit unless the config says otherwise. */
async function stage(config = {}, options = {}) {
  const hits = [];
  const onHit = (hit) => {
    hits.push(hit);
    if (config.onHit) return config.onHit(hit);
    hit.hero.health -= hit.damage;
    return true;
  };
  const game = await bareStage(FLOOR, { heroes: [[10, 10]], ...options, config: { ...config, onHit } });
  const add = (kind, x, more) => game.foes.add(kind, game.spriteAt(x, 10), more);
  return { ...game, hits, add, hero: game.heroes[0] };
}

describe('a hit on a hero', () => {
  const fist = { hitboxes: { fist: { width: 2, height: 1, x: 1.5, damage: 3, tags: ['heavy'] } } };

  test.each(['blocked', 'parried', 'reflected', 'absorbed'])('can be %s, and the attacker is told', async (answer) => {
    const told = vi.fn();
    const { add, run, hits, hero } = await stage({ onHit: () => answer });
    const foe = add(dummy({ attack: 'jab', during: hitbox('fist'), on: { [answer]: { do: told } } }, fist), 8);
    run(1);
    expect(told).toHaveBeenCalledTimes(1);
    expect(hits).toHaveLength(1);
    expect(hits[0]).toMatchObject({ attack: 'jab', damage: 3, direction: { x: 1, y: 0 }, tags: ['heavy'] });
    expect([hits[0].by === foe, hits[0].hero === hero]).toEqual([true, true]);
    expect(foe.health).toBe(answer === 'reflected' ? 2 : 5);
  });

  test("a parry can wear down the duellist's poise until her stance breaks", async () => {
    const { add, run, hero } = await stage({ onHit: () => ({ result: 'parried', attackerPoise: 1000 }) });
    const { brain } = add(duellist, 14);
    const causes = [];
    brain.trace((entry) => causes.push(JSON.stringify(entry)));
    run(6);
    expect([causes.some((cause) => cause.includes('stanceBroken')), hero.health]).toEqual([true, 100]);
  });

  test('a reflected shot flies back and hurts its shooter', async () => {
    const { add, run, foes } = await stage({ onHit: () => 'reflected' });
    const foe = add(shooter({ damage: 2 }), 4);
    run(1);
    expect([foe.health, foes.all.length]).toEqual([3, 1]);
  });

  test('a shot that is turned down flies on, and so does one that meets a hero who is dodging', async () => {
    const refusing = await stage({ onHit: () => false });
    const dodging = await stage();
    dodging.foes.world.hero.dodging = true;
    for (const { add, run, foes } of [refusing, dodging]) {
      add(shooter(), 4);
      run(0.5);
      expect(foes.all[1].body.x).toBeCloseTo(14);
    }
    expect([refusing.hits.length > 1, dodging.hits.length]).toEqual([true, 0]);
  });

  test('a hero whose sprite has no health stays alive through every hit of a step', async () => {
    const { add, run, hits, hero, foes } = await stage({ onHit: () => true });
    delete hero.health;
    for (const x of [8, 12]) add(dummy({ during: hitbox('fist') }, fist), x);
    run(1 / 60);
    expect([hits.length, foes.world.hero.health]).toEqual([2, 1]);
  });

  test('a status, a drain and the bullets of a foe that is gone all reach the game, and blame nobody', async () => {
    const { add, run, hits, hero, destroy } = await stage();
    const patterns = { shot: { bullet: { speed: 6, radius: 0.2 } } };
    const foe = add(dummy({ enter: ({ body }) => body.firePattern('shot') }, { patterns }), 4);
    foe.body.hero.afflict({ name: 'poison', seconds: 2, damage: 4 });
    foe.body.hero.health -= 10;
    run(0.1);
    destroy(foe.sprite);
    run(3);
    expect(hits.map(({ attack, damage }) => `${attack} ${damage}`)).toEqual([
      'drain 10',
      'shot 1',
      'poison 4',
      'poison 4',
    ]);
    expect(new Set(hits.map(({ by }) => `${by.kind} ${by.sprite.isDestroyed} ${by.hurt(1)}`))).toEqual(
      new Set(['nobody true false']),
    );
    expect(hero.health).toBe(81);
  });

  test('a grab holds his sprite against his own motion, and the throw lifts it and carries it off', async () => {
    const { add, run, hero, setHeroVelocity, hits, foes } = await stage();
    const hand = { width: 2, height: 2, x: 1, grab: { seconds: 1, x: 1.5, y: -1, speed: 12, lift: 5 } };
    add(dummy({ during: hitbox('hand') }, { hitboxes: { hand } }), 8.25);
    setHeroVelocity(0, 3, 0);
    run(0.5);
    expect([hero.x / 32, hero.y / 32]).toEqual([expect.closeTo(9.75), expect.closeTo(9)]);
    expect(foes.world.hero.heldBy.kind).toBe('dummy');
    setHeroVelocity(0, 0, 0);
    run(1);
    expect([hero.x / 32, hero.velocity.y]).toEqual([expect.closeTo(9.75 + 12 ** 2 / 120), -5 * 32]);
    expect(hits.map(({ tags }) => tags)).toEqual([['grab'], ['throw']]);
  });
});

test('a new sprite for a hero who is held stays where the game has put it', async () => {
  const { add, run, foes, spriteAt } = await stage();
  const hand = { width: 2, height: 2, x: 1, grab: { seconds: 1, x: 1.5, y: -1, speed: 12, lift: 5 } };
  add(dummy({ during: hitbox('hand') }, { hitboxes: { hand } }), 8.25);
  run(0.5);
  expect(foes.world.hero.heldBy.kind).toBe('dummy');
  foes.hero = spriteAt(30, 10);
  run(1);
  expect([foes.hero.x / 32, foes.hero.y / 32]).toEqual([30, 10]);
});

describe('a callback leaves no foe or sprite behind', () => {
  const arm = { kind: dummy({}, { name: 'arm' }), x: 1, y: 0 };
  const giant = dummy({}, { name: 'giant', parts: { left: arm, right: arm } });
  const changer = dummy(
    {
      update({ body }) {
        body.become('giant');
        body.effect('flash');
      },
    },
    { becomes: [giant] },
  );

  test.each([
    ['when it releases an owner that is getting its parts', giant, (owner) => owner.release()],
    ['when it stops the host as a part is made', giant, (_, foes) => foes.stop()],
    ['when it releases a foe that is about to become another kind', changer, (foe) => foe.release()],
  ])('%s', async (_, kind, end) => {
    const made = [];
    const onFire = (name, shooter) => {
      end(shooter, game.foes);
      made.push(engine.createSprite(name));
      return made.at(-1);
    };
    const game = await stage({ onFire, onEffect: (_name, foe) => end(foe, game.foes) });
    game.add(kind, 20);
    game.run(0.1);
    expect([game.foes.all.length, game.foes.brains.size]).toEqual([0, 0]);
    expect(made.filter((sprite) => !sprite.isDestroyed)).toEqual([]);
  });
});

describe('a save', () => {
  const arm = dummy({}, { name: 'arm' });
  const giant = dummy({ enter: ({ body }) => body.startLoop('hum') }, { parts: { left: { kind: arm, x: 1, y: 0 } } });

  test('of a foe that is switched off keeps its new place, and its parts come back with it', async () => {
    const [before, after] = [await stage(), await stage()];
    Object.assign(before.add(giant, 20).sprite, { isDisabled: true, x: 25 * 32 });
    after.foes.restore(before.foes.save(), [giant], engine.createSprite);
    const [owner, part] = after.foes.all;
    expect([owner.sprite.x / 32, owner.hurtbox, part.hurtbox]).toEqual([25, null, null]);
    owner.sprite.isDisabled = false;
    after.run(0.1);
    expect(part.hurt(1)).toBe(true);
  });

  test('opens after callbacks have added foes in the middle of a part or of a restore', async () => {
    const game = await stage({ onFire: (kind) => game.add(arm, 5) && engine.createSprite(kind) });
    game.add(giant, 20);
    const next = await stage({ onLoop: () => next.add(arm, 5) });
    next.foes.restore(game.foes.save(), [giant], engine.createSprite);
    expect(next.foes.world.actors.map(({ id }) => id)).toEqual([1, 2, 3, 4, 5]);
  });
});

test('a crowd that is released and added one by one is taken out of the world in bulk', async () => {
  const { add, foes, run } = await stage();
  const kind = dummy();
  for (let i = 0; i < 200; i++) add(kind, 20);
  const rebuilds = vi.spyOn(foes.world.actorList, 'replaceAll');
  for (let i = 0; i < 1000; i++) {
    foes.all[0].release();
    add(kind, 20);
  }
  expect(rebuilds.mock.calls.length).toBeLessThan(10);
  expect(foes.world.actors.length).toBeLessThan(402);
  run(1 / 60);
  expect(foes.world.actors).toHaveLength(201);
});

describe("a hero's strike", () => {
  const giant = dummy(
    {},
    {
      ...{ width: 2, height: 4, health: 50, knockback: 6 },
      hurtboxes: { shell: { width: 2, height: 2, y: 1, multiplier: 0 }, head: { radius: 0.8, y: -1, multiplier: 3 } },
    },
  );
  const area = (x, y) => ({ left: x * 32 - 8, top: y * 32 - 8, width: 16, height: 16 });

  test('lands on the hurtbox that it touches', async () => {
    const { add, foes } = await stage();
    const foe = add(giant, 12);
    const results = [area(11, 9), area(12, 7), area(11, 6)].map((box) => foes.strike(box, { damage: 2 }));
    expect(results.map((hits) => hits.map(({ result }) => result))).toEqual([['blocked'], ['hit'], []]);
    expect([results[1][0].foe === foe, foe.health]).toEqual([true, 44]);
  });

  test('from afar throws its victim away from the box, and not from the hero', async () => {
    const { add, foes, run } = await stage();
    const foe = add(dummy({}, { knockback: 6 }), 30);
    foes.strike(area(30.5, 9), { damage: 1 });
    run(0.5);
    expect(foe.body.x).toBeCloseTo(29.7);
  });

  test('finds a foe where the game has just put its sprite, and raises the threat of the hero who made it', async () => {
    const { add, foes, heroes, moveSprite, run } = await stage(
      {},
      {
        heroes: [
          [10, 10],
          [35, 10],
        ],
      },
    );
    const foe = add(dummy({}, { targets: 'threat' }), 5);
    moveSprite(foe.sprite, 7, 0);
    expect(foes.strike(area(12, 9), { damage: 1, by: heroes[1] })).toHaveLength(1);
    run(1 / 60);
    expect(foe.body.hero.id).toBe(2);
  });
});

describe('sprites', () => {
  const hand = creature({ name: 'hand', width: 1, height: 1, health: 2, contactDamage: 1 });
  const giant = dummy({ during: token('turn') }, { parts: { left: { kind: hand, x: 3 } } });

  test('a part gets a sprite even from an empty pool, and goes with its owner', async () => {
    const onFire = vi.fn(() => null);
    const { add, foes, run, destroy } = await stage({ onFire });
    const owner = add(giant, 20);
    const part = foes.all[1];
    expect([part.kind, part.shooter === owner, part.sprite.x / 32, onFire.mock.calls.length]).toEqual([
      'hand',
      true,
      17,
      1,
    ]);
    destroy(owner.sprite);
    run(1 / 60);
    expect([part.sprite.isDestroyed, foes.all.length, foes.world.actors.length]).toEqual([true, 0, 1]);
  });

  test('a foe that is switched off takes its parts and tokens out of the fight, and brings them back', async () => {
    const { add, foes, run, hits } = await stage();
    const [owner, other] = [add(giant, 13), add(dummy(), 30)];
    owner.sprite.isDisabled = true;
    run(1);
    other.body.takeToken('other');
    expect([hits.length, owner.brain.time, other.body.tokensOut('turn'), foes.all[1].hurtbox]).toEqual([0, 0, 0, null]);
    owner.sprite.isDisabled = false;
    run(1 / 60);
    expect([hits.length, other.body.tokensOut('turn'), owner.body.part('left').id]).toEqual([1, 1, 3]);
  });

  test('a foe that becomes another kind keeps its sprite, and lists its new brain', async () => {
    const moth = dummy({}, { name: 'moth' });
    const { add, foes, run } = await stage();
    const foe = add(dummy({ update: ({ body }) => body.become('moth') }, { becomes: [moth] }), 20);
    run(0.1);
    expect([foe.kind, foes.of(foe.sprite) === foe, [...foes.brains].map((brain) => brain === foe.brain)]).toEqual([
      'moth',
      true,
      [true],
    ]);
  });

  test('a foe that is spread keeps its id, its brain and its present health', async () => {
    const foe = (await stage()).add(dummy(), 20);
    foe.hurt(1);
    const { id, brain, health } = { ...foe };
    expect([id, brain === foe.brain, health]).toEqual([2, true, 4]);
  });

  test('two kinds of one name each fire their own shots', async () => {
    const { add, foes } = await stage();
    const [weak, strong] = [1, 7].map((health) => add(dummy({}, { fires: [bolt({ health })] }), 20));
    for (const { body } of [weak, strong, weak]) body.fire('bolt');
    expect(foes.all.slice(2).map(({ health }) => health)).toEqual([1, 7, 1]);
  });

  test.each([
    [false, 1],
    [true, 0],
  ])('the game is told of a death once, and with removesDead %s, %i foes are left', async (removesDead, left) => {
    const onDeath = vi.fn();
    const { add, foes, run } = await stage({ onDeath, removesDead });
    const twoLives = dummy({}, { die: ({ body }, hit) => hit.damage < 9 && Object.assign(body, { health: 1 }) });
    const foe = add(twoLives, 20);
    foe.hurt(5);
    expect(onDeath).not.toHaveBeenCalled();
    foe.hurt(9);
    run(6);
    expect([onDeath.mock.calls.length, foes.all.length]).toEqual([1, left]);
  });

  test('a thousand foes that come and go leave nothing behind', async () => {
    const { add, foes, run, destroy } = await stage({ onHit: () => false });
    const round = () => {
      for (let i = 0; i < 1000; i++) add(i % 2 ? giant : shooter(), 20);
      run(2 / 60);
      for (const { sprite } of foes.all) destroy(sprite);
      run(1 / 60);
      gc();
      return process.memoryUsage().heapUsed;
    };
    const sizes = [round(), round(), round(), round(), round()];
    expect(foes.world.actors).toHaveLength(1);
    expect(sizes[4] - sizes[1]).toBeLessThan(1e6);
  });
});

describe('heroes', () => {
  test("a kind that reads the player's buttons sees the game's input, or else none", async () => {
    const seen = [];
    const spy = dummy({ update: ({ body }) => seen.push([body.held('jump'), body.pressed('jump'), body.pointer?.x]) });
    const [silent, telling] = [await stage(), await stage({ input: () => ({ jump: true, pointer: { x: 64, y: 0 } }) })];
    for (const { add, run } of [silent, telling]) {
      add(spy, 20);
      run(2 / 60);
    }
    expect(seen.join(' ')).toBe('false,false, false,false, true,true,2 true,false,2');
  });

  test('a kind with controls is steered by that input', async () => {
    const { add, run } = await stage({ input: () => ({ right: true }) });
    const { body } = add(playable, 20);
    run(1);
    expect(body.x).toBeGreaterThan(25);
  });

  test('one can join later, and foes then turn to him', async () => {
    const { add, foes, run, spriteAt } = await stage({ otherHeroes: [undefined] });
    const foe = add(dummy(), 30);
    run(0.1);
    expect(foe.body.hero.id).toBe(1);
    foes.otherHeroes = [spriteAt(32, 10)];
    run(0.1);
    expect([foe.body.hero.id, foe.body.hero.x]).toEqual([2, 32]);
  });

  test.each([20, 60, 144])('with no velocity of his own, his moves give him one, at %i Hz', async (hz) => {
    const { add, foes, hero } = await stage();
    delete hero.velocity;
    const seen = new Set();
    add(dummy({ update: ({ body }) => seen.add(body.hero.vx.toFixed(3)) }), 30);
    for (let frame = 0; frame < hz; frame++) {
      hero.x += (5 * 32) / hz;
      foes.update(1 / hz);
    }
    expect([...seen]).toEqual(['5.000']);
  });
});

test('a foe names the animation for its state and its direction, and its shapes come in pixels', async () => {
  const animations = { dummy: { only: { right: 'walk-side', up: 'walk-up' } }, bolt: { default: 'spin' } };
  const { add, run, foes } = await stage({ perspective: 'top-down', animations });
  const hitboxes = { blast: { radius: 2, x: 1 } };
  const foe = add(dummy({ during: warning('blast') }, { hitboxes, fires: [bolt()] }), 20);
  foe.body.fire('bolt', { vx: 1 });
  const seen = [
    [1, 0],
    [-1, 0],
    [0.1, -1],
    [-0.1, 1],
    [1, 0],
  ].map(([vx, vy]) => {
    foe.body.move(vx, vy);
    return `${foe.animation.name} ${foe.animation.isMirrored}`;
  });
  expect(seen).toEqual(['walk-side false', 'walk-side true', 'walk-up false', 'walk-side true', 'walk-side false']);
  expect(foe.warnings[0].outline).toEqual({ shape: 'circle', centre: { x: 21 * 32, y: 9.5 * 32 }, radius: 64 });
  run(0.5);
  expect(foes.all.map(({ animation }) => animation.time)).toEqual([0.5, 0.5]);
});

test.each([
  ['tiles', {}],
  ['no tiles', { tiles: undefined }],
])("with %s, the archer burns by day until the game's water reaches it", async (_name, config) => {
  let shore = 0;
  const { add, foes, run } = await stage({ ...config, perspective: 'top-down', terrains: { water: (x) => x < shore } });
  foes.world.sky = { hour: 12, dayLength: 0, raining: false };
  const { body } = add(archer, 35, { set: { health: 500 } });
  body.unequip('head');
  run(10);
  expect(body.has('burning')).toBe(true);
  shore = Infinity;
  run(0.1);
  expect([body.has('burning'), tileAt(foes.level, body.x, body.y)]).toEqual([false, 'water']);
});

test('a tile that a brain sets is sensed and reported, and stays', async () => {
  const onTile = vi.fn();
  const { add, foes, run } = await stage({ onTile });
  add(dummy({ enter: ({ body }) => body.world.setTile(3, 4, 'solid') }), 20);
  run(1);
  expect([tileAt(foes.level, 3, 4), onTile.mock.calls]).toEqual(['solid', [[3, 4, 'solid']]]);
});

test('bad input is refused with its place and cause', async () => {
  const { foes, hero, add, spriteAt } = await stage();
  const start = (options, changes) => () => hostFoes({ ...engine, ...changes }, { hero, ...options });
  const coop = await stage({ otherHeroes: [undefined] });
  const box = { left: 0, top: 0, width: 1, height: 1 };
  const checkAnimation = (name, place) => expect.unreachable(`${place} is ${name}`);
  for (const [act, message] of [
    [() => hostFoes(undefined, { hero }), 'hostFoes › engine: expected an object'],
    [start({}, { moveBy: undefined }), 'hostFoes › engine.moveBy: expected a function'],
    [start({ hero: undefined }), 'hostFoes › hero: expected a sprite'],
    [start({ perspective: 'topdown' }), 'top-down'],
    [start({ otherHeroes: Array(8).fill(undefined) }), 'hostFoes › otherHeroes'],
    [start({ terrains: { water: true } }), 'hostFoes › terrains.water: expected a function'],
    [start({ terrains: { solid: () => true } }), 'hostFoes › terrains'],
    [start({ healthOf: () => 'full' }), 'hostFoes › hero › health: expected a number'],
    [start({ animations: { bat: { fly: { north: 'a' } } } }), 'animations.bat.fly: no option "north"'],
    [start({}, { boxOf: () => ({ x: 0, y: 0, width: 1, height: 1 }) }), "a sprite's box.left: expected a number"],
    [
      () => start({ animations: { patroller: { idle: 'nap' } } }, { checkAnimation })().add(patroller, spriteAt(5, 5)),
      'foes.add › animations.patroller.idle is nap',
    ],
    [() => add(patroller, 5, { sead: 1 }), 'Did you mean "seed"?'],
    [() => foes.strike(box, {}), 'foes.strike › damage: expected a number'],
    [() => foes.strike(box, { damage: 1, by: {} }), 'foes.strike › by: expected one of the heroes'],
    [() => foes.update(Number.NaN), 'foes.update › seconds'],
    [() => (foes.otherHeroes = [hero]), 'it must keep its length of 0'],
    [() => coop.foes.restore(foes.save(), [], spriteAt), 'the number of heroes is 1 in the save, but 2 in this game'],
    [() => foes.world.step(), 'the game steps this world'],
  ])
    expect(act).toThrow(message);
  expect(foes.all).toEqual([]);
});
