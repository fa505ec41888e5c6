import { brainsFor, reloadBrain } from 'foekit';
import { expect, test } from 'vitest';
import { BrainListSource } from '../../src/inspector/sources/brain-list-source.js';

const define = (tuning) =>
  brainsFor()({ name: 'bat', tuning }).machine({
    initial: 'up',
    states: { up: { after: { seconds: 1, to: 'down' } }, down: { after: { seconds: 1, to: 'up' } } },
  });
const bat = define({ speed: 1 });

test.each([
  ['in turns', (brains, frame) => brains[frame % 4].tick(4 / 60)],
  ['some not for a while', (brains, frame) => brains.slice(frame < 300 ? 1 : 0).map((brain) => brain.tick(1 / 60))],
  ['at other time scales', (brains) => brains.map((brain, i) => Object.assign(brain, { timeScale: i }).tick(1 / 60))],
])("time is the game's when brains are ticked %s", (_, tick) => {
  const brains = [0, 1, 2, 3].map(() => bat.spawn({}));
  const source = new BrainListSource(() => brains);
  for (let frame = 0; frame < 600; frame++) {
    tick(brains, frame);
    source.poll();
  }
  expect(source.last).toBeCloseTo(600);
  expect(source.tracks.get(2).entries[2].tick).toBeCloseTo(180);
});

test("a slider lies over each brain's own tuning until it is reset, and outlasts them", () => {
  const brains = [bat.spawn({}), bat.spawn({}, { set: { speed: 9 } }), define({ reach: 2 }).spawn({})];
  const source = new BrainListSource(() => brains);
  const shown = (id) => source.tunables(id).map(({ tunable, value }) => `${tunable.name}=${value}`);
  expect([shown(2), shown(1)]).toEqual([
    ['bat.speed=9', 'bat (2).reach=2'],
    ['bat.speed=1', 'bat (2).reach=2'],
  ]);
  const speeds = () => brains.slice(0, 2).map(({ tuning }) => tuning.speed);
  source.tune('bat.speed', '3');
  expect(speeds()).toEqual([3, 3]);
  source.tune('bat.speed', 1);
  expect(speeds()).toEqual([1, 9]);

  source.tune('bat.speed', 4);
  expect(() => source.tune('bat.speed', 'fast')).toThrow('speed');
  brains.length = 0;
  source.poll();
  expect(shown(1)).toEqual(['bat.speed=4']);
  brains.push(bat.spawn({}), bat.spawn({}));
  source.poll();
  expect(speeds()).toEqual([4, 4]);
  expect(brains[0].program).toBe(brains[1].program);
});

test('the history of many busy brains is cut to its budget', () => {
  const brains = Array.from({ length: 200 }, () => bat.spawn({}));
  const source = new BrainListSource(() => brains);
  for (let second = 0; second < 200; second++) {
    for (const brain of brains) brain.tick(1);
    source.poll();
  }
  expect(source.first).toBeGreaterThan(100 * 60);
  expect(source.first).toBeLessThan(190 * 60);
  expect(source.tracks.get(1).segments.length).toBeLessThan(100);
});

test('a reloaded brain keeps its track, its own tuning and its sliders, and shows its new states', () => {
  const brains = [bat.spawn({}), bat.spawn({}, { set: { speed: 9 } })];
  const source = new BrainListSource(() => brains);
  source.tune('bat.speed', 3);
  const next = brainsFor()({ name: 'bat', tuning: { speed: 1, reach: 2 } }).machine({
    initial: 'glide',
    states: { glide: {} },
  });
  for (const brain of brains) reloadBrain(brain, next);
  source.poll();
  const shown = () => source.tunables(1).map(({ tunable, value }) => `${tunable.name}=${value}`);
  expect(shown()).toEqual(['bat.speed=3', 'bat.reach=2']);
  expect([source.idOf(brains[1]), source.tracks.get(2).segments.at(-1).states]).toEqual([2, ['glide']]);
  expect(JSON.stringify(source.infoOf(2).description)).toContain('glide');
  expect(source.markers.map(({ text }) => text)).toEqual(['Reloaded bat.']);
  source.tune('bat.speed', 1);
  expect(brains.map(({ tuning }) => tuning.speed)).toEqual([1, 9]);

  // The definition is now edited while it has no brains.
  source.tune('bat.speed', 5);
  brains.length = 0;
  source.poll();
  brains.push(define({ speed: 1 }).spawn({}));
  source.poll();
  expect([shown(), brains[0].tuning.speed]).toEqual([['bat.speed=5'], 5]);
});
