import { brainsFor } from 'foekit';
import type { Actor, Kind } from 'foekit/world';
import { declared, heroBrain } from './brain.js';
import { hero } from './kind.js';
import { topDownBrain } from './top-down.js';

const { machine, guard, not } = brainsFor<Actor>()(declared);

const fromAbove = guard('seen from above', ({ body }) => body.world.perspective === 'top-down');

/** The side-view hero, for a scene that changes its perspective: from above he moves as the top-down one does. */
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
