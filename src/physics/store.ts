// The props of one world, as plain data.
import {
  cos,
  type Overrides,
  overridesFor,
  refuse,
  refuseUnknown,
  type SnapshotBuffer,
  sin,
  unknownName,
} from '../core/index.js';
import type { Shape } from '../level/internal.js';
import type { PropMode, PropView } from '../world/index.js';
import { ID_LIMITS, type WorldState } from '../world/internal.js';
import { type PropSpec, type PropStats, type SceneProps, statsOf } from './kind.js';

/** A throw that has not come to rest. */
export interface Throw {
  /** The thrower's id. */
  readonly by: number;
  /** Whether the prop still overlaps its thrower. Until the prop is clear, it passes through the thrower's layer. */
  readonly leaving: boolean;
  /** The ids of the actors that this throw has already hurt. */
  readonly victims: readonly number[];
  /** For how long the prop has been too slow to hurt, in flicks. */
  readonly slowFor: number;
}

export interface Pose {
  readonly x: number;
  readonly y: number;
  readonly angle: number;
  readonly vx: number;
  readonly vy: number;
  readonly spin: number;
}

/**
 * The state of one prop. Rapier holds only a copy. This object is replaced and never changed, so snapshots can share
 * it.
 */
export interface PropState extends Pose {
  readonly id: number;
  readonly kind: PropSpec;
  /** The tunables that were set on this prop alone. */
  readonly set: Overrides;
  readonly stats: PropStats;
  readonly mode: PropMode;
  readonly asleep: boolean;
  /** Whether the prop has been changed since Rapier last stepped. */
  readonly edited: boolean;
  /** The prop's age in flicks, which is counted only if the prop has a lifetime. */
  readonly age: number;
  /** Whether the prop is on its way up through a one-way tile. */
  readonly passing: boolean;
  readonly flight: Throw | null;
  /** Which part of a shattered prop this is, or null for a whole prop. */
  readonly piece: PropView['piece'];
}

export const MAX_PROPS = 5000;
export const POSITION_LIMITS = { min: -1e5, max: 1e5 } as const;

export function isDynamic({ mode }: PropState): boolean {
  return mode === 'dynamic' || mode === 'upright';
}

export function shapeOf({ x, y, angle, stats: { width, height, radius } }: PropState): Shape {
  const isRound = radius !== undefined;
  const rotation = isRound ? Math.PI / 4 : angle;
  return {
    x,
    y,
    halfWidth: width / 2,
    halfHeight: height / 2,
    cos: rotation === 0 ? 1 : cos(rotation),
    sin: sin(rotation),
    isRound,
  };
}

/** The changes that put a prop in a mode. They stop any motion that the mode does not allow. */
export function changesForMode(mode: PropMode): Partial<PropState> {
  if (mode === 'dynamic') return { mode };
  return mode === 'upright' ? { mode, spin: 0 } : { mode, spin: 0, vx: 0, vy: 0, flight: null };
}

/** A whole prop, with its shape. The pieces of shattered props block nothing. */
export interface SolidProp {
  readonly prop: PropState;
  readonly shape: Shape;
}

const AT_REST: Pose = { x: 0, y: 0, angle: 0, vx: 0, vy: 0, spin: 0 };

/** A world's props, in order of id. */
export class PropStore {
  nextId = 1;
  readonly byId = new Map<number, PropState>();
  private readonly cachedStats = lastResultCache<PropStats>();
  private cachedSolids: readonly SolidProp[] | undefined = undefined;

  constructor(
    readonly world: WorldState,
    readonly sceneProps: SceneProps,
  ) {}

  /** The same list is returned until a prop changes, so that callers can cache what they work out from it. */
  get solids(): readonly SolidProp[] {
    this.cachedSolids ??= this.list()
      .filter(({ piece }) => !piece)
      .map((prop) => ({ prop, shape: shapeOf(prop) }));
    return this.cachedSolids;
  }

  list(): PropState[] {
    return [...this.byId.values()];
  }

  kindNamed(name: unknown, errorKind: 'argument' | 'save', place: string): PropSpec {
    const { kinds } = this.sceneProps;
    const kind = kinds.get(name as string);
    if (kind) return kind;
    if (errorKind === 'save') refuseUnknown('kind of prop', name as string, kinds.keys(), place);
    return refuse(errorKind, place, unknownName('kind of prop', name, kinds.keys()));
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
  create(kind: PropSpec, set: Overrides, pose: Partial<Pose>, piece: PropState['piece'] = null): PropState {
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

  add(prop: PropState): number {
    if (this.byId.size >= MAX_PROPS) refuse('argument', 'props › add', `a world holds at most ${MAX_PROPS} props.`);
    if (this.nextId >= ID_LIMITS.max) refuse('argument', 'props › add', 'this world has used all of its ids.');
    this.put({ ...prop, id: this.nextId });
    return this.nextId++;
  }

  /** Throws if there is no such prop, because Rapier would mistake the id for that of another body. */
  get(id: number): PropState {
    const prop = this.byId.get(id);
    if (prop) return prop;
    const wasRemoved = Number.isInteger(id) && id >= 1 && id < this.nextId;
    const problem = wasRemoved ? 'it has been removed. Ask props.has(id) first.' : 'there is no prop with this id.';
    return refuse('argument', `prop ${String(id)}`, problem);
  }

  put(prop: PropState): void {
    this.byId.set(prop.id, prop);
    this.cachedSolids = undefined;
  }

  /** Changes a prop without telling Rapier. Use it only for fields that Rapier does not have. */
  update(id: number, changes: Partial<PropState>): void {
    this.put({ ...this.get(id), ...changes });
  }

  /**
   * Changes a prop and wakes it. Rapier is told in the next step, because its snapshots are correct only straight after
   * a step.
   */
  updateAndWake(id: number, changes: Partial<PropState>): void {
    this.update(id, { ...changes, asleep: false, edited: true });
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

/** Makes a cache that holds one result, and makes the result again only when one of its `sources` has changed. */
export function lastResultCache<T>(): (sources: readonly unknown[], make: () => T) => T {
  let last: { sources: readonly unknown[]; result: T } | undefined;
  return (sources, make) => {
    if (!last?.sources.every((source, i) => source === sources[i])) last = { sources, result: make() };
    return last.result;
  };
}
