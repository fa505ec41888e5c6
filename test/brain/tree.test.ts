import { brainsFor } from 'foekit';
import { describe, expect, test } from 'vitest';
import { flag, started, throughJson, tick, ticksUntil } from '../support/brains.js';

/** An action that ends when the body says so: `body.a = 'finish'` or `'fail'`. */
const act = (name, more) => ({
  update: (context) => {
    const ending = context.body[name];
    context.body[name] = undefined;
    if (ending) context[ending]();
  },
  ...more,
});
const fails = { do: ({ fail }) => fail() };
const succeeds = { do: () => {} };

/** Sets some of the body's fields, ticks once, and returns the log. */
function driven(config, options) {
  const run = started(config, options);
  const step = (changes) => {
    Object.assign(run.body, changes);
    tick(run.brain);
    return run.take();
  };
  const result = () => (run.brain.done ? (run.brain.failed ? 'failed' : 'done') : 'running');
  return { ...run, step, result };
}

describe('nodes with children', () => {
  const [a, b] = [act('a'), act('b')];

  test.each([
    [
      'sequence',
      '+a',
      [
        [{ a: 'finish' }, '-a +b'],
        [{ b: 'finish' }, '-b'],
      ],
      'done',
    ],
    ['sequence', '+a', [[{ a: 'fail' }, '-a']], 'failed'],
    [
      'sequence',
      '+a',
      [
        [{ a: 'finish' }, '-a +b'],
        [{ b: 'fail' }, '-b'],
      ],
      'failed',
    ],
    [
      'selector',
      '+a',
      [
        [{ a: 'fail' }, '-a +b'],
        [{ b: 'fail' }, '-b'],
      ],
      'failed',
    ],
    ['selector', '+a', [[{ a: 'finish' }, '-a']], 'done'],
    [
      'selector',
      '+a',
      [
        [{ a: 'fail' }, '-a +b'],
        [{ b: 'finish' }, '-b'],
      ],
      'done',
    ],
    [
      'parallel',
      '+a +b',
      [
        [{ b: 'finish' }, '-b'],
        [{}, ''],
        [{ a: 'finish' }, '-a'],
      ],
      'done',
    ],
    ['parallel', '+a +b', [[{ b: 'fail' }, '-b -a']], 'failed'],
    ['race', '+a +b', [[{ b: 'finish' }, '-b -a']], 'done'],
    ['race', '+a +b', [[{ a: 'fail', b: 'finish' }, '-a -b']], 'failed'],
  ])('%s starts with %s, goes %j and is %s', (kind, first, steps, last) => {
    const { take, step, result } = driven({ [kind]: { a, b } });
    expect(take()).toBe(first);
    for (const [changes, log] of steps) {
      expect(result()).toBe('running');
      expect(step(changes)).toBe(log);
    }
    expect(result()).toEqual(last);
    expect(step()).toBe('');
  });

  test('with memory, neither a selector nor a sequence looks back', () => {
    const selector = driven({ selector: { a: act('a', { if: flag('open') }), b } });
    expect([selector.take(), selector.step({ open: true })]).toEqual(['+b', '']);
    const sequence = driven({ sequence: { open: { condition: flag('open') }, b } }, { body: { open: true } });
    expect([sequence.take(), sequence.step({ open: false })]).toEqual(['+b', '']);
  });

  test('a reactive selector goes back to an earlier child, but only once that really starts', () => {
    const first = { sequence: { open: { condition: flag('open') }, ready: { condition: flag('ready') }, a } };
    const { take, step } = driven({ reactive: true, selector: { first, b } });
    expect([take(), step({ open: true }), step({ ready: true })]).toEqual(['+b', '', '-b +first +a']);
    expect([step({ open: false }), step({ a: 'fail' })]).toEqual(['', '-a -first +b']);
  });

  test('a branch that interrupts and then fails at once hands back to a fresh start', () => {
    const { take, step } = driven(({ note }) => ({
      reactive: true,
      selector: { first: { if: flag('open'), enter: note('look'), sequence: { no: { condition: () => false } } }, b },
    }));
    expect([take(), step({ open: true })]).toEqual(['+b', '-b +first look -first +b']);
  });

  test('a reactive sequence asks its conditions again, however they are grouped, and repeats no action', () => {
    const safe = { selector: { x: { condition: flag('x') }, y: { condition: flag('y'), invert: true } } };
    const { take, step, result } = driven({ reactive: true, sequence: { safe, a, b } });
    expect([take(), step({ a: 'finish' }), step({ x: true, y: true })]).toEqual(['+a', '-a +b', '']);
    expect(step({ x: false })).toBe('-b');
    expect(result()).toBe('failed');
  });

  test('a pick follows its weights, and leaves out what cannot start', () => {
    const pick = { a: { wait: 0, weight: 3 }, b: { wait: 0 }, c: { weight: 0 }, d: { weight: 9, if: () => false } };
    const { brain, take } = driven({ loop: true, pick });
    tick(brain, 4000);
    const starts = take()
      .split(' ')
      .filter((line) => line[0] === '+');
    expect(new Set(starts)).toEqual(new Set(['+a', '+b']));
    expect(starts.filter((line) => line === '+a').length / starts.length).toBeCloseTo(0.75, 1.5);
  });

  test('a pick ends as its child does, and fails if none can start', () => {
    expect(driven({ pick: { fails, other: { ...succeeds, weight: 0 } } }).result()).toBe('failed');
    expect(driven({ pick: { succeeds } }).result()).toBe('done');
    expect(driven({ pick: { shut: { if: () => false } } }).result()).toBe('failed');
  });

  test('one subtree keeps its own state in each place', () => {
    const blink = { cooldown: 1, sequence: { shut: { wait: 0.1 } } };
    const { brain, take } = driven({ loop: true, selector: { left: blink, right: blink, idle: { wait: 5 } } });
    tick(brain, 12);
    expect(take()).toBe('+left +shut -shut -left +right +shut -shut -right +idle');
  });
});

describe('decorators and leaves', () => {
  test.each([
    [{ ...succeeds, invert: true }, 'failed'],
    [{ ...fails, invert: true }, 'done'],
    [{ condition: () => false, invert: true }, 'done'],
    [{ ...fails, if: () => false, invert: true }, 'failed'],
    [{ timeout: 0.01, invert: true }, 'done'],
  ])('invert: %o is %s', (node, ending) => {
    const { step, result } = driven(node);
    step();
    expect(result()).toBe(ending);
  });

  test.each([
    [{ repeat: 3 }, ['finish', 'finish', 'finish'], 'done'],
    [{ repeat: 3 }, ['finish', 'fail'], 'failed'],
    [{ repeat: true }, ['finish', 'finish', 'finish', 'finish', 'fail'], 'failed'],
    [{ retry: 3 }, ['fail', 'fail', 'fail'], 'failed'],
    [{ retry: 3 }, ['fail', 'finish'], 'done'],
    [{ retry: true }, ['fail', 'fail', 'fail', 'fail', 'finish'], 'done'],
  ])('%j through %j is %s', (rule, endings, last) => {
    const { take, step, result } = driven({ sequence: { a: act('a', rule) } });
    take();
    expect(endings.map((a) => step({ a }))).toEqual([...endings.slice(1).map(() => '-a +a'), '-a']);
    expect(result()).toBe(last);
  });

  test('a node with children runs its own hooks once around all its laps', () => {
    const { brain, take } = driven(({ note }) => ({
      repeat: 2,
      enter: note('in'),
      exit: note('out'),
      sequence: { a: { wait: 0 } },
    }));
    tick(brain, 5);
    expect(take()).toBe('in +a -a +a -a out');
  });

  test('laps that take no time begin once a tick, and the loop around them still updates and hears events', () => {
    const { brain, take, step } = driven(({ note }) => ({
      loop: true,
      update: note('look'),
      on: { ping: { do: note('heard') } },
      sequence: { a: { do: note('do') } },
    }));
    expect([take(), step(), step()]).toEqual(['+a do -a', 'look +a do -a', 'look +a do -a']);
    brain.send('ping');
    expect(take()).toBe('heard');
  });

  test.each([
    ['retry', 'finish', false],
    ['repeat', 'fail', true],
  ])('a node that waits to %s is ended by its own %s, from an update or a handler', (rule, ending, failed) => {
    const config = {
      ...act('a'),
      [rule]: true,
      on: { end: { do: (context) => context[ending]() } },
      sequence: { ask: { condition: () => failed } },
    };
    for (const end of [({ step }) => step({ a: ending }), ({ brain }) => brain.send('end')]) {
      const run = driven(config);
      tick(run.brain, 3);
      expect(run.result()).toBe('running');
      end(run);
      expect(run.result()).toBe(failed ? 'failed' : 'done');
    }
  });

  test('a timeout skips no cue inside it that was due in time, and fires no other', () => {
    const { brain, take } = started(({ note }) => {
      const at = [0.1, 0.3, 0.6].map((seconds) => ({ seconds, do: note(seconds) }));
      return { timeout: 0.5, parallel: { a: { at }, b: { at, wait: 0.2 } } };
    });
    brain.tick(1);
    expect(take()).toBe('+a +b 0.1 0.3 0.1 -b -a');
  });

  test('a count of laps that cannot be worked out is an error, and leaves a brain whose save opens', () => {
    const { definition, brain } = started({ sequence: { a: { wait: 0 }, b: { repeat: () => 0, wait: 1 } } });
    expect(() => tick(brain)).toThrow('expected a whole number from 1');
    expect(definition.restore({}, throughJson(brain.save())).states).toEqual(['b']);
  });

  test('a condition can be retried until it holds', () => {
    const { step } = driven({ sequence: { open: { condition: flag('open'), retry: true }, a: {} } });
    expect(step().includes('+a')).toBe(false);
    expect(step({ open: true }).endsWith('-open +a')).toBe(true);
  });

  test.each([20, 30, 60, 120, 144])('waits, timeouts and cooldowns do not drift at %i Hz', (rate) => {
    const { brain } = driven({
      loop: true,
      reactive: true,
      selector: { act: { cooldown: 1.5, sequence: { a: { wait: 0.5 }, b: { timeout: 1 } } }, rest: {} },
    });
    const lap = () => ['b', 'rest', 'a'].map((name) => ticksUntil(brain, name, rate) / rate);
    expect([lap(), lap()]).toEqual([
      [0.5, 1, 1.5],
      [0.5, 1, 1.5],
    ]);
  });

  test('a timeout covers all laps, and says why it stopped', () => {
    const { brain, entries } = driven({ sequence: { a: { timeout: 0.25, loop: true, wait: 0.1 } } });
    tick(brain, 30);
    const stops = entries.filter(({ event }) => event === 'stop').map(({ reason, time }) => [reason, time]);
    expect(stops).toEqual([
      ['done', 0.1],
      ['done', 0.2],
      ['timed out', 0.25],
    ]);
  });

  test('`if` is asked once, `while` on every tick, and `until` ends in success', () => {
    const body = { x: true, y: true };
    const { take, step, result } = driven(
      { selector: { a: { if: flag('x'), while: flag('y') }, b: { until: flag('z') } } },
      { body },
    );
    expect([take(), step({ x: false }), step({ y: false }), step({ z: true })]).toEqual(['+a', '', '-a +b', '-b']);
    expect(result()).toBe('done');
  });

  test('a long tick skips no cue before the end of a wait, and fires none after it', () => {
    const { brain, take } = driven(({ note }) => ({
      wait: 0.5,
      update: note('update'),
      at: [0.6, 0.5, 0.1].map((seconds) => ({ seconds, do: note(seconds) })),
    }));
    brain.tick(2);
    expect(take()).toBe('0.1 0.5');
  });

  test('at a time scale of 0 nothing moves on', () => {
    const { brain, step } = driven({ reactive: true, selector: { a: { if: flag('open') }, b: { wait: 0 } } });
    brain.timeScale = 0;
    expect(step({ open: true })).toBe('+b');
    expect(brain.states).toEqual(['b']);
  });
});

describe('the order of things', () => {
  test('hooks go from outer to inner and back, and a node takes no part in the tick that starts it', () => {
    const { take, step } = driven(({ note }) => {
      const hooks = (name) => ({
        enter: note(`${name}.enter`),
        update: note(`${name}.update`),
        exit: note(`${name}.exit`),
      });
      return {
        sequence: { s: { ...hooks('s'), sequence: { a: { ...hooks('a'), until: flag('go') } } }, b: hooks('b') },
      };
    });
    expect([take(), step()]).toEqual(['+s s.enter +a a.enter', 's.update a.update']);
    expect([step({ go: true }), step()]).toEqual(['s.update a.exit -a s.exit -s +b b.enter', 'b.update']);
  });

  test('an event that an action sends as it finishes reaches it, and not the next', () => {
    const { take } = driven(({ note }) => ({
      sequence: {
        a: { do: ({ send }) => send('ping'), on: { ping: { do: note('a heard') } } },
        b: { on: { ping: { do: note('b heard') } } },
      },
    }));
    expect(take()).toBe('+a a heard -a +b');
  });

  test('an event can end a node with children, and the first of finish and fail counts', () => {
    const both = ({ fail, finish }) => [fail(), finish()];
    const { brain, take } = driven({ selector: { s: { on: { hit: { do: both } }, sequence: { a: {} } }, b: {} } });
    brain.send('hit');
    expect(take()).toBe('+s +a -a -s +b');
  });

  test('a node whose enter hook fails starts no child', () => {
    expect(driven({ selector: { s: { enter: ({ fail }) => fail(), sequence: { a: {} } }, b: {} } }).take()).toBe(
      '+s -s +b',
    );
  });

  test('a hook that throws names its node, and the step is finished first', () => {
    const boom = () => {
      throw new Error('boom');
    };
    const { brain, take } = driven({ sequence: { s: { sequence: { a: { wait: 0, exit: boom } } }, b: {} } });
    expect(() => tick(brain)).toThrow('imp › s › a: exit threw: boom');
    expect(take()).toBe('+s +a -a -s +b');
  });

  test('attacks, wind-ups and clips are inherited and reported, and clip events reach a leaf', () => {
    const { brain, take } = driven(({ log }) => ({
      attack: 'bite',
      clip: 'maul',
      sequence: {
        rear: { telegraph: 'bite', clip: 'rear', wait: 0.1 },
        snap: { on: { clipEnd: { do: ({ finish }) => finish() } }, exit: (self) => log.push(self.attack) },
      },
    }));
    const clips = { maul: { seconds: 0.2, loop: false, events: [{ name: 'clipEnd', seconds: 0.2 }] } };
    expect(brain.telegraph).toBe('bite');
    expect(brain.clips).toEqual([{ name: 'rear', time: 0 }]);
    for (const _ of [1, 2]) brain.tick(0.1, clips);
    expect(brain.telegraph).toBeUndefined();
    expect(brain.attack).toBe('bite');
    expect(brain.clips).toEqual([{ name: 'maul', time: 0.1 }]);
    brain.tick(0.1, clips);
    expect(take()).toBe('+rear -rear +snap bite -snap');
    expect(brain.done).toBe(true);
  });
});

/** Every node, around a running attack. */
const AROUND = {
  action: (x) => x,
  sequence: (x) => ({ sequence: { first: succeeds, x, last: { wait: 0.1 } } }),
  'reactive sequence': (x) => ({ reactive: true, sequence: { first: { condition: () => true }, x } }),
  selector: (x) => ({ selector: { first: fails, x } }),
  'reactive selector': (x) => ({ reactive: true, selector: { first: { if: () => false }, x } }),
  parallel: (x) => ({ parallel: { brief: { wait: 0.05 }, x, long: { wait: 0.5 } } }),
  race: (x) => ({ race: { x, slow: { wait: 3 } } }),
  pick: (x) => ({ pick: { x: { ...x, maxInARow: 2 }, y: x } }),
  utility: (x) => ({ options: { x, y: { weight: 0.5 } } }),
  invert: (x) => ({ ...x, invert: true }),
  repeat: (x) => ({ ...x, repeat: 3 }),
  retry: (x) => ({ retry: 2, sequence: { x, last: fails } }),
  loop: (x) => ({ ...x, loop: true }),
  timeout: (x) => ({ ...x, timeout: 0.25 }),
  cooldown: (x) => ({ ...x, cooldown: [0.1, 0.2] }),
  while: (x) => ({ ...x, while: () => true }),
  machine: (x, { machine, tree }) => ({
    run: machine({ initial: 'in', states: { in: { run: tree(x), done: 'out' }, out: { final: true } } }),
  }),
  goal: (x, { goalSelector, tree }) => ({
    run: goalSelector({ rethink: 0, goals: { in: { priority: 1, run: tree(x) } } }),
  }),
};
const attackIn = (say) => ({
  attack: 'bite',
  during: { enter: say('open'), exit: say('close') },
  at: { seconds: 0.2, do: say('snap') },
  wait: [0.3, 0.4],
});
const say =
  (text) =>
  ({ body, time }) =>
    body.said.push(text === 'snap' ? `snap at ${time}` : text);

describe.each(Object.entries(AROUND))('an attack under %s', (_name, around) => {
  const next = { enter: say('next') };
  const stop = flag('stop');
  /** Everything that can interrupt it. */
  const BY = {
    'a reactive selector': (x) => ({ reactive: true, selector: { next: { ...next, if: stop }, x } }),
    'a reactive sequence': (x) => ({
      selector: { s: { reactive: true, sequence: { go: { condition: stop, invert: true }, x } }, next },
    }),
    'a race': (x) => ({ sequence: { r: { race: { stop: { until: stop }, x } }, next } }),
    'a parallel node': (x) => ({ selector: { p: { parallel: { stop: { until: stop, invert: true }, x } }, next } }),
    'a timeout': (x) => ({ selector: { t: { timeout: 0.11, sequence: { x } }, next } }),
    while: (x) => ({ selector: { w: { while: ({ body }) => !body.stop, sequence: { x } }, next } }),
    'a better option': (x) => ({
      rethink: 0,
      options: { x, next: { ...next, weight: ({ body }) => (body.stop ? 2 : 0) } },
    }),
    'a state': (x, { tree }) => ({
      initial: 'x',
      states: { x: { run: tree(x), when: { if: stop, to: 'next' } }, next },
    }),
    'a goal': (x, { tree }) => ({
      rethink: 0,
      goals: {
        next: { ...next, priority: 1, holds: ['all'], if: stop },
        x: { priority: 2, holds: ['all'], run: tree(x) },
      },
    }),
  };

  test.each(Object.entries(BY))('is cleaned up once, before what %s starts next', (_by, interrupter) => {
    const { brain, body } = started((kit) => interrupter(around(attackIn(say), kit), kit), { body: { said: [] } });
    tick(brain, 6);
    expect(body.said).toEqual(['open']);
    expect(brain.attack).toBe('bite');
    body.stop = true;
    tick(brain, 40);
    expect(body.said).toEqual(['open', 'close', 'next']);
    expect(brain.attack).toBeUndefined();
  });

  test.each(Object.entries(BY))('is not cut short by %s while it is committed', (_by, interrupter) => {
    const attack = { ...attackIn(say), wait: 0.24, committed: true };
    const { brain, body } = started((kit) => interrupter(around(attack, kit), kit), { body: { said: [] } });
    tick(brain, 6);
    body.stop = true;
    tick(brain, 8);
    expect(body.said.map((line) => line.slice(0, 4))).toEqual(['open', 'snap']);
  });

  test('has the same future when it is saved and restored at every tick, and restoring runs no hook', () => {
    const config = (kit) => ({ loop: true, selector: { it: around(attackIn(say), kit), rest: { wait: 0.05 } } });
    const { brain, body, definition } = started(config, { body: { said: [] }, seed: 3 });
    let twin = definition.spawn({ said: [] }, { seed: 3 });
    for (let i = 0; i < 150; i++) {
      twin = definition.restore(twin.body, throughJson(twin.save()));
      for (const each of [brain, twin]) tick(each);
      expect(twin.states).toEqual(brain.states);
    }
    expect(twin.body).toEqual(body);
    expect(twin.save()).toEqual(brain.save());
    expect(body.said.filter((line) => line.startsWith('snap')).length).toBeGreaterThan(3);
  });
});

describe('commitment', () => {
  const swing = { committed: true, wait: 0.3 };
  const flurry = { loop: true, sequence: { swing } };
  const early = ({ time }) => time < 1;

  test.each([
    ['its timeout', { ...flurry, timeout: 1 }],
    ['its while', { ...flurry, while: early }],
    ['a timeout around it', { timeout: 1, sequence: { flurry } }],
    ['a race', { race: { flurry, bell: { wait: 1 } } }],
    ['a hook around it', { at: { seconds: 1, do: ({ finish }) => finish() }, sequence: { flurry } }],
    ['a timeout around its runs', ({ tree }) => ({ timeout: 1, loop: true, run: tree({ sequence: { swing } }) })],
  ])('a loop of committed nodes finishes its lap, and then yields to %s', (_name, config) => {
    const { brain, take } = started(config);
    tick(brain, 71);
    expect(brain.is('swing')).toBe(true);
    tick(brain, 2);
    expect(brain.done).toBe(true);
    expect(take().match(/\+swing/g).length).toBe(4);
  });

  test('a loop that is itself committed goes on, whatever waits', () => {
    const { brain } = started({ timeout: 1, sequence: { flurry: { ...flurry, committed: true } } });
    tick(brain, 200);
    expect(brain.states).toEqual(['flurry', 'swing']);
  });

  test("a leaf's finish waits for what it runs to be no longer committed", () => {
    const { brain } = started(({ tree }) => ({
      update: ({ finish }) => finish(),
      run: tree({ sequence: { swing, rest: {} } }),
    }));
    tick(brain, 17);
    expect(brain.states).toEqual(['swing']);
    tick(brain);
    expect(brain.done).toBe(true);
    expect(brain.failed).toBe(false);
  });

  test('a race that is decided waits for its committed child, and keeps its result', () => {
    const { step, result } = driven({ race: { a: act('a'), b: act('b', { committed: true }) } });
    expect(step({ a: 'fail' })).toBe('+a +b -a');
    expect(step()).toBe('');
    expect(result()).toBe('running');
    expect(step({ b: 'finish' })).toBe('-b');
    expect(result()).toBe('failed');
  });

  test("a node's own terms and a forced route still end it", () => {
    const own = driven({ selector: { a: { committed: true, timeout: 0 }, b: {} } });
    expect(own.step()).toBe('+a -a +b');
    const forced = driven(({ tree }) => ({
      initial: 'alive',
      when: { if: flag('slain'), to: 'dead', force: true },
      states: { alive: { run: tree({ sequence: { a: { committed: true } } }) }, dead: {} },
    }));
    expect(forced.step({ slain: true })).toBe('+alive +a -a -alive +dead');
  });
});

describe('one life cycle', () => {
  const machineAround = (run, routes) => ({ initial: 'in', states: { in: { run, ...routes }, won: {}, lost: {} } });

  test.each([
    ['finish', { done: 'won', failed: 'lost' }, 'won'],
    ['fail', { done: 'won', failed: 'lost' }, 'lost'],
    ['fail', { done: 'won' }, 'won'],
    ['finish', { failed: 'lost' }, 'in'],
  ])('after %s, a state with %j is in %s', (a, routes, state) => {
    const { brain, step } = driven(({ tree }) => machineAround(tree(act('a')), routes));
    step({ a });
    expect(brain.states).toEqual([state]);
  });

  test('a machine fails as a leaf by a failed final state, and a goal stops as failed', () => {
    const { step, entries } = driven(({ machine, tree }) => {
      const run = machine({ initial: 'try', states: { try: act('a', { failed: 'lost' }), lost: { final: 'failed' } } });
      return { rethink: 0, goals: { g: { priority: 1, run: tree({ sequence: { m: { run }, never: {} } }) } } };
    });
    expect([step(), step({ a: 'fail' })]).toEqual(['+g +m +try', '-try +lost -lost -m -g']);
    expect(entries.at(-1).reason).toBe('failed');
  });

  test('fail() in a state that has no route for it is an error', () => {
    expect(() => started({ initial: 'a', states: { a: { enter: ({ fail }) => fail() } } })).toThrow(
      'this state has no "failed" route',
    );
  });
});

describe('saves across versions, and variants', () => {
  const { tree } = brainsFor()({ name: 'imp' });
  const strike = { cooldown: 9, sequence: { crouch: { wait: 0.5 }, leap: { wait: 0.5 } } };
  const first = tree({ loop: true, selector: { strike, idle: {} } });
  const savedAt = (seconds) => {
    const brain = first.spawn({});
    tick(brain, seconds * 60);
    return throughJson(brain.save());
  };

  test.each([
    [
      'reordered and extended',
      { selector: { flee: { if: () => false }, idle: {}, strike: { ...strike, timeout: 5 } } },
    ],
    ['moved', { selector: { fight: { parallel: { strike } }, idle: {} } }],
    ['renamed', { selector: { pounce: strike, other: strike }, renamed: { strike: 'pounce' } }],
  ])('a save goes on in a tree whose nodes are %s', (_how, config) => {
    expect(ticksUntil(tree(config).restore({}, savedAt(0.25)), 'leap')).toBe(15);
  });

  test('a leaf that has gained children starts them on the next tick, and a cooldown lasts', () => {
    const brain = tree({ loop: true, reactive: true, selector: { strike, idle: { sequence: { sniff: {} } } } }).restore(
      {},
      savedAt(2),
    );
    expect(brain.states).toEqual(['idle']);
    expect(ticksUntil(brain, 'sniff')).toBe(1);
    expect(ticksUntil(brain, 'crouch')).toBe(479);
  });

  test('a node that is gone is an error that says how to mend it', () => {
    expect(() => tree({ selector: { strik: { sequence: { crouch: {} } } } }).restore({}, savedAt(0.25))).toThrow(
      'imp: no node "strike". Did you mean "strik"? The save names it. If it was renamed, say so in "renamed".',
    );
  });

  test('a variant replaces by path and adds in front, and leaves the first as it was', () => {
    const quick = first.variant({ replace: { 'strike.crouch': { wait: 0.1 } }, add: { flee: { if: flag('scared') } } });
    expect([first, quick].map((each) => ticksUntil(each.spawn({}), 'leap'))).toEqual([30, 6]);
    expect(quick.spawn({ scared: true }).states).toEqual(['flee']);
    expect(() => first.variant({ replace: { crouch: {} } })).toThrow('no node "crouch". Did you mean "strike.crouch"?');
  });
});

test.each([
  [{ sequence: [{}] }, 'imp › sequence: give each child a name'],
  [{ sequence: {} }, 'imp › sequence: it needs at least one child.'],
  [{ sequence: { b: {}, 1: {} } }, '"1" is a number, which JavaScript moves to the front.'],
  [{ sequence: { a: {} }, race: { a: {} } }, 'give only one of "sequence" and "race"'],
  [{ sequence: { a: { cooldwon: 1 } } }, 'imp › a: no option "cooldwon". Did you mean "cooldown"?'],
  [{ sequence: { a: { weight: 1 } } }, 'imp › a: only a child of "pick" or "options" can have "weight".'],
  [{ sequence: { a: undefined } }, 'imp › a: expected an object, but it is missing.'],
  [{ race: { a: {} }, reactive: true }, 'it has "race", so it cannot have "reactive".'],
  [{ condition: () => true, enter() {} }, 'it has "condition", so it cannot have "enter".'],
  [{ condition: undefined }, 'imp › condition: expected a guard or a function, but it is missing.'],
  [{ wait: undefined }, 'imp › wait: expected a number'],
  [{ wait: -1 }, 'imp › wait: expected a number from 0 to 1000000, but got -1.'],
  [{ repeat: 0 }, 'imp › repeat: expected a whole number from 1 to 1000000, but got 0.'],
  [{ repeat: 2, loop: true }, 'give only one of "repeat" and "loop".'],
  [{ pick: { a: { weight: 0 } } }, 'every weight of the pick {a} is 0.'],
  [{ pick: { a: { weight: Number.NaN } } }, 'the weight of a: expected a number'],
  [{ sequence: { a: {} }, renamed: { b: 'c' } }, 'imp › renamed: no node "c".'],
])('%o is refused', (config, message) => expect(() => started(config)).toThrow(message));

test('a tree that holds itself is refused', () => {
  const config = { sequence: {} };
  config.sequence.again = config;
  config.sequence.twice = config;
  expect(() => started(config)).toThrow('nested more than 32 deep');
});

test('a subtree that doubles at each level is refused', () => {
  let config = {};
  for (let level = 0; level < 30; level++) config = { sequence: { a: config, b: config } };
  expect(() => started(config)).toThrow('at most 10000 states, goals and nodes');
});

test('a brain in place of a node is refused with the way to mend it', () => {
  expect(() => started(({ tree }) => ({ sequence: { a: tree({}) } }))).toThrow(
    'imp › a: this is a whole brain, not a node. Write { run: … } around it.',
  );
});
