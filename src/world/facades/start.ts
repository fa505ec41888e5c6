// Starts a new world: chooses its level, and places the level's actors and props.
import { checkOverrides, inArgument, mapValues, merged, refuse, show } from '../../core/index.js';
import type { Level } from '../../level/index.js';
import { NoteList } from '../../level/internal.js';
import { checkedLevel, makeLevel, type SceneSpec, Setup } from '../definitions/scene.js';
import type { WorldState } from '../state/state.js';
import { hasLivingFoe } from '../systems/health.js';
import { runSceneRule, throwDeferredError } from '../systems/hooks.js';
import { planSpawns, spawnAll, withoutSpawns } from '../systems/levels.js';
import { fitLevelToScene } from '../systems/map-objects.js';
import { withSceneLetters } from '../systems/map-terrains.js';
import { MOTION_STRATEGIES } from '../systems/perspective.js';
import type { StartOptions, World } from '../types.js';

const MAX_TYPES_SHOWN = 16;

/** Makes a world at tick 0, with the level's actors in it. */
export function startWorld<W extends WorldState & Pick<World, 'trace'>>(
  scene: SceneSpec,
  options: StartOptions,
  createWorld: (setup: Setup) => W,
): W {
  const seed = seedIn(options, scene);
  const overrides = checkOverrides(scene.allTunables, options.set ?? {}, scene.name);
  const given = levelOf(scene, options);
  // Both ways make a copy, so that a later change to the caller's level does not reach the world.
  const level = given.notes ? asPlayed(scene, given, options) : withSceneLetters(given, scene);
  const world = createWorld(new Setup(scene, withoutSpawns(level), seed, overrides));
  const choices = given.notes ? {} : choicesIn(options, scene);
  const recast = mapValues(choices, (kind) => world.setup.tunedKind(kind as string));
  const { actors, placeProps } = planSpawns(world, level, recast);

  if (options.trace) world.trace(options.trace);
  placeProps?.();
  spawnAll(world, actors);
  runSceneRule(world, 'start');
  throwDeferredError(world);
  const hasNoEnemy = scene.rules.outcome ? runSceneRule(world, 'outcome') === 'won' : !hasLivingFoe(world);
  if (hasNoEnemy)
    refuse('level', level.name, `it has no enemy, so it would be won at once. ${howToCast(scene, level)}`);
  return world;
}

/** Returns a level, or else the scene's own, as the scene would play it, with notes of what is left out. It makes no actor. */
export function asPlayed(scene: SceneSpec, given: Level | undefined, options: StartOptions): Level {
  const level = given ?? levelOf(scene, options);
  const choices = choicesIn(options, scene);
  const motion = MOTION_STRATEGIES[scene.perspective];
  if (level.notes) return fitLevelToScene(level, new Setup(scene, level, 0, options.set ?? {}), motion, choices);
  const played = withSceneLetters(level, scene);
  const notes = new NoteList();
  for (const letter of Object.keys(choices))
    if (!played.spawns.some(({ type }) => type === letter))
      notes.add('object', letter, 'the level has no such letter to spawn.');
  return merged(played, { notes: notes.list() });
}

function levelOf(scene: SceneSpec, options: StartOptions): Level {
  if (options.level !== undefined) return checkedLevel(options.level, `${scene.name} › level`);
  return makeLevel(scene, seedIn(options, scene), checkOverrides(scene.allTunables, options.set ?? {}, scene.name));
}

function seedIn({ seed }: StartOptions, scene: SceneSpec): number {
  return inArgument.number(seed ?? 1, `${scene.name} › seed`, { integer: true });
}

function choicesIn({ spawn = {} }: StartOptions, scene: SceneSpec): Readonly<Record<string, unknown>> {
  return inArgument.record(spawn, `${scene.name} › spawn`);
}

/** Says how to put an enemy in a level. Only a level from an editor has notes. */
function howToCast({ cast }: SceneSpec, { notes }: Level): string {
  const letters = Object.entries(cast).map(([type, kind]) => `${show(type)} (${kind.name})`);
  if (!notes) return `Its letters are ${letters.join(', ')}. With --level, --place enemy adds one.`;
  const labels = new Set(
    notes
      .filter(({ about, name, message }) => about === 'object' && name && message.endsWith('left out.'))
      .map(({ name }) => show(name)),
  );
  const others = labels.size > 0 ? ` Left out: ${[...labels].slice(0, MAX_TYPES_SHOWN).join(', ')}.` : '';
  return `Add one with --place enemy, give an object the type "Enemy", or cast a type or a layer with --spawn TYPE=${Object.values(cast)[0]?.name ?? 'KIND'}.${others}`;
}
