// Moves a running fight to a new version of its scene.
import { type BrainMigration, beginMigration, finishMigration } from '../../brain/internal.js';
import {
  getOwn,
  isFoekitError,
  isRecord,
  type Memory,
  type MemoryShape,
  mapValues,
  type Overrides,
  type Plain,
  RandomStream,
  streamFor,
  validOverrides,
  valuesOf,
} from '../../core/index.js';
import { actorName } from '../../game/internal.js';
import { withTerrain } from '../../level/index.js';
import { rowsOf } from '../../level/internal.js';
import type { Strike } from '../actors/actor-state.js';
import type { LiveActor } from '../actors/live-actor.js';
import { type KindSpec, rebuilt } from '../kinds/kind-spec.js';
import type { Simulation } from '../simulation.js';
import { saveActor } from '../stored/actor-store.js';
import { loadState, saveEngine, saveState } from '../stored/store.js';
import type { SceneSpec } from './scene-spec.js';
import { Setup } from './setup.js';

/** The fight under the new scene, unless it cannot go on, and what was lost on the way. */
export interface Succession {
  readonly world: Simulation | undefined;
  readonly losses: readonly string[];
}

type Saved = Record<string, unknown>;

/** The old world is left as it is. `set` must be tunables of the new scene. */
export function succeed(original: Simulation, scene: SceneSpec, set: Overrides, isInOwnLevel: boolean): Succession {
  const change = changeOfStage(original, scene, set, isInOwnLevel);
  if (change) return { world: undefined, losses: [`The ${change} has changed.`] };
  try {
    return carryOver(original.copy(), scene, set);
  } catch (error) {
    if (isFoekitError(error) && error.kind === 'save') return { world: undefined, losses: [error.message] };
    throw error;
  }
}

function carryOver(old: Simulation, scene: SceneSpec, set: Overrides): Succession {
  const setup = new Setup(scene, withTerrain(old.setup.level, scene.terrain), old.seed, set);
  const losses: string[] = [];
  const heirs = old.actors.flatMap((actor) => {
    const kind = heirOf(actor, scene);
    if (!kind && !actor.spec.isProjectile) losses.push(`${actorName(actor)} is removed, as its kind is gone.`);
    if (!kind) return [];
    const ownSet = validOverrides(actor.ownOverrides(), kind.byName);
    const { program, stats } = rebuilt(setup.build(kind.name), ownSet, kind.name);
    const legacy: BrainMigration | undefined =
      actor.brain && program ? beginMigration(actor.brain, program) : undefined;
    if (!program) actor.brain?.stop();
    return [{ actor, kind, ownSet, program, stats, legacy }];
  });

  const fitMemory = (memory: unknown, shape: MemoryShape, owner: string): Memory => {
    const entries = Object.entries(memory as Memory).filter(([key]) => Object.hasOwn(shape.initial, key));
    for (const [key] of entries.filter(([key, value]) => !shape.accepts(key, value)))
      losses.push(`${owner} forgot ${key}, whose type has changed.`);
    const taken = entries.filter(([key, value]) => shape.accepts(key, value));
    return Object.fromEntries(taken.map(([key, value]) => [key, filledIn(value, shape.initial[key])]));
  };
  const actors = heirs.map(({ actor, kind, ownSet, program, stats }) => {
    const saved = saveActor(actor) as Saved;
    const brain = (saved.brain ?? {
      time: 0,
      random: streamFor(old.seed, actor.id),
      memory: {},
    }) as Saved;
    return {
      ...saved,
      kind: kind.name,
      set: ownSet,
      brainSet: {},
      health: actor.health === actor.maxHealth ? stats.health : actor.health,
      strikes: (saved.strikes as Strike[] | undefined)?.filter(({ box }) => getOwn(stats.hitboxes, box)) ?? [],
      brain: program && {
        ...brain,
        memory: fitMemory(brain.memory, program.memory, actorName(actor)),
        behaviour: null,
      },
    };
  });
  const state = saveState(old) as Saved;
  const memory = fitMemory(state.memory, scene.memory, scene.name);
  const fitted = { ...state, memory, actors };
  const world = loadState(setup, fitted, scene.name, saveEngine(old).engine);

  for (const { actor, legacy } of heirs) {
    const brain = world.actor(actor.id)?.brain;
    if (legacy && brain) finishMigration(brain, legacy);
    else brain?.start();
    const now = brain?.states.length ? ` It is now in ${brain.states.join(' › ')}.` : '';
    if (legacy?.losses.length) losses.push(`${actorName(actor)} ${legacy.losses.join(', and ')}.${now}`);
  }
  world.throwFault();
  return { world, losses };
}

/** A kind that was renamed is known by its place in the cast. */
function heirOf({ spec, world }: LiveActor, scene: SceneSpec): KindSpec | undefined {
  if (spec === world.scene.hero) return scene.hero;
  const type = Object.keys(world.scene.cast).find((each) => world.scene.cast[each] === spec);
  return scene.kindsByName.get(spec.name) ?? (type === undefined ? undefined : getOwn(scene.cast, type));
}

/** An object in memory gets the fields that its first value has gained. */
function filledIn(value: Plain, first: unknown): Plain {
  if (!isRecord(value) || !isRecord(first)) return value;
  return { ...first, ...mapValues(value, (member, key) => filledIn(member as Plain, getOwn(first, key))) } as Plain;
}

/** What has changed, of the things that a fight cannot go on across. */
function changeOfStage(
  { scene: old, seed }: Simulation,
  scene: SceneSpec,
  set: Overrides,
  isInOwnLevel: boolean,
): string | undefined {
  if (scene.perspective !== old.perspective) return 'perspective';
  const isRecast = ([type, { name }]: [string, KindSpec]): boolean =>
    scene.kindsByName.has(name) && (getOwn(scene.cast, type)?.name ?? name) !== name;
  if (Object.entries(old.cast).some(isRecast)) return 'cast';
  if (!isInOwnLevel) return undefined;
  const [before, after] = [old, scene].map(({ levelFor, ownTunables, terrain }) => {
    const random = new RandomStream(streamFor(seed, 'level'));
    const level = withTerrain(levelFor({ seed, tuning: valuesOf(ownTunables, set), random }), terrain);
    return JSON.stringify([rowsOf(level), level.spawns.map(({ where: _, ...spawn }) => spawn)]);
  });
  return before === after ? undefined : 'level';
}
