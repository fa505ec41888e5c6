import {
  checkOverrides,
  inArgument,
  mapValues,
  merged,
  RandomStream,
  refuse,
  show,
  streamFor,
  valuesOf,
} from '../../core/index.js';
import { type Level, withTerrain } from '../../level/index.js';
import { NoteList } from '../../level/internal.js';
import { Simulation } from '../simulation.js';
import { adopted } from './adoption.js';
import { bare, placeCast, planCast } from './casting.js';
import type { StartOptions } from './scene.js';
import { checkedLevel, type SceneSpec } from './scene-spec.js';
import { Setup } from './setup.js';

const MOST_TYPES_SHOWN = 16;

/** Makes a world at tick 0, with the level's actors in it. */
export function startWorld(scene: SceneSpec, options: StartOptions): Simulation {
  const seed = seedIn(options, scene);
  const overrides = checkOverrides(scene.allTunables, options.set ?? {}, scene.name);
  const drawn = levelOf(scene, options);
  // This also makes a copy, so that changing the level afterwards does not reach into the world.
  const level = drawn.notes ? asPlayed(scene, drawn, options) : withTerrain(drawn, scene.terrain);
  const world = new Simulation(new Setup(scene, bare(level), seed, overrides));
  const recast = drawn.notes ? {} : mapValues(choicesIn(options, scene), (kind) => world.setup.build(kind as string));
  const { actors, placeProps } = planCast(world, level, recast);

  if (options.trace) world.trace(options.trace);
  placeProps?.();
  placeCast(world, actors);
  world.begin();
  const hasNoEnemy = scene.rules.outcome ? world.runRule('outcome') === 'won' : !world.hasLivingFoe();
  if (hasNoEnemy) {
    if (drawn.notes)
      refuse('level', level.name, `it has no enemy, so it would be won at once. ${howToCast(scene, level)}`);
    const letters = Object.entries(scene.cast).map(([type, kind]) => `${show(type)} (${kind.name})`);
    refuse('level', level.name, `it has no enemy, so it would be won at once. Its letters are ${letters.join(', ')}.`);
  }
  return world;
}

/** A level, or else the scene's own, as the scene would start in it, with notes of what it leaves out. No actor is made. */
export function asPlayed(scene: SceneSpec, given: Level | undefined, options: StartOptions): Level {
  const level = given ?? levelOf(scene, options);
  const choices = choicesIn(options, scene);
  if (level.notes)
    return adopted(level, new Setup(scene, level, 0, options.set ?? {}), scene.perspective === 'top-down', choices);
  const played = withTerrain(level, scene.terrain);
  const notes = new NoteList();
  for (const letter of Object.keys(choices))
    if (!played.spawns.some(({ type }) => type === letter))
      notes.add('object', letter, 'the level has no such letter to spawn.');
  return merged(played, { notes: notes.list() });
}

function levelOf(scene: SceneSpec, options: StartOptions): Level {
  if (options.level !== undefined) return checkedLevel(options.level, `${scene.name} › level`);
  const seed = seedIn(options, scene);
  const tuning = valuesOf(scene.ownTunables, checkOverrides(scene.allTunables, options.set ?? {}, scene.name));
  return scene.levelFor({ seed, tuning, random: new RandomStream(streamFor(seed, 'level')) });
}

function seedIn({ seed }: StartOptions, scene: SceneSpec): number {
  return inArgument.number(seed ?? 1, `${scene.name} › seed`, { integer: true });
}

function choicesIn({ spawn = {} }: StartOptions, scene: SceneSpec): Readonly<Record<string, unknown>> {
  return inArgument.record(spawn, `${scene.name} › spawn`);
}

function howToCast({ cast }: SceneSpec, { notes = [] }: Level): string {
  const labels = new Set(notes.filter(({ about, name }) => about === 'object' && name).map(({ name }) => show(name)));
  const others = labels.size > 0 ? ` Left out: ${[...labels].slice(0, MOST_TYPES_SHOWN).join(', ')}.` : '';
  return `Give an object the type "Mob", or cast another type with --spawn TYPE=${Object.values(cast)[0]?.name ?? 'KIND'}.${others}`;
}
