import { brainsFor } from 'foekit';
import { expect, test } from 'vitest';
import { RandomStream, streamFor } from '../../src/core/index.js';
import { throughJson } from '../support/brains.js';
import { sized } from '../support/size.ts';

const kit = brainsFor()({ name: 'random' });
const hooksOf = (name) => ({ enter: ({ body }) => body.push(`+${name}`), exit: ({ body }) => body.push(`-${name}`) });
const sometimes = (chance) => (context) => context.random.chance(chance);
const beat = (random) => ({
  seconds: [0, 0.1],
  every: random.pick([0.05, [0.01, 0.2]]),
  do: ({ body }) => body.push('cue'),
});

/** The names of outermost parts end in s0. */
function randomBrain(random, prefix, depth) {
  return random.pick([randomMachine, randomGoals, randomTree, randomTree])(random, prefix, depth);
}

function randomGoals(random, prefix, depth) {
  const goal = (name) => ({
    ...hooksOf(name),
    priority: random.integer(1, 2),
    holds: random.pick([[], ['a'], ['a', 'b']]),
    committed: random.chance(0.2),
    chance: 0.5,
    enabled: sometimes(0.97),
    ...(depth < 2 && random.chance(0.3)
      ? { run: randomBrain(random, `${name}s`, depth + 1) }
      : { at: [{ seconds: 0.3, do: ({ finish }) => finish() }, beat(random)] }),
  });
  return kit.goalSelector({
    goals: Object.fromEntries([0, 1, 2].map((i) => [`${prefix}g${i}`, goal(`${prefix}g${i}`)])),
  });
}

function randomTree(random, prefix, depth) {
  let count = 0;
  const maybe = (chance, keys) => random.chance(chance) && keys;
  const ends = (context) => (context.random.chance(0.7) ? context.finish() : context.fail());
  const leaf = () =>
    depth < 2 && random.chance(0.15)
      ? { run: randomBrain(random, `${prefix}${count}s`, depth + 1) }
      : random.pick([
          { wait: [0, 0.05, 0.3] },
          { until: sometimes(0.2) },
          { do: ends },
          { at: beat(random), wait: 0.3 },
          { do: ({ send }) => send('b') },
          { at: { seconds: 0.1, do: ends }, on: { a: { do: ends } } },
        ]);
  const group = (level) => {
    const kind = random.pick(['sequence', 'selector', 'parallel', 'race', 'pick', 'options']);
    const forParent = {
      pick: { maxInARow: 1, maxMisses: 2 },
      options: { score: { whim: { of: (context) => context.random.next() } } },
    };
    const children = Array.from({ length: random.integer(1, 3) }, () => {
      const name = `${prefix}${++count}`;
      const finishes = kind === 'options' && maybe(0.5, { interruptRatio: 1.5 });
      return [name, { ...node(name, level + 1), ...forParent[kind], ...finishes }];
    });
    return {
      [kind]: Object.fromEntries(children),
      ...(kind.startsWith('se') && { reactive: random.chance(0.5) }),
      ...maybe(0.15, { on: { b: { do: ends } } }),
      ...maybe(0.15, { at: beat(random) }),
    };
  };
  const node = (name, level) => {
    const decorators = {
      ...maybe(0.15, { if: sometimes(0.5) }),
      ...maybe(0.15, { while: sometimes(0.9) }),
      ...maybe(0.15, { cooldown: [0, 0.1, 0.5] }),
      ...maybe(0.15, { timeout: [0, 0.1, 0.5] }),
      ...maybe(0.15, { invert: true }),
      ...maybe(0.25, random.pick([{ repeat: 2 }, { retry: 3 }, { loop: true }])),
    };
    if (level > 0 && random.chance(0.2)) return { ...decorators, condition: sometimes(0.7) };
    const isGroup = level === 0 || (level < 3 && random.chance(0.5));
    const own = { ...decorators, committed: random.chance(0.15), ...(isGroup ? group(level) : leaf()) };
    // A group with no hooks starts only once something inside it does.
    if (isGroup && random.chance(0.5)) return own;
    const since = maybe(0.15, { cooldown: { [random.pick(['entered', 'left'])]: true, seconds: 0.2 } });
    return { ...own, ...hooksOf(name), ...since };
  };
  const root = node(`${prefix}0`, 0);
  return kit.tree(depth === 0 ? { loop: true, sequence: { [`${prefix}0`]: root } } : root);
}

function randomMachine(random, prefix, depth) {
  const all = [];
  const grow = (path, parallelParent) => {
    const name = `${prefix}${all.length}`;
    const config = { ...hooksOf(name), committed: random.chance(0.15) };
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
      config.run = randomBrain(random, `${name}s`, depth + 1);
    } else if (!parallelParent && path.length > 1) config.final = random.chance(0.2) && random.pick([true, 'failed']);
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
      at: [
        {
          seconds: 0.1,
          do: ({ send, body }) => {
            body.push('cue');
            send('a');
          },
        },
        beat(random),
      ],
      ...(node !== root && random.chance(0.3) && { done: { ...route(), if: (context) => context.random.chance(0.5) } }),
      ...(node !== root && random.chance(0.2) && { failed: { ...route(), if: sometimes(0.5) } }),
    });
  }
  const { committed, history, ...machine } = root.config;
  return kit.machine(machine);
}

test('in random nestings of machines, goals, trees and utility, starts and stops pair up, and a restored brain goes on alike', () => {
  const brains = sized(120, 300);
  let changes = 0;
  for (let seed = 0; seed < brains; seed++) {
    const random = new RandomStream(streamFor(seed));
    const definition = randomBrain(random, 's', 0);
    const traced = [];
    const brain = definition.spawn([], { seed, trace: (entry) => traced.push(entry) });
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

    expect(twin.save(), `seed ${seed}`).toEqual(brain.save());

    const signs = { enter: '+', start: '+', exit: '-', stop: '-' };
    const trace = () => traced.flatMap(({ event, name }) => (signs[event] ? signs[event] + name : []));
    expect(leftOpen(trace(), seed)).toEqual([...brain.states].sort());
    brain.stop();
    expect(leftOpen(trace(), seed)).toEqual([]);
    expect(
      leftOpen(
        brain.body.filter((line) => line !== 'cue'),
        seed,
      ),
    ).toEqual([]);
    changes += trace().length;
  }
  expect(changes).toBeGreaterThan(100 * brains);
});

function leftOpen(lines, seed) {
  const open = new Set();
  for (const line of lines) {
    const name = line.slice(1);
    if (open.has(name) !== (line[0] === '-')) throw new Error(`seed ${seed}: ${line} is out of turn`);
    if (!open.delete(name)) open.add(name);
  }
  return [...open].sort();
}
