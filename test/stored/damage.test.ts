import fc from 'fast-check';
import { isFoekitError } from 'foekit';
import { bots } from 'foekit/lab';
import { scenes } from 'foekit/scenes';
import { playReplay } from 'foekit/world';
import { expect, test } from 'vitest';
import { damages } from '../support/mutate.js';
import { sized } from '../support/size.js';
import { BRAINS, tickBrain } from './brains.mjs';
import { fixture, oldestFixture } from './fixtures.js';
import { assertFinite } from './invariants.mjs';

const named = scenes.map((scene) => [scene.name, scene]);
const builtIns = () => [Object, Array, Function].map(({ prototype }) => Reflect.ownKeys(prototype).length);

/** Only a game's own code knows what its memory and its actions' payloads should hold, so only there may a hook fail. */
const isGameData = (path) => path.includes('memory') || path[0] === 'edits';

/** Each damaged copy must be refused as a bad file, or else open and go on. */
async function tryDamaged(name, numRuns, open, goOn) {
  const clean = builtIns();
  const counts = { opened: 0, refused: 0 };
  for (const { path, value, copy } of fc.sample(damages(JSON.parse(oldestFixture(name))), { seed: 1, numRuns })) {
    let opened;
    try {
      opened = await open(copy);
      await goOn(opened);
      counts.opened++;
    } catch (error) {
      const isFair =
        isFoekitError(error) && (error.kind === 'hook' ? isGameData(path) : error.kind === 'save' && !opened);
      // A world at its last id or tick is whole, but can go no further.
      const isFull =
        (value === 2 ** 31 - 1 && error.message.includes('used all of its ids')) ||
        (value === 1e15 && error.message.includes('used all of its ticks'));
      expect
        .soft(isFair || isFull, `${path.join('.')} = ${JSON.stringify(value)?.slice(0, 60)}: ${error.message}`)
        .toBe(true);
      counts.refused++;
    }
  }
  expect(builtIns()).toEqual(clean);
  expect(counts.opened).toBeGreaterThan(0);
  // Damage to one of a replay's saves is a divergence, so few replays are refused.
  if (numRuns >= 50) expect(counts.refused).toBeGreaterThan(0);
}

test.each(named)('a damaged save of %s is refused, or plays on and can be saved again', (name, scene) =>
  tryDamaged(
    `${name}.save`,
    sized(80, 1000),
    (copy) => scene.restore(copy),
    async (world) => {
      const bot = bots.random(world);
      for (let i = 0; i < 8; i++) world.step(bot(world));
      assertFinite(world);
      world.view();
      await scene.restore(world.save());
    },
  ),
);

test.each(named)('a damaged replay of %s is refused, or plays to its end', (name, scene) =>
  tryDamaged(
    `${name}.replay`,
    sized(name === 'duel' ? 150 : 5, 150),
    (copy) => playReplay(scene, copy),
    ({ ok, divergence }) => expect(ok).toBe(divergence === undefined),
  ),
);

test.each(Object.entries(BRAINS))(
  'a damaged %s brain is refused, or lives on and can be saved again',
  (name, definition) =>
    tryDamaged(
      `${name}.brain`,
      sized(300, 5000),
      (copy) => definition.restore({}, copy),
      (brain) => definition.restore({}, JSON.stringify(tickBrain(brain, 30).save())),
    ),
);

test('a count at its limit stays there, so that what opened can be saved again', async () => {
  const [duel] = scenes;
  const save = JSON.parse(fixture('duel.save'));
  const world = await duel.restore({ ...save, state: { ...save.state, tick: 1e15 - 1 } });
  world.step();
  expect(() => world.step()).toThrow('used all of its ticks');
  expect((await duel.restore(world.save())).tick).toBe(1e15);

  const withMisses = (misses) => {
    const brain = JSON.parse(fixture('machine.brain'));
    brain.state.behaviour.states.idle.picks[0].toss = misses;
    return BRAINS.machine.restore({}, brain);
  };
  expect(() => withMisses(2 ** 53 - 1)).toThrow('pick.toss');
  const brain = withMisses(1e15);
  for (let i = 0; i < 30; i++) expect(() => BRAINS.machine.restore({}, tickBrain(brain, 10).save())).not.toThrow();
});
