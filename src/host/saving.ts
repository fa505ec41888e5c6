// The `foekit-foes` format, which docs/formats.md describes. A foe is saved as a world saves an actor, with a few more fields.
import {
  blamingSave,
  checkGameVersion,
  checkRenames,
  type GameVersion,
  inArgument,
  inSave,
  openStored,
  type RawConfig,
  refuse,
  runMigrate,
  type Stored,
  saveGameVersion,
  show,
  withoutStaleOverrides,
} from '../core/index.js';
import {
  expectHeroCount,
  type HostedActor,
  type HostedWorld,
  ID_LIMITS,
  type KindSpec,
  loadActor,
  ownOverrides,
  readHostedWorld,
  saveActor,
  saveHostedWorld,
  tokensOf,
  withCurrentBodyNames,
  withDependencies,
} from '../world/internal.js';
import type { FoesSave } from './api.js';
import type { HostedFoe } from './foe.js';
import { isSameArea, loadArea, type OpenArea, USUAL_AREA } from './open-area.js';

const FORMAT = 'foekit-foes';
const VERSION = 2;
const MAX_FOES = 10_000;
const PLACE = 'foes.restore';
/** A world's save leaves these fields out when they have these values. This format always has them, for `migrate` to read. */
const ALWAYS_WRITTEN = {
  ...{ touch: 'contact', vx: 0, vy: 0, facing: 1, onFloor: false, gravityScale: 1, shooter: null, pushX: 0 },
  ...{ invulnerableFor: 0, staggeredFor: 0, expiresIn: null, brain: null },
};

/** The options that say how older saves are opened. */
export interface SaveRules {
  readonly gameVersion: GameVersion;
  /** These are checked on restoring, because the kinds are not known until then. */
  readonly renamedKinds: unknown;
  /** The function that was given these options. */
  readonly place: string;
}

/** One foe of a save, after it has been checked. Its actor is not yet in the world. */
export interface SavedFoe {
  readonly actor: HostedActor;
  readonly isFitted: boolean;
  readonly isEnabled: boolean;
  readonly tokens: readonly string[];
}

export function checkSaveRules(options: RawConfig, place: string): SaveRules {
  const { kinds } = inArgument.record(options.renamed ?? {}, `${place} › renamed`, ['kinds']);
  return { gameVersion: checkGameVersion(options, place), renamedKinds: kinds, place };
}

export function saveFoes(world: HostedWorld, all: readonly HostedFoe[], rules: SaveRules, area = USUAL_AREA): FoesSave {
  if (all.length > MAX_FOES) refuse('argument', 'foes.save', `there are over ${MAX_FOES} foes.`);
  // A save names each foe's kind, so this refuses two kinds that share a name.
  const specs = all.map(({ body }) => body.spec);
  kindsByName(specs, 'foes.save');
  const tokens = tokensOf(world);
  const foes = all.map((foe) => saveFoe(foe, foe.tokensWhileOut ?? tokens.get(foe.id) ?? []));
  const state = {
    nextId: world.actorList.nextId,
    foes,
    world: saveHostedWorld(world),
    ...(!isSameArea(area, USUAL_AREA) && { area: { ...area } }),
  };
  return { format: FORMAT, version: VERSION, ...saveGameVersion(rules.gameVersion), state };
}

function saveFoe({ body, isFitted, isEnabled }: HostedFoe, tokens: readonly string[]): Stored {
  const { id, kind, brainSet: _, pierced = [], ...saved } = saveActor(body);
  const others = (pierced as number[]).filter((victim) => victim !== 1);
  return {
    ...{ id, kind, ...ALWAYS_WRITTEN, strikes: [], loops: [], ...saved },
    ...{ set: ownOverrides(body.tunedKind), fit: isFitted, enabled: isEnabled, tokens: [...tokens] },
    hasPierced: (pierced as number[]).includes(1),
    ...(others.length > 0 && { pierced: others }),
  };
}

/** Checks all of a save, and changes nothing. `restoreWorld` gives the world all that is not a foe. */
export function readFoes(
  world: HostedWorld,
  save: unknown,
  kinds: readonly KindSpec[],
  rules: SaveRules,
): { foes: SavedFoe[]; area: OpenArea; restoreWorld: () => void } {
  const byName = kindsByName(kinds, `${PLACE} › kinds`);
  const state = stateOf(migrateFoes(openStored(save, FORMAT, VERSION, PLACE), byName, rules));
  return blamingSave(() => {
    // Version 1 had only foes, and one hero.
    if (state.world === undefined) expectHeroCount(world, 1, PLACE);
    const restoreRest = state.world === undefined ? undefined : readHostedWorld(world, state.world, `${PLACE} › world`);
    let lastId = world.heroCount;
    const foes = state.foes.map((data, i) => {
      const foe = readFoe(world, data, byName, `${PLACE} › foes[${i}]`);
      lastId = inSave.number(foe.actor.id, `${PLACE} › foes[${i}].id`, { ...ID_LIMITS, min: lastId + 1 });
      return foe;
    });
    const nextId = inSave.number(state.nextId, `${PLACE} › nextId`, { ...ID_LIMITS, min: lastId + 1 });
    const restoreWorld = (): void => {
      world.actorList.nextId = nextId;
      restoreRest?.();
    };
    return { foes, area: loadArea(state.area, `${PLACE} › area`), restoreWorld };
  });
}

function stateOf(save: Stored): Stored & { readonly foes: readonly Stored[] } {
  const state = inSave.record(save.state, `${PLACE} › state`, ['nextId', 'foes', 'world', 'area']);
  const listed = inSave.list(state.foes, `${PLACE} › foes`, MAX_FOES);
  return { ...state, foes: listed.map((foe, i) => inSave.record(foe, `${PLACE} › foes[${i}]`)) };
}

/** Gives a save today's names, and then hands it to the game's `migrate`. */
function migrateFoes(save: Stored, kindsByName: ReadonlyMap<string, KindSpec>, rules: SaveRules): Stored {
  const place = `${rules.place} › renamed.kinds`;
  const kinds = checkRenames(rules.renamedKinds, place, 'kind', [...kindsByName.keys()], { mayRemove: true });
  const renamed = { kinds, kindsByName, tunables: new Map() };
  const before = stateOf(save);
  const state = { ...before, foes: before.foes.flatMap((foe) => withCurrentBodyNames(foe, renamed) ?? []) };
  return runMigrate({ ...save, state }, rules.gameVersion, rules.place, PLACE, stateOf);
}

function readFoe(world: HostedWorld, data: Stored, kinds: ReadonlyMap<string, KindSpec>, place: string): SavedFoe {
  const { fit, enabled, hasPierced, tokens, shooter, set, pierced = [], ...saved } = data;
  const kind = kinds.get(saved.kind as string);
  const victims = [
    ...(inSave.flag(hasPierced, `${place}.hasPierced`) ? [1] : []),
    ...inSave.list(pierced, `${place}.pierced`),
  ];
  const asActor = {
    team: kind?.team ?? 'foe',
    ...saved,
    shooter: shooter === null ? 0 : shooter,
    set: kind && withoutStaleOverrides(inSave.record(set, `${place}.set`), kind.tunablesByName),
    pierced: victims,
  };
  return {
    actor: loadActor(world, asActor, place, kinds) as HostedActor,
    isFitted: inSave.flag(fit, `${place}.fit`),
    isEnabled: inSave.flag(enabled, `${place}.enabled`),
    tokens: inSave.list(tokens, `${place}.tokens`).map((name) => inSave.text(name, `${place}.tokens`)),
  };
}

/** Maps names to kinds, for the given kinds and every kind that they depend on. Two kinds with one name are an error. */
function kindsByName(kinds: readonly KindSpec[], place: string): Map<string, KindSpec> {
  const byName = new Map<string, KindSpec>();
  for (const kind of withDependencies(kinds)) {
    if (byName.has(kind.name))
      refuse('argument', place, `two kinds are called ${show(kind.name)}. Give one another "name".`);
    byName.set(kind.name, kind);
  }
  return byName;
}
