import { type Overrides, overridesFor, refuse, type SnapshotBuffer, unknownName } from '../core/index.js';
import type { Shape } from '../level/internal.js';
import { IDS, type Simulation } from '../world/internal.js';
import { type Figures, figuresOf, type PropSpec } from './kind.js';
import type { Catalogue } from './plugin.js';
import { remembering } from './remembering.js';
import { MOST_PROPS, type Pose, type PropState, shapeOf } from './state.js';

/** A prop that takes up room. Pieces do not. */
export interface Solid {
  readonly prop: PropState;
  readonly shape: Shape;
}

const AT_REST: Pose = { x: 0, y: 0, angle: 0, vx: 0, vy: 0, spin: 0 };

/** A world's props, in order of id. */
export class PropStore {
  nextId = 1;
  readonly byId = new Map<number, PropState>();
  private readonly lastFigures = remembering<Figures>();
  private known: readonly Solid[] | undefined = undefined;

  constructor(
    readonly world: Simulation,
    readonly catalogue: Catalogue,
  ) {}

  /** It is the same list until a prop changes. */
  get solids(): readonly Solid[] {
    this.known ??= this.list()
      .filter(({ piece }) => !piece)
      .map((prop) => ({ prop, shape: shapeOf(prop) }));
    return this.known;
  }

  list(): PropState[] {
    return [...this.byId.values()];
  }

  kindNamed(name: unknown, blame: 'argument' | 'save', place: string): PropSpec {
    const { kinds } = this.catalogue;
    return kinds.get(name as string) ?? refuse(blame, place, unknownName('kind of prop', name, kinds.keys()));
  }

  figuresFor(kind: PropSpec, set: Overrides, piece: PropState['piece'] = null): Figures {
    const overrides = { ...overridesFor(kind.byName, this.world.setup.overrides, `${kind.name}.`), ...set };
    // Props mostly come in runs that are alike, such as the pieces of one block.
    const whole = this.lastFigures([kind, JSON.stringify(overrides)], () => figuresOf(kind, overrides));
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

  /** A new prop, which is not yet in the world. */
  draft(kind: PropSpec, set: Overrides, pose: Partial<Pose>, piece: PropState['piece'] = null): PropState {
    const figures = this.figuresFor(kind, set, piece);
    const mode = piece ? 'dynamic' : figures.mode;
    return {
      id: 0,
      kind,
      set,
      figures,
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
    if (this.byId.size >= MOST_PROPS) refuse('argument', 'props › add', `a world holds at most ${MOST_PROPS} props.`);
    if (this.nextId >= IDS.max) refuse('argument', 'props › add', 'this world has used all of its ids.');
    this.put({ ...draft, id: this.nextId });
    return this.nextId++;
  }

  /** Throws for an id that is not there, which Rapier would take for another body's. */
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
    this.known = undefined;
  }

  /** Changes what Rapier need not hear of. */
  note(id: number, changes: Partial<PropState>): void {
    this.put({ ...this.get(id), ...changes });
  }

  /** Changes a prop and wakes it. Rapier is told in the next step, as its snapshots are sound only straight after one. */
  edit(id: number, changes: Partial<PropState>): void {
    this.note(id, { ...changes, asleep: false, edited: true });
  }

  remove(id: number): void {
    this.byId.delete(this.get(id).id);
    this.known = undefined;
  }

  clear(): void {
    this.byId.clear();
    this.known = undefined;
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
