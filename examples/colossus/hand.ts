import { brainsFor, type ContextOf } from 'foekit';
import { detached, hitbox, isNear, moveToward, slain, warning } from 'foekit/body';
import { type Actor, creature } from 'foekit/world';

/** The events that the colossus commands a hand with. */
export interface Commands {
  readonly slam: undefined;
}

const kit = brainsFor<Actor, Commands>()({
  name: 'hand',
  tuning: { windUp: 0.9, hoverHeight: 5, slamSpeed: 40, restTime: 1.6, returnSpeed: 12 },
});
const { machine, guard, tuned } = kit;

type Context = ContextOf<typeof kit>;

/** Marks the floor under the hero, and flies up over that mark. */
function takeAim({ body, tuning }: Context): void {
  const spot = { x: body.hero.x, y: body.floorBelow(body.hero) };
  body.aimHitbox('shockwave', { at: spot });
  body.move((spot.x - body.x) / tuning.windUp, (spot.y - tuning.hoverHeight - body.y) / tuning.windUp);
}

const landed = guard('on the floor', ({ body }) => body.onFloor);
const home = guard('back in its place', ({ body }) => isNear(body, body.anchor, 0.3));

/** A part of the colossus. It hangs at its side until it is told to slam, and can be hit while it lies on the floor. */
export const hand = creature({
  brain: machine({
    initial: 'hang',
    when: { if: slain, to: 'broken', force: true },
    states: {
      hang: { on: { slam: 'rise' } },
      away: {
        during: detached,
        initial: 'falling',
        states: {
          falling: {
            telegraph: 'slam',
            during: warning('shockwave'),
            initial: 'rise',
            states: {
              rise: { enter: takeAim, after: { seconds: tuned.windUp, to: 'fall' } },
              fall: { enter: ({ body, tuning }) => body.move(0, tuning.slamSpeed), when: { if: landed, to: 'slam' } },
            },
          },
          slam: { attack: 'slam', during: hitbox('shockwave'), after: { seconds: 0.15, to: 'rest' } },
          rest: { after: { seconds: tuned.restTime, to: 'return' } },
          return: {
            update: ({ body, tuning }) => moveToward(body, body.anchor, tuning.returnSpeed),
            when: { if: home, to: 'hang' },
          },
        },
      },
      broken: { final: true },
    },
  }),
  width: 2,
  height: 2,
  gravity: 0,
  health: 4,
  hitboxes: { shockwave: { radius: 2, damage: 2 } },
});
