import { tunable } from 'foekit';
import { patroller, twoViewHero } from 'foekit/bestiary';
import type { Point } from 'foekit/level';
import { physics, prop, propsOf } from 'foekit/physics';
import {
  type Actor,
  type Perspective,
  type PropMode,
  type Scene,
  scene,
  TICKS_PER_SECOND,
  type World,
} from 'foekit/world';
import { patrol } from './patrol.js';

const crate = prop({ name: 'crate', width: 2, height: 2, pickable: true, damage: 1 });
const block = prop({ name: 'block', width: 2, height: 2, mode: 'static', breaks: {} });
const ball = prop({
  name: 'ball',
  radius: 0.47,
  bounce: 1,
  friction: 0,
  drag: 0,
  lifetime: 6,
  damage: 1,
});

const MAX_MASS = 10;

/** In the level, each digit is a crate of that mass, and `0` is a crate of mass 10. */
const cratesByMass = Object.fromEntries(
  Array.from({ length: MAX_MASS }, (_, i) => [(i + 1) % MAX_MASS, { kind: crate, set: { mass: i + 1 } }]),
);

/**
 * Sets the perspective from the `view` tunable. It runs on every tick, so that the view can be switched in mid-game.
 */
function syncPerspective({
  world,
  tuning,
}: {
  readonly world: World;
  readonly tuning: { readonly view: Perspective };
}): void {
  world.perspective = tuning.view;
  // A patroller can only walk on a floor, so its brain is paused in the top-down view.
  for (const guard of world.actors)
    if (guard.tags.includes('patroller')) guard.thinking = tuning.view === 'side' || guard.health === 0;
}

function fireBall(hero: Actor, impulse: number): void {
  const isSide = hero.world.perspective === 'side';
  const aim = isSide ? { x: hero.facing, y: 0 } : hero.heading;
  // The ball starts inside the hero, where there is sure to be room.
  propsOf(hero.world)
    .add(ball.name, { x: hero.x, y: isSide ? hero.y - hero.height / 2 : hero.y })
    .throw(aim.x * impulse, aim.y * impulse, hero);
  hero.sound('fire', { carries: 8 });
}

/** A room of rigid bodies to push, shoot, drag and shatter, from the side or from above. */
export const crates: Scene = scene({
  name: 'crates',
  about: 'Rigid bodies to push, shoot, drag and shatter.',
  hero: twoViewHero.variant({ controls: [...patrol.controls, 'fire'] }),
  cast: { P: patroller },
  physics: physics({ cast: { ...cratesByMass, X: block }, kinds: [ball] }),
  tuning: {
    view: tunable('side', { oneOf: ['side', 'top-down'] }),
    fire: { impulse: tunable(25, { min: 0, max: 400 }), every: tunable(1, { min: 0.05, max: 60 }) },
  },
  // `reloading` counts ticks of the world's own time, which slows down in bullet time.
  memory: { reloading: 0 },
  start: syncPerspective,
  step: (context) => {
    const { world, tuning, memory } = context;
    syncPerspective(context);
    memory.reloading = Math.max(memory.reloading - world.timeScale, 0);
    if (!world.hero.held('fire') || world.hero.health === 0 || memory.reloading > 0) return;
    memory.reloading = Math.round(tuning.fire.every * TICKS_PER_SECOND);
    fireBall(world.hero, tuning.fire.impulse);
  },
  outcome: ({ world }) => (world.hero.health === 0 ? 'lost' : undefined),
  actions: {
    /** Takes `{ kind, x, y }`, and places a creature or a prop there if it fits. */
    place: ({ world }, payload) => {
      const { kind, ...at } = payload as Point & { kind: string };
      if (world.fits(kind, at)) {
        if (world.scene.props.includes(kind)) propsOf(world).add(kind, at);
        else world.spawn(kind, at);
      }
    },
    /** Takes `{ mode, x, y }`, and changes the mode of the prop there. */
    setMode: ({ world }, payload) => {
      const { mode, ...at } = payload as Point & { mode: PropMode };
      const touched = propsOf(world).at(at);
      if (touched) touched.mode = mode;
    },
  },
  level: `
    ..................................
    ..................................
    ..................................
    ..................................
    ..................................
    ..................................
    ..................................
    ..............................X...
    ............................======
    ..................................
    ..............1...................
    ..................................
    ..............4.............2.....
    ..................................
    .........3....7............5.8....
    ..................................
    .X...@...6....0.9..........9.0....
    ####################....##########
    ####################....##########
  `,
});
