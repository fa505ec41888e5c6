import { describe, expect, test } from 'vitest';
import { flag, started, throughJson, tick } from '../support/brains.js';

const mapValues = (table, change) =>
  Object.fromEntries(Object.entries(table).map(([key, value]) => [key, change(value, key)]));
const forOne = (rule, name) => (typeof rule === 'object' ? rule[name] : rule);
const inMachine = (pick, rules) => ({
  initial: 'idle',
  states: {
    idle: { after: { seconds: 0, pick, ...rules } },
    ...mapValues(pick, () => ({ after: { seconds: 0, to: 'idle' } })),
  },
});
const inTree = (pick, rules) => ({
  loop: true,
  pick: mapValues(pick, (weight, name) => ({ weight, wait: 0, ...mapValues(rules, (rule) => forOne(rule, name)) })),
});
const drawsIn = (log) => log.match(/(?<=\+)[a-c]\b/g).join('');

describe.each([
  ['a machine', inMachine],
  ['a tree', inTree],
])('a pick in %s', (_name, make) => {
  const draws = (pick, rules) => {
    const { brain, take } = started(make(pick, rules));
    tick(brain, 2000);
    return drawsIn(take());
  };

  test('draws one choice at most n times running, and does reach n', () => {
    expect(draws({ a: 9, b: 1 }, {})).toContain('aaaa');
    const drawn = draws({ a: 9, b: 9, c: 1 }, { maxInARow: { a: 2 } });
    expect(drawn.includes('aa')).toBe(true);
    expect(drawn.includes('aaa')).toBe(false);
    expect(drawn.includes('bbb')).toBe(true);
    expect(draws({ a: 9, b: 3, c: 1 }, { maxInARow: 1 })).not.toMatch(/(.)\1/);
  });

  test('forces a choice after n misses, and no sooner', () => {
    const gaps = draws({ a: 50, b: 1 }, { maxMisses: { b: 4 } })
      .split('b')
      .map((gap) => gap.length);
    expect(Math.max(...gaps)).toBe(4);
    // Chance alone ends about 8% of them sooner.
    expect(gaps.filter((gap) => gap === 4).length / gaps.length).toBeCloseTo(0.92, 1);
  });

  test('takes several that are overdue one after another', () => {
    expect(draws({ a: 1e6, b: 1e-6, c: 1e-6 }, { maxMisses: { b: 3, c: 3 } })).toMatch(/^aaa(bcaa){9}|^aaa(cbaa){9}/);
  });

  test('never draws a weight of 0, whatever the rules', () => {
    expect(draws({ a: 1, b: 0 }, { maxInARow: 1, maxMisses: 1 })).toMatch(/^a+$/);
  });

  test('keeps its counts through a save at every tick', () => {
    const { brain, definition, take } = started(make({ a: 5, b: 2, c: 1 }, { maxInARow: 2, maxMisses: 4 }));
    let twin = definition.spawn({});
    for (let i = 0; i < 200; i++) {
      twin = definition.restore({}, throughJson(twin.save()));
      for (const each of [brain, twin]) tick(each);
      expect(twin.states).toEqual(brain.states);
    }
    expect(new Set(drawsIn(take())).size).toBe(3);
  });

  test('is described as conditional, only if it has rules', () => {
    const described = (rules) => JSON.stringify(started(make({ a: 3, b: 1 }, rules)).definition.describe());
    expect(described({})).not.toContain('"conditional":true');
    expect(described({ maxInARow: 2 })).toContain('"conditional":true');
    expect(described({ maxInARow: 2 })).toContain(
      '"odds":0.75,"maxInARow":{"label":"2","min":2,"max":2},"maxMisses":null',
    );
  });

  test('refuses a rule that is not a count', () => {
    expect(() => started(make({ a: 1 }, { maxMisses: 0.5 }))).toThrow('maxMisses of a: expected a whole number from 1');
  });
});

test('the trace gives the odds that the rules left', () => {
  const { brain, entries } = started(inMachine({ a: 2, b: 1, c: 1 }, { maxInARow: 1 }));
  tick(brain, 200);
  const odds = entries
    .filter(({ event, name }) => event === 'transition' && name === 'a')
    .map(({ cause }) => cause.odds);
  expect(new Set(odds.slice(1))).toEqual(new Set([2 / 3]));
});

test('a draw that a committed state holds back is not counted', () => {
  const { brain, body } = started({
    initial: 'busy',
    when: { if: flag('go'), pick: { a: 1e6, b: 1e-6 }, maxInARow: 1 },
    states: { busy: { committed: true, after: { seconds: 0.05, to: 'free' } }, free: {}, a: {}, b: {} },
  });
  body.go = true;
  tick(brain, 4);
  expect(brain.states).toEqual(['a']);
});

test.each([
  [{ pick: { a: 1 }, maxInARow: { idle: 1 } }, 'no picked state "idle"'],
  [{ to: 'a', maxInARow: 1 }, '"maxInARow" belongs beside a "pick".'],
  [{ choose: [{ pick: { a: 1 } }], maxMisses: 1 }, '"maxMisses" belongs beside a "pick".'],
  [{ choose: [{ to: 'a', maxMisses: 1 }] }, '"maxMisses" belongs beside a "pick".'],
])('the route %j is refused', (route, message) => {
  expect(() => started({ initial: 'idle', states: { idle: { after: { seconds: 1, ...route } }, a: {} } })).toThrow(
    message,
  );
});

test('either() closes a choice, whose odds are described as they are while it is open', () => {
  const { brain, body, definition, entries } = started(({ either, guard }) => {
    const few = guard('few', ({ body }) => body.few);
    return inMachine({ a: either(few, 2, 0), b: 1, c: 1 });
  });
  const drawn = () => {
    tick(brain, 200);
    return entries.splice(0).some(({ event, name }) => event === 'enter' && name === 'a');
  };
  expect(drawn()).toBe(false);
  body.few = true;
  expect(drawn()).toBe(true);
  const [branch] = definition.describe().root.states[0].transitions[0].branches;
  expect(branch.conditional).toBe(true);
  expect(branch.targets.map(({ odds }) => odds)).toEqual([0.5, 0.25, 0.25]);
});
