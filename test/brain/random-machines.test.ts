import { brainsFor } from 'foekit';
import { expect, test } from 'vitest';
import { RandomStream, streamFor } from '../../src/core/index.js';
import { throughJson } from '../support/brains.js';

function randomMachine(random, prefix = 's', depth = 0) {
  const all = [];
  const grow = (path, parallelParent) => {
    const name = `${prefix}${all.length}`;
    const config = {
      enter: ({ body }) => body.push(`+${name}`),
      exit: ({ body }) => body.push(`-${name}`),
      committed: random.chance(0.15),
    };
    const node = { name, config, path: [...path] };
    node.path.push(node);
    all.push(node);
    if (path.length < 3 && (path.length === 0 || random.chance(0.5))) {
      config.parallel = random.chance(0.3);
      const children = Array.from({ length: random.integer(2, 3) }, () => grow(node.path, config.parallel));
      config.states = Object.fromEntries(children.map((child) => [child.name, child.config]));
      if (!config.parallel)
        Object.assign(config, { initial: children[0].name, history: random.pick([undefined, 'shallow', 'deep']) });
    } else if (depth < 2 && random.chance(0.2)) {
      const goal = (i) => ({
        priority: random.integer(1, 2),
        holds: random.pick([[], ['a'], ['a', 'b']]),
        committed: random.chance(0.2),
        chance: 0.5,
        enabled: (context) => context.random.chance(0.97),
        enter: ({ body }) => body.push(`+${name}g${i}`),
        exit: ({ body }) => body.push(`-${name}g${i}`),
        ...(random.chance(0.3)
          ? { run: randomMachine(random, `${name}g${i}s`, depth + 1) }
          : { at: { seconds: 0.3, do: ({ finish }) => finish() } }),
      });
      config.run = brainsFor()({ name: 'goals' }).selector({
        goals: Object.fromEntries([0, 1, 2].map((i) => [`${name}g${i}`, goal(i)])),
      });
    } else if (!parallelParent && path.length > 1) config.final = random.chance(0.2);
    return node;
  };
  const root = grow([]);
  for (const node of all.filter(({ config }) => !config.final)) {
    const reachable = all.slice(1).filter((other) => {
      const shared = node.path.findLast((each) => other.path.includes(each));
      return !shared.config.parallel || shared === node || shared === other;
    });
    const route = () => ({ to: random.pick(reachable).name, force: random.chance(0.1) });
    Object.assign(node.config, {
      when: random.chance(0.4)
        ? { ...route(), if: (context) => context.random.chance(0.2), for: random.pick([undefined, 0.05]) }
        : [],
      after: random.chance(0.5) ? { ...route(), seconds: [0, 0.1, 0.4] } : [],
      on: { [random.pick(['a', 'b'])]: route() },
      at: {
        seconds: 0.1,
        do: ({ send, body }) => {
          body.push('cue');
          send('a');
        },
      },
      ...(node !== root && random.chance(0.3) && { done: { ...route(), if: (context) => context.random.chance(0.5) } }),
    });
  }
  const { committed, history, ...machine } = root.config;
  return brainsFor()({ name: 'random' }).machine(machine);
}

test('in 300 random nestings of machines and goals, entries and exits pair up, and a restored brain goes on alike', () => {
  let changes = 0;
  for (let seed = 0; seed < 300; seed++) {
    const random = new RandomStream(streamFor(seed));
    const definition = randomMachine(random);
    const brain = definition.spawn([], { seed });
    let twin = definition.spawn([], { seed });
    for (let i = 0; i < 60; i++) {
      const [seconds, event] = [random.pick([0, 1 / 60, 1 / 60, 0.3]), random.pick(['a', 'b', 'c', 'c'])];
      for (const each of [brain, twin]) {
        each.tick(seconds);
        each.send(event);
      }
      twin = definition.restore(twin.body, throughJson(twin.save()));
    }
    expect(twin.body, `seed ${seed}`).toEqual(brain.body);

    const open = new Set();
    for (const [sign, name] of brain.body.filter((line) => line !== 'cue').map((line) => [line[0], line.slice(1)])) {
      expect(open.has(name), `seed ${seed}: ${sign}${name}`).toBe(sign === '-');
      if (!open.delete(name)) open.add(name);
      changes++;
    }
    // A machine's outermost state has hooks, but is not among the states.
    expect([...open].filter((name) => !name.endsWith('s0')).sort()).toEqual([...brain.states].sort());
  }
  expect(changes).toBeGreaterThan(30_000);
});
