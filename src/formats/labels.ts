// Reads what the names and properties of one tile, object or layer say about it.

import type { Plain } from '../core/index.js';
import { MAX_NAME_LENGTH, normalizeName } from '../level/internal.js';
import type { LayerFacts, Properties, TileFacts } from './draft.js';
import {
  HAZARD,
  hasWord,
  isCollisionLayerName,
  isOneWayName,
  isOnly,
  isOpenValueName,
  isScenery,
  isSlopeLayerName,
  isSolidName,
  isSortOf,
  LADDER,
  LIKELY_HAZARD,
  LIKELY_LADDER,
  NOTHING,
  SOLID,
  slopeNamed,
} from './names.js';
import { isFalse, isTrue } from './schema.js';

/**
 * A tile with this property is exactly what its class, properties and shapes say. Nothing is guessed or tidied. A
 * platform with it is only a platform.
 */
export const EXACT = 'foekitTerrain';

/** Each of `solid`, `oneWay`, `ladder`, `hazard` and `slope` is the name that says so, if there is one. */
export interface Labels {
  /** The class, the properties that are true, and the values of properties such as `type`. */
  readonly names: readonly string[];
  readonly solid?: string;
  readonly oneWay?: string;
  readonly ladder?: string;
  readonly hazard?: string;
  readonly slope?: string;
  /** A name such as `water` or `sky`, which suggests open ground but does not settle it. */
  readonly seemsOpen?: string;
  /** A name such as `platform`, which suggests a one-way tile but does not settle it. */
  readonly platform?: string;
  readonly isOpen: boolean;
  readonly isScenery: boolean;
  readonly deniesBeingSolid: boolean;
  /** What a property that is false says that the tile is not. */
  readonly denied: ReadonlySet<Meaning>;
}

type Meaning = 'solid' | 'oneWay' | 'ladder' | 'hazard' | 'slope' | 'open' | 'scenery' | 'seemsOpen' | 'platform';
type Owner = 'tile' | 'value' | 'layer';
type Named = Pick<TileFacts, 'type' | 'properties' | 'shapes'>;

/** The value of a property with such a name says what sort of tile this is. */
const SORT_KEY = /^(tile|collision|collider|terrain|surface)?(type|kind|class)$|^(collision|collider|terrain|surface)$/;
const COLLISION_KEY = /^colli(sion|der)(type|kind|class)?$/;
/** What these words mean as the value of a property such as `collision`. */
const COLLISION_VALUES = new Map([
  ...['full', 'all', 'wall', 'block', 'box', 'ground'].map((word) => [word, 'solid'] as const),
  ...['platform', 'top', 'toponly', 'up'].map((word) => [word, 'oneWay'] as const),
]);
/** In these, the Nez engine and others give the height of a slope's ends in pixels from the tile's top. */
export const SLOPE_END_KEY = /slope.*(top.*(left|right)|(left|right).*top)/i;
/** These meanings change no tile by themselves. */
const HINTS: readonly Meaning[] = ['scenery', 'seemsOpen', 'platform'];

const TILE_TESTS: Readonly<Record<Meaning, (name: string) => boolean>> = {
  solid: isSolidName,
  oneWay: isOneWayName,
  ladder: (name) => isSortOf(name, LADDER) || isSortOf(name, LIKELY_LADDER),
  hazard: (name) => isSortOf(name, HAZARD) || isSortOf(name, LIKELY_HAZARD),
  slope: (name) => slopeNamed(name) !== undefined && !SLOPE_END_KEY.test(name),
  open: (name) => isSortOf(name, LADDER),
  scenery: isScenery,
  seemsOpen: isOpenValueName,
  platform: (name) => isOnly(name, /^platforms?$/),
};

const TESTS: Readonly<Record<Owner, typeof TILE_TESTS>> = {
  tile: TILE_TESTS,
  value: {
    ...TILE_TESTS,
    solid: (name) => isSolidName(name) || (hasWord(name, /^(wall|solid)s?$/) && isWallValue(name)),
    oneWay: (name) => isOneWayName(name) || /oneway|jumpthrough|semisolid/.test(normalizeName(name)),
    open: isOpenValueName,
  },
  layer: {
    ...TILE_TESTS,
    solid: isCollisionLayerName,
    ladder: (name) => isOnly(name, LADDER, SOLID),
    hazard: (name) => isOnly(name, HAZARD, LIKELY_HAZARD, SOLID) || isOnly(name, LIKELY_HAZARD, SOLID),
    slope: isSlopeLayerName,
  },
};

function isWallValue(name: string): boolean {
  return !isScenery(name) && !hasWord(name, /^(no|non|not)$/);
}

function namesIn({ type, properties }: Named): string[] {
  const given = Object.entries(properties).flatMap(([key, value]) => {
    if (isTrue(value) || (normalizeName(key) === 'damage' && typeof value !== 'object' && Number(value) > 0))
      return key;
    if (typeof value !== 'string' || isFalse(value) || value === '') return [];
    if (normalizeName(key) === 'slope') return /^(none|flat)$/i.test(value) ? [] : `slope ${value}`;
    if (!SORT_KEY.test(normalizeName(key))) return [];
    const meaning = COLLISION_KEY.test(normalizeName(key)) ? COLLISION_VALUES.get(normalizeName(value)) : undefined;
    return meaning ? [value, meaning] : value;
  });
  return [type, ...given].filter(Boolean);
}

/** Reads labels, and remembers what each name means, because a map uses the same few names many times. */
export class LabelReader {
  private readonly meanings: Record<Owner, Map<string, Meaning[]>> = {
    tile: new Map(),
    value: new Map(),
    layer: new Map(),
  };
  private readonly layers = new WeakMap<LayerFacts, Labels>();
  /** A tile's labels are asked for several times in a row. */
  private last?: { readonly tile: Named; readonly owner: Owner; readonly labels: Labels };

  private meaningsOf(given: string, owner: Owner): readonly Meaning[] {
    if (given.length > MAX_NAME_LENGTH) return [];
    // Objects are often numbered, and the number means nothing.
    const name = given.replace(/\d{1,9}$/, '');
    const [known, tests] = [this.meanings[owner], TESTS[owner]];
    if (!known.has(name))
      known.set(
        name,
        (Object.keys(tests) as Meaning[]).filter((meaning) => tests[meaning](name)),
      );
    return known.get(name) as Meaning[];
  }

  /** A tile also has the names of its collision shapes, but it is one-way only if all of those are. */
  ofTile(tile: Named, layer?: LayerFacts): Labels {
    const owner = layer?.intGrid ? 'value' : 'tile';
    if (this.last?.tile === tile && this.last.owner === owner) return this.last.labels;
    const shapeNames = (tile.shapes ?? []).map(namesIn);
    const isOneWay = (name: string): boolean => this.meaningsOf(name, 'tile').includes('oneWay');
    const areAllOneWay = shapeNames.every((names) => names.some(isOneWay));
    const counts = (name: string): boolean => (isOneWay(name) ? areAllOneWay : !isSolidName(name));
    const names = [...namesIn(tile), ...shapeNames.flat().filter(counts)];
    this.last = { tile, owner, labels: this.read(names, tile.properties, owner) };
    return this.last.labels;
  }

  ofLayer(layer: LayerFacts): Labels {
    if (!this.layers.has(layer)) {
      // A group's name is among the labels, so the whole path needs to be known only to the user's rules.
      const names = [...(layer.labels.length > 0 ? layer.labels : [layer.name]), ...namesIn({ ...layer, type: '' })];
      const labels = this.read(names.filter(Boolean), layer.properties, 'layer');
      this.layers.set(layer, { ...labels, names: [layer.name, ...labels.names] });
    }
    return this.layers.get(layer) as Labels;
  }

  private read(names: readonly string[], properties: Properties, owner: Owner): Labels {
    const meanings = names.map((name) => this.meaningsOf(name, owner));
    const find = (meaning: Meaning): string | undefined => names.find((_, i) => meanings[i].includes(meaning));
    const keysWhere = (holds: (value: Plain) => boolean): string[] =>
      Object.keys(properties).filter((key) => holds(properties[key]));
    // Tilesets often give every tile a `damage` of 0, which does not make a spike harmless.
    const falseKeys = keysWhere(isFalse).filter((key) => normalizeName(key) !== 'damage');
    const meaningsOfKeys = (keys: readonly string[]): Meaning[] => keys.flatMap((key) => this.meaningsOf(key, 'tile'));
    const denied = new Set(meaningsOfKeys(falseKeys));
    for (const meaning of meaningsOfKeys(keysWhere(isTrue))) denied.delete(meaning);
    return {
      names,
      solid: find('solid'),
      oneWay: find('oneWay'),
      ladder: find('ladder'),
      hazard: find('hazard'),
      slope: denied.has('slope') ? undefined : find('slope'),
      seemsOpen: find('seemsOpen'),
      platform: find('platform'),
      isOpen: find('open') !== undefined,
      isScenery: find('scenery') !== undefined,
      deniesBeingSolid: denied.has('solid'),
      denied,
    };
  }

  /** Whether a name only suggests a ladder or a hazard, as `vine` and `lava` do. */
  isLikelyOnly(name: string): boolean {
    return !hasWord(name, LADDER) && !hasWord(name, HAZARD);
  }

  namesBuiltInTile(name: string): boolean {
    return this.meaningsOf(name, 'tile').some((meaning) => meaning === 'solid' || meaning === 'oneWay');
  }

  /** Whether the conventions read a property, which is one of `all`. */
  isUnderstood(key: string, value: Plain, all: Properties): boolean {
    if (key === EXACT || (key === 'hurts' && EXACT in all)) return true;
    // A `collision` whose text means nothing to foekit is not understood, although its key is.
    const isFlag = !COLLISION_KEY.test(normalizeName(key)) || NOTHING.test(normalizeName(String(value)));
    const names =
      typeof value === 'string' ? namesIn({ type: isFlag ? key : '', properties: { [key]: value } }) : [key];
    const isRead = (name: string): boolean => this.meaningsOf(name, 'tile').some((meaning) => !HINTS.includes(meaning));
    return names.some(isRead) || (key.length <= MAX_NAME_LENGTH && SLOPE_END_KEY.test(key));
  }
}
