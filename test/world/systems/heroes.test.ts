import { hero } from 'foekit/bestiary';
import { parseLevel } from 'foekit/level';
import { playReplay, record, scene } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { expectExactlyStored, listener } from '../../support/combat.js';
import { doing, dummy, steps } from '../../support/worlds.js';

const LEVEL = `${'.\n'.repeat(9)}.....@.........D....&.........\n${'#'.repeat(30)}`;
const mage = listener('mage', { controls: ['cast'], parts: { orb: { kind: listener('orb'), y: -3 } } });
const coop = (foe = dummy(), config = {}) =>
  scene({ name: 'coop', level: LEVEL, hero, otherHeroes: { '&': hero }, cast: { D: foe }, ...config });

describe('several heroes', () => {
  test('each move by their own input', async () => {
    const world = await coop().start();
    steps(world, 20, [{ left: true }, { right: true }]);
    expect(world.heroes.map(({ x }) => x)).toEqual([3, 23]);
    steps(world, 20, { right: true });
    expect(world.heroes.map(({ x }) => x)).toEqual([5.5, 23]);
    expect(world.view().actors.map(({ role }) => role)).toEqual(['hero', 'hero', 'creature']);
  });

  test('have their own controls and pointers, which their parts share', async () => {
    const world = await coop(dummy(), { hero: mage, otherHeroes: { '&': mage } }).start();
    world.step([{}, { cast: true, pointer: { x: 1, y: 2 } }]);
    expect(world.heroes.map((each) => each.part('orb').pressed('cast'))).toEqual([false, true]);
    expect(world.heroes.map(({ pointer }) => pointer)).toEqual([undefined, { x: 1, y: 2 }]);
    await expectExactlyStored(world);
  });

  test('refuse a bad input for any hero, and nothing changes', async () => {
    const world = await coop(dummy(), { otherHeroes: { '&': mage } }).start();
    const before = world.hash();
    expect(() => world.step([{ jump: true }, { jump: true }])).toThrow('coop › hero 2');
    expect(() => world.step([{}, {}, {}])).toThrow('inputs for 3 heroes, but has 2');
    expect(world.hash()).toBe(before);
  });

  test('lose only when all are dead', async () => {
    const world = await coop().start();
    world.heroes[0].health = 0;
    steps(world, 400);
    expect([world.outcome, world.heroes.map(({ kind }) => kind)]).toEqual([undefined, ['hero', 'hero']]);
    expect(() => world.heroes[1].remove()).toThrow('cannot be removed');
    world.heroes[1].health = 0;
    world.step();
    expect(world.outcome).toBe('lost');
  });

  test('are recorded and replayed, with the hits of all', async () => {
    const spiky = coop(dummy({ contactDamage: 1 }));
    const world = await spiky.start();
    const recorder = record(world);
    for (let tick = 0; tick < 200; tick++)
      recorder.step([{ right: true }, { left: tick < 100, jump: tick % 70 === 69, pointer: { x: tick >> 5, y: 0 } }]);
    const result = await playReplay(spiky, JSON.stringify(recorder.replay()));
    expect(result).toMatchObject({ ok: true, hash: world.hash(), hitsTaken: 2 });
  });

  test('start together in a level that has a place for only the first, and change level together', async () => {
    const world = await coop().start();
    world.changeLevel(parseLevel('..........\n..........\n..@.....D.\n##########'));
    expect(world.heroes.map(({ x }) => x)).toEqual([2.5, 2.5]);
  });

  test("take the places of an editor's Player objects in order", async () => {
    const spawns = [3, 9].map((x) => ({ type: 'Player', x, y: 10 }));
    const level = { ...parseLevel(LEVEL), spawns: [...spawns, { type: 'Mob', x: 20, y: 10 }], notes: [] };
    const world = await coop().start({ level });
    expect(world.heroes.map(({ x }) => x)).toEqual([3, 9]);
  });

  test('cannot open a save with another number of heroes', async () => {
    const alone = await coop(dummy(), { otherHeroes: {}, level: LEVEL.replace('&', '.') }).start();
    await expect(coop().restore(alone.save())).rejects.toThrow('the number of heroes is 1 in the save, but 2');
  });
});

describe('an enemy', () => {
  test('goes for the nearest living hero, and does not waver between two that are about as near', async () => {
    const world = await coop().start();
    const [first, second, foe] = world.actors;
    const after = (change) => {
      change();
      world.step();
      return foe.hero.id;
    };
    expect(foe.hero).toBe(second);
    expect(after(() => {})).toBe(2);
    expect(after(() => first.teleport(11, 10))).toBe(2);
    expect(after(() => first.teleport(13, 10))).toBe(1);
    expect(after(() => Object.assign(first, { health: 0 }))).toBe(2);
    expect(second.hero).toBe(second);
  });

  test('keeps its hero through a wind-up', async () => {
    const world = await coop(dummy({ brain: doing({ telegraph: 'smash' }) })).start();
    world.step();
    world.hero.teleport(15, 10);
    world.step();
    expect(world.actors[2].hero.id).toBe(2);
  });

  test('that chooses by threat goes for whoever has hurt it or its parts most, or has taunted it', async () => {
    const world = await coop(dummy({ targets: 'threat', parts: { tail: { kind: listener('tail') } } })).start();
    const [first, second, foe, tail] = world.actors;
    const chosen = () => world.step() && [foe.hero.id, tail.hero.id];
    tail.hurt({ attack: 'slash', damage: 20, by: first });
    expect(chosen()).toEqual([1, 1]);
    foe.hurt({ attack: 'slash', damage: 21, by: second });
    expect(chosen()).toEqual([1, 1]);
    await expectExactlyStored(world);
    foe.addThreat(second, 5);
    expect(chosen()).toEqual([2, 2]);
  });
});

describe("a scene's keys and buttons", () => {
  test('are listed for each hero', () => {
    const { heroes } = coop(dummy(), { keys: [{ jump: 'Space' }, { jump: ['KeyK', 'KeyL'] }], buttons: { jump: 'A' } });
    expect(heroes.map(({ keys, buttons }) => [keys, buttons])).toEqual([
      [{ jump: ['Space'] }, { jump: ['A'] }],
      [{ jump: ['KeyK', 'KeyL'] }, {}],
    ]);
  });

  test.each([
    [{ keys: { jmup: 'Space' } }, 'jump'],
    [{ keys: { jump: 'k' } }, 'coop › keys.jump: expected a KeyboardEvent.code'],
    [{ buttons: { jump: 'Cross' } }, 'coop › buttons.jump'],
    [{ keys: [{}, {}, {}] }, 'it lists 3 heroes, but the scene has 2'],
    [{ otherHeroes: { D: hero } }, '"D" already stands for something else'],
  ])('%j is refused', (config, message) => {
    expect(() => coop(dummy(), config)).toThrow(message);
  });
});
