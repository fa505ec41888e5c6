// Loads the user's pictures by name, from the local server or from files that were dropped on the page.
import { baseName, checkPicture, checkPictureLength } from '../../src/formats/art/index.js';

const POLL_MS = 300;
/** A decoded pixel takes four bytes, so this comes to 512 MB. */
const MAX_PIXELS_IN_ALL = 2 * 8192 * 8192;

interface Entry {
  picture?: ImageBitmap;
  problem?: string;
  pixels: number;
  /** The server's stamp of the file when it was last asked for. */
  stamp?: string;
  /** Counts the loads, so that a slow one cannot overwrite a later one. */
  loads: number;
}

/**
 * The pictures of the page. Drawing code asks for a picture on each frame, and draws something plain while there is
 * none. When a picture's file is saved, `get` starts to return a new object.
 */
export class Pictures {
  /** Goes up whenever a picture arrives, changes or fails. */
  version = 0;
  private readonly entries = new Map<string, Entry>();
  private readonly dropped = new Map<string, Blob>();
  private isWatching = false;
  private pendingStamps: Promise<Map<string, string> | undefined> | undefined;
  /** While this is true, `get` gives no picture, so that everything has the plain drawing. */
  areHidden = false;

  /**
   * Returns a picture, or undefined while it loads and if it cannot be shown. The name is a path that the scene names,
   * or the `data:` URL of a picture that the scene imports.
   */
  get(name: string): ImageBitmap | undefined {
    if (!this.entries.has(name)) {
      this.entries.set(name, { pixels: 0, loads: 0 });
      void this.load(name);
    }
    return this.areHidden ? undefined : this.entries.get(name)?.picture;
  }

  /** Whether any picture has been loaded. */
  get hasAny(): boolean {
    return [...this.entries.values()].some(({ picture }) => picture);
  }

  toggle(): void {
    this.areHidden = !this.areHidden;
    this.version++;
  }

  /** A sentence for each picture that has been asked for and cannot be shown. */
  get notes(): string[] {
    return [...this.entries].flatMap(([name, { problem }]) =>
      problem ? `${isImported(name) ? 'An imported picture' : name} is not drawn: ${problem}` : [],
    );
  }

  /** Takes dropped files. Each stands for every picture with that file name, in any folder and any letter case. */
  add(files: readonly File[]): void {
    for (const file of files) this.dropped.set(keyOf(file.name), file);
    const keys = new Set(files.map(({ name }) => keyOf(name)));
    for (const name of this.entries.keys()) if (keys.has(keyOf(name))) void this.load(name);
  }

  /** Forgets pictures, with their notes and their share of the limit. One that is asked for again is loaded again. */
  forget(names: readonly string[]): void {
    for (const name of names) this.entries.delete(name);
  }

  private async load(name: string): Promise<void> {
    const entry = this.entries.get(name) as Entry;
    const load = ++entry.loads;
    const result = await this.decode(name, entry).then(
      (picture) => ({ picture, problem: undefined }),
      (error: Error) => ({ picture: undefined, problem: error.message, pixels: 0 }),
    );
    if (load !== entry.loads) return;
    Object.assign(entry, result);
    this.version++;
  }

  private async decode(name: string, entry: Entry): Promise<ImageBitmap> {
    const file = await this.fileOf(name, entry);
    checkPictureLength(file.size);
    const { width, height } = checkPicture(new Uint8Array(await file.arrayBuffer()));
    entry.pixels = width * height;
    if ([...this.entries.values()].reduce((sum, { pixels }) => sum + pixels, 0) > MAX_PIXELS_IN_ALL)
      throw new Error(
        `the pictures are over the limit of ${Math.floor(MAX_PIXELS_IN_ALL / 1e6)} million pixels in all.`,
      );
    return createImageBitmap(file).catch(() => {
      throw new Error('it is damaged.');
    });
  }

  private async fileOf(name: string, entry: Entry): Promise<Blob> {
    if (isImported(name)) return (await fetch(name)).blob();
    const dropped = this.dropped.get(keyOf(name));
    if (dropped) return dropped;
    entry.stamp = (await this.stamps())?.get(name);
    if (!this.isWatching) void this.watch();
    if (entry.stamp === undefined) throw new Error('it was not found. Drop it on the page.');
    const response = await fetch(`./picture?${new URLSearchParams({ name })}`);
    if (!response.ok) throw new Error(await response.text());
    return response.blob();
  }

  /** Asks the server for the stamps of the pictures that it serves. There are none if the server has stopped. */
  private stamps(): Promise<Map<string, string> | undefined> {
    this.pendingStamps ??= fetch('./pictures.json')
      .then(async (response) => new Map(Object.entries<string>(await response.json())))
      .catch(() => undefined)
      .finally(() => {
        this.pendingStamps = undefined;
      });
    return this.pendingStamps;
  }

  /** Loads a picture again whenever its file is saved. The saved file then replaces one that was dropped. */
  private async watch(): Promise<never> {
    this.isWatching = true;
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      const stamps = await this.stamps();
      for (const [name, entry] of this.entries) {
        const stamp = stamps?.get(name);
        if (stamp === undefined || stamp === entry.stamp) continue;
        if (entry.stamp !== undefined) this.dropped.delete(keyOf(name));
        entry.stamp = stamp;
        void this.load(name);
      }
    }
  }
}

function isImported(name: string): boolean {
  return name.startsWith('data:');
}

function keyOf(name: string): string {
  return baseName(name).normalize().toLowerCase();
}

/** The page has one set of pictures, which levels and sprites share. */
export const pictures = new Pictures();
