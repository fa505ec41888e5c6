// How shapes, defences, hit-stop, grabs, parts and several heroes behave when they meet each other and the rest of a world.
import { brainsFor } from 'foekit';
import { chaser } from 'foekit/bestiary';
import { hitbox } from 'foekit/body';
import { physics, prop, propsOf } from 'foekit/physics';
import { creature, projectile, scene } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { arena, expectExactlyStored, heard, listener, OPEN } from '../../support/combat.js';
import { doing, dummy, steps, viewOf } from '../../support/worlds.js';

const ABOVE = {
  perspective: 'top-down',
  level: `${'.\n'.repeat(9)}.....@.........D..............\n${'.\n'.repeat(9)}.`,
};
const WIDE = { width: 24, height: 1 };
const GRAB = { seconds: 0.5, x: 1.5, y: -1, damage: 7, speed: 12, lift: 8 };
const arrow = (config) => projectile({ name: 'arrow', width: 0.2, height: 0.2, damage: 4, ...config });
const hand = listener('hand', { height: 1, hitboxes: { slap: { radius: 20 } }, fires: [arrow()] });
const placeOf = ({ x, y }) => [x, y];
const COUPLE = { otherHeroes: { '&': listener('friend') } };

describe('a hitbox', () => {
  test.each([
    ['on its arc', 5, 100 - 1],
    ['inside its arc', 5 / Math.SQRT2, 100],
  ])('that goes round its owner in a quick turn follows a circle: a victim %s', async (_, distance, health) => {
    const { world, hero, foe } = await arena({ width: 0.2 }, { hitboxes: { flail: { radius: 0.3, x: 5 } } }, ABOVE);
    hero.teleport(foe.x - distance / Math.SQRT2, foe.y - distance / Math.SQRT2);
    foe.openHitbox('flail');
    world.step();
    foe.lookAt({ x: foe.x, y: 0 });
    world.step();
    expect(hero.health).toBe(health);
  });

  test('that is a plain box is swept when it is aimed somewhere else', async () => {
    const { world, hero, foe } = await arena({}, { hitboxes: { lance: { width: 24, height: 0.1, x: 12 } } }, ABOVE);
    foe.aimHitbox('lance', { toward: { x: 5, y: 1 } });
    foe.openHitbox('lance');
    world.step();
    expect(hero.health).toBe(100);
    await expectExactlyStored(world, 3);
    foe.aimHitbox('lance', { toward: { x: 5, y: 18 } });
    world.step();
    expect(hero.health).toBe(99);
  });

  test('that is put on the ground stays upright, and where it was put, however its owner turns', async () => {
    const hitboxes = { wall: { width: 6, height: 1 }, jet: { length: 3, width: 1, x: 2 } };
    const { foe } = await arena({}, { hitboxes }, ABOVE);
    foe.lookAt({ x: foe.x, y: 0 });
    for (const name in hitboxes) {
      foe.aimHitbox(name, { at: { x: 10, y: 10 } });
      foe.showWarning(name);
    }
    const { warnings } = viewOf(foe);
    expect(warnings[0]).toMatchObject({ left: 7, top: 9.5, width: 6, height: 1 });
    foe.lookAt({ x: 0, y: foe.y });
    expect(viewOf(foe).warnings).toEqual(warnings);
  });

  test('that is put somewhere else is not swept round from the way that it pointed before', async () => {
    const { world, hero, foe } = await arena({}, { hitboxes: { jet: { length: 6, width: 0.2 } } }, ABOVE);
    foe.aimHitbox('jet', { at: { x: 25, y: 5 }, toward: { x: 25, y: 0 } });
    foe.openHitbox('jet');
    world.step();
    foe.aimHitbox('jet', { at: { x: hero.x - 3, y: hero.y }, toward: { x: hero.x - 2.9, y: 18 } });
    world.step();
    expect(hero.health).toBe(100);
  });

  test.each([
    ['a pillar', { length: 6, width: 1, angle: -Math.PI / 2 }, 0],
    ['a wave along the floor', { length: 6, width: 1 }, 3],
    ['a blast that walls block', { radius: 2, blockedByWalls: true }, 1],
  ])('that starts on the floor is not stopped by that floor: %s', async (_, shape, away) => {
    const { hero, foe } = await arena({}, { hitboxes: { fire: shape } });
    foe.aimHitbox('fire', { at: { x: hero.x + away, y: hero.y } });
    foe.strike('fire');
    expect(hero.health).toBe(99);
  });

  test('that an event opens keeps the direction that it had then', async () => {
    const states = {
      wait: { on: { hit: 'counter' } },
      counter: { during: hitbox('jab'), update: ({ body }) => body.move(body.world.tick > 1 ? 1 : 0) },
    };
    const brain = brainsFor()({ name: 'foe' }).machine({ initial: 'wait', states });
    const jab = { width: 1, height: 1, x: 2, keepsDirection: true };
    const { world, hero, foe } = await arena({ hitboxes: { sword: WIDE } }, { brain, hitboxes: { jab } });
    hero.openHitbox('sword');
    steps(world, 3);
    expect([foe.facing, viewOf(foe).hitboxes[0].left < foe.x]).toEqual([1, true]);
  });

  test('does not go on sweeping while its owner is staggered', async () => {
    const { world, foe } = await arena({}, { stagger: 1, hitboxes: { ray: { length: 3, width: 0.2, sweep: 1 } } });
    foe.openHitbox('ray');
    steps(world, 10);
    const before = viewOf(foe).hitboxes[0];
    foe.hurt({ attack: 'blow', damage: 1 });
    steps(world, 60);
    expect(Math.abs(viewOf(foe).hitboxes[0].outline.to.y - before.outline.to.y)).toBeLessThan(3 / 60);
  });

  test('ends its search if a position is not a number', async () => {
    const die = ({ body }) => Object.assign(body.world.hero, { x: Number.NaN });
    const { world, foe } = await arena({}, { die, hitboxes: { ring: { radius: 1 } } });
    const victim = world.spawn('foe', { x: 25, y: 10 });
    victim.health = 1;
    victim.afflict({ name: 'poison', damage: 1 });
    foe.openHitbox('ring');
    expect(() => steps(world, 62)).toThrow('not a number');
  });
});

describe('hit-stop', () => {
  test.each([
    ['a blade', { ...WIDE }],
    ['a beam', { length: 20, width: 1 }],
  ])('of %s that repeats lets time pass between its hits', async (_, shape) => {
    const { world, hero, foe } = await arena({}, { hitboxes: { saw: { ...shape, repeats: true, hitStop: 0.1 } } });
    foe.openHitbox('saw');
    steps(world, 3);
    await expectExactlyStored(world, 20);
    steps(world, 67);
    expect([hero.health, Math.round(hero.brain.time * 60)]).toEqual([90, 10]);
  });

  test('freezes an owner and its parts together', async () => {
    const parts = { left: { kind: hand, x: 1 }, right: { kind: hand, x: -1, y: -5 } };
    const { world, foe } = await arena({}, { parts });
    foe.part('left').hurt({ attack: 'blow', damage: 1, hitStop: 0.1 });
    foe.move(5);
    steps(world, 6);
    expect([foe.x, foe.brain.time, foe.part('right').brain.time]).toEqual([15.5, 0, 0]);
  });
});

test.each(['reflected', 'absorbed'])('a piercing shot that is %s does not reach those behind', async (result) => {
  const friend = listener('friend', { defences: { it: { result, always: true } } });
  const level = OPEN.replace('@....', '@...&');
  const config = { level, otherHeroes: { '&': friend } };
  const { world, hero, foe } = await arena({}, { fires: [arrow({ pierces: true })] }, config);
  foe.fire('arrow', { vx: -800 });
  world.step();
  expect([hero.health, heard(foe)]).toEqual([100, [result]]);
});

test.each([
  ['shield', 1, 100],
  ['back', -1, 94],
])('a thrown prop hits the nearest hurtbox: the %s', async (_, side, health) => {
  const hurtboxes = {
    shield: { width: 0.5, height: 2, x: 0.25, multiplier: 0 },
    back: { width: 0.5, height: 2, x: -0.25, multiplier: 2 },
  };
  const rocks = physics({ cast: { o: prop({ name: 'rock', width: 0.5, height: 0.5, mass: 1, damage: 3 }) } });
  const { world, hero, foe } = await arena({}, { hurtboxes }, { physics: rocks });
  propsOf(world)
    .add('rock', { x: foe.x - 2 * side, y: 9 })
    .throw(20 * side, 0, hero);
  steps(world, 20);
  expect([foe.health, heard(foe).length]).toEqual([health, 1]);
});

test('a hit between ticks is heard by its victim before its attacker', async () => {
  const order = [];
  const note = { do: ({ body }) => void order.push(body.id) };
  const brain = doing({ on: { hit: note, struck: note } });
  const { hero, foe } = await arena({ name: 'hero', brain, hitboxes: { sword: WIDE } }, { name: 'foe', brain });
  foe.hurt({ attack: 'blow', damage: 1, by: hero });
  hero.strike('sword');
  expect(order).toEqual([foe.id, hero.id, foe.id, hero.id]);
});

describe('a creature that is held', () => {
  async function seize(heroConfig = {}, sceneConfig = {}) {
    const fight = await arena(heroConfig, { hitboxes: { hand: { ...WIDE, grab: GRAB } } }, sceneConfig);
    fight.foe.strike('hand');
    return fight;
  }

  test('stays helpless when another hit lands on it', async () => {
    const { world, hero } = await seize();
    hero.hurt({ attack: 'blow', damage: 1 });
    world.step();
    expect(hero.brain.time).toBe(0);
  });

  test('lets go of its own victim', async () => {
    const hitboxes = { hand: { ...WIDE, grab: GRAB } };
    const { world, hero, foe } = await arena({ hitboxes }, { hitboxes });
    const other = world.spawn('foe', { x: 17.7, y: 10 });
    hero.teleport(3.5 + 0.2, 10);
    hero.strike('hand');
    other.teleport(10, 10);
    other.strike('hand');
    expect([foe.heldBy, hero.heldBy]).toEqual([hero, other]);
    world.step();
    expect([foe.heldBy, hero.heldBy]).toEqual([undefined, other]);
  });

  test('walks on after the throw, as it does after a stagger', async () => {
    const { world, hero } = await seize({ name: 'hero', brain: doing({ enter: ({ body }) => body.move(2) }) });
    steps(world, 120);
    expect(hero.vx).toBe(2);
  });

  test('does not rise for ever after the throw if it has no gravity', async () => {
    const { world, hero } = await seize({ gravity: 0 });
    steps(world, 120);
    expect(hero.y).toBe(9);
  });

  test('takes its parts along', async () => {
    const { world, hero } = await seize({ parts: { hat: { kind: hand, y: -3 } } });
    world.step();
    expect(placeOf(hero.part('hat'))).toEqual([hero.x, hero.y - 3.5]);
  });

  test('is freed by a teleport', async () => {
    const { world, hero, foe } = await seize();
    hero.teleport(2, 10);
    steps(world, 60);
    expect([hero.x, hero.health, foe.holding]).toEqual([2, 100, undefined]);
  });
});

describe('a part', () => {
  const parts = { hand: { kind: hand, x: 2, y: -2 } };

  test.each([{}, ABOVE])('with a brain turns when its owner turns', async (config) => {
    const { world, foe } = await arena({}, { parts }, config);
    foe.move(1, 0);
    world.step();
    expect(foe.part('hand').facing).toBe(1);
    await expectExactlyStored(world, 3);
  });

  test.each([{}, ABOVE])('can look another way than its owner', async (config) => {
    const { world, foe } = await arena({}, { parts }, config);
    foe.part('hand').lookAt({ x: 29, y: 5 });
    steps(world, 2);
    expect([foe.facing, foe.part('hand').facing]).toEqual([-1, 1]);
  });

  test('arrives with its owner after a teleport, a change of perspective and a change of level', async () => {
    const { world, hero } = await arena({ parts }, {});
    const part = hero.part('hand');
    const level = { ...world.level, spawns: [{ type: '@', x: 20, y: 10 }] };
    const changes = [
      () => hero.teleport(10, 10),
      () => Object.assign(world, { perspective: 'top-down' }),
      () => Object.assign(part, { attached: false }) && world.changeLevel(level),
    ];
    for (const change of changes) {
      change();
      expect(placeOf(part)).toEqual(placeOf(part.anchor));
    }
  });

  test('hears that its shot was blocked, and so does each of its owners', async () => {
    const defences = { guard: { result: 'blocked', always: true } };
    const { world, foe } = await arena({ defences }, { parts: { arm: { kind: listener('arm', { parts }) } } });
    const chain = [foe.part('arm').part('hand'), foe.part('arm'), foe];
    chain[0].fire('arrow', { y: 9, vx: -600 });
    steps(world, 2);
    expect(chain.map(heard)).toEqual([['blocked'], ['blocked'], ['blocked']]);
  });

  test('and its owner are safe from the friendly fire of each other', async () => {
    const fires = [arrow({ name: 'bomb', friendlyFire: true })];
    const { world, foe } = await arena({}, { fires, parts: { gun: { kind: listener('gun', { fires }) } } });
    foe.fire('bomb');
    foe.part('gun').fire('bomb');
    world.step();
    expect([foe.health, foe.part('gun').health]).toEqual([100, 100]);
  });

  test('lives on if its owner gets a second life', async () => {
    const { foe } = await arena({}, { parts, die: ({ body }) => Object.assign(body, { health: 50 }) });
    foe.hurt({ attack: 'blow', damage: 100 });
    expect([foe.health, foe.part('hand').health]).toEqual([50, 100]);
  });

  test('that was removed does not keep a new kind from having another part of that name', async () => {
    const next = listener('next', { parts: { hand: { kind: listener('hook') } } });
    const { world, foe } = await arena({}, { parts, becomes: [next] });
    foe.part('hand').remove();
    world.step();
    foe.become('next');
    expect(foe.part('hand').kind).toBe('hook');
  });
});

test('a creature that becomes another kind has full poise, and its new hurtboxes sweep', async () => {
  const next = listener('next', { poise: { max: 2 }, hurtboxes: { blade: { length: 3, width: 0.2, sweep: 1 } } });
  const { world, foe } = await arena({}, { poise: { max: 10 }, becomes: [next] });
  const other = world.spawn('foe', { x: 25, y: 10 });
  foe.hurt({ attack: 'blow', damage: 5 });
  for (const each of [foe, other]) each.become('next');
  steps(world, 30);
  expect([foe.poise, viewOf(other).hurtboxes[0].outline.to.y]).toEqual([2, expect.closeTo(9 + 3 * Math.sin(0.5))]);
});

describe('after the code has changed', () => {
  const sceneWith = (foeConfig, config) =>
    scene({ name: 'arena', level: OPEN, hero: listener('hero'), cast: { D: listener('foe', foeConfig) }, ...config });
  const restored = (world, next) => next.restore(world.save());
  const reloaded = (world, next) => world.editor.migrate(next, {}, {}).game;

  describe.each([restored, reloaded])('a world that is %O', (carryOver) => {
    test('keeps the warning, the aim, the grab and the tuning of a renamed hitbox', async () => {
      const shape = { ...WIDE, grab: GRAB };
      const world = await sceneWith({ hitboxes: { hand: shape } }).start();
      const foe = world.spawn('foe', { x: 12, y: 10, set: { 'hitboxes.hand.grab.damage': 20 } });
      foe.strike('hand');
      foe.aimHitbox('hand', { at: { x: 20, y: 3 } });
      foe.showWarning('hand');
      const after = await carryOver(
        world,
        sceneWith({ hitboxes: { claw: shape }, renamed: { hitboxes: { hand: 'claw' } } }),
      );
      expect(viewOf(after.actor(foe.id)).warnings).toMatchObject([{ name: 'claw', left: 8 }]);
      steps(after, 40);
      expect(after.hero.health).toBe(80);
    });

    test('has the parts that its kinds have now', async () => {
      const world = await sceneWith({ parts: { old: { kind: hand } } }).start();
      const after = await carryOver(world, sceneWith({ parts: { new: { kind: hand } } }));
      after.step();
      const back = await carryOver(after, world.scene);
      back.step();
      expect([after.actor(2).part('new').id, back.actor(2).part('old').id, back.actors.length]).toEqual([4, 5, 3]);
    });
  });

  test('a hot reload replaces a part whose kind is another', async () => {
    const world = await sceneWith({ parts: { arm: { kind: hand } } }).start();
    const after = reloaded(world, sceneWith({ parts: { arm: { kind: listener('hook') } } }));
    expect(after.actor(2).part('arm').kind).toBe('hook');
  });

  test('a hot reload leaves a second hero as what he has become', async () => {
    const make = () => sceneWith({}, { otherHeroes: { '&': listener('friend', { becomes: [listener('wolf')] }) } });
    const world = await make().start();
    world.heroes[1].become('wolf');
    expect(reloaded(world, make()).heroes[1].kind).toBe('wolf');
  });
});

test('a save in which a hero is a part is refused', async () => {
  const { world } = await arena({}, {});
  const save = structuredClone(world.save());
  save.state.actors[0].combat = { partName: 'hand' };
  await expect(world.scene.restore(save)).rejects.toThrow('a hero cannot be a part');
});

describe('with two heroes', () => {
  const level = OPEN.replace('D....', 'D...&');

  test('an enemy starts out facing the nearer one', async () => {
    const { foe } = await arena({}, {}, { ...COUPLE, level });
    expect(foe.facing).toBe(1);
  });

  test('an owner keeps its hero while a part winds up', async () => {
    const fist = dummy({ brain: doing({ telegraph: 'punch' }) });
    const { world, hero, foe } = await arena({}, { parts: { fist: { kind: fist } } }, { ...COUPLE, level });
    world.step();
    hero.teleport(15, 10);
    world.step();
    expect(foe.part('fist').hero).toBe(world.heroes[1]);
  });

  test('a shot that a step rule steers keeps its hero, and a taunt of a part reaches its owner', async () => {
    const config = {
      targets: 'threat',
      fires: [arrow({ name: 'seeker', step() {} })],
      parts: { hand: { kind: hand } },
    };
    const { world, hero, foe } = await arena({}, config, { ...COUPLE, level });
    foe.part('hand').addThreat(hero, 5);
    world.step();
    expect([foe.hero, foe.fire('seeker').hero]).toEqual([hero, hero]);
  });

  test('chasers find their way round walls to the hero that each has chosen', async () => {
    const map = ['#####################', '#.@.#.c.......c.#.&.#', '#...#...........#...#', '#...................#'];
    const heroes = { hero: creature({ name: 'hero', width: 0.6, height: 1, health: 100 }) };
    const config = { ...heroes, otherHeroes: { '&': heroes.hero }, cast: { c: chaser }, perspective: 'top-down' };
    const world = await scene({ name: 'rooms', level: map.join('\n'), ...config }).start();
    steps(world, 300);
    expect(world.heroes.map(({ health }) => health < 100)).toEqual([true, true]);
  });
});
