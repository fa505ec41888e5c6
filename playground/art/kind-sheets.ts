// Keeps track of which kind is drawn with which sheet: the sheet that the kind names, or one that was dropped on the page.
import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import type { MapLevel } from 'foekit/formats';
import type { Kind, Scene } from 'foekit/world';
import { baseName, isSheetData, readKindSheet, sheetOptionsOf } from '../../src/formats/art/index.js';
import { keyOf } from './frame-choice.js';
import { pictures } from './pictures.js';
import { SpriteSheet } from './sprite-sheet.js';

const MAX_JSON_BYTES = 32 * 1024 * 1024;

/** The JSON of a sheet that was dropped on the page. */
export interface DroppedSheet {
  readonly name: string;
  readonly text: string;
  /** The picture that was dropped with it, if the JSON names no picture or another one. */
  readonly picture: string | undefined;
  /** The name of the kind that it draws. It is empty until one is chosen. */
  kind: string;
}

export class KindSheets {
  dropped: readonly DroppedSheet[] = [];
  /** How many pixels the level's tiles are wide, if it came from an editor. A level from a save keeps the last size. */
  levelTileSize: number | undefined;
  /** Goes up whenever the sheets are read again, so that a paused game is redrawn. */
  version = 0;
  private scene: Scene | undefined;
  private sheets = new Map<string, SpriteSheet>();
  private failures: string[] = [];

  /** Returns a kind's sheet, or undefined if the kind has none that can be drawn now. */
  of(kind: string): SpriteSheet | undefined {
    const sheet = this.sheets.get(kind);
    return sheet?.refresh() ? sheet : undefined;
  }

  /** A sentence for each sheet that cannot be drawn, or that may be drawn wrongly. */
  get notes(): string[] {
    const ofSheets = [...this.sheets].flatMap(([kind, { problem, scaleNote, art }]) => [
      ...(problem ? [`The sheet of ${kind} is not drawn: ${problem}`] : []),
      ...[scaleNote ?? [], art.warnings].flat().map((note) => `${kind}: ${note}`),
    ]);
    return [...this.failures, ...ofSheets];
  }

  /** Call this on each frame, with the scene and the level in play. */
  follow(scene: Scene, { tileSize }: Partial<MapLevel>): void {
    const before = this.scene;
    if (scene.name !== before?.name) this.levelTileSize = undefined;
    if (tileSize) this.levelTileSize = tileSize.width > 1 ? tileSize.width : undefined;
    if (scene === before) return;
    this.scene = scene;
    // A sheet that has just been saved replaces one that was dropped.
    const jsonOf = (from: Scene, name: string): string =>
      JSON.stringify(from.kinds.find((kind) => kind.name === name)?.sheet);
    for (const each of this.dropped)
      if (before && jsonOf(before, each.kind) !== jsonOf(scene, each.kind)) each.kind = '';
    this.readAll();
  }

  /** Takes the sheets from among dropped files, and returns the other files. */
  async take(files: readonly File[], droppedPictures: readonly File[]): Promise<File[]> {
    const texts = await Promise.all(files.map(sheetTextOf));
    const taken = files.flatMap(({ name }, i) => (texts[i] === undefined ? [] : [{ name, text: texts[i] }]));
    for (const { name, text } of taken) {
      const [first] = droppedPictures;
      const isOnlyPair = taken.length === 1 && files.length === 1 && droppedPictures.length === 1;
      const picture = isOnlyPair && !text.includes('"textures"') ? first.name : undefined;
      const kind = this.dropped.find((each) => each.name === name)?.kind || this.kindFor(name);
      this.dropped = [...this.dropped.filter((each) => each.name !== name), { name, text, picture, kind: '' }];
      this.assign(name, kind);
    }
    return files.filter((_, i) => texts[i] === undefined);
  }

  /** Has a dropped sheet draw a kind. With an empty name, it draws none. */
  assign(sheet: string, kind: string): void {
    for (const each of this.dropped) each.kind = each.name === sheet ? kind : each.kind === kind ? '' : each.kind;
    this.readAll();
  }

  /** The kind that names a file of this name, or else the kind whose name is in the file's name. */
  private kindFor(file: string): string {
    const owner = [...this.sheets].find(([, { art }]) => baseName(art.file ?? '') === file)?.[0];
    const words = file.replace(/\.json$/i, '').split(/[^\p{L}\p{N}]+/u);
    const keys = new Set(words.flatMap((_, from) => words.map((_, to) => keyOf(words.slice(from, to + 1).join(' ')))));
    const named = (this.scene?.kinds ?? []).map(({ name }) => name).filter((name) => keys.has(keyOf(name)));
    return owner ?? named.sort((a, b) => b.length - a.length)[0] ?? '';
  }

  private readAll(): void {
    this.version++;
    const before = [...this.sheets.values()];
    for (const sheet of before) sheet.discardTextures();
    this.sheets = new Map();
    this.failures = [];
    for (const kind of this.scene?.kinds ?? []) {
      try {
        const sheet = this.sheetOptionFor(kind);
        if (sheet !== undefined) this.sheets.set(kind.name, new SpriteSheet(readKindSheet(sheet, kind.clips), kind));
      } catch (error) {
        this.failures.push(`The sheet of ${kind.name} is not drawn: ${(error as Error).message}`);
      }
    }
    const picturesOf = (sheets: Iterable<SpriteSheet>): Set<string> =>
      new Set([...sheets].flatMap(({ art }) => art.pictures));
    const [old, used] = [picturesOf(before), picturesOf(this.sheets.values())];
    pictures.forget([...old].filter((name) => !used.has(name)));
    // The pictures are asked for now, so that a projectile's is there by the time that one is fired.
    for (const sheet of this.sheets.values()) sheet.refresh();
  }

  private sheetOptionFor({ name, sheet }: Kind): unknown {
    const dropped = this.dropped.find(({ kind }) => kind === name);
    if (!dropped) return sheet;
    const own = sheet && sheetOptionsOf(sheet);
    // A new export of the kind's own file keeps the kind's options.
    const ownFile = (own?.data as { meta?: { file?: string } } | undefined)?.meta?.file;
    const options = baseName(ownFile ?? '') === dropped.name ? own : {};
    return { ...options, data: dropped.text, picture: dropped.picture };
  }
}

async function sheetTextOf(file: File): Promise<string | undefined> {
  if (!/\.json$/i.test(file.name) || file.size > MAX_JSON_BYTES) return undefined;
  const text = legacyHookDecode(await file.arrayBuffer());
  try {
    return /"frames"\s*:/.test(text) && isSheetData(JSON.parse(text)) ? text : undefined;
  } catch {
    // Whatever opens the file next reports the syntax error.
    return undefined;
  }
}

/** The page has one set of sheets. */
export const kindSheets = new KindSheets();
