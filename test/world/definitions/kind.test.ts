import { brainsFor } from 'foekit';
import { hero } from 'foekit/bestiary';
import { creature, scene } from 'foekit/world';
import { expect, test } from 'vitest';
import { dummy, dummyBrain, ofKind, room } from '../../support/worlds.js';

test('a phase begins as health falls to its share, and ends with healing', async () => {
  const world = await room(dummy({ health: 90, phases: [0.7, 1 / 3] })).start();
  const [boss] = ofKind(world, 'dummy');
  const phaseAt = (health) => Object.assign(boss, { health }).phase;
  expect([90, 64, 63, 31, 30, 0, 90].map(phaseAt)).toEqual([1, 1, 2, 2, 3, 3, 1]);
});

test("a kind gives its own actors' brains, and no others", async () => {
  const brain = brainsFor()({ name: 'dummy' }).machine({ initial: 'a', states: { a: {} } });
  const kind = dummy({ brain });
  const world = await room(kind).start();
  expect([...world.actors, undefined].map((actor) => kind.brainOf(actor)?.states)).toEqual([
    undefined,
    ['a'],
    undefined,
  ]);
});

test.each([
  [() => creature({ name: 'imp', width: 0, height: 1, health: 1 }), 'imp › width: expected a number from 0.01'],
  [() => creature({ name: 'imp', width: 1, height: 1, helth: 1 }), 'Did you mean "health"?'],
  [() => dummy({ brain: {} }), 'a brain made by machine()'],
  [
    () => dummy({ brain: dummyBrain({ initial: 'a', states: { a: {} } }, { tuning: { stagger: 1 } }) }),
    'stagger: tuned.stagger',
  ],
  [() => scene({ name: 'x', level: '@', hero, cast: { A: dummy(), B: dummy() } }), 'two kinds are called "dummy"'],
  [() => scene({ name: 'x', level: '@', hero, cast: { A: {} } }), 'x › cast.A: expected a kind'],
])('wrong definition %#', (define, message) => expect(define).toThrow(message));
