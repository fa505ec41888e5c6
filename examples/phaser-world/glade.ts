// The whole game's rules. Nothing here needs Phaser, so the command tests exactly the fight that main.ts draws.
//   npx foekit check glade.ts
//   npx foekit dodge glade.ts
//   npx foekit playtest glade.ts --bot novice,average
import { brainsFor, type ContextOf } from 'foekit';
import { hero, patroller, patrollerClips } from 'foekit/bestiary';
import { halt, moveToward, slain } from 'foekit/body';
import { animationClip } from 'foekit/phaser';
import { type Actor, creature, scene } from 'foekit/world';
import { beetleBite, mothDeath, mothFlare, mothFly } from './animations.js';

const kit = brainsFor<Actor, { shed: undefined; clipEnd: undefined }>()({
  name: 'moth',
  tuning: { speed: 3, flyTime: [1.5, 2.5], distance: 5, altitude: 3.5 },
});
const { machine, tuned } = kit;

/** It keeps to one side of the hero, low enough for him to reach it with a jump. */
function hover({ body, tuning }: ContextOf<typeof kit>): void {
  const side = body.x < body.hero.x ? -1 : 1;
  moveToward(body, { x: body.hero.x + side * tuning.distance, y: body.hero.y - tuning.altitude }, tuning.speed);
}

const moth = creature({
  brain: machine({
    initial: 'fly',
    when: { if: slain, to: 'dead', force: true },
    states: {
      fly: { update: hover, exit: halt, after: { seconds: tuned.flyTime, pick: { ring: 1, fan: 1 }, maxInARow: 2 } },
      // The animation times both attacks. Make its frames slower, and the wind-up is longer in the lab too.
      ring: {
        clip: 'flare',
        attack: 'ring',
        on: { shed: { do: ({ body }) => body.firePattern('ring') }, clipEnd: 'fly' },
      },
      fan: {
        clip: 'flare',
        attack: 'fan',
        on: { shed: { do: ({ body }) => body.firePattern('fan') }, clipEnd: 'fly' },
      },
      dead: { final: true, enter: ({ body }) => body.clearBullets(), update: ({ body }) => body.move(0, 6) },
    },
  }),
  boss: true,
  width: 1.8,
  height: 1.8,
  gravity: 0,
  health: 20,
  clips: {
    fly: animationClip(mothFly),
    flare: animationClip(mothFlare, { events: { shed: 3 } }),
    dead: animationClip(mothDeath),
  },
  patterns: {
    ring: { count: 9, repeat: 3, every: 0.08, bullet: { style: 'dust', speed: 5, radius: 0.18 } },
    fan: { aim: 'target', count: 3, arc: 0.9, bullet: { style: 'thorn', speed: 7, radius: 0.16 } },
  },
});

const beetle = patroller.variant({
  name: 'beetle',
  width: 1.4,
  height: 1.1,
  hitboxes: { blow: { width: 1.6, height: 1.1, x: 1.1 } },
  clips: { ...patrollerClips, attack: animationClip(beetleBite, { events: { blow: 3 } }) },
});

export default scene({
  name: 'glade',
  about: 'Two beetles and a moth, drawn by Phaser.',
  hero,
  cast: { B: beetle, M: moth },
  level: `
    ..............................
    ..............................
    ..............................
    ..............................
    ..............................
    ........................M.....
    ..............................
    ..............................
    ..............B...............
    ...........========...........
    ..............................
    ..............................
    ......====..........====......
    ###........................###
    ###.@................B.....###
    ##############################
    ##############################`,
});
