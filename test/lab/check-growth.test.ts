// Defining, describing, drawing and checking a brain must take work in proportion to its size. The tests count the
// items that list methods and loops visit, which unlike a time is the same on every run.
import { brainsFor } from 'foekit';
import { check, graph } from 'foekit/lab';
import { clip } from 'foekit/level';
import { expect, test } from 'vitest';
import { dummy, room } from '../support/worlds.js';
import { goalSelector, impRoom, kit, machine, never, onTo } from './check-support.js';

const SCANS = ['includes', 'indexOf'];
const VISITS = ['filter', 'map', 'flatMap', 'find', 'findIndex', 'some', 'every'];

async function countWork(work) {
  const originals = new Map([...SCANS, ...VISITS, Symbol.iterator].map((key) => [key, Array.prototype[key]]));
  let count = 0;
  originals.forEach((original, key) => {
    function scan(...args) {
      count += this.length;
      return original.apply(this, args);
    }
    function visit(callback) {
      return original.call(this, (item, index, list) => {
        count++;
        return callback(item, index, list);
      });
    }
    function* iterate() {
      for (let i = 0; i < this.length; i++) {
        count++;
        yield this[i];
      }
    }
    Array.prototype[key] = key === Symbol.iterator ? iterate : VISITS.lastIndexOf(key) >= 0 ? visit : scan;
  });
  try {
    await work();
  } finally {
    originals.forEach((original, key) => {
      Array.prototype[key] = original;
    });
  }
  return count;
}

const list = (count, item) => Array.from({ length: count }, (_, i) => item(i));
const named = (count, item, prefix = 's') => Object.fromEntries(list(count, (i) => [prefix + i, item(i)]));
const ring = (count, more = () => ({}), root = {}) =>
  machine({ initial: 's0', ...root, states: named(count, (i) => ({ ...onTo(`s${(i + 1) % count}`), ...more(i) })) });
const hub = (count, routes, spoke = onTo('hub')) =>
  machine({ initial: 'hub', states: { hub: routes, ...named(count, () => spoke) } });
const windUpOrAttack = (i) => ({ [i % 2 ? 'attack' : 'telegraph']: `a${i >> 1}` });
const nested = (name, depth) =>
  depth === 0
    ? {}
    : { initial: name + depth, ...onTo(name + depth, 9), states: { [name + depth]: nested(name, depth - 1) } };
const looping = (kind, count, child) =>
  kit.tree({ loop: true, [kind]: named(count, (i) => ({ wait: 0.5, ...child(i) })) });
const goals = (count, goal) => goalSelector({ goals: named(count, (i) => ({ priority: i, ...goal(i) })) });

const BRAINS = {
  'states in a ring': (n) => ring(n),
  'states with cues and two timers': (n) =>
    ring(n, (i) => ({
      after: [onTo(`s${(i + 1) % n}`).after, { seconds: 1, to: 's0' }],
      at: { seconds: 0.1, do() {} },
    })),
  'states that cannot be reached': (n) => ring(n, (i) => (i === 0 ? { after: [] } : {})),
  'attacks with a wind-up each': (n) => ring(n, windUpOrAttack),
  'attacks with no wind-up': (n) => ring(n, (i) => ({ attack: `a${i}` })),
  'attacks after one wind-up': (n) => ring(n, (i) => ({ [i ? 'attack' : 'telegraph']: 'a' })),
  'guards of one state': (n) => hub(n, { when: list(n, (i) => ({ if: never(`g${i}`), to: `s${i}` })) }),
  'events of the machine': (n) => ring(n, undefined, { on: named(n, (i) => `s${i}`, 'e') }),
  'choices of one pick': (n) =>
    hub(n, { after: { seconds: 1, pick: named(n, () => 1), maxInARow: named(n, () => 1) } }, {}),
  'deeply nested states': (n) => ring(n / 20, (i) => ({ ...nested(`in${i}_`, 20), ...onTo(`s${(i + 1) % (n / 20)}`) })),
  'parallel regions': (n) =>
    machine({ parallel: true, states: named(n, (i) => ({ ...windUpOrAttack(i), committed: true })) }),
  'nodes of a sequence': (n) => looping('sequence', n, windUpOrAttack),
  'nodes of a pick': (n) => looping('pick', n, () => ({})),
  'utility options': (n) => looping('options', n, (i) => ({ weight: i + 1, interruptRatio: 2 })),
  'goals with one control': (n) => goals(n, (i) => ({ holds: ['move'], if: never(`g${i}`) })),
  'goals that are blocked': (n) => goals(n, () => ({ holds: ['move'] })),
  'goals with a control each': (n) => goals(n, (i) => ({ holds: [`c${i}`] })),
  tunables: (n) => brainsFor()({ name: 'imp', tuning: { group: named(n, () => 1) } }).tree({ loop: true, wait: 1 }),
};

const SCENES = {
  ...Object.fromEntries(Object.entries(BRAINS).map(([name, brain]) => [name, (n) => impRoom(brain(n))])),
  'clips with events': (n) =>
    impRoom(
      ring(n, (i) => ({ on: { [`e${i}`]: 's0' } })),
      {
        clips: named(n, (i) => clip({ frames: 2, seconds: 0.2, events: { [`e${i}`]: 1 } })),
      },
    ),
  kinds: (n) =>
    room(dummy(), {
      cast: { D: dummy({ brain: ring(2) }), ...named(n, (i) => dummy({ name: `kind${i}`, brain: ring(2) }), 'K') },
      tuning: named(n, () => 1),
    }),
};

test.each(Object.entries(SCENES))('four times as many %s take about four times the work', async (_, sceneOf) => {
  const workFor = (size) =>
    countWork(async () => {
      const scene = sceneOf(size);
      const set = Object.fromEntries(scene.tunables.map(({ name, value }) => [name, value]));
      graph(scene, { set });
      await check(scene, { set, runs: 1, seconds: 1 });
    });
  const [base, few, many] = [await workFor(20), await workFor(80), await workFor(260)];
  // Taking the smallest size away leaves out the work that every scene has.
  expect((many - base) / (few - base)).toBeLessThan(4.4);
});

test('asking whether a brain is in a state takes the same work at any size', async () => {
  const workFor = (size) => {
    const brain = ring(size).spawn({});
    return countWork(() => brain.is(`s${size - 1}`));
  };
  expect(await workFor(200)).toBe(await workFor(20));
});
