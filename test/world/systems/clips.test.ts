import { clip } from 'foekit/level';
import { projectile } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { doing, dummy, dummyBrain, room, steps, traced, viewOf } from '../../support/worlds.js';

describe('clips', () => {
  test.each([
    [0, undefined],
    [0.5, 120],
    [1, 60],
    [4, 15],
  ])('at time scale %d, timers scale and each event comes once, in order', async (scale, timerTicks) => {
    const heard = [];
    const on = Object.fromEntries(['a', 'b', 'c', 'clipEnd'].map((name) => [name, { do: () => heard.push(name) }]));
    const brain = dummyBrain({
      initial: 'swing',
      on,
      states: { swing: { after: { seconds: 1, to: 'rest' } }, rest: {} },
    });
    const world = await room(
      dummy({ brain, clips: { swing: clip({ frames: 30, seconds: 0.5, events: { a: 5, b: 6, c: 7 } }) } }),
    ).start();
    const entries = traced(world);
    world.actors[1].timeScale = scale;
    steps(world, 200);
    expect(heard).toEqual(scale === 0 ? [] : ['a', 'b', 'c', 'clipEnd']);
    expect(entries.find(({ name }) => name === 'rest')?.tick).toBe(timerTicks);
  });

  test('a loop sends its events on every lap, and the view has the frame', async () => {
    const brain = doing({ clip: 'walk', on: { step: { do: ({ body }) => body.sound('step') } } });
    const world = await room(
      dummy({ brain, clips: { walk: clip({ frames: 4, seconds: 0.4, loop: true, events: { step: [1, 3] } }) } }),
    ).start();
    expect(steps(world, 60).filter(({ name }) => name === 'step')).toHaveLength(5);
    expect(viewOf(world.actors[1]).clips).toEqual([{ name: 'walk', time: 1, frame: 2 }]);
  });
});

test('a creature hits point-blank with a shot that a clip event fires', async () => {
  const brain = doing({ on: { loose: { do: ({ body }) => body.fire('shot', { vx: -120 }) } } });
  const world = await room(
    dummy({
      brain,
      clips: { only: clip({ frames: 2, seconds: 0.2, events: { loose: 1 } }) },
      fires: [projectile({ name: 'shot', width: 0.4, height: 0.4 })],
    }),
  ).start();
  world.hero.teleport(15, 10);
  steps(world, 20);
  expect(world.hero.health).toBe(9);
});
