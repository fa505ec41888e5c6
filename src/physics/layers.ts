import { getOwn, refuse } from '../core/index.js';
import type { LiveActor, Simulation } from '../world/internal.js';
import type { PropState } from './state.js';

type Table = Readonly<Record<string, Readonly<Record<string, boolean>>>>;

// Rapier has 16 groups.
const WALLS = 1;
const PLATFORMS = 2;
const PIECES = 4;
const FIRST_LAYER = 8;
const MOST_LAYERS = 13;
const ALL = 0xffff;

function groups(member: number, meets: number): number {
  return ((member << 16) | meets) >>> 0;
}

export const WALL_GROUPS = groups(WALLS, ALL);
export const PLATFORM_GROUPS = groups(PLATFORMS, ALL);

export function checkLayers({ scene: { name, layers } }: Simulation): void {
  if (layers.length > MOST_LAYERS)
    refuse(
      'definition',
      name,
      `it has ${layers.length} layers, and with physics the limit is ${MOST_LAYERS}. Let some kinds share a "layer".`,
    );
}

/** Props meet every layer but those that the scene's table sets to false. */
export function layersMeet({ tuning }: Simulation, a: string, b: string): boolean {
  const table = (tuning.layers ?? {}) as Table;
  return getOwn(getOwn(table, a) ?? {}, b) !== false && getOwn(getOwn(table, b) ?? {}, a) !== false;
}

/** Whether a prop meets what is on a layer just now. */
export function meetsLayer(world: Simulation, { kind, flight }: PropState, layer: string): boolean {
  return layersMeet(world, kind.layer, layer) && !(flight?.leaving && world.actor(flight.by)?.layer === layer);
}

export function groupsOfProp(world: Simulation, prop: PropState): number {
  const ground = prop.passing ? WALLS : WALLS | PLATFORMS;
  if (prop.piece) return groups(PIECES, ground);
  const met = world.scene.layers.filter((layer) => meetsLayer(world, prop, layer));
  return groups(
    bitOf(world, prop.kind.layer),
    met.reduce((bits, layer) => bits | bitOf(world, layer), ground),
  );
}

export function groupsOfActor({ world, layer }: LiveActor): number {
  return groups(bitOf(world, layer), ALL);
}

function bitOf({ scene }: Simulation, layer: string): number {
  return FIRST_LAYER << Math.max(scene.layers.indexOf(layer), 0);
}
