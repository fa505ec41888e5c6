// Paints the objects of a map that are walls, slopes, ladders or hazards.

import { type Point, Tile } from '../level/index.js';
import { areaOfShape, hasEnemyWord, type NoteList, normalizeName } from '../level/internal.js';
import { Mark, type NamedSlope, type TileCanvas } from './canvas.js';
import { isPainted, type Material, noteRemark, type TileClassifier } from './conventions.js';
import { type Area, type DraftObject, type LayerFacts, noteProperties, type Outline } from './draft.js';
import type { Budget } from './limits.js';
import { CREATURE_LAYER, hasWord } from './names.js';
import { noteDirection, supportAt } from './shapes/named-slopes.js';
import { encloses, isLoop, type Strip, stripsOfLine, stripsOfPolygon, tidied } from './shapes/outlines.js';

/** What the steps that turn a draft into a level share. */
export interface AssemblyContext {
  readonly canvas: TileCanvas;
  readonly classifier: TileClassifier;
  readonly notes: NoteList;
  readonly budget: Budget;
}

export const OFF_GRID = "it is off the level's grid, so it was rounded to whole tiles.";
const NO_LAYER: LayerFacts = { name: '', labels: [], properties: {} };
const NOT_A_WALL: Material = { kind: 'empty' };

export function noteOneWaySlope(notes: NoteList): void {
  notes.add('shape', 'one-way slope', 'not modelled, so it is a slope that is solid from below too.');
}

/**
 * Says what an object is painted as. Its layer or its type can make it a wall. Its properties count only if it has no
 * type and no name, or if its names have already made it ground, so that a foe is never taken for a wall.
 */
export function classifyObject(object: DraftObject, classifier: TileClassifier, layer = object.layer): Material {
  const { form, type, name, properties, width, height } = object;
  if (object.isPlatform || [type, name].some((label) => /^(player|mob)$/.test(normalizeName(label)))) return NOT_A_WALL;
  const read = (label: string, given: DraftObject['properties'], within = layer): Material =>
    classifier.classifyByNames(within, { type: label, properties: given, shape: 'none' }, 0);
  const label = type || name;
  const byLabel = label === '' ? undefined : read(label, {}, NO_LAYER);
  const isOpenGround = ({ kind }: Material): boolean => kind === 'ladder' || kind === 'hazard';
  const hasArea = form !== 'marker' || width * height > 0;
  if (byLabel && isOpenGround(byLabel) && hasArea && !isKeptOffGround(object, classifier)) {
    // `ladder1` and `ladder2` are one terrain.
    const facts = { type: label.replace(/[\s_-]{0,3}\d{1,9}$/, ''), properties, shape: 'none' } as const;
    const material = classifier.materialOf(byLabel.kind as 'ladder' | 'hazard', layer, facts);
    return { ...material, remark: byLabel.remark, staysSpawn: true };
  }
  if (form === 'marker') return NOT_A_WALL;
  const byNames = read(type || (classifier.isRuled(name) ? name : ''), {});
  if (label !== '' && !isPainted(byNames)) return byNames;
  // A thing of some other type in a layer of hazards, such as a saw, is a spawn.
  if (type !== '' && isOpenGround(byNames)) return NOT_A_WALL;

  // A slope or a one-way platform among the colliders may say so in its name alone.
  const material = read(label, properties);
  if (isPainted(byNames)) return isPainted(material) ? material : byNames;
  // A `damage` property is as likely to be a foe's as a hazard's.
  const mayBeFoe = hasWord(layer.name, CREATURE_LAYER) || classifier.unusedProperties(properties).length > 0;
  return material.kind === 'hazard' && mayBeFoe && !classifier.rules.hazard ? NOT_A_WALL : material;
}

/** Whether an object's layer says that the object is no ladder or hazard, whatever it is called. */
function isKeptOffGround({ layer }: DraftObject, classifier: TileClassifier): boolean {
  return hasEnemyWord(layer.name) || classifier.ruleFor(classifier.labels.ofLayer(layer).names) === 'empty';
}

export class WallPainter {
  /** Solid rectangles that are off the grid. Their exact shapes matter only where they meet slopes. */
  private readonly roundedBoxes: Area[] = [];
  private readonly slopeBoxes: { readonly box: Area; readonly slope: NamedSlope }[] = [];
  private readonly canvas: TileCanvas;

  /** @param places Where some of the map's actors and items are, in pixels. A line round them is the wall of a room. */
  constructor(
    private readonly context: AssemblyContext,
    private readonly place: string,
    private readonly places: readonly Point[],
  ) {
    this.canvas = context.canvas;
  }

  paint(object: DraftObject, material: Material): void {
    const { classifier, notes } = this.context;
    const label = object.type || object.name;
    if (!this.paintAs(object, material)) {
      notes.add('shape', object.outlines ? 'polygon' : 'rectangle', 'it is outside the level, so it was left out.');
      return;
    }
    noteRemark(notes, material);
    // Without this note, an object that the user meant as a foe would vanish unexplained.
    const alone = label === '' ? undefined : classifyObject(object, classifier, NO_LAYER);
    if (alone?.kind === 'unknown' && !material.isPresumed && !material.slope && material.kind !== 'oneWay')
      notes.add('object', label, 'its layer makes it ground, so it is no spawn.');
    noteProperties(notes, 'a wall', classifier.unusedProperties(object.properties));
  }

  private paintAs(object: DraftObject, material: Material): boolean {
    const { canvas } = this;
    const { notes } = this.context;
    const { outlines, form } = object;
    if (material.terrain) return this.paintOpenGround(object, canvas.tileFor(material.terrain));
    const isOneWay = material.kind === 'oneWay';
    const isSlope = outlines?.some((outline) => hasGentleSlope(outline, canvas.tileSize.width)) ?? false;
    if (isOneWay && (isSlope || material.slope)) noteOneWaySlope(notes);
    else if (isOneWay && form === 'outline' && outlines) return this.paintOneWayOutlines(outlines, object);
    if (outlines && (form === 'outline' || isSlope) && this.paintOutlines(outlines, object)) return true;
    if (material.slope) return this.addSlopeBox(object, material.slope);

    const isOnGrid = canvas.isOnGrid(object);
    const isRounded = !isOneWay && !isOnGrid;
    const isInside = this.forCellsOf(object, (index) => {
      if (isRounded) canvas.marks[index] |= Mark.rounded;
      else canvas.put(index, isOneWay ? Tile.oneWay : Tile.solid);
    });
    if (isInside && isRounded) this.roundedBoxes.push(object);
    if (isInside && !isOnGrid) notes.add('shape', 'rectangle', OFF_GRID);
    return isInside;
  }

  private forCellsOf(area: Area, visit: (index: number) => void): boolean {
    this.context.budget.spend('unpacked tiles', this.canvas.cellsUnder(area), this.place);
    return this.canvas.forCellsNear(area.x, area.y, area, visit);
  }

  /** A thin ladder or a low row of spikes goes in the cells that its middle is in, where rounding its edges could miss. */
  private paintOpenGround(object: DraftObject, tile: Tile): boolean {
    const { canvas } = this;
    let isInside = false;
    if (object.form === 'outline' && object.outlines) {
      const areas = new Map<number, number>();
      const polygons = object.outlines.filter(({ isLine }) => !isLine);
      canvas.forCellsUnder(this.stripsOf(polygons, object), (index, parts) => {
        canvas.spend(1);
        areas.set(index, (areas.get(index) ?? 0) + areaOfShape(parts));
      });
      for (const [index, area] of areas) if (area >= 0.25) canvas.put(index, tile);
      isInside = [...areas.values()].some((area) => area >= 0.25);
    }
    const spanned = (start: number, length: number, side: number): [start: number, length: number] =>
      length > side ? [start, length] : [Math.floor((start + length / 2) / side) * side, side];
    const [x, width] = spanned(object.x, object.width, canvas.tileSize.width);
    const [y, height] = spanned(object.y, object.height, canvas.tileSize.height);
    return isInside || this.forCellsOf({ x, y, width, height }, (index) => canvas.put(index, tile));
  }

  private paintOneWayOutlines(outlines: readonly Outline[], area: Area): boolean {
    const { canvas } = this;
    let isInside = false;
    for (const { left, right, top } of this.stripsOf(outlines, area)) {
      const index = canvas.indexOf(Math.floor(left), Math.round((top[0] + top[1]) / 2));
      const middle = Math.floor(left) + 0.5;
      if (index < 0 || left > middle || right < middle) continue;
      canvas.put(index, Tile.oneWay);
      isInside = true;
    }
    return isInside || this.forCellsOf({ ...area, height: 0 }, (index) => canvas.put(index, Tile.oneWay));
  }

  /** Paints solid outlines, in pixels, that lie within an area. Returns whether they cover any of the level. */
  paintOutlines(outlines: readonly Outline[], area: Area): boolean {
    let isInside = false;
    this.canvas.forCellsUnder(this.stripsOf(outlines, area), (index, parts) => {
      this.canvas.addShape(index, parts, Mark.outline);
      isInside = true;
    });
    return isInside;
  }

  private *stripsOf(outlines: readonly Outline[], area: Area): Generator<Strip> {
    const { canvas } = this;
    const { width, tolerance, spend } = canvas;
    for (const { points: pixels, isLine } of outlines) {
      if (pixels.length < 2) continue;
      this.context.budget.spend('unpacked tiles', canvas.cellsUnder(area), this.place);
      const points = tidied({ points: pixels.map((point) => canvas.inTiles(point)), isLine }, tolerance, 1);
      const isClosed = !isLine || isLoop(points, tolerance);
      const isRoom = isLine === true && isClosed && this.places.some((place) => encloses(pixels, place));
      yield* isClosed && !isRoom ? stripsOfPolygon(points, width, spend) : stripsOfLine(points, isRoom, width, spend);
    }
  }

  /** Keeps a rectangle that is a slope by its name, until the walls beside it are known. */
  addSlopeBox(box: Area, slope: NamedSlope): boolean {
    this.slopeBoxes.push({ box, slope });
    return this.forCellsOf(box, () => {});
  }

  /** Paints what depends on all the other walls. */
  finish(): void {
    const { canvas } = this;
    for (const { box, slope } of this.slopeBoxes) this.paintSlopeBox(box, slope);
    if (canvas.namedSlopes.size === 0 && canvas.shapes.size === 0) return;
    for (const box of this.roundedBoxes) {
      const { x, y, width, height } = box;
      const points = [0, 1, 2, 3].map((i) => ({ x: x + Number(i % 3 > 0) * width, y: y + Number(i > 1) * height }));
      canvas.forCellsUnder(this.stripsOf([{ points }], box), (index, parts) => canvas.addShape(index, parts));
    }
  }

  private paintSlopeBox(box: Area, slope: NamedSlope): void {
    const { canvas } = this;
    const { x, y, width, height } = box;
    const [base, tip] = slope.isCeiling ? [y, y + height] : [y + height, y];
    const [left, right] = [x - canvas.tileSize.width / 2, x + width + canvas.tileSize.width / 2].map((side) => {
      const beside = canvas.inTiles({ x: side, y: (base + 3 * tip) / 4 });
      return supportAt(canvas, canvas.indexOf(Math.floor(beside.x), Math.floor(beside.y)));
    });
    const shown = slope.isSure ? 0 : Math.sign(right - left) * (slope.isCeiling ? -1 : 1);
    const rise = shown || slope.rise || 1;
    const corners = [
      { x, y: base },
      { x: x + width, y: base },
      { x: rise > 0 !== slope.isCeiling ? x + width : x, y: tip },
    ];
    this.paintOutlines([{ points: corners }], box);
    if (!slope.isSure) noteDirection(this.context.notes, slope, rise, shown !== 0);
  }
}

/** Whether an outline has a slanted edge that is long and gentle enough to walk on. */
function hasGentleSlope({ points, isLine }: Outline, tileWidth: number): boolean {
  return (isLine ? points.slice(1) : [...points.slice(1), ...points.slice(0, 1)]).some((b, i) => {
    const [run, rise] = [Math.abs(b.x - points[i].x), Math.abs(b.y - points[i].y)];
    return run >= tileWidth / 2 && rise >= tileWidth / 4 && rise <= run * 1.1;
  });
}
