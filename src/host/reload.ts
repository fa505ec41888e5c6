// Moves a host's running foes to new versions of their kinds. Each foe, actor and brain stays the same object.

import { getOwn, inArgument, listOf, refuse, show } from '../core/index.js';
import type { Kind } from '../world/index.js';
import {
  fitToKind,
  type KindSpec,
  prepareActorReload,
  removeExpired,
  specOf,
  withDependencies,
} from '../world/internal.js';
import type { Foes } from './api.js';
import type { SpriteHost } from './host.js';
import { checkKind, knownKinds } from './kinds.js';
import { deferringErrors } from './state.js';
import { readSprites } from './stepping.js';

/** The new version of each old kind. */
type KindVersions = Map<KindSpec, KindSpec>;

const PLACE = 'reloadFoes';

/**
 * Moves the running foes of any engine to new versions of their kinds, for hot reload. Each kind takes the place of the one
 * that has its name, or give a map from each old kind to its new version. Their projectiles, parts and later forms follow.
 * Returns a sentence for each thing that could not be kept. A kind that cannot run here is refused, and then nothing changes.
 */
export function reloadFoes<Sprite, Hero>(
  foes: Foes<Sprite, Hero>,
  kinds: Kind | readonly Kind[] | ReadonlyMap<Kind, Kind>,
): readonly string[] {
  // The foes may come from another copy of the package, so their class is not tested.
  const host = foes as unknown as SpriteHost;
  if (typeof host?.expectRunning !== 'function')
    inArgument.wrong(foes, PLACE, 'the foes that hostFoes() or an adapter made');
  host.expectRunning(PLACE);
  const versions = givenVersions(host, kinds);
  return host.act(() => {
    readSprites(host);
    return moveFoes(host, versions);
  });
}

/** A kind in a list takes the place of the known kind that has its name. */
function givenVersions(host: SpriteHost, given: unknown): KindVersions {
  if (given instanceof Map) return new Map([...given].map(([old, next]) => [specOf(old, PLACE), specOf(next, PLACE)]));
  const running = withDependencies(host.all.map(({ body }) => body.spec));
  const known = [...knownKinds(host)];
  const kinds = listOf(given ?? inArgument.wrong(given, PLACE, 'a kind, a list of kinds or a map')).map((kind) =>
    specOf(kind, PLACE),
  );
  const versions: KindVersions = new Map();
  for (const next of kinds) {
    const isOld = (kind: KindSpec): boolean => kind.name === next.name && !kinds.includes(kind);
    const rivals = [...running, ...kinds].filter((kind) => kind !== next && kind.name === next.name);
    if (known.some(isOld) && new Set(rivals).size > 1)
      refuse(
        'argument',
        PLACE,
        `two kinds are called ${show(next.name)}. Give a Map from each old kind to its new version.`,
      );
    for (const old of known.filter(isOld)) versions.set(old, next);
  }
  return versions;
}

/** Reloads every foe whose kind has a new version. If a new version cannot run here, it throws before anything has changed. */
function moveFoes(host: SpriteHost, given: KindVersions): string[] {
  const { world, roster } = host;
  if (world.isInTick || roster.all.some(({ brain }) => brain?.isBusy))
    refuse('argument', PLACE, 'it cannot be called during a step, or from a hook.');
  const versions = withVersionsOfDependencies(host, given);
  for (const [old, next] of versions) {
    checkKind(host, next, PLACE);
    if (old.isProjectile !== next.isProjectile)
      refuse(
        'argument',
        `${PLACE} › ${next.name}`,
        'a creature cannot become a projectile, or the other way round. Restart the scene.',
      );
  }
  roster.followSprites();
  const losses: string[] = [];
  const moves = roster.all.flatMap((foe) => {
    const old = foe.body.spec;
    const next = versions.get(old);
    if (!next || next === old) return [];
    return { foe, old, next, move: prepareActorReload(foe.body, world.setup.tunedKind(next.name, next), losses) };
  });

  for (const [old, next] of given) world.include(next, PLACE, world.included.has(old));
  withDisabledFoes(host, () => {
    for (const { foe, move } of moves) {
      if (!foe.isReleased) deferringErrors(host, move);
      if (!foe.isReleased) roster.onAdded(foe.body);
    }
    for (const { foe, old, next } of moves) {
      const isSamePart = (name: string): boolean => {
        const before = getOwn(old.parts, name);
        return !before || (versions.get(before) ?? before).name === next.parts[name].name;
      };
      if (!foe.isReleased && foe.body.isAlive()) deferringErrors(host, () => fitToKind(foe.body, isSamePart));
    }
    removeExpired(world);
  });
  for (const { foe } of moves) if (foe.isInFight) deferringErrors(host, () => foe.write());
  return losses;
}

/**
 * A projectile, a part or a later form follows its owner to the dependency of the same name. It stays as it is if the game
 * has added it by itself, or if a new version still depends on it.
 */
function withVersionsOfDependencies({ world }: SpriteHost, given: KindVersions): KindVersions {
  const versions = new Map(given);
  const current = withDependencies([...given.values()]);
  for (const [owner, next] of versions) {
    for (const old of owner.dependencies) {
      const match = next.dependencies.find(({ name }) => name === old.name);
      if (match && !versions.has(old) && !current.has(old) && !world.included.has(old)) versions.set(old, match);
    }
  }
  return versions;
}

/** A foe whose sprite is switched off is out of the world. It comes back for some work, so that its parts can be found. */
function withDisabledFoes({ world, roster }: SpriteHost, work: () => void): void {
  const disabled = roster.all.filter(({ tokensWhileOut }) => tokensWhileOut).map(({ body }) => body);
  world.actorList.replaceAll([...world.actors, ...disabled].sort((a, b) => a.id - b.id));
  try {
    work();
  } finally {
    world.actorList.replaceAll(world.actors.filter((actor) => !roster.foeOf(actor)?.tokensWhileOut));
    roster.followSprites();
  }
}
