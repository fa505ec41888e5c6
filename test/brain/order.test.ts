import { clip } from 'foekit/level';
import { describe, expect, test } from 'vitest';
import { flag, started, tick, ticksUntil } from '../support/brains.js';

describe('the phases of a tick', () => {
  test('go: forced guards, cues, one other transition, updates', () => {
    const { brain, take } = started(({ note }) => ({
      parallel: true,
      states: {
        steady: { update: note('update') },
        timed: {
          initial: 'a',
          states: { a: { after: { seconds: 0.1, to: 'b' }, update: note('late') }, b: { update: note('early') } },
        },
        cued: { at: { seconds: 0.1, do: note('cue') } },
        forced: {
          initial: 'c',
          states: { c: { when: { if: () => true, to: 'd', force: true } }, d: { update: note('early') } },
        },
      },
    }));
    take();
    brain.tick(0.1);
    expect(take()).toBe('-c +d cue -a +b update');
  });

  test('a forced guard cancels a cue that is due', () => {
    const { brain, take } = started(({ note }) => ({
      initial: 'a',
      states: { a: { at: { seconds: 0.1, do: note('cue') }, when: { if: () => true, to: 'b', force: true } }, b: {} },
    }));
    brain.tick(1);
    expect(take()).toBe('+a -a +b');
  });

  test("cues run in time order across states, up to the state's deadline", () => {
    const { brain, take } = started(({ note }) => ({
      initial: 'outer',
      states: {
        outer: {
          initial: 'inner',
          at: [
            { seconds: 0.6, do: note('0.6') },
            { seconds: 0.3, do: note('0.3') },
            { seconds: 0.5, do: note('0.5') },
          ],
          after: { seconds: 0.5, to: 'end' },
          states: {
            inner: {
              at: [
                { seconds: 0.4, do: note('0.4') },
                { seconds: 0.1, do: note('0.1') },
                { seconds: 0.7, do: note('0.7') },
              ],
            },
          },
        },
        end: {},
      },
    }));
    take();
    brain.tick(5);
    expect(take()).toBe('0.1 0.3 0.4 0.5 -inner -outer +end');
  });

  test('a cue at 0 runs on entry', () => {
    const { take } = started(({ note }) => ({
      initial: 'a',
      states: { a: { enter: note('enter'), at: { seconds: 0, do: note('cue') } } },
    }));
    expect(take()).toBe('+a enter cue');
  });

  test('each region makes at most one transition', () => {
    const chain = (p) => ({
      initial: `${p}1`,
      states: {
        [`${p}1`]: { when: { if: () => true, to: `${p}2` } },
        [`${p}2`]: { when: { if: () => true, to: `${p}3` } },
        [`${p}3`]: {},
      },
    });
    const { brain } = started({ parallel: true, states: { x: chain('x'), y: chain('y') } });
    tick(brain);
    expect(brain.states).toEqual(['x', 'x2', 'y', 'y2']);
    tick(brain);
    expect(brain.states).toEqual(['x', 'x3', 'y', 'y3']);
  });

  test("an outer route into one region does not use up another's turn", () => {
    const { brain } = started({
      parallel: true,
      when: { if: () => true, to: 'y2' },
      states: {
        x: { initial: 'x1', states: { x1: { after: { seconds: 0, to: 'x2' } }, x2: {} } },
        y: { initial: 'y1', when: { if: () => true, to: 'y1' }, states: { y1: {}, y2: {} } },
      },
    });
    tick(brain);
    expect(brain.states).toEqual(['x', 'x2', 'y', 'y2']);
  });
});

describe('who goes first', () => {
  const contest = ({ outer, inner }) => {
    const { brain } = started({ initial: 'a', ...outer, states: { a: inner, x: {}, y: {} } });
    brain.tick(1);
    return brain.states[0];
  };
  const always = (to) => ({ if: () => true, to });

  test('outer before inner', () =>
    expect(contest({ outer: { after: { seconds: 1, to: 'x' } }, inner: { when: always('y') } })).toBe('x'));
  test('declared order', () => expect(contest({ inner: { when: [always('y'), always('x')] } })).toBe('y'));
  test('when before after', () =>
    expect(contest({ inner: { after: { seconds: 0, to: 'x' }, when: always('y') } })).toBe('y'));

  test('a guard whose target is active is skipped, and the next is asked', () => {
    const { brain, take } = started({
      initial: 'a',
      when: always('a'),
      states: { a: { when: [always('a'), { if: flag('go'), to: 'b' }] }, b: {} },
    });
    tick(brain, 3);
    expect(take()).toBe('+a');
    brain.body.go = true;
    tick(brain);
    expect(take()).toBe('-a +b');
  });

  test('an outer guard that picks does not hop between its targets', () => {
    const { brain, take } = started({
      initial: 'a',
      when: { if: () => true, pick: { x: 1, y: 1 } },
      states: { a: {}, x: {}, y: {} },
    });
    tick(brain, 100);
    expect(take()).toMatch(/^\+a -a \+[xy]$/);
  });

  test('a timer or an event that targets its own state leaves and enters it', () => {
    const { brain, take } = started({
      initial: 'a',
      states: { a: { after: { seconds: 1, to: 'a' }, on: { again: 'a' } } },
    });
    brain.tick(1);
    brain.send('again');
    expect(take()).toBe('+a -a +a -a +a');
  });
});

describe('a committed state', () => {
  const lunging = (outer) =>
    started({
      initial: 'fight',
      states: {
        fight: {
          initial: 'lunge',
          ...outer,
          states: { lunge: { committed: true, after: { seconds: 1, to: 'rest' } }, rest: {} },
        },
        away: {},
      },
    });

  test('makes a guard wait, and it is asked again', () => {
    const { brain, body } = lunging({ when: { if: flag('scared'), to: 'away' } });
    body.scared = true;
    tick(brain, 59);
    expect(brain.is('lunge')).toBe(true);
    body.scared = false;
    tick(brain, 5);
    expect(brain.is('rest')).toBe(true);
    body.scared = true;
    expect(ticksUntil(brain, 'away')).toBe(1);
  });

  test('keeps a timer due', () => {
    expect(ticksUntil(lunging({ after: { seconds: 0.2, to: 'away' } }).brain, 'away')).toBe(61);
  });

  test('drops an event, and the trace says so', () => {
    const { brain, entries } = lunging({ on: { boo: 'away' } });
    brain.send('boo');
    tick(brain, 100);
    expect(brain.is('rest')).toBe(true);
    expect(entries).toContainEqual({ event: 'drop', name: 'boo', committed: 'lunge', time: 0 });
  });

  test.each([
    { when: { if: () => true, to: 'away', force: true } },
    { after: { seconds: 0, to: 'away', force: true } },
    { on: { boo: { to: 'away', force: true } } },
  ])('gives way to force', (outer) => {
    const { brain } = lunging(outer);
    brain.send('boo');
    tick(brain);
    expect(brain.states).toEqual(['away']);
  });

  test('holds up another region that would end it, and no other', () => {
    const { brain } = started({
      initial: 'both',
      states: {
        both: {
          parallel: true,
          states: {
            arms: { committed: true },
            legs: { initial: 'a', on: { out: 'away' }, states: { a: { on: { step: 'b' } }, b: {} } },
          },
        },
        away: {},
      },
    });
    brain.send('out');
    brain.send('step');
    expect(brain.states).toEqual(['both', 'arms', 'legs', 'b']);
  });
});

describe('entries and exits', () => {
  test('exits go inner to outer, and entries outer to inner', () => {
    const { brain, take } = started(({ note }) => ({
      initial: 'a',
      states: {
        a: {
          parallel: true,
          on: { go: { to: 'b2', do: note('do') } },
          states: { left: { initial: 'leaf', states: { leaf: {} } }, right: {} },
        },
        b: { initial: 'b1', states: { b1: {}, b2: {} } },
      },
    }));
    expect(take()).toBe('+a +left +leaf +right');
    brain.send('go');
    expect(take()).toBe('do -right -leaf -left -a +b +b2');
    brain.stop();
    expect(take()).toBe('-b2 -b');
    expect(brain.done).toBe(true);
    expect(brain.states).toEqual([]);
  });

  test('during wraps enter and exit', () => {
    const { brain, take } = started(({ note }) => ({
      initial: 'a',
      states: {
        a: {
          during: [1, 2].map((n) => ({ enter: note(`on${n}`), exit: note(`off${n}`) })),
          enter: note('enter'),
          exit: note('exit'),
        },
      },
    }));
    brain.stop();
    expect(take()).toBe('+a on1 on2 enter exit off2 off1 -a');
  });

  test('they pair up when a hook throws, and the error says where', () => {
    const boom = new Error('boom');
    const { brain, take } = started({
      initial: 'a',
      states: {
        a: { on: { go: 'b' } },
        b: {
          initial: 'c',
          on: { go: 'a' },
          enter: () => {
            throw boom;
          },
          states: { c: {} },
        },
      },
    });
    expect(() => brain.send('go')).toThrow(
      expect.objectContaining({ message: 'imp › b: enter threw: boom', cause: boom, kind: 'hook' }),
    );
    brain.send('go');
    expect(take()).toBe('+a -a +b +c -c -b +a');
  });

  test('stopping from a hook waits for the step to end', () => {
    const { brain, body, take } = started({
      initial: 'a',
      states: { a: { on: { go: 'b' } }, b: { initial: 'c', enter: ({ body }) => body.destroy(), states: { c: {} } } },
    });
    body.destroy = () => brain.stop();
    brain.send('go');
    tick(brain);
    expect(take()).toBe('+a -a +b +c -c -b');
  });
});

describe('events', () => {
  test('one sent from enter waits for the step, in the same order on every visit', () => {
    const { brain, take } = started(({ note, log }) => ({
      initial: 'a',
      states: {
        a: { on: { go: 'b' } },
        b: {
          initial: 'inner',
          enter: ({ send }) => {
            send('first');
            send('second');
            log.push('sent');
          },
          on: { first: { do: note('first') }, second: 'a' },
          states: { inner: {} },
        },
      },
    }));
    take();
    for (const _ of [1, 2]) {
      brain.send('go');
      expect(take()).toBe('-a +b sent +inner first -inner -b +a');
    }
  });

  test('an endless bounce is an error that names the cycle, and the brain goes on', () => {
    const { brain, body } = started({
      initial: 'calm',
      states: {
        calm: { on: { go: 'ping' } },
        ping: {
          enter: ({ send, body }) => body.quiet || send('tock'),
          on: { tock: 'pong' },
          after: { seconds: 0, to: 'calm' },
        },
        pong: {
          enter: ({ send, body }) => body.quiet || send('tick'),
          on: { tick: 'ping' },
          after: { seconds: 0, to: 'calm' },
        },
      },
    });
    expect(() => brain.send('go')).toThrow(/imp: it bounces without end: (?=.*ping \(on tick\))(?=.*pong \(on tock\))/);
    body.quiet = true;
    expect(ticksUntil(brain, 'calm')).toBe(1);
  });

  test('so is a cycle of completions or of redirects', () => {
    const finishing = (done) => ({ enter: ({ finish }) => finish(), done });
    expect(() => started({ initial: 'a', states: { a: finishing('b'), b: finishing('a') } })).toThrow(
      /bounces without end.*\(on done\) →/,
    );
    const to = (name) => ({ redirect: { if: () => true, to: name } });
    expect(() => started({ initial: 'a', states: { a: to('b'), b: to('a') } })).toThrow('a → b → a');
  });

  test('guards and actions get the payload, and each region gets the event', () => {
    const { brain, take } = started(({ log }) => ({
      parallel: true,
      states: {
        x: { on: { hit: { do: (_, damage) => log.push(`took${damage}`) } } },
        y: {
          initial: 'up',
          states: {
            up: { on: { hit: [{ if: (_, damage) => damage > 5, to: 'down' }, 'reeling'] } },
            reeling: { on: { hit: 'up' } },
            down: {},
          },
        },
      },
    }));
    take();
    for (const damage of [1, 2, 9]) brain.send('hit', damage);
    expect(take()).toBe('took1 -up +reeling took2 -reeling +up took9 -up +down');
  });
});

describe('what belongs to a visit dies with it', () => {
  test.each([
    ['send', 'finish'],
    ['finish', 'send'],
  ])('a completion does not move the next state on (%s, %s)', (...order) => {
    const { brain } = started({
      initial: 'a',
      states: {
        a: { update: (context) => order.map((call) => context[call]('go')), on: { go: 'b' }, done: 'wrong' },
        b: { done: 'wrong' },
        wrong: {},
      },
    });
    tick(brain, 5);
    expect(brain.states).toEqual(['b']);
  });

  test('the earlier of two timers wins, also in one long tick', () => {
    const config = {
      initial: 'a',
      states: {
        a: {
          after: [
            { seconds: 0.5, to: 'late' },
            { seconds: 0.3, to: 'early' },
          ],
        },
        late: {},
        early: {},
      },
    };
    expect(ticksUntil(started(config).brain, 'early')).toBe(18);
    const { brain } = started(config);
    brain.tick(1);
    expect(brain.states).toEqual(['early']);
  });

  test("an old visit's timer never fires", () => {
    const { brain } = started({
      initial: 'a',
      states: { a: { after: { seconds: 0.5, to: 'end' }, on: { go: 'b' } }, b: { on: { go: 'a' } }, end: {} },
    });
    tick(brain, 20);
    brain.send('go');
    brain.send('go');
    expect(ticksUntil(brain, 'end')).toBe(30);
  });

  test("a clip's events stop when one of them ends the state, and start afresh on the next visit", () => {
    const clips = { swing: clip({ frames: 4, seconds: 0.4, events: { one: 0, two: 1, three: 2 } }) };
    const { brain, take } = started(({ note }) => ({
      initial: 'swing',
      on: { one: { do: note('one') }, three: { do: note('three') } },
      states: { swing: { on: { two: 'swing' } } },
    }));
    brain.tick(1, clips);
    expect(take()).toBe('+swing one -swing +swing');
    brain.tick(0.05, clips);
    expect(take()).toBe('one');
  });
});

describe('time', () => {
  const waiting = (seconds) =>
    started({ initial: 'rest', states: { rest: { on: { go: 'wait' } }, wait: { after: { seconds, to: 'rest' } } } })
      .brain;

  test.each([20, 30, 60, 120, 144])('does not drift at %i Hz, from any start', (rate) => {
    const brain = waiting(0.5);
    for (let delay = 0; delay < 400; delay += 7) {
      tick(brain, delay * 10, rate);
      brain.send('go');
      expect(ticksUntil(brain, 'rest', rate)).toBe(rate / 2);
    }
  });

  test.each([
    [0, 1],
    [0.001, 1],
    [0.02, 2],
    [0.65, 39],
  ])('a timer of %d s takes %i ticks, every time', (seconds, ticks) => {
    const { brain, entries } = started({ initial: 'a', states: { a: { after: { seconds, to: 'a' } } } });
    tick(brain, ticks * 50);
    expect(entries.filter(({ event }) => event === 'exit')).toHaveLength(50);
  });

  test.each([
    [0.5, 60],
    [4, 8],
  ])('at a scale of %d, half a second is %i ticks', (scale, ticks) => {
    const brain = waiting(0.5);
    brain.timeScale = scale;
    brain.send('go');
    expect(ticksUntil(brain, 'rest')).toBe(ticks);
  });

  test('at a scale of 0, only forced guards are asked', () => {
    const { brain, body, take } = started(({ note }) => ({
      initial: 'a',
      when: { if: flag('slain'), to: 'dead', force: true },
      states: {
        a: { update: note('update'), after: { seconds: 0, to: 'b' }, when: { if: () => true, to: 'b' } },
        b: {},
        dead: {},
      },
    }));
    brain.timeScale = 0;
    tick(brain, 10);
    body.slain = true;
    tick(brain);
    expect(take()).toBe('+a -a +dead');
  });

  test.each([Number.NaN, -1, Infinity, '1', undefined])('a step of %s is refused, and changes nothing', (seconds) => {
    const brain = waiting(1);
    const before = brain.save();
    expect(() => brain.tick(seconds)).toThrow('imp › tick: expected a number of seconds');
    expect(() => {
      brain.timeScale = seconds;
    }).toThrow('imp › timeScale');
    expect(brain.save()).toEqual(before);
  });
});

describe('corners', () => {
  const finishing = ({ body, finish }) => {
    if (body.isOver) finish();
    return false;
  };
  const machineWith = (route, update) => ({
    initial: 'a',
    when: { if: finishing, to: 'b', ...route },
    states: { a: { update }, b: {} },
  });
  const goalWith = (update) => ({ goals: { a: { priority: 1, enabled: (context) => !finishing(context), update } } });

  test.each([
    ['a guard that must hold', (update) => machineWith({ for: 1 }, update), 0],
    ['a forced guard', (update) => machineWith({ force: true }, update), 1],
    ["a goal's enabled", goalWith, 0],
  ])('finish() from %s acts alike in a brain that has just been restored', (_name, make, expected) => {
    const { definition, brain } = started(make(({ body }) => body.updates++));
    tick(brain, 20);
    const updates = [brain, definition.restore({}, brain.save())].map((each) => {
      Object.assign(each.body, { isOver: true, updates: 0 });
      tick(each);
      return each.body.updates;
    });
    expect(updates).toEqual([expected, expected]);
  });

  test('from a cue too, an event goes before a completion', () => {
    const both = ({ send, finish }) => {
      finish();
      send('go');
    };
    const { brain } = started({
      initial: 'a',
      states: { a: { at: { seconds: 0.1, do: both }, on: { go: 'byEvent' }, done: 'byDone' }, byEvent: {}, byDone: {} },
    });
    tick(brain, 10);
    expect(brain.states).toEqual(['byEvent']);
  });

  test('a route that only acts does not hide the routes after it', () => {
    const { brain, take } = started(({ note }) => ({
      initial: 'a',
      on: { hit: [{ do: note('count') }, 'hurt'] },
      states: { a: {}, hurt: {} },
    }));
    brain.send('hit');
    expect(take()).toBe('+a count -a +hurt');
  });

  test('a region can finish', () => {
    const region = (seconds) => ({ at: { seconds, do: ({ finish }) => finish() } });
    const { brain } = started({
      initial: 'both',
      states: { both: { parallel: true, done: 'next', states: { x: region(0.1), y: region(0.5) } }, next: {} },
    });
    expect(ticksUntil(brain, 'next')).toBe(30);
  });

  test('an active target of weight 0 does not hold a guard up', () => {
    const { brain } = started({
      initial: 'a',
      when: { if: () => true, pick: { a: 0, b: 1 } },
      states: { a: {}, b: {} },
    });
    expect(ticksUntil(brain, 'b')).toBe(1);
  });

  test('once a machine is done, only its final state goes on', () => {
    const { brain, take } = started(({ note }) => ({
      initial: 'dead',
      update: note('machine'),
      at: { seconds: 0.1, do: note('machine') },
      states: { dead: { final: true, update: note('update'), at: { seconds: 0.1, do: note('cue') } } },
    }));
    brain.tick(1);
    expect(take()).toBe('+dead cue update');
  });

  test.each([1, 2, 4, 100])("at time scale %i, a timer cuts off none of its state's clip events", (scale) => {
    const clips = { swing: clip({ frames: 6, seconds: 0.25, events: { a: 3, b: 4, c: 5 } }) };
    const { brain, take } = started(({ note }) => ({
      initial: 'swing',
      states: {
        swing: {
          after: { seconds: 0.25, to: 'rest' },
          on: { a: { do: note('a') }, b: { do: note('b') }, c: { do: note('c') } },
        },
        rest: {},
      },
    }));
    brain.timeScale = scale;
    for (let i = 0; i < 15; i++) brain.tick(1 / 60, clips);
    expect(take()).toBe('+swing a b c -swing +rest');
  });
});
