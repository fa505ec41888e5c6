// Moves one actor to a new version of its kind in place, so that the actor and its brain stay the same objects.
import { migrateBrain } from '../../brain/internal.js';
import {
  carriedOverrides,
  type NameMap,
  type Overrides,
  overridesFor,
  type Stored,
  streamFor,
} from '../../core/index.js';
import { actorName } from '../../game/internal.js';
import { type TunedKind, withOwnSettings, withProgram } from '../definitions/kind.js';
import type { CastRenames } from '../definitions/renames.js';
import { healthAfterTuning } from '../definitions/stats.js';
import { type ActorState, changeCombat, combatOf } from '../state/state.js';
import { releaseVictim } from '../systems/grabs.js';
import { switchKind } from '../systems/tuning.js';
import { withCurrentBodyNames } from './migration.js';

/**
 * Returns a function that moves an actor to another kind, and adds what it could not keep to `losses`. Nothing changes until
 * that function is called. The caller must then fit the actor's parts to the kind.
 *
 * @param shared The new kind, without the values that are the actor's own.
 */
export function prepareActorReload(actor: ActorState, shared: TunedKind, losses: string[]): () => void {
  const { spec } = shared;
  const name = actorName(actor);
  const renamed: CastRenames = {
    kinds: new Map([[actor.kind, spec.name]]),
    tunables: new Map(),
    kindsByName: new Map([[spec.name, spec]]),
  };
  const { own, brainSet } = actor.tunedKind;
  const values = withCurrentBodyNames({ kind: actor.kind, set: own, brainSet }, renamed) as Stored;
  const tunedKind = withCarriedValues(shared, values, name, losses);

  const switchBody = (): void => {
    renameHitboxes(actor, spec.renamed.hitboxes);
    actor.rawHealth = healthAfterTuning(actor.health, actor.stats, tunedKind.stats);
    Object.assign(actor, { spec, tunedKind });
    dropMissingHitboxes(actor);
    actor.world.actorList.invalidateMembers();
  };
  return () => {
    const { brain, world, id } = actor;
    if (brain && tunedKind.program) return migrateBrain(brain, tunedKind.program, name, losses, switchBody);
    try {
      brain?.stop();
    } finally {
      switchBody();
      switchKind(actor, tunedKind, streamFor(world.setup.seed, id));
      actor.brain?.start();
    }
  };
}

/** The values from the actor's spawn stay apart from those that were given to its brain later, which a tool may reset. */
function withCarriedValues(shared: TunedKind, saved: Stored, owner: string, losses: string[]): TunedKind {
  const { tunablesByName, program, name } = shared.spec;
  const tuned = Object.entries(saved.brainSet as Overrides);
  // A tunable of the old brain may now be the body's alone.
  const forBody = Object.fromEntries(tuned.filter(([key]) => !program?.tunables.has(key)));
  const withOwn = (values: Overrides): TunedKind => withOwnSettings(shared, values, name);
  const atSpawn = withOwn(
    carriedOverrides({ ...(saved.set as Overrides), ...forBody }, tunablesByName, withOwn, owner, losses),
  );
  if (!atSpawn.program) return atSpawn;
  const ownProgram = atSpawn.program;
  const withTuned = (values: Overrides): TunedKind => withProgram(atSpawn, ownProgram.tuned(values), values);
  const forBrain = overridesFor(ownProgram.tunables, saved.brainSet as Overrides);
  const kept = carriedOverrides(forBrain, ownProgram.tunables, withTuned, owner, losses);
  return Object.keys(kept).length > 0 ? withTuned(kept) : atSpawn;
}

function renameHitboxes(actor: ActorState, names: NameMap): void {
  const newName = (name: string): string => names.get(name) ?? name;
  const rename = <Item extends { readonly name: string }>(item: Item): Item => ({ ...item, name: newName(item.name) });
  actor.openHitboxes = actor.openHitboxes.map(rename);
  if (!actor.extras?.combat) return;
  const { warnings, aims, grab } = combatOf(actor);
  changeCombat(actor, {
    warnings: warnings.map(rename),
    aims: aims.map(rename),
    grab: grab && { ...grab, hitbox: newName(grab.hitbox) },
  });
}

/** Closes the hitboxes that an actor's kind no longer has, and ends the warnings, aims and grab that used them. */
export function dropMissingHitboxes(actor: ActorState): void {
  const { stats, spec } = actor;
  const exists = ({ name }: { readonly name: string }): boolean => Object.hasOwn(stats.hitboxes, name);
  actor.openHitboxes = actor.openHitboxes.filter(
    (open) => exists(open) && (!open.fromClip || spec.clipHitboxes.has(open.name)),
  );
  if (!actor.extras?.combat) return;
  const { warnings, aims, grab } = combatOf(actor);
  if (grab && !stats.hitboxes[grab.hitbox]?.grab) releaseVictim(actor);
  changeCombat(actor, { warnings: warnings.filter(exists), aims: aims.filter(exists) });
}
