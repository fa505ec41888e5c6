import { brainsFor } from 'foekit';
import { DT, Entry, tuningOf } from './rules.mjs';

const { tree, guard, any, tuned } = brainsFor()({ name: 'patroller', tuning: tuningOf(import.meta.url) });
const sees = guard('sees the hero', ({ body, tuning }) => body.isNear(tuning.sight));
const lost = guard('lost the hero', ({ body, tuning }) => !body.isNear(2 * tuning.sight));
const atEnd = guard('at the end of its beat', ({ body }) => body.isAtEnd());

const hunt = {
  alert: { enter: ({ body }) => (body.entered += Entry.alert), wait: tuned.windUp },
  chase: {
    enter: ({ body }) => (body.entered += Entry.chase),
    until: lost,
    update({ body, tuning, dt }) {
      body.faceHero();
      body.walk(tuning.run * dt);
    },
  },
  rest: { enter: ({ body }) => (body.entered += Entry.rest), wait: tuned.rest },
};

const turn = {
  enter({ body }) {
    body.entered += Entry.turn;
    body.facing = -body.facing;
  },
  wait: tuned.turn,
};

const patroller = tree({
  loop: true,
  sequence: {
    patrol: {
      enter: ({ body }) => (body.entered += Entry.patrol),
      until: any(sees, atEnd),
      update: ({ body, tuning, dt }) => body.walk(tuning.walk * dt),
    },
    react: { selector: { hunt: { if: sees, sequence: hunt }, turn } },
  },
});

export const name = 'foekit';

export const spawn = (body, seed) => patroller.spawn(body, { seed });

export function tickAll(brains) {
  for (let i = 0; i < brains.length; i++) brains[i].tick(DT);
}
