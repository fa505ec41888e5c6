// Decides what each tile and wall object is, from the user's rules and from the names that map makers commonly use.

import { inArgument, refuse, show, unknownName } from '../core/index.js';
import { DAMAGE_LIMITS, DEFAULT_HAZARD_DAMAGE, type NoteList, normalizeName } from '../level/internal.js';
import type { DraftTerrain, NamedSlope } from './canvas.js';
import type { Draft, LayerFacts, MapTile, Properties, TileFacts } from './draft.js';
import { EXACT, LabelReader, type Labels } from './labels.js';
import { NOTHING, OPEN, slopeNamed } from './names.js';
import { isFalse, isTrue } from './schema.js';

/** How a tile affects the bodies that meet it. `slopeUp` rises to the right, and `slope` goes by its neighbours. */
type Footing = 'solid' | 'oneWay' | 'empty' | 'ladder' | 'hazard' | 'slope' | 'slopeUp' | 'slopeDown';

/** How to read a map: which of its tiles are solid, which part of it to keep, and which actors to add. */
export interface LevelOptions {
  /**
   * What is solid, in place of the conventions. Each entry names a layer, a property that is true, a tile class or an
   * IntGrid value, or gives a tile's id.
   */
  readonly solid?: readonly string[];
  /** Like `solid`, but for one-way tiles, which stop only bodies that come down onto them. */
  readonly oneWay?: readonly string[];
  /** Like `solid`, but for ladders. With `['none']`, nothing is taken for a ladder. */
  readonly ladder?: readonly string[];
  /** Like `solid`, but for hazards, which hurt the creatures that touch them. */
  readonly hazard?: readonly string[];
  /** What is plain open ground, whatever the conventions say. Use it to turn a wrong guess off. */
  readonly empty?: readonly string[];
  /**
   * Classifies a tile before any other rule does. It is called once for each distinct tile in each layer. If it returns
   * undefined, the other options and the conventions decide.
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

/** The options that are lists of names. */
export const NAME_RULES = ['solid', 'oneWay', 'ladder', 'hazard', 'empty'] as const;
export type NameRule = (typeof NAME_RULES)[number];
/** If a tile has names from several rules, the first of these wins. */
const RULES_BY_RANK = ['empty', 'ladder', 'hazard', 'oneWay', 'solid'] as const;
const RULE_ANSWERS = [
  'solid',
  'oneWay',
  'empty',
  'ladder',
  'hazard',
  'slope',
  'slopeUp',
  'slopeDown',
  undefined,
] as const;

/** What a tile or an object is. */
export interface Material {
  /** `unknown` is empty too, but only because nothing says otherwise, so that a guess may still make it solid. */
  readonly kind: NameRule | 'unknown';
  /** What a tile that is not solid or one-way is painted as. */
  readonly terrain?: DraftTerrain;
  /** Set if the tile's name says that it is a slope. */
  readonly slope?: NamedSlope;
  /** Whether the tile fills its cell, whatever its collision shape is. */
  readonly isWhole?: boolean;
  /** Whether the tile is solid by a guess, as an IntGrid value is if its name does not say otherwise. */
  readonly isPresumed?: boolean;
  /** Whether an object is a spawn as well as tiles, because a scene may cast its type as a kind of its own. */
  readonly staysSpawn?: boolean;
  /** A name, and what the user should be told about the way in which it was read. */
  readonly remark?: readonly [name: string, text: string];
}

/** Whether a material is anything but open ground. */
export function isPainted({ kind }: Material): boolean {
  return kind !== 'empty' && kind !== 'unknown';
}

/** Writes a flag as it would be typed in a shell. */
export function flagFor(rule: NameRule, name: string): string {
  const isPlain = /^[\p{L}\d_][\p{L}\d_./-]*$/u.test(name);
  return `--${rule === 'oneWay' ? 'one-way' : rule} ${isPlain ? name : `'${name.replaceAll("'", "'\\''")}'`}`;
}

export function noteRemark(notes: NoteList, { remark }: Material, count = 1): void {
  if (remark) notes.add('shape', ...remark, count);
}

/** Classifies tiles by the user's rules, and by the usual conventions where no rule applies. */
export class TileClassifier {
  readonly labels = new LabelReader();
  private readonly names: Partial<Record<NameRule, ReadonlySet<string>>> = {};

  constructor(readonly rules: LevelOptions) {
    for (const rule of NAME_RULES) if (rules[rule]) this.names[rule] = new Set(rules[rule].map(normalizeName));
  }

  /** Refuses a rule that names nothing in the map, because that is surely a mistake. */
  checkNames({ layers, objects, tiles }: Draft, place: string): void {
    const names = NAME_RULES.flatMap((rule) => this.rules[rule] ?? []).filter((name) => !/^(\d+|none)$/.test(name));
    if (names.length === 0) return;
    const known = new Set([
      ...[...layers, ...new Set(objects.map(({ layer }) => layer))].flatMap(({ name, labels, properties }) => [
        name,
        ...labels,
        ...Object.keys(properties),
      ]),
      ...[...tiles, ...objects].flatMap((each) => [...this.labels.ofTile(each).names, ...Object.keys(each.properties)]),
      ...objects.map(({ name }) => name),
    ]);
    known.delete('');
    const spellings = new Set([...known].map(normalizeName));
    const unknown = names.find((name) => !spellings.has(normalizeName(name)));
    if (unknown !== undefined) refuse('level', place, unknownName('layer, tile or property', unknown, known));
  }

  classify(layer: LayerFacts, tile: TileFacts, id: number): Material {
    const { type, properties, shape } = tile;
    const given = this.rules.tile?.({ layer: layer.name, id, type, properties, shape });
    const answer = inArgument.oneOf(given, "the answer of a level's tile rule", RULE_ANSWERS);
    if (answer === undefined) return this.classifyByNames(layer, tile, id);
    if (answer === 'solid' || answer === 'oneWay') return { kind: answer, isWhole: true };
    if (answer === 'empty') return this.materialOf('empty', layer, tile);
    if (answer === 'ladder' || answer === 'hazard') return this.materialOf(answer, layer, tile);
    const slope = { ...(slopeNamed(answer) as NamedSlope), name: type || answer, isSolid: true };
    return { kind: 'solid', slope, isWhole: true };
  }

  classifyByNames(layer: LayerFacts, tile: TileFacts, id: number): Material {
    const [own, shared] = [this.labels.ofTile(tile, layer), this.labels.ofLayer(layer)];
    const [ownRule, layerRule] = [this.ruleFor([...own.names, String(id)]), this.ruleFor(shared.names)];
    const rule = ownRule ?? (layerRule === 'solid' ? undefined : layerRule);
    if (rule) return this.materialOf(rule, layer, tile);
    if (isTrue(tile.properties[EXACT])) return { kind: 'empty', terrain: exactTerrain(tile) };

    const special = this.byUsualNames(layer, tile, layerRule ? undefined : shared);
    if (special) return special;
    const wall = this.materialOf('solid', layer, tile);
    if (own.isOpen && !own.solid) return this.materialOf('empty', layer, tile);
    if (this.names.solid) return layerRule ? wall : this.materialOf('empty', layer, tile);
    if (shared.deniesBeingSolid) return this.materialOf('empty', layer, tile);
    if (own.solid) return wall;
    if (layer.intGrid === 'collisions' || (layer.intGrid && shared.solid)) return { ...wall, isPresumed: !wall.slope };
    if (shared.solid) return withDoubt(wall, own, 'its layer');
    if (own.deniesBeingSolid) return this.materialOf('empty', layer, tile);
    if (tile.shape !== 'none') return withDoubt(wall, own, 'its collision shape');
    if (wall.slope && !shared.isScenery) return { ...wall, slope: { ...wall.slope, isSolid: !own.slope } };
    return { ...this.materialOf('empty', layer, tile), kind: 'unknown' };
  }

  /** Finds a ladder, a one-way tile or a hazard, unless the user has given a rule for that sort of tile. */
  private byUsualNames(layer: LayerFacts, tile: TileFacts, shared: Labels | undefined): Material | undefined {
    const own = this.labels.ofTile(tile, layer);
    const nameFor = (kind: 'ladder' | 'hazard'): string | undefined => {
      if (this.names[kind] || own.denied.has(kind)) return undefined;
      return own[kind] ?? (own.solid || own.oneWay ? undefined : shared?.[kind]);
    };
    const [ladder, hazard] = [nameFor('ladder'), nameFor('hazard')];
    const isOneWay = !this.names.oneWay && (own.oneWay ?? shared?.oneWay) !== undefined;
    const [kind, name] = ladder ? (['ladder', ladder] as const) : (['hazard', hazard] as const);
    if (isOneWay && (!ladder || own.solid)) return this.materialOf('oneWay', layer, tile);
    if (name === undefined) return undefined;
    if (own.solid && !this.names.solid && !this.labels.ofLayer(layer).deniesBeingSolid) {
      const text = `${show(own.solid)} makes it solid, so it is no ${kind}. To make it one, give ${flagFor(kind, name)}.`;
      return { kind: 'solid', remark: [name, text] };
    }
    const isGuess = this.labels.isLikelyOnly(name);
    const text = `it was taken as a ${kind}. If it is not one, give ${flagFor('empty', name)} or ${flagFor(kind, 'none')}.`;
    return { ...this.materialOf(kind, layer, tile), remark: isGuess ? [name, text] : undefined };
  }

  materialOf(kind: NameRule, layer: LayerFacts, tile: TileFacts): Material {
    const own = this.labels.ofTile(tile, layer);
    if (kind === 'solid' || kind === 'oneWay') {
      const name = own.slope ?? this.labels.ofLayer(layer).slope;
      return { kind, slope: name ? { ...(slopeNamed(name) as NamedSlope), name, isSolid: true } : undefined };
    }
    const name = terrainName(tile, this.labels);
    if (kind === 'empty') return { kind, terrain: name ? { name } : undefined };
    if (kind === 'ladder') return { kind, terrain: { name: name ?? kind, ladder: true } };
    const damage = damageIn(tile.properties) || damageIn(layer.properties) || DEFAULT_HAZARD_DAMAGE;
    return { kind, terrain: { name: name ?? kind, damage } };
  }

  /** Returns the user's rule that has one of these names. */
  ruleFor(names: readonly string[]): NameRule | undefined {
    return RULES_BY_RANK.find((rule) => names.some((name) => this.names[rule]?.has(normalizeName(name))));
  }

  /** Whether one of the user's rules has this name. */
  isRuled(name: unknown): boolean {
    return typeof name === 'string' && this.ruleFor([name]) !== undefined;
  }

  /** Returns the names of the properties that are set, but that no rule or convention reads. */
  unusedProperties(properties: Properties): string[] {
    return Object.entries(properties)
      .filter(([key, value]) => value !== '' && !isFalse(value) && !this.isRuled(key) && !this.isRuled(value))
      .flatMap(([key, value]) => (this.labels.isUnderstood(key, value, properties) ? [] : key));
  }
}

/** Adds a remark to a solid tile whose own name suggests that it is open or one-way. */
function withDoubt(wall: Material, { seemsOpen, platform }: Labels, cause: string): Material {
  const name = seemsOpen ?? platform;
  if (name === undefined) return wall;
  const advice = seemsOpen
    ? `If it is not, give ${flagFor('empty', name)}`
    : `If it is one-way, give ${flagFor('oneWay', name)}`;
  return { ...wall, remark: [name, `${cause} makes it solid. ${advice}.`] };
}

function damageIn(properties: Properties): number {
  const key = Object.keys(properties).find((each) => normalizeName(each) === 'damage');
  const value = key === undefined ? 0 : properties[key];
  const damage = typeof value === 'number' || typeof value === 'string' ? Number(value) : 0;
  return damage > 0 ? Math.min(damage, DAMAGE_LIMITS.max) : 0;
}

/** Returns the name of the terrain that a tile which is not solid stands for, if any. */
function terrainName({ type, properties }: TileFacts, labels: LabelReader): string | undefined {
  const name = Object.keys(properties).find((key) => isTrue(properties[key]) && OPEN.test(normalizeName(key))) ?? type;
  return name === '' || NOTHING.test(normalizeName(name)) || labels.namesBuiltInTile(name) ? undefined : name;
}

/** Reads a terrain as `toTiledMap` writes it. Its shape is added when it is painted. */
function exactTerrain({ type, properties }: TileFacts): DraftTerrain {
  const [damage, { ladder, hurts }] = [damageIn(properties), properties];
  return {
    name: type || 'terrain',
    ...(isTrue(ladder) && { ladder: true }),
    ...(damage > 0 && { damage }),
    ...(typeof hurts === 'string' && hurts !== '' && { hurts }),
  };
}
