// The archer's arrow, and the hook that aims and shoots it.

import { type Hook, hypot, type Random } from 'foekit';
import { type Actor, GRAVITY, type Item, projectile, type Status } from 'foekit/world';
import { burning, difficultyOf } from '../field/rules.js';
import { handWithBow, items, traitLevel } from './items.js';

const BELOW_THE_EYES = 0.1;
/** An arrow loses 1% of its speed every 0.05 s. This is -ln(0.99) / 0.05. */
const ARROW_DRAG = 0.20100672;

export const arrow = projectile({
  name: 'arrow',
  width: 0.1,
  height: 0.02,
  gravity: 20 / GRAVITY,
  drag: ARROW_DRAG,
  walls: 'stick',
  friendlyFire: true,
});

/** Chooses the arrows to shoot. It is given the arrows that the archer would otherwise use. */
type Ammunition = (chosen: Item, shooter: Actor) => Item;

/** The names of the archer's `shot` tunables. */
type ShotFigure =
  'speed' | 'lift' | 'spread' | 'leastDamage' | 'mostDamage' | 'flameSeconds' | 'slowTo' | 'slowSeconds';

/** What a bow asks of the archer's brain. */
type BowContext = {
  readonly body: Actor;
  readonly tuning: {
    readonly eyes: number;
    readonly silent: boolean;
    readonly shot: Readonly<Record<ShotFigure, number>>;
  };
  readonly memory: { readonly target: number };
  readonly random: Random;
};

/** Returns the hook that shoots an archer's bow at its target. The hook does nothing if there is no bow in hand. */
export function shootBow(ammunition: Ammunition = (chosen) => chosen): Hook<BowContext> {
  return (context) => {
    const { body, tuning, memory, random } = context;
    const { shot } = tuning;
    const hand = handWithBow(body.gear);
    const target = body.world.actor(memory.target);
    if (!hand || !target) return;
    const bow = body.gear[hand];
    const other = body.gear[hand === 'mainHand' ? 'offHand' : 'mainHand'];
    const inflicts: Status[] = [...(ammunition(other?.traits?.arrows ? other : items.arrows, body).inflicts ?? [])];
    if (traitLevel(bow, 'flame') > 0) inflicts.push(burning(shot.flameSeconds));
    if (shot.slowSeconds > 0) inflicts.push({ name: 'slowed', seconds: shot.slowSeconds, speed: shot.slowTo });

    const z = body.z + tuning.eyes - BELOW_THE_EYES;
    const [vx, vy, vz] = aim(context, z, target);
    const damage =
      random.integer(shot.leastDamage, Math.max(shot.leastDamage, shot.mostDamage)) + traitLevel(bow, 'power');
    body.fire(String(bow.traits?.fires ?? 'arrow'), {
      z,
      vx,
      vy,
      vz,
      damage,
      force: 1 + traitLevel(bow, 'punch'),
      inflicts,
    });
    if (!tuning.silent) body.sound('bow', { pitch: 1 / random.between(0.8, 1.2), carries: 12 });
  };
}

function aim({ body, tuning: { shot }, random }: BowContext, z: number, target: Actor): number[] {
  const dx = target.x - body.x;
  const dy = target.y - body.y;
  const dz = target.z + target.height / 3 - z + shot.lift * hypot(dx, dy);
  const inaccuracy = 14 - 4 * difficultyOf(body.world);
  const withError = scaled([dx, dy, dz], 1).map(
    (axis) => axis + shot.spread * inaccuracy * (random.next() - random.next()),
  );
  return scaled(withError, shot.speed);
}

function scaled([x, y, z]: readonly number[], length: number): number[] {
  const factor = length / (hypot(hypot(x, y), z) || 1);
  return [x * factor, y * factor, z * factor];
}
