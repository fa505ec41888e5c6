import { brainsFor } from 'foekit';
import { duel } from 'foekit/scenes';
import { playReplay, record } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { hashOf } from '../../../src/core/index.js';
import { throughJson } from '../../support/brains.js';
import { dummy, room, steps } from '../../support/worlds.js';
import { recorded } from './duel.js';

const { machine } = brainsFor()({ name: 'dummy' });

describe('replays', () => {
  test.each([0, 60, 1234])('%i ticks play back to the same hash', async (ticks) => {
    const { world, replay } = await recorded(ticks);
    expect(await playReplay(duel, replay)).toEqual({
      ok: true,
      ticks,
      hash: world.hash(),
      outcome: undefined,
      hitsTaken: 60 - world.hero.health,
      divergence: undefined,
    });
  });

  test('a recording goes on from a rewind', async () => {
    const { world, recorder } = await recorded(100);
    const snapshot = world.snapshot();
    for (let i = 0; i < 200; i++) recorder.step({ left: true });
    world.rewind(snapshot);
    for (let i = 0; i < 90; i++) recorder.step({ right: true });
    expect(await playReplay(duel, recorder.replay())).toMatchObject({ ok: true, ticks: 190, hash: world.hash() });
    world.step();
    expect(() => recorder.step()).toThrow('not recorded');
  });

  test('changed rules are reported with the tick and the field, and the replay still plays to its end', async () => {
    const world = await duel.start({ set: { 'huntress.calm.rest': [99] } });
    const recorder = record(world);
    for (let i = 0; i < 300; i++) recorder.step({ right: i >= 150 });
    const replay = throughJson(recorder.replay());
    replay.set['hero.runSpeed'] = 15;
    expect(await playReplay(duel, replay)).toMatchObject({
      ok: false,
      ticks: 300,
      divergence: { tick: 180, reason: 'hero 1 › x is 13.5, but was 9.75' },
    });
  });

  test('a field that the recording lacks is no divergence', async () => {
    const { replay } = await recorded(200);
    for (const checkpoint of replay.checkpoints) {
      delete checkpoint.state.actors[0].brain.memory.slowed;
      checkpoint.hash = hashOf(checkpoint.state);
    }
    expect((await playReplay(duel, replay)).ok).toBe(true);
  });

  test('a changed hash is a divergence, and missing inputs are an error', async () => {
    const { replay } = await recorded(200);
    await expect(playReplay(duel, { ...replay, inputs: replay.inputs.slice(1) })).rejects.toThrow(
      'Part of it is missing',
    );
    replay.checkpoints[2].hash = '0';
    expect((await playReplay(duel, replay)).divergence.tick).toBe(120);
  });
});

describe('a creature in a replay', () => {
  const nested = (to, first = 'a', renamed = {}) =>
    room(
      dummy({
        brain: machine({
          renamed,
          initial: 'p',
          states: { p: { initial: first, states: { [first]: { after: { seconds: 1.5, to } }, x: {}, y: {} } } },
        }),
      }),
    );
  const recording = async (arena, options) => {
    const recorder = record(await arena.start(options));
    for (let i = 0; i < 130; i++) recorder.step();
    return throughJson(recorder.replay());
  };

  test('differs when only an inner state does', async () => {
    expect((await playReplay(nested('y'), await recording(nested('x')))).divergence).toEqual({
      tick: 120,
      reason: 'dummy 2 is in p/y, but was in p/x',
    });
  });

  test('does not differ for a declared rename, or a tunable that is gone', async () => {
    const replay = await recording(nested('x'));
    replay.set['dummy.gone'] = 1;
    expect((await playReplay(nested('x', 'z', { a: 'z' }), replay)).ok).toBe(true);
  });

  test('cannot be rewound into another branch unnoticed', async () => {
    const world = await room().start();
    const recorder = record(world);
    const start = world.snapshot();
    recorder.step({ right: true });
    const other = world.snapshot();
    world.rewind(start);
    for (const _ of [1, 2]) recorder.step({ left: true });
    world.rewind(other);
    expect(() => recorder.step()).toThrow('not in this recording');
  });

  test('is kept up to the last moment that could be saved', async () => {
    const { machine } = brainsFor()({ name: 'dummy', memory: { n: 0 } });
    const arena = room(
      dummy({
        brain: machine({
          initial: 'a',
          states: {
            a: {
              at: {
                seconds: 1.5,
                do: ({ memory }) => {
                  memory.n = Number.NaN;
                },
              },
            },
          },
        }),
      }),
    );
    const recorder = record(await arena.start());
    expect(() => steps(recorder, 200)).toThrow('memory.n');
    expect(await playReplay(arena, recorder.replay())).toMatchObject({ ok: true, ticks: 60 });
  });
});
