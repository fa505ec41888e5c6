import { projectile } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { arena, expectExactlyStored, heard, listener } from '../../support/combat.js';
import { steps, traced, viewOf } from '../../support/worlds.js';

const SWORD = { width: 24, height: 1, damage: 4 };
const arrow = (config) => projectile({ name: 'arrow', width: 0.2, height: 0.2, damage: 4, ...config });

/** The foe swings once at a hero who has raised these defences. */
async function swing(defences, sword = {}, heroConfig = {}, foeConfig = {}) {
  const fight = await arena({ defences, ...heroConfig }, { hitboxes: { sword: { ...SWORD, ...sword } }, ...foeConfig });
  const entries = traced(fight.world);
  for (const name in defences) fight.hero.raiseDefence(name);
  fight.foe.openHitbox('sword');
  const effects = fight.world.step();
  return { ...fight, effects, hits: entries.filter(({ event }) => event === 'hit') };
}

describe('a defence', () => {
  test.each(['blocked', 'parried', 'absorbed'])(
    'with the result %s stops a fatal hit, and both sides hear of it',
    async (result) => {
      const body = { health: 2, invulnerability: 1, stagger: 1, knockback: 9 };
      const { world, hero, foe, effects, hits } = await swing({ guard: { result } }, {}, body);
      steps(world, 10);
      expect(hero).toMatchObject({ health: 2, x: 5.5, invulnerable: false, staggered: false });
      expect([heard(hero), heard(foe)]).toEqual([['defended'], [result]]);
      expect(effects).toMatchObject([{ type: 'visual', name: result, actor: 1 }]);
      expect(hits).toMatchObject([{ name: 'sword', damage: 0, result, defence: 'guard' }]);
    },
  );

  test('can let some damage through, or heal', async () => {
    const chipped = await swing({ guard: { result: 'blocked', damage: 0.25 } });
    expect([chipped.hero.health, chipped.effects.map(({ type }) => type)]).toEqual([99, ['visual', 'hit']]);
    const { hero } = await arena({ defences: { ward: { result: 'absorbed', heal: 0.5, always: true } } }, {});
    hero.health = 50;
    hero.hurt({ attack: 'fire', damage: 8, inflicts: [{ name: 'burning' }] });
    expect([hero.health, hero.has('burning')]).toEqual([54, false]);
  });

  test('with no result scales the hit, and several of those multiply', async () => {
    const { hero, foe } = await swing({ tough: { damage: 0.5 }, exposed: { damage: 3 } });
    expect([hero.health, heard(hero), heard(foe)]).toEqual([94, ['hit'], ['struck']]);
  });

  test('that is declared first gives the result', async () => {
    const { hero, hits } = await swing({ parry: { result: 'parried' }, block: { result: 'blocked', damage: 1 } });
    expect([hero.health, hits[0].result]).toEqual([100, 'parried']);
  });

  test.each([
    [{}, ['unblockable'], false],
    [{ except: [] }, ['unblockable'], true],
    [{ only: ['unblockable'] }, ['unblockable'], true],
    [{ only: ['magic'] }, ['steel'], false],
    [{ except: ['low'] }, ['low'], false],
    [{ if: (_, { damage, tags }) => damage < 5 && tags.includes('steel') }, ['steel'], true],
    [{ if: ({ body }) => body.health < 5 }, [], false],
  ])('%j against the tags %j: %s', async (options, tags, isStopped) => {
    const { hero } = await swing({ guard: { result: 'blocked', ...options } }, { tags });
    expect(hero.health).toBe(isStopped ? 100 : 96);
  });

  test.each(['side', 'top-down'])('with an arc covers the front and not the back (%s)', async (perspective) => {
    const defences = { guard: { result: 'blocked', arc: 2, always: true } };
    const { hero, foe } = await arena({ defences }, { hitboxes: { sword: SWORD } }, { perspective });
    foe.strike('sword');
    expect(hero.health).toBe(100);
    foe.teleport(2, hero.y);
    foe.strike('sword');
    expect(hero.health).toBe(96);
  });

  test('counts only while it is raised', async () => {
    const { world, hero, foe } = await swing({ guard: { result: 'blocked' } });
    expect(viewOf(hero).defences).toEqual(['guard']);
    await expectExactlyStored(world);
    hero.lowerDefence('guard');
    foe.strike('sword');
    expect([hero.health, viewOf(hero).defences]).toEqual([96, []]);
  });

  test('answers a hitbox that repeats twice a second, and not on every tick', async () => {
    const { world, hero } = await swing({ guard: { result: 'blocked', damage: 0.25 } }, { repeats: true });
    await expectExactlyStored(world);
    steps(world, 59);
    expect(hero.health).toBe(98);
  });

  test('that reflects a blow gives it to the attacker, once, even if both reflect', async () => {
    const defences = { mirror: { result: 'reflected', always: true } };
    const { hero, foe } = await swing(defences, {}, {}, { defences });
    expect([hero.health, foe.health]).toEqual([100, 96]);
  });

  test.each([
    [15, 'break'],
    [3000, 'pass'],
    [3000, 'break'],
    [3000, 'stick'],
  ])('that reflects a shot at speed %d (%s) sends it back as its own', async (speed, walls) => {
    const ends = [];
    const die = ({ body }) => ends.push(body.x > 5.5);
    const defences = { mirror: { result: 'reflected', always: true } };
    const { world, hero, foe } = await arena({ defences }, { fires: [arrow({ walls, die })] });
    foe.fire('arrow', { vx: -speed });
    while (heard(hero).length === 0) world.step();
    await expectExactlyStored(world);
    steps(world, 60);
    expect([hero.health, foe.health, heard(foe)]).toEqual([100, 96, ['reflected', 'hit']]);
    expect(ends).not.toContain(false);
  });

  test.each([
    ['absorbed', 0],
    ['blocked', 1],
  ])('with the result %s leaves %d piercing shots flying', async (result, count) => {
    const { world, foe } = await arena(
      { defences: { it: { result, always: true } } },
      { fires: [arrow({ pierces: true })] },
    );
    foe.fire('arrow', { vx: -20 });
    steps(world, 36);
    expect([foe.shotsOut('arrow'), heard(foe)]).toEqual([count, [result]]);
  });

  test('whose condition throws is reported with its place', async () => {
    const condition = () => {
      throw new Error('no stamina');
    };
    await expect(swing({ guard: { if: condition } })).rejects.toThrow(/defences\.guard\.if.*no stamina/);
  });

  test('is checked', async () => {
    expect(() => listener('x', { defences: { a: { result: 'block' } } })).toThrow(
      'x › defences.a.result: expected "blocked"',
    );
    expect(() => listener('x', { defences: { a: { hurtboxes: ['eye'] } } })).toThrow('x › defences.a.hurtboxes');
    const { hero } = await arena({ defences: { guard: {} } }, {});
    expect(() => hero.raiseDefence('gaurd')).toThrow('guard');
  });
});

describe('poise', () => {
  const blow = { attack: 'blow', damage: 4 };

  test('runs out, breaks the stance, and is then full again', async () => {
    const { world, foe } = await arena({}, { poise: { max: 10, stagger: 0.5 } });
    foe.hurt(blow);
    foe.hurt({ ...blow, poise: 5 });
    expect([foe.poise, foe.staggered]).toEqual([1, false]);
    foe.hurt(blow);
    expect([foe.poise, foe.staggered, heard(foe).at(-1)]).toEqual([10, true, 'stanceBroken']);
    steps(world, 29);
    foe.hurt(blow);
    expect(foe.staggered).toBe(true);
    world.step();
    expect(foe.staggered).toBe(false);
  });

  test('comes back after its delay', async () => {
    const { world, foe } = await arena({}, { poise: { max: 10, recovery: 2, delay: 1 } });
    foe.hurt(blow);
    await expectExactlyStored(world);
    const after = (ticks) => steps(world, ticks) && viewOf(foe).poise;
    expect([after(60), after(30), after(600)]).toEqual([6, 7, 10]);
  });

  test('is worn by blocking, and a broken guard stops nothing', async () => {
    const { hero, foe, hits } = await swing({ guard: { result: 'blocked' } }, {}, { poise: { max: 3 } });
    expect([hero.health, hits[0].breaksStance]).toEqual([100, true]);
    foe.strike('sword');
    expect(hero.health).toBe(96);
  });

  test('of an attacker is worn by a parry, but not that of a shooter', async () => {
    const defences = { parry: { result: 'parried', attackerPoise: 6 } };
    const { world, foe } = await swing(defences, {}, {}, { poise: { max: 10 }, fires: [arrow()] });
    foe.fire('arrow', { vx: -600 });
    steps(world, 2);
    expect([foe.poise, heard(foe)]).toEqual([4, ['parried', 'parried']]);
    foe.strike('sword');
    expect(heard(foe).at(-1)).toBe('stanceBroken');
  });

  test('super armour takes the damage, but no stagger or knockback until the stance breaks', async () => {
    const body = { stagger: 1, knockback: 9, poise: { max: 6 } };
    const { world, hero, foe } = await swing({ armour: { superArmour: true } }, {}, body);
    steps(world, 5);
    expect(hero).toMatchObject({ health: 96, x: 5.5, staggered: false });
    foe.strike('sword');
    expect(hero.staggered).toBe(true);
  });
});

test('hit-stop freezes the brains and bodies of both sides for exactly its time', async () => {
  const { world, hero, foe } = await swing({}, { hitStop: 0.1 }, { knockback: 10 });
  const bystander = world.spawn('foe', { x: 28, y: 10 });
  foe.move(6);
  const { time } = foe.brain;
  await expectExactlyStored(world);
  expect(viewOf(hero).inHitStop).toBe(true);
  steps(world, 6);
  expect([hero.x, foe.x, foe.brain.time, bystander.brain.time]).toEqual([5.5, 15.5, time, 0.1]);
  world.step();
  expect([hero.x < 5.5, foe.x, viewOf(hero).inHitStop]).toEqual([true, 15.6, false]);
});

describe('a grab', () => {
  const grab = { seconds: 0.5, x: 1.5, y: -1, damage: 7, speed: 12, lift: 8 };
  const seize = (foeConfig) =>
    swing({ guard: { result: 'parried' } }, { damage: 0, grab }, { invulnerability: 5 }, foeConfig);

  test('goes through a guard, holds its victim helpless, and then throws', async () => {
    const { world, hero, foe, hits } = await seize();
    expect([foe.holding, hero.heldBy, hits[0].grabs]).toEqual([hero, foe, true]);
    const { time } = hero.brain;
    foe.move(-3);
    steps(world, 20);
    await expectExactlyStored(world);
    expect([foe.x - hero.x, hero.y, hero.health, hero.brain.time]).toEqual([1.5, 9, 100, time]);
    steps(world, 10);
    const { x, y } = hero;
    expect([hero.health, hero.heldBy, foe.holding]).toEqual([93, undefined, undefined]);
    steps(world, 5);
    expect([hero.x < x - 0.5, hero.y < y, hero.staggered]).toEqual([true, true, false]);
    expect([heard(hero), heard(foe)]).toEqual([
      ['hit', 'held', 'hit'],
      ['struck', 'grabbed', 'struck', 'threw'],
    ]);
  });

  test.each([
    ['lets go', (foe) => foe.releaseVictim()],
    ['is staggered', (foe) => foe.hurt({ attack: 'rescue', damage: 1 })],
    ['is slain', (foe) => foe.hurt({ attack: 'rescue', damage: 100 })],
    ['is removed', (foe) => foe.remove()],
  ])('ends with no throw if the holder %s', async (_, interrupt) => {
    const { world, hero, foe } = await seize({ stagger: 0.2 });
    world.spawn('foe', { x: 28, y: 10 });
    interrupt(foe);
    steps(world, 60);
    expect(hero).toMatchObject({ health: 100, heldBy: undefined, staggered: false, onFloor: true });
  });

  test('never puts its victim in a wall', async () => {
    const { world, hero, foe } = await seize();
    world.step();
    foe.move(-100);
    steps(world, 20);
    expect([foe.x, hero.x, hero.heldBy]).toEqual([0.5, 0.5, foe]);
  });

  test('holds one victim at a time, and two that grab together do not hold each other', async () => {
    const hitboxes = { hand: { ...SWORD, grab } };
    const { world, hero, foe } = await arena({ hitboxes }, { hitboxes });
    const other = world.spawn('foe', { x: 12, y: 10 });
    hero.openHitbox('hand');
    foe.openHitbox('hand');
    steps(world, 2);
    expect([foe.heldBy, other.heldBy, hero.heldBy]).toEqual([hero, undefined, undefined]);
  });
});
