import { brainsFor } from 'foekit';
import type { Actor, Kind } from 'foekit/world';
import { hero, heroBrain, heroDeclaration } from './side-view.js';
import { topDownBrain } from './top-down.js';

const { machine, guard, not } = brainsFor<Actor>()(heroDeclaration);

const fromAbove = guard('seen from above', ({ body }) => body.world.perspective === 'top-down');

/**
 * The hero for a scene that changes its perspective. He has the side-view hero's body, and from above he moves as the
 * top-down hero does.
 */
export const twoViewHero: Kind = hero.variant({
  brain: machine({
    initial: 'side',
    states: {
      side: {
        run: heroBrain,
        redirect: { if: fromAbove, to: 'above' },
        when: { if: fromAbove, to: 'above', force: true },
      },
      above: { run: topDownBrain, when: { if: not(fromAbove), to: 'side', force: true } },
    },
  }),
});
