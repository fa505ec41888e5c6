// A state that plays another clip while a guard holds.
import { clip } from 'foekit/level';
import { expect, test } from 'vitest';
import { brief, chart, findingsOf, never } from '../lab/check-support.js';
import { flag, started } from '../support/brains.js';

const walking = (state) => ({
  initial: 'chase',
  states: { chase: { clip: 'walk', clipWhen: { if: flag('still'), clip: 'idle' }, ...state } },
});
const clipsOf = ({ clips }) => clips.map(({ name }) => name);

test('the clip follows the guard at once, and the states and the save do not change', () => {
  const { brain, body } = started(walking());
  const save = brain.save();
  expect(clipsOf(brain)).toEqual(['walk']);
  body.still = true;
  expect(clipsOf(brain)).toEqual(['idle']);
  expect(brain.states).toEqual(['chase']);
  expect(brain.save()).toEqual(save);
});

test('reading the clip draws no random number, even if the guard does', () => {
  const { brain } = started(walking({ clipWhen: { if: ({ random }) => random.chance(0.5), clip: 'idle' } }));
  const save = brain.save();
  expect(clipsOf(brain)).toEqual(clipsOf(brain));
  expect(brain.save()).toEqual(save);
});

test('an inner state inherits it, unless that state names a clip of its own', () => {
  const { brain } = started(walking({ parallel: true, states: { a: {}, b: { clip: 'wave' } } }), {
    body: { still: true },
  });
  expect(clipsOf(brain)).toEqual(['idle', 'wave']);
});

test('only the clip that is playing sends its events, and none is sent late', () => {
  const clips = { walk: clip({ frames: 2, seconds: 1, loop: true, events: { step: 1 } }) };
  const { brain, body, take } = started(({ note }) => walking({ on: { step: { do: note('step') } } }));
  const stepsIn = (seconds, still) => {
    body.still = still;
    take();
    for (let i = 0; i < seconds * 10; i++) brain.tick(0.1, clips);
    return take();
  };
  expect([stepsIn(2, false), stepsIn(3, true), stepsIn(1, false)]).toEqual(['step step', '', 'step']);
});

test.each([6, 9, 10])('a clip that takes over at tick %i sends its events, whatever the first one sent', (switchAt) => {
  const clips = {
    walk: clip({ frames: 4, seconds: 1, events: { raise: 1, swing: 2 } }),
    idle: clip({ frames: 2, seconds: 2, events: { yawn: 1 } }),
  };
  for (const isRestored of [false, true]) {
    const events = ['raise', 'swing', 'yawn', 'clipEnd'];
    let { definition, brain, body, take } = started(({ note }) =>
      walking({ on: Object.fromEntries(events.map((name) => [name, { do: note(name) }])) }),
    );
    take();
    for (let tick = 1; tick <= 30; tick++) {
      body.still = tick >= switchAt;
      if (isRestored) brain = definition.restore(body, brain.save());
      brain.tick(0.1, clips);
    }
    expect(take()).toBe(events.join(' '));
  }
});

test('check counts the other clip as played, and reports one that is missing', async () => {
  const clips = { idle: clip({ frames: 1, seconds: 1 }), rest: clip({ frames: 1, seconds: 1 }) };
  const findings = async (name) =>
    brief(await findingsOf(chart({ idle: { clipWhen: { if: never(), clip: name } } }), { runs: 0, body: { clips } }));
  expect(await findings('rest')).toEqual([]);
  expect(await findings('nap')).toEqual(['error missing-clip imp › idle', 'warning unused-clip imp']);
});
