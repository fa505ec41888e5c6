import { along, circle, easing, noise, plus, range, TURN, type Vector } from '../maths.js';
import { blend, PALETTE, shaded } from '../palette.js';
import type { Pen } from '../pen.js';
import type { DrawContext, Drawing } from './drawing.js';

const BRASS = blend(PALETTE.wood, PALETTE.bone, 0.28);
const PLANET_COLOURS = [PALETTE.snow, PALETTE.cloak, PALETTE.moss, PALETTE.water, PALETTE.wood];

/** In each later phase the machine opens further, turns faster and burns hotter. In the last, its orbits are broken. */
const PHASES = [
  { sun: 0x8fb8ff, planets: 3, spread: 1, speed: 0.6, rays: 0 },
  { sun: 0xb98cff, planets: 4, spread: 1.15, speed: 1.1, rays: 0.5 },
  { sun: PALETTE.flame, planets: 5, spread: 1.3, speed: 2, rays: 1 },
];

/** A clockwork model of a sun and its planets, seen from above. The cogwheel is the part that can be hit. */
export function orreryDrawing(): Drawing {
  let turned = 0;
  let spread: number | undefined;
  return {
    isCentred: true,
    showsDefences: true,
    draw({ actor, hero, pen, effects, time, dt }: DrawContext): void {
      const isAlive = actor.health > 0;
      const passed = actor.phases.filter((share) => actor.health <= actor.maxHealth * share).length;
      const phase = PHASES[Math.min(passed, PHASES.length - 1)];
      const isBroken = phase === PHASES.at(-1);
      const sun = isAlive ? phase.sun : PALETTE.stone;
      const brass = shaded(BRASS, isAlive ? 0 : 0.5);
      const radius = (actor.hurtbox?.width ?? actor.width) / 2;
      turned += isAlive ? dt * phase.speed : 0;
      spread ??= phase.spread;
      spread += ((isAlive ? phase.spread : 0.85) - spread) * easing(3, dt);
      // The machine has no front, so this undoes the mirroring by the actor's facing.
      const angleOf = (angle: number): number => (actor.facing > 0 ? angle : Math.PI - angle);
      const at = (angle: number, distance: number): Vector => along([0, 0], angleOf(angle), distance);

      if (isAlive) effects.glow([0, 0], radius * 2.3 * spread, sun, 0.16);
      if (isAlive && phase.rays > 0)
        effects.star(
          [0, 0],
          12,
          radius * (1.25 + phase.rays * 0.45 + Math.sin(time * 6) * 0.06),
          radius * 0.9,
          angleOf(-turned * 0.3),
          sun,
          0.45,
        );
      for (const i of range(phase.planets)) {
        const orbit = radius * (1.22 + i * 0.12) * spread;
        const angle = turned * (i % 2 ? -1 : 1) * (1.3 - i * 0.17) + i * 2.4;
        const arc = range(41).map((n) => at(angle + (n / 40 - 0.5) * (isBroken ? 2.2 : TURN), orbit));
        pen.line(arc, 0.05, shaded(brass, 0.35)).line([[0, 0], at(angle, orbit)], 0.09, shaded(brass, 0.2));
        drawPlanet(
          pen,
          at(angle, orbit),
          radius * (0.17 + noise(i, 2) * 0.09),
          shaded(PLANET_COLOURS[i], isAlive ? 0 : 0.5),
          brass,
        );
      }

      const cog = range(64).map((i) => at(turned * 0.4 + (i * TURN) / 64, radius * (i % 4 < 2 ? 1.04 : 0.9)));
      pen
        .border(cog, 0.12, PALETTE.night)
        .shape(cog, brass)
        .disc([0, 0], radius * 0.78, shaded(brass, 0.72));
      pen.star([0, 0], 8, radius * 0.78, radius * 0.5, angleOf(-turned * 0.7), shaded(brass, 0.3));
      for (const i of range(8))
        pen.disc(at(turned * 0.4 + (i * TURN) / 8, radius * 0.85), radius * 0.03, shaded(brass, 0.6));
      if (isAlive) pen.glow([0, 0], radius * 0.85, sun, 0.6);
      pen.disc([0, 0], radius * 0.5, sun).line(circle([0, 0], radius * 0.5), 0.06, brass);
      if (isAlive) {
        const pupil = at(Math.atan2(hero.y - actor.y, hero.x - actor.x), radius * 0.14);
        pen
          .disc(pupil, radius * 0.29, blend(sun, PALETTE.white, 0.75))
          .oval(pupil, radius * (isBroken ? 0.06 : 0.14), radius * (isBroken ? 0.24 : 0.14), PALETTE.night);
      }
      for (const i of range(isBroken ? 4 : 0)) {
        const crack = range(4).map((n) =>
          at(turned * 0.4 + i * 1.7 + (noise(i, n) - 0.5) * 0.35, radius * (0.55 + n * 0.15)),
        );
        pen.line(crack, 0.06, isAlive ? sun : PALETTE.night);
      }
    },
  };
}

/** A planet in a brass collar, lit from the middle of the machine. */
function drawPlanet(pen: Pen, centre: Vector, radius: number, colour: number, brass: number): void {
  const toSun = Math.atan2(-centre[1], -centre[0]);
  pen.disc(centre, radius + 0.05, brass).disc(centre, radius, shaded(colour, 0.45));
  pen.disc(plus(centre, along([0, 0], toSun, radius * 0.25)), radius * 0.72, colour);
}
