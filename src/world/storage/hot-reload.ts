// Moves a running fight to a new version of its scene.
import { beginMigration, describeMigration, finishMigration, planMigration } from '../../brain/internal.js';
import { getOwn, type Overrides, renameKeys, type Stored, streamFor, validOverrides } from '../../core/index.js';
import { actorName } from '../../game/internal.js';
import type { Level } from '../../level/index.js';
import { haveSameTiles, rulesOf } from '../../level/internal.js';
import { type KindSpec, ownOverrides, withOwnSettings } from '../definitions/kind.js';
import { makeLevel, type SceneSpec, Setup } from '../definitions/scene.js';
import { healthAfterTuning } from '../definitions/stats.js';
import type { ActorState, WorldState } from '../state/state.js';
import { throwDeferredError } from '../systems/hooks.js';
import { withSceneLetters } from '../systems/map-terrains.js';
import { fitToKind } from '../systems/spawning.js';
import { dropMissingHitboxes } from './actor-reload.js';
import { withCurrentBodyNames, withCurrentCastNames } from './migration.js';
import { loadState, saveActor, saveEngine, saveState } from './save.js';

/**
 * Saves a world, fits that save to another version of its scene, and loads it. It stops the brains of `old`, so give a copy.
 * It throws a save error if the fight cannot go on.
 *
 * @param set The values of the new scene's tunables.
 */
export function migrateWorld<W extends WorldState>(
  old: WorldState,
  scene: SceneSpec,
  set: Overrides,
  createWorld: (setup: Setup) => W,
): { world: W; losses: string[] } {
  const setup = new Setup(scene, withSceneLetters(old.setup.level, scene), old.setup.seed, set);
  const losses: string[] = [];
  const kept = old.actors.flatMap((actor) => {
    const kind = newKindOf(actor, scene);
    if (!kind && !actor.spec.isProjectile) losses.push(`${actorName(actor)} is removed, as its kind is gone.`);
    if (!kind) return [];
    const own = withCurrentBodyNames({ kind: actor.kind, set: ownOverrides(actor.tunedKind) }, scene.renamed);
    const ownSet = validOverrides((own?.set ?? {}) as Overrides, kind.tunablesByName);
    const { program, stats } = withOwnSettings(setup.tunedKind(kind.name), ownSet, kind.name);
    const { brain } = actor;
    const migration = brain && program && planMigration(brain, program);
    if (brain && migration) beginMigration(brain, migration);
    else brain?.stop();
    return [{ actor, kind, ownSet, program, stats, migration }];
  });

  const actors = kept.map(({ actor, kind, ownSet, program, stats }) => {
    const saved = withCurrentBodyNames({ ...saveActor(actor), kind: kind.name }, scene.renamed) as Stored;
    const brain = (saved.brain ?? { time: 0, random: streamFor(old.setup.seed, actor.id), memory: {} }) as Stored;
    const memory = program?.memory.fit(brain.memory, actorName(actor), losses);
    return {
      ...saved,
      set: ownSet,
      brainSet: {},
      health: healthAfterTuning(actor.health, actor.stats, stats),
      strikes: (saved.strikes as { box: string }[] | undefined)?.filter(({ box }) => getOwn(stats.hitboxes, box)) ?? [],
      brain: program && { ...brain, memory, behaviour: null },
    };
  });
  const state = withCurrentCastNames(saveState(old), scene.renamed) as Stored;
  const renamedMemory = renameKeys(state.memory, (key) => scene.renamed.memory.get(key));
  const memory = scene.memory.fit(renamedMemory, scene.name, losses);
  const world = loadState(createWorld(setup), { ...state, memory, actors }, scene.name, saveEngine(old).engine);

  for (const { actor, migration } of kept) {
    const now = world.actor(actor.id);
    const brain = now?.brain;
    if (now) dropMissingHitboxes(now);
    if (migration && brain) finishMigration(brain, migration);
    else brain?.start();
    if (migration) losses.push(...describeMigration(brain, migration, actorName(actor)));
  }
  for (const { actor, kind } of kept) {
    const isSameKind = (name: string): boolean => {
      const before = getOwn(actor.spec.parts, name)?.name;
      return before === undefined || (scene.renamed.kinds.get(before) ?? before) === kind.parts[name].name;
    };
    const now = world.actor(actor.id);
    if (now?.isAlive()) fitToKind(now, isSameKind);
  }
  throwDeferredError(world);
  return { world, losses };
}

/** The actor's kind in the new scene. A renamed kind that `renamed` does not list is recognised by its place in the cast. */
function newKindOf({ id, spec, world }: ActorState, scene: SceneSpec): KindSpec | undefined {
  if (spec === world.scene.heroSpawns[id - 1]?.kind) return scene.heroSpawns[id - 1].kind;
  if (spec === world.scene.hero) return scene.hero;
  const name = scene.renamed.kinds.get(spec.name);
  if (name !== undefined) return name === null ? undefined : scene.kindsByName.get(name);
  const type = Object.keys(world.scene.cast).find((each) => world.scene.cast[each] === spec);
  return scene.kindsByName.get(spec.name) ?? (type === undefined ? undefined : getOwn(scene.cast, type));
}

/** Names the part of a scene, if there is one, that has changed in a way that a running fight cannot follow. */
export function findBreakingChange(
  { scene: old, seed }: Setup,
  scene: SceneSpec,
  set: Overrides,
  isInOwnLevel: boolean,
): string | undefined {
  if (scene.perspective !== old.perspective) return 'perspective';
  if (scene.heroes.length !== old.heroes.length) return 'number of heroes';
  const isRecast = ([type, { name }]: [string, KindSpec]): boolean =>
    scene.kindsByName.has(name) && (getOwn(scene.cast, type)?.name ?? name) !== name;
  if (Object.entries(old.cast).some(isRecast)) return 'cast';
  if (surfacesOf(scene) !== surfacesOf(old)) return 'list of surfaces';
  if (!isInOwnLevel) return undefined;
  const [before, after] = [old, scene].map((each) => withSceneLetters(makeLevel(each, seed, set), each));
  const spawnsOf = ({ spawns }: Level): string => JSON.stringify(spawns.map(({ where: _, ...spawn }) => spawn));
  const rulesOfLevel = ({ terrains = [], platforms }: Level): string =>
    JSON.stringify([terrains.filter(rulesOf), platforms]);
  const isSame = haveSameTiles(before, after) && [spawnsOf, rulesOfLevel].every((read) => read(before) === read(after));
  return isSame ? undefined : 'level';
}

function surfacesOf({ surfaces }: SceneSpec): string {
  return JSON.stringify([surfaces.terrains, [...surfaces.platformsByLetter]]);
}
