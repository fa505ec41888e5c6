// Twin bosses against two heroes. The brother goes for the nearest hero, and the sister for whoever has hurt her most.
//   npx foekit play twins.ts
//   npx foekit playtest twins.ts --fights 20
import { brainsFor, type ContextOf, type Hook } from 'foekit';
import { topDownHero } from 'foekit/bestiary';
import { faceHero, halt, hitbox, isNear, moveToward, slain, token, tokenFree, warning } from 'foekit/body';
import { type Actor, creature, scene } from 'foekit/world';

const kit = brainsFor<Actor>()({
  name: 'twin',
  tuning: { speed: 3.5, range: 2.5, windUp: 0.8, strikeTime: 0.25, recovery: 1.1 },
});
const { machine, guard, all, tuned } = kit;

type Context = ContextOf<typeof kit>;

const inRange = guard('in range', ({ body, tuning }) => isNear(body, body.hero, tuning.range));

/** Both twins fight in this way, and take turns to attack. `body.hero` is the hero that a twin has chosen. */
function twinBrain(attack: string, takeAim: Hook<Context>) {
  return machine({
    initial: 'chase',
    when: { if: slain, to: 'dead', force: true },
    states: {
      chase: {
        update: (context) =>
          inRange(context) ? halt(context) : moveToward(context.body, context.body.hero, context.tuning.speed),
        exit: halt,
        when: { if: all(inRange, tokenFree('attack', 1)), to: 'attacking' },
      },
      attacking: {
        during: token('attack'),
        initial: 'windUp',
        states: {
          windUp: {
            telegraph: attack,
            during: warning(attack),
            enter: takeAim,
            after: { seconds: tuned.windUp, to: 'strike' },
          },
          strike: { attack, during: hitbox(attack), after: { seconds: tuned.strikeTime, to: 'recover' } },
        },
      },
      recover: { after: { seconds: tuned.recovery, to: 'chase' } },
      dead: { final: true },
    },
  });
}

const body = { boss: true, width: 1.2, height: 2, health: 90 };

const brother = creature({
  ...body,
  name: 'brother',
  brain: twinBrain('hammer', faceHero),
  targets: 'nearest',
  hitboxes: { hammer: { radius: 1.8, x: 1.5, damage: 4, hitStop: 0.08 } },
});

const sister = creature({
  ...body,
  name: 'sister',
  brain: twinBrain('lance', ({ body }) => body.aimHitbox('lance', { toward: body.hero })).variant({
    set: { range: 7 },
  }),
  targets: 'threat',
  hitboxes: { lance: { length: 12, width: 0.9, damage: 3 } },
});

export default scene({
  name: 'twins',
  about: 'Twin bosses against two heroes.',
  perspective: 'top-down',
  hero: topDownHero,
  otherHeroes: { '&': topDownHero },
  cast: { B: brother, S: sister },
  keys: [
    { left: 'KeyA', right: 'KeyD', up: 'KeyW', down: 'KeyS', slash: 'KeyF', roll: 'KeyG' },
    { left: 'ArrowLeft', right: 'ArrowRight', up: 'ArrowUp', down: 'ArrowDown', slash: 'KeyK', roll: 'KeyL' },
  ],
  level: `
    #######################
    #.....................#
    #.....................#
    #......B.......S......#
    #.....................#
    #.....................#
    #.....................#
    #.....................#
    #.....................#
    #.....................#
    #......@.......&......#
    #.....................#
    #######################
  `,
});
