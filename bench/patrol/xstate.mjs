import { createActor, setup } from 'xstate';
import { DT, Entry, isOver, tuningOf } from './rules.mjs';

const tuning = tuningOf(import.meta.url);
const TICK = { type: 'tick' };

// XState's own `after` runs on a clock, so timers count the ticks. They change in place, which is faster than `assign`.
const wait = (seconds, target) => ({
  tick: [{ guard: { type: 'isOver', params: { seconds } }, target }, { actions: 'count' }],
});
const enter = (entry) => ({ type: 'enter', params: { entry } });

const patroller = setup({
  guards: {
    sees: ({ context }) => context.body.isNear(tuning.sight),
    lost: ({ context }) => !context.body.isNear(2 * tuning.sight),
    atEnd: ({ context }) => context.body.isAtEnd(),
    isOver: ({ context }, { seconds }) => isOver(context.timer.seconds + DT, seconds),
  },
  actions: {
    enter({ context }, { entry }) {
      context.timer.seconds = 0;
      context.body.entered += entry;
    },
    count: ({ context }) => (context.timer.seconds += DT),
    turn: ({ context }) => (context.body.facing = -context.body.facing),
    walk: ({ context }) => context.body.walk(tuning.walk * DT),
    chase({ context }) {
      context.body.faceHero();
      context.body.walk(tuning.run * DT);
    },
  },
}).createMachine({
  context: ({ input }) => ({ body: input, timer: { seconds: 0 } }),
  initial: 'patrol',
  states: {
    patrol: {
      entry: enter(Entry.patrol),
      on: { tick: [{ guard: 'sees', target: 'alert' }, { guard: 'atEnd', target: 'turn' }, { actions: 'walk' }] },
    },
    turn: { entry: [enter(Entry.turn), 'turn'], on: wait(tuning.turn, 'patrol') },
    alert: { entry: enter(Entry.alert), on: wait(tuning.windUp, 'chase') },
    chase: { entry: enter(Entry.chase), on: { tick: [{ guard: 'lost', target: 'rest' }, { actions: 'chase' }] } },
    rest: { entry: enter(Entry.rest), on: wait(tuning.rest, 'patrol') },
  },
});

export const name = 'XState';

export const spawn = (body) => createActor(patroller, { input: body }).start();

export function tickAll(actors) {
  for (let i = 0; i < actors.length; i++) actors[i].send(TICK);
}
