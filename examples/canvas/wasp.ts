import { brainsFor, type ContextOf } from 'foekit';

export interface Point {
  x: number;
  y: number;
}

/** The body is a plain object of the game's own, in its own units: here pixels and radians. */
export interface Wasp extends Point {
  heading: number;
  speed: number;
  readonly lantern: Point;
}

const kit = brainsFor<Wasp, { stung: undefined }>()({
  name: 'wasp',
  tuning: {
    sight: 320,
    range: 170,
    cruise: 130,
    turnRate: 4,
    windUp: 0.6,
    dartSpeed: 900,
    dartTime: 0.3,
    afterDart: { rest: 70, aim: 30 },
  },
});
const { machine, guard, not, between, tuned } = kit;
type Context = ContextOf<typeof kit>;

const distance = ({ x, y, lantern }: Wasp): number => Math.hypot(lantern.x - x, lantern.y - y);
const sees = guard('sees the lantern', ({ body, tuning }) => distance(body) < tuning.sight);
const inRange = guard('in range', ({ body, tuning }) => distance(body) < tuning.range);

/** Turns toward the lantern, or `aside` from it. */
function steer({ body, tuning, dt }: Context, aside: number): void {
  const wanted = Math.atan2(body.lantern.y - body.y, body.lantern.x - body.x) + aside - body.heading;
  body.heading += Math.atan2(Math.sin(wanted), Math.cos(wanted)) * Math.min(tuning.turnRate * dt, 1);
}

function fly({ body }: Context, speed: number): void {
  body.speed = speed;
}

export const waspBrain = machine({
  initial: 'roam',
  states: {
    roam: {
      enter: (context) => fly(context, context.tuning.cruise / 2),
      update: (context) => steer(context, 1.4 * Math.sin(2 * context.elapsed)),
      when: { if: sees, to: 'hunt' },
    },
    hunt: {
      initial: 'stalk',
      when: { if: not(sees), for: 1.5, to: 'roam' },
      states: {
        stalk: {
          enter: (context) => fly(context, context.tuning.cruise),
          update: (context) => steer(context, 0),
          when: { if: inRange, to: 'aim' },
        },
        aim: {
          telegraph: 'dart',
          enter: (context) => fly(context, -context.tuning.cruise / 3),
          update: (context) => steer(context, 0),
          after: { seconds: tuned.windUp, to: 'dart' },
        },
        dart: {
          attack: 'dart',
          committed: true,
          enter: (context) => fly(context, context.tuning.dartSpeed),
          on: { stung: 'gloat' },
          after: { seconds: tuned.dartTime, pick: tuned.afterDart },
        },
        rest: { enter: (context) => fly(context, 15), after: { seconds: between(0.5, 1.2), to: 'stalk' } },
        gloat: {
          enter: (context) => fly(context, 2 * context.tuning.cruise),
          update: (context) => steer(context, 2),
          after: { seconds: 1.2, to: 'stalk' },
        },
      },
    },
  },
});
