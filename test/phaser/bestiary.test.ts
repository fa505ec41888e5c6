import { brainsFor } from 'foekit';
import { huntress, patroller } from 'foekit/bestiary';
import { token, tokenFree } from 'foekit/body';
import { scene } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { dummy } from '../support/worlds.js';
import { room, stage } from './game.js';

const PLATFORMS = `
  ................
  ................
  ........#.......
  ..#######..====.
  ................
`;
const GRIDS = [
  ['32 pixels', {}],
  ['8 pixels', { tile: [8, 8] }],
  ['128 pixels', { tile: [128, 128] }],
  ['24×10 pixels, scaled by 1.7 and offset', { tile: [24, 10], scale: 1.7, at: [-123.4, 77.7] }],
];

/** The patroller's first moves, in foekit's own world. */
async function turnsInWorld() {
  const level = `${PLATFORMS.replace('........#', '....P...#')}  @\n  #`;
  const world = await scene({ name: 'ledge', level, hero: dummy(), cast: { P: patroller } }).start();
  const turns = [];
  world.trace(({ event, name, x }) => event === 'exit' && name === 'move' && turns.push(x));
  while (turns.length < 4) world.step();
  return turns;
}

describe.each(GRIDS)('on tiles of %s', (_name, grid) => {
  test('the patroller turns at walls and ledges where it does in a world, on solid and one-way tiles', async () => {
    const { add, until } = await stage(PLATFORMS, grid);
    const [guard, high] = [add(patroller, 4.5, 3), add(patroller, 13, 3)];
    const turnsOf = ({ brain }) => {
      const turns = [];
      brain.trace(({ event, name }) => event === 'exit' && name === 'move' && turns.push(brain.body.x));
      return turns;
    };
    const [turns, highTurns] = [turnsOf(guard), turnsOf(high)];
    until(() => turns.length === 4);
    (await turnsInWorld()).forEach((x, i) => {
      expect(Math.abs(turns[i] - x)).toBeLessThan(0.026);
    });
    expect(highTurns.slice(0, 2).map((x) => Math.round(x * 10))).toEqual([146, 114]);
    expect(guard.brain.body.y).toBe(3);
    expect(high.brain.body.y).toBe(3);
  });

  test('the huntress hits with each of her attacks, and never leaves a floor that is one tile thick', async () => {
    const { add, run, hits, foes, sounds, effects } = await stage(room(32, 16), { ...grid, hero: [6, 16] });
    const boss = add(huntress, 26, 16, { seed: 3 });
    for (let frame = 0; frame < 90 * 60; frame++) {
      if (frame === 45 * 60) boss.hurt(5);
      run(1 / 60);
      if (boss.brain.body.y > 16) throw new Error(`She sank into the floor in ${boss.brain.states}.`);
    }
    const attacks = new Set(hits.map(({ attack }) => attack));
    expect(attacks).toEqual(new Set(['contact', 'floorDash', 'airDash', 'sword', 'silk', 'barb']));
    expect(new Set(sounds)).toEqual(new Set(['dash', 'throw', 'silk', 'conjure']));
    expect(new Set(effects)).toEqual(new Set(['dust', 'gust']));
    boss.release();
    run(12);
    expect(foes.all).toEqual([]);
  });
});

test.each(['the bounds of the scene', 'a static body'])('the huntress dashes and dives on %s', async (floor) => {
  const floorY = floor === 'a static body' ? 14 : 16;
  const { add, run, hits, scene, world } = await stage(`${'.'.repeat(32)}\n`.repeat(16), { hero: [6, floorY] });
  const { sprite } = add(huntress, 26, floorY, { seed: 3 });
  world.setBounds(0, 0, 32 * 32, 16 * 32);
  sprite.setCollideWorldBounds(true);
  if (floor === 'a static body') {
    const slab = scene.add.zone(0, floorY * 32, 32 * 32, 64).setOrigin(0, 0);
    scene.physics.add.collider(sprite, scene.physics.add.existing(slab, true));
  }
  run(90);
  expect(hits.map(({ attack }) => attack)).toEqual(expect.arrayContaining(['floorDash', 'airDash']));
});

test('a fight is the same, step for step, at 30, 60 and 144 Hz', async () => {
  const fightAt = async (hz) => {
    const { add, run, world, foes, hits } = await stage(room(32, 16), { hz, hero: [6, 16] });
    const boss = add(huntress, 26, 16, { seed: 3 });
    add(patroller, 20, 16);
    const steps = [];
    world.on('worldstep', () => {
      if (steps.length === 900) boss.hurt(5);
      const places = foes.all.map(({ kind, brain, body }) => [kind, brain?.states, body.x, body.y, body.onFloor]);
      steps.push(JSON.stringify([hits.length, places]));
    });
    run(40);
    return steps;
  };
  const usual = await fightAt(60);
  expect(usual).toHaveLength(2400);
  expect(['"barb"', '"sword"', 'dashInAir'].filter((name) => !usual.join().includes(name))).toEqual([]);
  expect(await fightAt(30)).toEqual(usual);
  expect(await fightAt(144)).toEqual(usual);
});

test("the patroller's blow lands once, on the frame of its clip that deals it", async () => {
  const { add, until, hits, run } = await stage(room(12, 4), { hero: [7, 4] });
  const guard = add(patroller, 3, 4);
  until(() => hits.length > 0);
  expect(hits.map(({ attack, damage, by }) => [attack, damage, by === guard])).toEqual([['blow', 1, true]]);
  expect(guard.clip).toMatchObject({ name: 'attack', frame: 3 });
  run(0.8);
  expect(hits.length).toBe(1);
  expect(guard.brain.states).toEqual(['battle']);
});

test('a hit throws the patroller back as far as in a world, and the last one kills it at once', async () => {
  const { add, run } = await stage(room(12, 4));
  const guard = add(patroller, 5, 4);
  expect(guard.hurt(1)).toBe(true);
  expect(guard.brain.states).toEqual(['hurt']);
  run(0.25);
  expect(guard.brain.body.x).toBeCloseTo(5 + 9 ** 2 / 120, 6);
  guard.hurt(7);
  expect(guard.health).toBe(0);
  expect(guard.brain.states).toEqual(['dead']);
  expect(guard.hurtbox).toBe(null);
  expect(guard.hurt(1)).toBe(false);
});

test('the huntress cannot be hit for a second after a hit, and her barbs break', async () => {
  const { add, run, until, foes } = await stage(room(32, 16), { hero: [6, 16] });
  const boss = add(huntress, 26, 16);
  expect(boss.hurtbox).toEqual({ left: 25 * 32, top: 12.5 * 32, width: 64, height: 112 });
  expect(boss.hurt(5)).toBe(true);
  expect(boss.hurt(1)).toBe(false);
  expect(boss.invulnerable).toBe(true);
  run(59 / 60);
  expect(boss.hurtbox).toBeNull();
  run(1 / 60);
  expect(boss.hurt(1)).toBe(true);

  until(() => foes.all.some(({ kind }) => kind === 'barb'));
  const barb = foes.all.find(({ kind }) => kind === 'barb');
  const out = boss.brain.body.shotsOut('barb');
  expect(barb.shooter).toEqual(boss);
  expect(barb.hurt(1)).toBe(true);
  expect(barb.sprite.scene).toBeUndefined();
  expect(boss.brain.body.shotsOut('barb')).toBe(out - 1);
});

test('foes share tokens and alerts', async () => {
  const { machine } = brainsFor()({ name: 'dummy', memory: { told: 0 } });
  const brain = machine({
    initial: 'wait',
    on: { alert: { do: ({ memory }, { x }) => (memory.told = x) } },
    states: { wait: { when: { if: tokenFree('strike', 1), to: 'strike' } }, strike: { during: token('strike') } },
  });
  const { add, run } = await stage(room(32, 16));
  const pack = [10, 14, 28].map((x) => add(dummy({ brain }), x, 16));
  const striking = () => pack.map((foe) => foe.health > 0 && foe.brain.is('strike'));
  run(2);
  expect(striking()).toEqual([true, false, false]);
  pack[0].brain.body.alertAllies({ x: 3, y: 4 }, 8);
  expect(pack.map((foe) => foe.brain.memory.told)).toEqual([0, 3, 0]);
  pack[0].hurt(100);
  run(2);
  expect(striking()).toEqual([false, true, false]);
});

test('foes who all pass an alert on hear it once each', async () => {
  const { machine } = brainsFor()({ name: 'dummy', memory: { told: 0 } });
  const passOn = ({ body, memory }) => {
    if (++memory.told < 5) body.alertAllies(body, 20);
  };
  const brain = machine({ initial: 'wait', on: { alert: { do: passOn } }, states: { wait: {} } });
  const { add, run } = await stage(room(32, 16));
  const pack = [10, 14, 18].map((x) => add(dummy({ brain }), x, 16));
  const { body } = pack[0].brain;
  for (const told of [1, 2]) {
    body.alertAllies(body, 20);
    run(1);
    expect(pack.map((foe) => foe.brain.memory.told)).toEqual([told, told, told]);
  }
  expect(() => body.alertAllies({ x: 1 }, 20)).toThrow('alertAllies › point.y: expected a number');
});
