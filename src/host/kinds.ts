// Which kinds a host has, which it refuses, and which version of each it runs under hot reload.
import { development, isFoekitError, type Losses, latestVersion, type Reloaders, refuse } from '../core/index.js';
import { type KindSpec, specOf, type TunedKind, withDependencies } from '../world/internal.js';
import { animationsOfKind } from './animations.js';
import type { ListedHost } from './roster.js';

/** The kinds that run now, or that could be fired or spawned by name. */
export function knownKinds(host: ListedHost): Set<KindSpec> {
  return withDependencies([...host.roster.all.map(({ body }) => body.spec), ...host.world.scene.kindsByName.values()]);
}

/** Under `foekit/vite`, moves the foes whose kinds have been edited to the new versions. */
export function followEdit(host: ListedHost, { reloadFoes }: Reloaders): Losses {
  const edited = host.roster.hasStopped ? [] : [...knownKinds(host)].filter((kind) => latestVersion(kind) !== kind);
  return edited.length > 0 ? reloadFoes(host, new Map(edited.map((kind) => [kind, latestVersion(kind)]))) : [];
}

/** Refuses a kind that cannot run in this game, or lets it join the world. Under `foekit/vite` its newest good version joins. */
export function admit(host: ListedHost, kind: unknown, place: string): TunedKind {
  const given = specOf(kind, place);
  // An edit that cannot run here was reported when it was saved, and it must not stop the game now.
  const edits = development()?.laterVersions(given) ?? [];
  const newest = edits.findLast((each) => canRun(host, each));
  if (!newest) checkKind(host, given, place);
  return host.world.include(newest ?? given, place);
}

function canRun(host: ListedHost, kind: KindSpec): boolean {
  try {
    checkKind(host, kind, host.place);
    return true;
  } catch (error) {
    if (isFoekitError(error)) return false;
    throw error;
  }
}

/** The kinds that it depends on are checked too. */
export function checkKind(host: ListedHost, kind: KindSpec, place: string): void {
  const { engine, options } = host;
  for (const { name, controls } of withDependencies([kind])) {
    if (controls.length > 0 && !options.input)
      refuse(
        'argument',
        `${place} › ${name}`,
        `it has controls, so give ${host.place} an "input" that says which are held.`,
      );
    for (const [animation, at] of animationsOfKind(options.animations, name, `${place} › animations`))
      engine.checkAnimation?.(animation, at);
  }
}
