import { inArgument, mapValues, own, refuse, show, streamFor, unknownName } from '../core/index.js';
import type { Level, Spawn } from '../level/index.js';
import { isInWall } from '../level/internal.js';
import { type Build, rebuilt } from './kind-spec.js';
import { MOST_ACTORS } from './rules.js';
import type { StartOptions } from './scene.js';
import { checkedLevel, HERO_TYPE, type SceneSpec } from './scene-spec.js';
import { Setup } from './setup.js';
import { Simulation } from './simulation.js';

/** Makes a world at tick 0, with the level's actors in it. */
export function startWorld(scene: SceneSpec, options: StartOptions): Simulation {
  const level = options.level === undefined ? scene.level : checkedLevel(options.level, `${scene.name} › level`);
  const seed = inArgument.number(options.seed ?? 1, `${scene.name} › seed`, { integer: true });
  const setup = new Setup(scene, level, seed, options.set ?? {});
  const builds = {
    [HERO_TYPE]: setup.build(scene.hero.name),
    ...mapValues(scene.cast, (kind) => setup.build(kind.name)),
    ...mapValues(inArgument.record(options.spawn ?? {}, `${scene.name} › spawn`), (kind) =>
      setup.build(kind as string),
    ),
  };

  const entries = heroFirst(level).map((spawn) => {
    const place = placeOf(level, spawn);
    const shared =
      own(builds, spawn.type) ??
      refuse('level', place, unknownName('tile or spawn', spawn.type, ['#', '=', '.', ...Object.keys(builds)]));
    const build = rebuilt(shared, spawn.set, place);
    return { build, x: freeXFor(level, spawn, build), y: spawn.y };
  });

  const world = new Simulation(setup);
  if (options.trace) world.trace(options.trace);
  const seen = new Map<string, number>();
  for (const { build, x, y } of entries) {
    // The stream comes from kind and place, not id, so that adding an enemy does not change another's choices.
    const identity = `${build.kind.name} ${x} ${y}`;
    const copies = seen.get(identity) ?? 0;
    seen.set(identity, copies + 1);
    world.place(build, x, y, streamFor(seed, identity, copies));
  }
  world.begin();
  if (!scene.rules.outcome && !world.hasLivingFoe()) {
    refuse('level', level.name, `it has no enemy. Add one of ${Object.keys(scene.cast).map(show).join(', ')}.`);
  }
  return world;
}

function placeOf(level: Level, { where, x, y }: Spawn): string {
  return `${level.name}, ${where ?? `x ${x}, y ${y}`}`;
}

function heroFirst(level: Level): Spawn[] {
  if (level.spawns.length > MOST_ACTORS)
    refuse('level', level.name, `it has ${level.spawns.length} spawns, and the limit is ${MOST_ACTORS}.`);
  const [hero, second] = level.spawns.filter(({ type }) => type === HERO_TYPE);
  if (!hero) refuse('level', level.name, `it has no hero. Put a "${HERO_TYPE}" where he starts.`);
  if (second)
    refuse('level', placeOf(level, second), `a second hero; the first is at ${placeOf(level, hero)}. Keep one.`);
  return [hero, ...level.spawns.filter((spawn) => spawn !== hero)];
}

/** A body wider than its tile may be drawn next to a wall, and is moved just clear of it. */
function freeXFor(level: Level, spawn: Spawn, { stats: { width, height }, kind }: Build): number {
  const place = placeOf(level, spawn);
  const y = inArgument.number(spawn.y, `${place} › y`);
  const column = Math.floor(inArgument.number(spawn.x, `${place} › x`));
  const choices = [spawn.x];
  for (let gap = 0; gap < width / 2; gap++) choices.push(column - gap + width / 2, column + 1 + gap - width / 2);
  const free = choices
    .sort((a, b) => Math.abs(a - spawn.x) - Math.abs(b - spawn.x))
    .find((x) => !isInWall(level, { x, y, width, height }));
  return (
    free ??
    refuse(
      'level',
      place,
      `the ${kind.name} is ${width} wide and ${height} high, and would be inside a wall. Give it more room.`,
    )
  );
}
