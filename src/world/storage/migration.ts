// Fits a save to today's foekit and today's scene, before it is loaded. Each step takes stored data and returns new
// stored data. A step passes damaged data on as it is, and the loader then reports it with its place.
import { renameInBrainState } from '../../brain/internal.js';
import {
  inSave,
  isRecord,
  mapValues,
  type Overrides,
  refuse,
  renameKeys,
  runMigrate,
  type Stored,
  show,
  validOverrides,
  type Warn,
  withoutStaleOverrides,
} from '../../core/index.js';
import { type CastRenames, currentTunableName } from '../definitions/renames.js';
import { makeLevel, type SceneSpec } from '../definitions/scene.js';

/** The fields of an actor or a prop that hold overrides. */
const OVERRIDE_FIELDS = ['set', 'brainSet'];

/** Returns a save in today's format, with today's names, and without the overrides that the scene no longer takes. */
export function migrateSave(scene: SceneSpec, stored: Stored, place: string, warn?: Warn): Stored {
  const { name, renamed, allTunables } = scene;
  if (stored.scene !== name && !renamed.from.includes(stored.scene as string))
    refuse('save', place, `it is of the scene ${show(stored.scene)}, not "${name}". Open it with that scene.`);
  const upgraded = stored.version === 1 ? fromVersion1(scene, stored) : stored;
  const save = runMigrate(withCurrentNames(scene, upgraded), scene.gameVersion, name, place, (each) =>
    checkShape(each, place),
  );
  const withoutStale = (body: Stored): Stored =>
    mapValues(body, (value, field) =>
      OVERRIDE_FIELDS.includes(field) ? withoutStaleOverrides(value, allTunables, warn, `${body.kind}.`) : value,
    );
  const set = withoutStaleOverrides(save.set, allTunables, warn);
  const state = mapBodies(save.state, (body) => withBodySettingsInSet(scene, withoutStale(body)));
  return {
    ...save,
    set,
    state: scene.physics ? state : mapFields(state, { physics: (physics) => (hasNoProps(physics) ? null : physics) }),
  };
}

function hasNoProps(physics: unknown): boolean {
  return isRecord(physics) && Array.isArray(physics.props) && physics.props.length === 0;
}

/** A tunable that was set on an actor's brain may now be its body's alone. Its value then moves to the actor's `set`. */
function withBodySettingsInSet({ kindsByName }: SceneSpec, actor: Stored): Stored {
  const { kind, set = {}, brainSet } = actor;
  if (!isRecord(set) || !isRecord(brainSet)) return actor;
  const ofBrain = kindsByName.get(kind as string)?.program?.tunables;
  const [forBody, forBrain] = [{ ...set }, {} as Record<string, unknown>];
  for (const [name, value] of Object.entries(brainSet)) (ofBrain?.has(name) ? forBrain : forBody)[name] = value;
  return { ...actor, set: forBody, brainSet: forBrain };
}

/** Version 1 did not say what the letters of its levels stood for, so they are taken to mean what they mean today. */
function fromVersion1(scene: SceneSpec, save: Stored): Stored {
  const rows = Array.isArray(save.level) ? save.level.join('') : '';
  const hasOtherLetters = (): boolean => [...new Set(rows)].some((each) => !/[.#=]/.test(each) && !scene.terrain[each]);
  const canMakeLevel = Number.isSafeInteger(save.seed) && isRecord(save.set);
  // A level that the scene makes anew is looked at only if it must be, because making it runs the user's code.
  const ownLevel =
    scene.givenLevel ??
    (canMakeLevel && hasOtherLetters()
      ? makeLevel(scene, save.seed as number, validOverrides(save.set as Overrides, scene.allTunables))
      : undefined);
  // A level from an editor was played with the scene's terrains alone.
  const own = ownLevel?.notes ? [] : (ownLevel?.terrains ?? []).map(({ letter, name }) => [letter, name]);
  const others = Object.entries(scene.terrain).filter(([letter]) => !own.some(([taken]) => taken === letter));
  return { ...save, terrain: [...own, ...others] };
}

function withCurrentNames(scene: SceneSpec, save: Stored): Stored {
  const { name, renamed } = scene;
  const withTerrainAt = (rows: unknown, index: number): unknown =>
    mapList(rows, (row) =>
      Array.isArray(row) ? row.map((item, i) => (i === index ? (renamed.terrains.get(item) ?? item) : item)) : row,
    );
  const state = withCurrentCastNames(save.state, renamed);
  return {
    ...save,
    scene: name,
    set: withCurrentTunableNames(save.set, scene),
    terrain: withTerrainAt(save.terrain, 1),
    state: mapFields(state, {
      memory: (memory) => renameKeys(memory, (key) => renamed.memory.get(key)),
      terrain: (terrain) => withTerrainAt(terrain, 1),
      tiles: (tiles) => withTerrainAt(tiles, 2),
    }),
  };
}

/** A name that is in use stays, as when a group of the scene's tunables has a name that a kind once had. */
export function withCurrentTunableNames(set: unknown, { renamed, allTunables }: SceneSpec): unknown {
  return renameKeys(set, (name) => (allTunables.has(name) ? name : currentTunableName(renamed, name)));
}

/** Gives today's names to a saved actor, prop or Phaser foe. It returns undefined if the body's kind has been removed. */
export function withCurrentBodyNames(body: Stored, renamed: CastRenames): Stored | undefined {
  const oldKind = body.kind;
  if (typeof oldKind !== 'string') return body;
  if (renamed.kinds.get(oldKind) === null) return undefined;
  const kind = renamed.kinds.get(oldKind) ?? oldKind;
  const { hitboxes, memory } = renamed.kindsByName.get(kind)?.renamed ?? {};

  const renameTunable = (name: string): string => {
    const whole = currentTunableName(renamed, `${oldKind}.${name}`);
    return whole.startsWith(`${kind}.`) ? whole.slice(kind.length + 1) : name;
  };
  /** Returns undefined for an object whose field names a hitbox that has been removed. */
  const renameHitbox = (stored: unknown, field: string): unknown => {
    const name = isRecord(stored) ? hitboxes?.get(stored[field] as string) : undefined;
    if (name === undefined) return stored;
    return name === null ? undefined : { ...(stored as Stored), [field]: name };
  };
  const renameHitboxes = (field: string) => (list: unknown) => mapList(list, (each) => renameHitbox(each, field));
  return mapFields(body, {
    kind: () => kind,
    set: (set) => renameKeys(set, renameTunable),
    brainSet: (set) => renameKeys(set, renameTunable),
    strikes: renameHitboxes('box'),
    combat: (combat) =>
      mapFields(combat, {
        warnings: renameHitboxes('name'),
        aims: renameHitboxes('name'),
        respites: renameHitboxes('hitbox'),
        grab: (grab) => renameHitbox(grab, 'hitbox') ?? null,
      }),
    brain: (brain) => (memory ? renameInBrainState(brain, memory, renameTunable) : brain),
  }) as Stored;
}

/** Gives today's names to the actors and props of a saved state. */
export function withCurrentCastNames(state: unknown, renamed: CastRenames): unknown {
  return mapBodies(state, (body) => withCurrentBodyNames(body, renamed));
}

/** Changes each actor and prop of a saved state. A body for which `change` returns undefined is left out. */
function mapBodies(state: unknown, change: (body: Stored) => Stored | undefined): unknown {
  const changeAll = (bodies: unknown): unknown => mapList(bodies, (body) => (isRecord(body) ? change(body) : body));
  return mapFields(state, { actors: changeAll, physics: (physics) => mapFields(physics, { props: changeAll }) });
}

/** Changes some of a stored object's fields, if it has them. */
function mapFields(stored: unknown, changes: Readonly<Record<string, (value: unknown) => unknown>>): unknown {
  if (!isRecord(stored)) return stored;
  const copy = { ...stored };
  for (const field in changes) if (copy[field] !== undefined) copy[field] = changes[field](copy[field]);
  return copy;
}

/** Changes each item of a stored list, and leaves out the items that `change` turns into undefined. */
function mapList(stored: unknown, change: (item: unknown) => unknown): unknown {
  if (!Array.isArray(stored)) return stored;
  const changed: unknown[] = [];
  for (const item of stored) {
    const result = change(item);
    if (result !== undefined || item === undefined) changed.push(result);
  }
  return changed;
}

/** Checks the parts of a save that the type `SaveData` promises to the scene's `migrate`. */
function checkShape(save: Stored, place: string): void {
  inSave.record(save.set, `${place} › set`);
  inSave.list(save.level, `${place} › level`);
  const state = inSave.record(save.state, `${place} › state`);
  inSave.record(state.memory, `${place} › state.memory`);
  for (const [i, actor] of inSave.list(state.actors, `${place} › state.actors`).entries())
    inSave.record(actor, `${place} › state.actors[${i}]`);
}
