// Decides which tiles are solid, one-way or terrain, from the user's rules and from the names that map makers commonly
// use.

import { inArgument, refuse, unknownName } from '../core/index.js';
import { normalizeName } from '../level/internal.js';
import type { Draft, LayerFacts, MapTile, Properties, TileFacts } from './draft.js';
import { isFalse, isTrue } from './schema.js';

/** How a tile affects the bodies that meet it. */
type Footing = 'solid' | 'oneWay' | 'empty';

/** How to read a map: which of its tiles are solid, which part of it to keep, and which actors to add. */
export interface LevelOptions {
  /**
   * What is solid, in place of the conventions. Each entry names a layer, a property that is true, a tile class or an
   * IntGrid value, or gives a tile's id.
   */
  readonly solid?: readonly string[];
  /** Like `solid`, but for one-way tiles, which stop only bodies that come down onto them. */
  readonly oneWay?: readonly string[];
  /**
   * Classifies a tile before any other rule does. It is called once for each distinct tile in each layer. If it returns
   * undefined, `solid`, `oneWay` and the conventions decide.
   */
  readonly tile?: (tile: MapTile) => Footing | undefined;
  /** The only part of the map to keep: the name of a rectangle object, or tiles as `'COLUMN,ROW,WIDTH,HEIGHT'`. */
  readonly room?: string;
  /**
   * Actors to add. Each is `'enemy'`, `'hero'` or a kind's name, for a scene to find it a place. To choose its tile, add
   * a column and a row, as in `'hero=3,12'`.
   */
  readonly place?: readonly string[];
}

const RULE_ANSWERS = ['solid', 'oneWay', 'empty', undefined] as const;
const SOLID = /^(solids?|collisions?|colliders?|collides?|collidable)$/;
const ONE_WAY = /^(oneway|jumpthrough|semisolid)(platform)?s?$/;
const CLIMBABLE = /^(ladder|climbable)s?$/;
const NOTHING = /^(empty|air|none)$/;
const OPEN =
  /^(ladder|climbable|rope|vine|water|lava|acid|spike|hazard|snow|shade|empty|air|none|background|bg|decor|decoration|trigger|spawn)s?$/;

/** The words of a name such as `deepWater_2`. */
function wordsOf(name: string): string[] {
  return name
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .split(/\P{L}+/u);
}

export function isNamedForCollisions(name: string): boolean {
  return wordsOf(name).some((word) => SOLID.test(word));
}

export function isNamedOpen(name: string): boolean {
  return OPEN.test(normalizeName(name).replace(/\d+$/, ''));
}

export function isSlope({ shape, type }: TileFacts): boolean {
  return shape === 'slope' || wordsOf(type).some((word) => /^(slope|ramp)s?$/.test(word));
}

function keysWhere(properties: Properties, holds: (value: unknown) => boolean): string[] {
  return Object.keys(properties).filter((key) => holds(properties[key]));
}

function labelsOf(names: readonly string[], properties: Properties): string[] {
  return [...names, ...keysWhere(properties, isTrue)].filter(Boolean).map(normalizeName);
}

function deniesBeingSolid({ properties }: { readonly properties: Properties }): boolean {
  const says = (holds: (value: unknown) => boolean): boolean =>
    keysWhere(properties, holds).some((key) => SOLID.test(normalizeName(key)));
  return says(isFalse) && !says(isTrue);
}

/** Classifies tiles by the user's rules, and by the usual conventions where no rule applies. */
export class TileClassifier {
  private readonly solid: readonly string[] | undefined;
  private readonly oneWay: readonly string[] | undefined;

  constructor(private readonly rules: LevelOptions) {
    this.solid = rules.solid?.map(normalizeName);
    this.oneWay = rules.oneWay?.map(normalizeName);
  }

  /** Refuses a rule that names nothing in the map, because that is surely a mistake. */
  checkNames({ layers, objects, tiles }: Draft, place: string): void {
    const names = [...(this.rules.solid ?? []), ...(this.rules.oneWay ?? [])].filter((name) => !/^\d+$/.test(name));
    if (names.length === 0) return;
    const known = new Set([
      ...[...layers, ...new Set(objects.map(({ layer }) => layer))].flatMap(({ name, labels, properties }) => [
        name,
        ...labels,
        ...Object.keys(properties),
      ]),
      ...[...tiles, ...objects].flatMap(({ type, properties }) => [type, ...Object.keys(properties)]),
    ]);
    known.delete('');
    const spellings = new Set([...known].map(normalizeName));
    const unknown = names.find((name) => !spellings.has(normalizeName(name)));
    if (unknown !== undefined) refuse('level', place, unknownName('layer, tile or property', unknown, known));
  }

  classify(layer: LayerFacts, tile: MapTile): Footing {
    const ruled = inArgument.oneOf(this.rules.tile?.(tile), "the answer of a level's tile rule", RULE_ANSWERS);
    return ruled ?? this.classifyByNames(layer, tile);
  }

  classifyByNames(layer: LayerFacts, tile: MapTile): Footing {
    const own = labelsOf([tile.type, String(tile.id)], tile.properties);
    const shared = labelsOf([layer.name, ...layer.labels], layer.properties);
    const words = layer.intGrid ? [tile.type, ...Object.keys(tile.properties)].flatMap(wordsOf) : [];
    const isNamed = (labels: readonly string[], names?: readonly string[]): boolean =>
      labels.some((label) => names?.includes(label));

    if (isNamed(own, this.oneWay)) return 'oneWay';
    if (isNamed(own, this.solid)) return 'solid';
    const looksOneWay = [...own, ...shared, ...words].some((label) => ONE_WAY.test(label));
    const saysOneWay = looksOneWay || (layer.intGrid && own.some((label) => label.includes('oneway')));
    if (this.oneWay ? isNamed(shared, this.oneWay) : saysOneWay) return 'oneWay';

    const saysSolid = own.some((label) => SOLID.test(label)) || words.some((word) => /^(wall|solid)s?$/.test(word));
    const isOpen = !saysSolid && (own.some((label) => CLIMBABLE.test(label)) || words.some((word) => OPEN.test(word)));
    if (isOpen) return 'empty';
    if (this.solid) return isNamed(shared, this.solid) ? 'solid' : 'empty';
    if (deniesBeingSolid(layer)) return 'empty';
    if (saysSolid || layer.intGrid === 'collisions' || shared.some((label) => SOLID.test(label))) return 'solid';
    return tile.shape !== 'none' && !deniesBeingSolid(tile) ? 'solid' : 'empty';
  }

  /** Returns the names of the properties that are set, but that no rule or convention reads. */
  unusedProperties(properties: Properties): string[] {
    const isRead = (key: string): boolean =>
      SOLID.test(key) || ONE_WAY.test(key) || [this.solid, this.oneWay].some((names) => names?.includes(key));
    return keysWhere(properties, (value) => value !== '' && !isFalse(value)).filter(
      (key) => !isRead(normalizeName(key)),
    );
  }
}

/** Returns the name of the terrain that a tile which is not solid stands for, if any. */
export function terrainOf({ type, properties }: TileFacts): string | undefined {
  const name = keysWhere(properties, isTrue).find((key) => OPEN.test(normalizeName(key))) ?? type;
  return name === '' || [NOTHING, SOLID, ONE_WAY].some((words) => words.test(normalizeName(name))) ? undefined : name;
}
