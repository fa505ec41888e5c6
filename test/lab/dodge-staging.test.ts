import { brainsFor } from 'foekit';
import { halt, hitbox } from 'foekit/body';
import { dodge } from 'foekit/lab';
import { creature } from 'foekit/world';
import { expect, test } from 'vitest';
import { dummy, dummyBrain, room } from '../support/worlds.js';

test('the second blow of a combo is judged against a hero at rest, and not one who reels from the first', async () => {
  const walk = ({ body }) => body.move(10 * (body.held('right') - body.held('left')));
  const brain = brainsFor()({ name: 'hero' }).machine({
    initial: 'walk',
    on: { hit: 'reel' },
    states: { walk: { update: walk }, reel: { enter: halt, after: { seconds: 2, to: 'walk' } } },
  });
  const hero = creature({ brain, width: 1, height: 2, health: 5, controls: ['left', 'right'] });
  const blow = (name, next) => ({
    [`${name}WindUp`]: { telegraph: name, after: { seconds: 1, to: name } },
    [name]: { attack: name, during: hitbox('club'), after: { seconds: 0.1, to: `${next}WindUp` } },
  });
  const ogre = dummy({
    brain: dummyBrain({ initial: 'firstWindUp', states: { ...blow('first', 'second'), ...blow('second', 'first') } }),
    hitboxes: { club: { width: 5, height: 2 } },
  });
  const { attacks } = await dodge(room(ogre, { hero }), { isolated: true, distances: [2] });
  const inTheOpen = attacks.map(({ cases }) => cases.find(({ cornered }) => !cornered).verdict);
  expect(inTheOpen).toEqual(['escape', 'escape']);
});
