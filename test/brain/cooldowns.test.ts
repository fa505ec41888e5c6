// A node's cooldown in the form of a route's `since`.
import { graph } from 'foekit/lab';
import { describe, expect, test } from 'vitest';
import { started, throughJson, tick } from '../support/brains.js';

const biting = (cooldown, more) => ({
  loop: true,
  reactive: true,
  selector: { ...more, bite: { wait: 0.5, cooldown }, idle: {} },
});

/** The times at which a state or a node began, to a tenth of a second. */
function startsOf(name, { brain, entries }, seconds) {
  tick(brain, seconds * 60);
  const starts = entries.filter((entry) => entry.name === name && ['start', 'enter'].includes(entry.event));
  return starts.map(({ time }) => Math.round(time * 10) / 10);
}

describe.each(['entered', 'left'])('a cooldown since a node was %s', (mark) => {
  test.each([
    ['a number', () => 2],
    ['a tunable', ({ tuned }) => tuned.rest],
    ['a sum', ({ sum, tuned }) => sum(tuned.rest, 0)],
    ['a function', () => () => 2],
    [
      'an either that changes in mid-wait',
      ({ either, guard }) =>
        either(
          guard('late', ({ time }) => time > 1),
          2,
          99,
        ),
    ],
  ])("takes %s, and times it as a machine's since does", (_, seconds) => {
    const options = { tuning: { rest: 2 } };
    const since = (kit) => ({ [mark]: 'bite', seconds: seconds(kit) });
    const machine = (kit) => ({
      initial: 'bite',
      states: { bite: { after: { seconds: 0.5, to: 'idle' } }, idle: { when: { since: since(kit), to: 'bite' } } },
    });
    const expected = mark === 'entered' ? [0, 2, 4] : [0, 2.5, 5];
    expect(startsOf('bite', started(machine, options), 5.5)).toEqual(expected);
    expect(
      startsOf(
        'bite',
        started((kit) => biting(since(kit)), options),
        5.5,
      ),
    ).toEqual(expected);
  });

  test('goes on alike after a save or a rewind at any tick', () => {
    const { definition, brain } = started(biting({ [mark]: true, seconds: 1 }));
    let copy = definition.spawn({});
    for (let i = 0; i < 200; i++) {
      const snapshot = brain.snapshot();
      tick(brain, 40);
      brain.rewind(snapshot);
      copy = definition.restore({}, throughJson(copy.save()));
      for (const each of [brain, copy]) tick(each);
      expect(copy.save()).toEqual(brain.save());
    }
  });
});

test('a cooldown can name another node, and a part that is used twice finds its own', () => {
  const part = {
    sequence: {
      slam: { wait: 0.5 },
      rest: { retry: true, sequence: { up: { cooldown: { left: 'slam', seconds: 1 }, wait: 0.5 } } },
    },
  };
  expect(startsOf('up', started({ sequence: { first: part, second: part } }), 5)).toEqual([1.5, 3.5]);
});

test('the description and the diagram say what a cooldown counts from', () => {
  const { definition } = started(biting({ entered: 'idle', seconds: 2 }));
  expect(definition.describe().root.children[0]).toMatchObject({
    cooldown: { min: 2, max: 2 },
    cooldownSince: { mark: 'entered', node: 'idle' },
  });
  expect(graph(definition)).toContain('cooldown 2 s since idle was entered');
});

test.each([
  [{ left: 'bitte', seconds: 1 }, 'imp › bite › cooldown: no node "bitte". Did you mean "bite"?'],
  [{ seconds: 1 }, 'name a node in either "entered" or "left"'],
  [{ left: true }, 'imp › bite › cooldown.seconds'],
  [{ left: 'near', seconds: 1 }, '"near" only checks conditions'],
])('the cooldown %j is refused', (cooldown, message) => {
  expect(() => started(biting(cooldown, { near: { condition: () => false } }))).toThrow(message);
});
