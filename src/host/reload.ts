// Moves a host's running foes to new versions of their kinds. Each foe, actor and brain stays the same object.
import { getOwn, inArgument, latestVersion, listOf, refuse, show } from '../core/index.js';
import {
  fitToKind,
  type KindSpec,
  prepareActorReload,
  removeExpired,
  specOf,
  withDependencies,
} from '../world/internal.js';
import type { Roster } from './roster.js';
import { deferringErrors, type HostState } from './state.js';

/** The new version of each old kind. */
export type KindVersions = Map<KindSpec, KindSpec>;

const PLACE = 'foes.reload';

/** The kinds that a host runs now, or could fire or spawn by name. */
function knownKinds({ world }: HostState, roster: Roster): Set<KindSpec> {
  return withDependencies([...roster.all.map(({ body }) => body.spec), ...world.scene.kindsByName.values()]);
}

/** Reads the argument of `foes.reload`. A kind in a list takes the place of the known kind that has its name. */
export function givenVersions(host: HostState, roster: Roster, given: unknown): KindVersions {
  if (given instanceof Map) return new Map([...given].map(([old, next]) => [specOf(old, PLACE), specOf(next, PLACE)]));
  const running = withDependencies(roster.all.map(({ body }) => body.spec));
  const known = [...knownKinds(host, roster)];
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

/** Asks `foekit/vite` which kinds have been edited. */
export function editedVersions(host: HostState, roster: Roster): KindVersions {
  const pairs = [...knownKinds(host, roster)].map((kind) => [kind, latestVersion(kind)] as const);
  return new Map(pairs.filter(([old, next]) => old !== next));
}

/**
 * Reloads every foe whose kind has a new version, and returns what could not be kept. If a new version cannot run here, it
 * throws before anything has changed.
 *
 * @param check Throws if a kind cannot run in this game.
 */
export function reloadFoes(
  host: HostState,
  roster: Roster,
  given: KindVersions,
  check: (kind: KindSpec, place: string) => void,
): string[] {
  const { world } = host;
  if (world.isInTick || roster.all.some(({ brain }) => brain?.isBusy))
    refuse('argument', PLACE, 'it cannot be called during a step, or from a hook.');
  const versions = withVersionsOfDependencies(host, given);
  for (const [old, next] of versions) {
    check(next, PLACE);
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
  withDisabledFoes(host, roster, () => {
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
function withVersionsOfDependencies({ world }: HostState, given: KindVersions): KindVersions {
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
function withDisabledFoes({ world }: HostState, roster: Roster, work: () => void): void {
  const disabled = roster.all.filter(({ tokensWhileOut }) => tokensWhileOut).map(({ body }) => body);
  world.actorList.replaceAll([...world.actors, ...disabled].sort((a, b) => a.id - b.id));
  try {
    work();
  } finally {
    world.actorList.replaceAll(world.actors.filter((actor) => !roster.foeOf(actor)?.tokensWhileOut));
    roster.followSprites();
  }
}
