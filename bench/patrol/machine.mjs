import { brainsFor } from 'foekit';
import { DT, Entry, tuningOf } from './rules.mjs';

const { machine, guard, tuned } = brainsFor()({ name: 'patroller', tuning: tuningOf(import.meta.url) });
const sees = guard('sees the hero', ({ body, tuning }) => body.isNear(tuning.sight));
const lost = guard('lost the hero', ({ body, tuning }) => !body.isNear(2 * tuning.sight));
const atEnd = guard('at the end of its beat', ({ body }) => body.isAtEnd());

const patroller = machine({
  initial: 'patrol',
  states: {
    patrol: {
      enter: ({ body }) => (body.entered += Entry.patrol),
      when: [
        { if: sees, to: 'alert' },
        { if: atEnd, to: 'turn' },
      ],
      update: ({ body, tuning, dt }) => body.walk(tuning.walk * dt),
    },
    turn: {
      enter({ body }) {
        body.entered += Entry.turn;
        body.facing = -body.facing;
      },
      after: { seconds: tuned.turn, to: 'patrol' },
    },
    alert: {
      enter: ({ body }) => (body.entered += Entry.alert),
      after: { seconds: tuned.windUp, to: 'chase' },
    },
    chase: {
      enter: ({ body }) => (body.entered += Entry.chase),
      when: { if: lost, to: 'rest' },
      update({ body, tuning, dt }) {
        body.faceHero();
        body.walk(tuning.run * dt);
      },
    },
    rest: {
      enter: ({ body }) => (body.entered += Entry.rest),
      after: { seconds: tuned.rest, to: 'patrol' },
    },
  },
});

export const name = 'foekit';

export const spawn = (body, seed) => patroller.spawn(body, { seed });

export function tickAll(brains) {
  for (let i = 0; i < brains.length; i++) brains[i].tick(DT);
}
