// Scenes and games whose frame data can be worked out by hand.
import { brainsFor } from 'foekit';
import { hitbox } from 'foekit/body';
import { defineGame } from 'foekit/game';
import { dodge, frames } from 'foekit/lab';
import { creature, projectile, scene } from 'foekit/world';
import { describe, expect, test } from 'vitest';

const wait = (ticks, to, more) => ({ after: { seconds: ticks / 60, to }, ...more });
const stop = ({ body }) => body.move(0);

/** A hero 1 tile wide, who can guard for 12 ticks. His slash roots him for its startup, 3 active ticks and its recovery. */
function swordsman({ startup = 6, recovery = 21, controls = ['left', 'right', 'guard', 'slash'] } = {}) {
  const holds =
    (control) =>
    ({ body }) =>
      controls.includes(control) && body.held(control);
  const guarding = { enter: ({ body }) => (body.dodging = true), exit: ({ body }) => (body.dodging = false) };
  const states = {
    free: {
      update: ({ body }) => body.move(6 * (body.held('right') - body.held('left'))),
      exit: stop,
      when: [
        { if: holds('guard'), to: 'guard' },
        { if: holds('slash'), to: 'raise' },
      ],
    },
    guard: wait(12, 'free', { during: guarding }),
    raise: wait(startup, 'slash'),
    slash: wait(3, 'lower', { attack: 'slash', during: hitbox('sword') }),
    lower: wait(recovery, 'free'),
  };
  const brain = brainsFor()({ name: 'hero' }).machine({ initial: 'free', states });
  const hitboxes = { sword: { width: 3, height: 2, x: 1.5 } };
  return creature({ brain, width: 1, height: 2, health: 5, invulnerability: 1, controls, hitboxes });
}

const { machine, tree, goalSelector, guard, either, between } = brainsFor()({ name: 'boss' });
const HITBOXES = { fist: { width: 3, height: 2, x: 2 }, quake: { width: 200, height: 200 } };
const machineOf = (states) => machine({ initial: Object.keys(states)[0], states });
const idle = wait(60, 'tell');
const tell = wait(36, 'blow', { telegraph: 'jab' });
const blow = (more, to = 'rest', ticks = 6) => wait(ticks, to, { attack: 'jab', ...more });
const rest = wait(48, 'idle');
const JAB = { idle, tell, blow: blow({ during: hitbox('fist') }), rest };
const QUAKE = { ...JAB, blow: blow({ during: hitbox('quake') }) };
const UNARMED = swordsman({ controls: ['left', 'right', 'guard'] });

/** A boss 2 tiles wide, in a room that is 24 tiles wide. */
function room(brain, body = {}, hero = UNARMED) {
  const boss = creature({ brain, width: 2, height: 2, health: 100, hitboxes: HITBOXES, ...body });
  const level = `${`#${'.'.repeat(24)}#\n`.repeat(4)}#......@.........B.......#\n${'#'.repeat(26)}`;
  return scene({ name: 'room', hero, cast: { B: boss }, level });
}

/** An attack's times in ticks, with a range as a pair. */
function ticksOf(attack) {
  const fields = ['startup', 'active', 'recovery', 'nextAttack', 'punishWindow'];
  const simple = (range) => range && (range.ticks[0] === range.ticks[1] ? range.ticks[0] : range.ticks);
  return {
    ...Object.fromEntries(fields.map((field) => [field, simple(attack[field])])),
    harm: attack.harm.join(),
    reach: attack.reach && `${attack.reach.isLowerBound ? '>=' : ''}${attack.reach.tiles}`,
  };
}

const measured = async (game) => ticksOf((await frames(game, { skip: ['dodge'] })).attacks[0]);
const messagesOf = ({ notes }) => notes.map(({ message }) => message).join('\n');

describe('in a scene', () => {
  // The fist ends 3.5 tiles ahead of the boss's middle, so it touches a hero who is less than 4 tiles away.
  const jab = { startup: 36, active: 6, recovery: 48, nextAttack: 108, harm: 'hitbox', reach: '3.99' };
  const nodes = {
    idle: { wait: 1 },
    tell: { telegraph: 'jab', wait: 0.6 },
    blow: { attack: 'jab', during: hitbox('fist'), wait: 0.1 },
    rest: { wait: 0.8 },
  };
  const angry = guard('angry', ({ body }) => body.health <= body.maxHealth / 2);
  const dart = projectile({ name: 'dart', width: 0.5, height: 0.5, lifetime: 0.5 });
  const shoot = ({ body }) => body.fire('dart', { x: body.x, vx: 12 * body.facing });

  test.each([
    ['a hitbox in a machine', room(machineOf(JAB)), jab],
    ['a tree', room(tree({ loop: true, sequence: nodes })), jab],
    ['a goal', room(goalSelector({ goals: { fight: { priority: 1, initial: 'idle', states: JAB } } })), jab],
    [
      'a strike by code',
      room(machineOf({ ...JAB, blow: blow({ enter: ({ body }) => body.strike('fist') }) })),
      { ...jab, active: 1, recovery: 53, nextAttack: 113, harm: 'hit' },
    ],
    [
      'a hitbox that opens late in its state',
      room(
        machineOf({
          ...JAB,
          blow: blow(
            {
              at: { seconds: 0.2, do: ({ body }) => body.openHitbox('fist') },
              exit: ({ body }) => body.closeHitbox('fist'),
            },
            'rest',
            18,
          ),
        }),
      ),
      { ...jab, startup: 48 },
    ],
    [
      'a shot',
      room(machineOf({ ...JAB, blow: blow({ enter: shoot }) }), { fires: [dart] }),
      { startup: 36, active: 1, recovery: 53, harm: 'shot', reach: expect.stringMatching(/^6\.7[45]$/) },
    ],
    [
      'a charge with a harmful body',
      room(
        machineOf({ ...JAB, blow: blow({ enter: ({ body }) => body.move(12 * body.facing), exit: stop }, 'rest', 20) }),
        {
          contactDamage: 1,
        },
      ),
      { ...jab, active: 20, harm: 'body', reach: expect.stringMatching(/^5\.(49|5)$/) },
    ],
    [
      'a combo, as one attack',
      room(
        machineOf({
          ...JAB,
          blow: blow({ during: hitbox('fist') }, 'pause'),
          pause: wait(10, 'second'),
          second: blow({ during: hitbox('fist') }),
        }),
      ),
      { ...jab, active: 22 },
    ],
    ['a wind-up whose blow has another name', room(machineOf({ ...JAB, tell: { ...tell, telegraph: 'glare' } })), jab],
    [
      'a wind-up that is shorter in the last phase',
      room(machineOf({ ...JAB, tell: { telegraph: 'jab', after: { seconds: either(angry, 0.3, 0.6), to: 'blow' } } })),
      { ...jab, startup: [18, 36] },
    ],
    [
      'a rare branch to a longer blow',
      room(
        machineOf({
          ...JAB,
          tell: { telegraph: 'jab', after: { seconds: 0.6, pick: { blow: 399, long: 1 } } },
          long: blow({ during: hitbox('fist') }, 'rest', 15),
        }),
      ),
      { ...jab, active: [6, 15] },
    ],
    [
      'a wind-up that is drawn from a range',
      room(machineOf({ ...JAB, tell: { telegraph: 'jab', after: { seconds: between(0.5, 2.5), to: 'blow' } } })),
      { startup: [31, 150], active: 6 },
    ],
    [
      'a recovery that ends when the boss walks',
      room(machineOf({ ...JAB, rest: { ...rest, at: { seconds: 0.25, do: ({ body }) => body.move(1) }, exit: stop } })),
      { recovery: 15, nextAttack: 108 },
    ],
    [
      'a blast that removes the enemy',
      room(machineOf({ ...JAB, blow: blow({ enter: ({ body }) => [body.strike('fist'), body.remove()] }) })),
      { startup: 36, active: 1, recovery: null, nextAttack: null, reach: '3.99' },
    ],
    [
      'a blow whose earlier use does late harm during its wind-up',
      room(
        machineOf({
          ...JAB,
          tell: { ...tell, at: { seconds: 0.3, do: ({ body }) => body.hero.hurt({ attack: 'jab', damage: 1 }) } },
        }),
      ),
      { startup: 36, active: 6 },
    ],
    [
      'a hitbox that stays open after its state',
      room(
        machineOf({
          ...JAB,
          blow: blow({ enter: ({ body }) => body.openHitbox('fist') }),
          rest: { ...rest, at: { seconds: 0.2, do: ({ body }) => body.closeHitbox('fist') } },
        }),
      ),
      { ...jab, active: 18, recovery: 36, nextAttack: 96 },
    ],
    [
      'a blow in slowed time, in real ticks',
      room(machineOf({ ...JAB, idle: { ...idle, enter: ({ body }) => (body.world.timeScale = 0.5) } })),
      { ...jab, startup: 72, active: 12, recovery: 96, nextAttack: 216 },
    ],
    ['a blow that covers the room', room(machineOf(QUAKE)), { reach: '>=22.5' }],
  ])('it measures %s', async (_, game, expected) => {
    expect(await measured(game)).toMatchObject(expected);
  });

  test("the dodge window is the range of dodge's widest windows", async () => {
    const game = room(machineOf(QUAKE));
    const windows = (await dodge(game, { isolated: true })).attacks[0].cases.map(({ widestWindow }) => widestWindow);
    const { dodgeWindow } = (await frames(game)).attacks[0];
    expect(dodgeWindow.seconds).toEqual([Math.min(...windows), Math.max(...windows)]);
    const [unfair] = (await frames(game, { reaction: 0.7 })).attacks;
    expect(unfair.dodgeWindow.ticks).toEqual([0, 0]);
  });

  test('a wind-up whose blow has another name has the dodge window of the two together', async () => {
    const result = await frames(room(machineOf({ ...QUAKE, tell: { ...tell, telegraph: 'glare' } })));
    // A guard of 12 ticks covers a blow of 6 from 7 different ticks.
    expect(result.attacks[0]).toMatchObject({ name: 'glare', dodgeWindow: { ticks: [7, 7] } });
    expect(messagesOf(result)).toContain('it is a wind-up for "jab"');
  });

  test('a punish window ends when the next attack becomes active', async () => {
    // The boss never turns, so a hero behind it is safe for the 108 ticks of its pause and the 36 of its next wind-up.
    expect((await measured(room(machineOf(JAB), {}, swordsman()))).punishWindow).toBe(108 + 36);
  });

  test('attacks share the ticks of a run, and a note says what was cut short', async () => {
    const unused = Array.from({ length: 100 }, (_, i) => [`unused${i}`, blow({ attack: `unused${i}` })]);
    const game = room(machineOf({ ...JAB, ...Object.fromEntries(unused) }));
    const controller = new AbortController();
    const onProgress = ({ done }) => done > 0 && controller.abort();
    const shared = await frames(game, { signal: controller.signal, onProgress });
    expect(ticksOf(shared.attacks[0])).toMatchObject({ startup: 36, active: 6, recovery: 48 });
    expect(shared.notes).toContainEqual({
      where: 'boss › jab',
      message: expect.stringContaining('not every case was tried for its times'),
    });
    expect(messagesOf(await frames(game, { attacks: ['jab'] }))).not.toContain('not every case');
  });

  /** Counts the ticks after the first quake on which a scripted hero can slash, and still guard against the second. */
  async function scriptedWindow(game) {
    const world = await game.start();
    const boss = world.actors[1];
    world.hero.teleport(boss.x - 2, boss.y);
    // The quakes are active on ticks 96 to 101, and 246 to 251.
    while (world.tick < 101) world.step({ guard: world.tick === 89 });
    const start = world.snapshot();
    let count = 0;
    for (let slashAt = 102; slashAt <= 246; slashAt++) {
      world.rewind(start);
      while (world.tick < 260) world.step({ slash: world.tick + 1 === slashAt, guard: world.tick + 1 >= 246 });
      if (world.hero.health === 5 && world.actors[1].health === 99) count++;
    }
    return count;
  }

  test.each([
    [6, 21, 113],
    [30, 21, 89],
    [6, 120, 14],
    [6, 140, 0],
  ])(
    'a slash with a startup of %i ticks and a recovery of %i has a punish window of %i',
    async (startup, recovery, ticks) => {
      const game = room(machineOf(QUAKE), {}, swordsman({ startup, recovery }));
      expect(await scriptedWindow(game)).toBe(ticks);
      expect((await measured(game)).punishWindow).toBe(ticks);
    },
  );

  test('the punish window is shorter for a hero who has to walk back', async () => {
    const retreat = {
      ...rest,
      enter: ({ body }) => body.teleport(body.hero.x + (body.hero.x < 13 ? 10 : -10), body.y),
    };
    // His sword reaches from under 4 tiles away, so he must first walk just over 6 tiles, which takes 61 ticks.
    const { punishWindow } = await measured(room(machineOf({ ...QUAKE, rest: retreat }), {}, swordsman()));
    expect(punishWindow).toBe(113 - 61);
  });

  test.each([
    ['does no harm', { ...JAB, blow: blow() }, { startup: null, active: null, reach: null }, 'never seen to do harm'],
    [
      'never ends',
      { idle, tell, blow: { attack: 'jab', during: hitbox('fist') } },
      { startup: 36, active: null, recovery: null, punishWindow: null },
      'did not end within 20 s',
    ],
    [
      'removes the enemy',
      { ...JAB, blow: blow({ enter: ({ body }) => [body.strike('fist'), body.remove()] }) },
      { recovery: null, punishWindow: null },
      'never seen to leave the enemy alive',
    ],
    ['is the last', { ...JAB, rest: {} }, { active: 6, recovery: null, nextAttack: null }, 'no other attack followed'],
    [
      'cannot be dodged',
      { ...JAB, blow: blow({ during: hitbox('quake') }, 'rest', 1), tell: wait(6, 'blow', { telegraph: 'jab' }) },
      { punishWindow: null },
      'no simple way to dodge',
    ],
    [
      'leaves the boss out of reach',
      { ...JAB, idle: { ...idle, update: ({ body }) => (body.dodging = true) } },
      { punishWindow: null },
      'no blow landed',
    ],
  ])('what cannot be measured of an attack that %s is null, with a note', async (_, states, expected, note) => {
    const result = await frames(room(machineOf(states), {}, swordsman()), { skip: ['dodge'] });
    expect(ticksOf(result.attacks[0])).toMatchObject(expected);
    expect(messagesOf(result)).toContain(note);
  });

  test('a hero with no attack has no punish window, and a scene with no attack has a note', async () => {
    const result = await frames(room(machineOf(JAB)), { skip: ['dodge'] });
    expect(result.attacks[0].punishWindow).toBeNull();
    expect(messagesOf(result)).toContain('no control of the hero was seen to attack');
    expect(messagesOf(await frames(room(machineOf({ idle: {} }))))).toContain('no enemy declares an attack');
  });

  test('it reports its progress, and stops when it is aborted', async () => {
    const controller = new AbortController();
    const steps = [];
    const onProgress = (progress) => {
      steps.push(progress);
      controller.abort();
    };
    const result = await frames(room(machineOf(JAB)), { signal: controller.signal, onProgress });
    expect(steps).toEqual([{ done: 0, total: 1, kind: 'boss', attack: 'jab' }]);
    expect(result).toMatchObject({ complete: false, attacks: [{ startup: { ticks: [36, 36] }, dodgeWindow: null }] });
  });

  test.each([
    [{ attacks: ['jib'] }, 'frames › attacks'],
    [{ attacks: [] }, 'at least one name'],
    [{ reaction: -1 }, 'frames › reaction'],
    [{ skip: ['reach'] }, 'frames › skip'],
    [{ distance: 2 }, 'distance'],
  ])('it refuses %j', async (options, message) => {
    await expect(frames(room(machineOf(JAB)), options)).rejects.toThrow(message);
  });
});

describe('in a game of your own', () => {
  /**
   * An ogre with a cycle of 100 ticks, at 50 a second: it idles for 40, winds up for 25, slams for 5 and rests for 30. The
   * slam hurts within 3 tiles, or throws a stone. The knight's slash lands at once, and roots him for 20 ticks.
   */
  function ogreGame({ throws = false, canPlace = true }) {
    return defineGame({
      name: 'ogre',
      controls: ['left', 'right', 'guard', 'slash'],
      ticksPerSecond: 50,
      start() {
        const knight = { x: 8, health: 50, guard: 0, rooted: 0, safe: 0 };
        const ogre = { x: 10, health: 500, timer: 0 };
        const stones = [];
        const stateOf = ({ timer }) => (timer < 40 ? 'idle' : timer < 65 ? 'windUp' : timer < 70 ? 'slam' : 'rest');
        const hurt = () => {
          if (knight.guard === 0 && knight.safe === 0) Object.assign(knight, { health: knight.health - 1, safe: 10 });
        };
        const box = { y: 10, width: 1, height: 2 };
        return {
          state: [knight, ogre, stones],
          step({ left, right, guard, slash }) {
            for (const timer of ['guard', 'rooted', 'safe']) knight[timer] = Math.max(knight[timer] - 1, 0);
            if (knight.rooted === 0 && guard) Object.assign(knight, { guard: 10, rooted: 10 });
            else if (knight.rooted === 0 && slash) {
              knight.rooted = 20;
              if (Math.abs(knight.x - ogre.x) < 3) ogre.health--;
            } else if (knight.rooted === 0) knight.x = Math.min(Math.max(knight.x + (right - left) / 8, 6), 14);
            ogre.timer = (ogre.timer + 1) % 100;
            if (throws && ogre.timer === 65) stones.push({ x: ogre.x, step: knight.x < ogre.x ? -0.5 : 0.5 });
            if (ogre.timer === 85) stones.length = 0;
            for (const stone of stones) stone.x += stone.step;
            if (stones.some(({ x }) => Math.abs(x - knight.x) < 0.6)) hurt();
            if (!throws && stateOf(ogre) === 'slam' && Math.abs(knight.x - ogre.x) <= 3) hurt();
          },
          actors: () => [
            { id: 1, kind: 'knight', team: 'hero', ...box, x: knight.x, health: knight.health },
            {
              ...{ id: 2, kind: 'ogre', team: 'foe', ...box, x: ogre.x, health: ogre.health, state: stateOf(ogre) },
              telegraph: stateOf(ogre) === 'windUp' ? 'slam' : undefined,
              attack: stateOf(ogre) === 'slam' ? 'slam' : undefined,
            },
            ...stones.map((stone) => ({ id: stone, kind: 'stone', team: 'foe', projectile: true, ...box, x: stone.x })),
          ],
          setHealth: (id, health) => Object.assign(id === 1 ? knight : ogre, { health }),
          ...(canPlace && { place: (_, { x }) => Object.assign(knight, { x }) }),
        };
      },
    });
  }

  test('it measures a reported blow, and finds its reach with "place"', async () => {
    const result = await frames(ogreGame({}), { skip: ['dodge'] });
    // He can slash from tick 70, and must be free to guard on tick 165, so his last slash is on tick 145.
    expect(ticksOf(result.attacks[0])).toEqual({
      ...{ startup: 25, active: 5, recovery: 30, nextAttack: 70, punishWindow: 76 },
      ...{ harm: 'reported', reach: '3' },
    });
    expect(result.attacks[0].startup.seconds).toEqual([0.5, 0.5]);
  });

  test("the dodge window is the range of dodge's widest windows", async () => {
    const { cases } = (await dodge(ogreGame({}), { isolated: true })).attacks[0];
    const windows = cases.flatMap(({ widestWindow }) => widestWindow ?? []);
    const [{ dodgeWindow }] = (await frames(ogreGame({}), { skip: ['punish'] })).attacks;
    expect(dodgeWindow.seconds).toEqual([Math.min(...windows), Math.max(...windows)]);
  });

  test('a shot is active when it is fired, and without "place" the reach is only a lower bound', async () => {
    const expected = { startup: 25, active: 1, recovery: 34, nextAttack: 74, reach: '>=4' };
    expect(await measured(ogreGame({ throws: true, canPlace: false }))).toMatchObject(expected);
  });
});
