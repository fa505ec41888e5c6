// The form of props in a save.
import { checkOverrides, inSave, type NumberLimits, refuse, toFlicks, toSeconds } from '../core/index.js';
import { checkedPoint } from '../game/internal.js';
import { ID_LIMITS } from '../world/internal.js';
import { MODES } from './kind.js';
import { MAX_PROPS, type PropState, type PropStore, type Throw } from './store.js';
import { type PointerDrag, TRAIL_LENGTH } from './throwing.js';

/** These limits are wider than those of the API, because a prop may have moved since it was placed. */
const POSE_LIMITS = { min: -1e6, max: 1e6 } as const;
const TIME_LIMITS = { min: 0, max: 2e6 } as const;

export function saveProps(store: PropStore, { hold, trail }: PointerDrag): object {
  return { nextId: store.nextId, props: store.list().map(saveProp), hold, trail };
}

function saveProp(prop: PropState): object {
  const { id, kind, set, x, y, angle, vx, vy, spin, mode, asleep, edited, passing, piece, age, flight } = prop;
  const pose = { x, y, angle, vx, vy, spin };
  const flags = { asleep, edited, passing };
  const savedFlight = flight && { ...flight, slowFor: toSeconds(flight.slowFor) };
  return { id, kind: kind.name, set, ...pose, mode, ...flags, piece, age: toSeconds(age), flight: savedFlight };
}

export function loadProps(store: PropStore, drag: PointerDrag, data: unknown, place: string): void {
  const saved = inSave.record(data, place);
  let lastId = 0;
  inSave.list(saved.props, `${place}.props`, MAX_PROPS).forEach((entry, i) => {
    const prop = loadProp(store, entry, `${place}.props[${i}]`);
    lastId = inSave.number(prop.id, `${place}.props[${i}].id`, { ...ID_LIMITS, min: lastId + 1 });
    store.put(prop);
  });
  store.nextId = inSave.number(saved.nextId, `${place}.nextId`, { ...ID_LIMITS, min: lastId + 1 });
  drag.trail = inSave
    .list(saved.trail, `${place}.trail`, TRAIL_LENGTH)
    .map((point) => checkedPoint(point, inSave, `${place}.trail`));
  if (saved.hold === null) return;
  const hold = inSave.record(saved.hold, `${place}.hold`);
  drag.hold = {
    id: inSave.number(hold.id, `${place}.hold.id`, ID_LIMITS),
    mode: inSave.oneOf(hold.mode, `${place}.hold.mode`, MODES),
    offset: checkedPoint(hold.offset, inSave, `${place}.hold.offset`),
  };
  if (drag.trail.length === 0) refuse('save', `${place}.hold`, 'a prop is held, but the pointer is not pressed.');
}

function loadProp(store: PropStore, data: unknown, place: string): PropState {
  const saved = inSave.record(data, place);
  const number = (key: string, limits: NumberLimits = POSE_LIMITS): number =>
    inSave.number(saved[key], `${place}.${key}`, limits);
  const flag = (key: string): boolean => inSave.flag(saved[key], `${place}.${key}`);
  const kind = store.kindNamed(saved.kind, 'save', place);
  const pose = Object.fromEntries(['x', 'y', 'angle', 'vx', 'vy', 'spin'].map((key) => [key, number(key)]));
  const piece = saved.piece === null ? null : loadPiece(saved.piece, `${place}.piece`);
  return {
    ...store.create(kind, checkOverrides(kind.tunablesByName, saved.set, place), pose, piece),
    id: number('id', ID_LIMITS),
    mode: inSave.oneOf(saved.mode, `${place}.mode`, piece ? ['dynamic' as const] : MODES),
    asleep: flag('asleep'),
    edited: flag('edited'),
    passing: flag('passing'),
    age: toFlicks(number('age', TIME_LIMITS)),
    flight: saved.flight === null ? null : loadThrow(saved.flight, `${place}.flight`),
  };
}

function loadPiece(data: unknown, place: string): PropState['piece'] {
  const piece = inSave.record(data, place);
  const of = inSave.number(piece.of, `${place}.of`, { min: 2, max: 10, integer: true });
  const index = (key: string): number =>
    inSave.number(piece[key], `${place}.${key}`, { min: 0, max: of - 1, integer: true });
  return { column: index('column'), row: index('row'), of };
}

function loadThrow(data: unknown, place: string): Throw {
  const flight = inSave.record(data, place);
  return {
    by: inSave.number(flight.by, `${place}.by`, ID_LIMITS),
    leaving: inSave.flag(flight.leaving, `${place}.leaving`),
    victims: inSave
      .list(flight.victims, `${place}.victims`)
      .map((id) => inSave.number(id, `${place}.victims`, ID_LIMITS)),
    slowFor: toFlicks(inSave.number(flight.slowFor, `${place}.slowFor`, TIME_LIMITS)),
  };
}
