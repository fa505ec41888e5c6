// The props of one world, as plain data.
import { type Overrides, overridesFor, refuse, type SnapshotBuffer, unknownName } from '../core/index.js';
import type { Shape } from '../level/internal.js';
import { ID_LIMITS, type WorldState } from '../world/internal.js';
import { type PropSpec, type PropStats, type SceneProps, statsOf } from './kind.js';
import { MAX_PROPS, type Pose, type PropState, shapeOf } from './state.js';

/** A whole prop, with its shape. The pieces of shattered props block nothing. */
export interface Solid {
  readonly prop: PropState;
  readonly shape: Shape;
}

const AT_REST: Pose = { x: 0, y: 0, angle: 0, vx: 0, vy: 0, spin: 0 };

/** A world's props, in order of id. */
export class PropStore {
  nextId = 1;
  readonly byId = new Map<number, PropState>();
  private readonly cachedStats = cacheOfOne<PropStats>();
  private cachedSolids: readonly Solid[] | undefined = undefined;

  constructor(
    readonly world: WorldState,
    readonly sceneProps: SceneProps,
  ) {}

  /** The same list is returned until a prop changes, so that callers can cache what they work out from it. */
  get solids(): readonly Solid[] {
    this.cachedSolids ??= this.list()
      .filter(({ piece }) => !piece)
      .map((prop) => ({ prop, shape: shapeOf(prop) }));
    return this.cachedSolids;
  }

  list(): PropState[] {
    return [...this.byId.values()];
  }

  kindNamed(name: unknown, blame: 'argument' | 'save', place: string): PropSpec {
    const { kinds } = this.sceneProps;
    return kinds.get(name as string) ?? refuse(blame, place, unknownName('kind of prop', name, kinds.keys()));
  }

  statsFor(kind: PropSpec, set: Overrides, piece: PropState['piece'] = null): PropStats {
    const overrides = { ...overridesFor(kind.tunablesByName, this.world.setup.overrides, `${kind.name}.`), ...set };
    // Props are mostly made in runs of the same kind, such as the pieces of one block.
    const whole = this.cachedStats([kind, JSON.stringify(overrides)], () => statsOf(kind, overrides));
    if (!piece) return whole;
    const [width, height] = [whole.width / piece.of, whole.height / piece.of];
    return {
      ...whole,
      width,
      height,
      mass: 1,
      lifetime: whole.breaks?.lifetime ?? 1,
      pickable: false,
      damage: 0,
      breaks: undefined,
    };
  }

  /** Makes a prop that is not yet in the world. */
  draft(kind: PropSpec, set: Overrides, pose: Partial<Pose>, piece: PropState['piece'] = null): PropState {
    const stats = this.statsFor(kind, set, piece);
    const mode = piece ? 'dynamic' : stats.mode;
    return {
      id: 0,
      kind,
      set,
      stats,
      ...AT_REST,
      ...pose,
      mode,
      asleep: false,
      edited: true,
      age: 0,
      passing: false,
      flight: null,
      piece,
    };
  }

  add(draft: PropState): number {
    if (this.byId.size >= MAX_PROPS) refuse('argument', 'props › add', `a world holds at most ${MAX_PROPS} props.`);
    if (this.nextId >= ID_LIMITS.max) refuse('argument', 'props › add', 'this world has used all of its ids.');
    this.put({ ...draft, id: this.nextId });
    return this.nextId++;
  }

  /** Throws if there is no such prop, because Rapier would take the id for another body's. */
  get(id: number): PropState {
    const wasHere = Number.isInteger(id) && id >= 1 && id < this.nextId;
    return (
      this.byId.get(id) ??
      refuse(
        'argument',
        `prop ${String(id)}`,
        wasHere ? 'it has been removed. Ask props.has(id) first.' : 'there is no prop with this id.',
      )
    );
  }

  put(prop: PropState): void {
    this.byId.set(prop.id, prop);
    this.cachedSolids = undefined;
  }

  /** Changes fields of a prop that Rapier does not use. */
  note(id: number, changes: Partial<PropState>): void {
    this.put({ ...this.get(id), ...changes });
  }

  /** Changes a prop and wakes it. Rapier is told in the next step, because its snapshots are correct only straight after a step. */
  edit(id: number, changes: Partial<PropState>): void {
    this.note(id, { ...changes, asleep: false, edited: true });
  }

  remove(id: number): void {
    this.byId.delete(this.get(id).id);
    this.cachedSolids = undefined;
  }

  clear(): void {
    this.byId.clear();
    this.cachedSolids = undefined;
  }

  write(buffer: SnapshotBuffer): void {
    buffer.writeNumber(this.nextId);
    buffer.writeNumber(this.byId.size);
    for (const prop of this.byId.values()) buffer.write(prop);
  }

  read(buffer: SnapshotBuffer): void {
    this.clear();
    this.nextId = buffer.readNumber() | 0;
    for (let left = buffer.readNumber(); left > 0; left--) this.put(buffer.read());
  }
}

/** Makes a cache of one result, which is kept for as long as its sources stay the same. */
export function cacheOfOne<T>(): (sources: readonly unknown[], make: () => T) => T {
  let last: { sources: readonly unknown[]; result: T } | undefined;
  return (sources, make) => {
    if (!last?.sources.every((source, i) => source === sources[i])) last = { sources, result: make() };
    return last.result;
  };
}
