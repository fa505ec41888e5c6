// Stand-ins for the ways in which a page loads files. They read the disk, and a file arrives when `deliverFiles` is
// next called.
import { resolveObjectURL } from 'node:buffer';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { imageSize } from 'image-size';
import { foekitError, isFoekitError } from '../../../core/index.js';
import { findPathIgnoringCase, runningEnvironment } from '../../../game/internal.js';
import { STATELESS } from '../snapshots.js';

type LoadCallback = ((event: object) => void) | null;

const PAGE_ORIGIN = 'http://game.invalid';

/** The folder of each running game's assets. */
const folders = new WeakMap<object, string>();
const deliveries: (() => void)[] = [];
/** Why each address could not be loaded, the last time that it was tried. */
const failures = new Map<string, string>();

export function readAssetsFrom(folder: string): void {
  folders.set(runningEnvironment() as object, folder);
  // Any deliveries that are still waiting belong to a game whose start has failed.
  deliveries.length = 0;
}

export function deliverFiles(): boolean {
  const hasAny = deliveries.length > 0;
  while (deliveries.length > 0) deliveries.shift()?.();
  return hasAny;
}

export function explainFailure(address: string): string {
  return failures.get(address) ?? 'Phaser could not read it.';
}

/** A running game's stepper delivers its files. Any other file arrives by itself, as it would in a browser. */
function deliverLater(delivery: () => void): void {
  if (runningEnvironment()) deliveries.push(delivery);
  else queueMicrotask(delivery);
}

function recordFailure(address: string, reason: string): undefined {
  failures.set(address, reason);
  return undefined;
}

function isOnAnotherServer({ protocol, origin }: URL): boolean {
  return protocol !== 'file:' && protocol !== 'data:' && origin !== PAGE_ORIGIN;
}

function readAsset(address: string): Buffer | undefined {
  const [, encoding, data] = /^data:[^,]*?(;base64)?,(.*)/s.exec(address) ?? [];
  if (data !== undefined) return encoding ? Buffer.from(data, 'base64') : Buffer.from(decodeURIComponent(data));
  const url = new URL(address, PAGE_ORIGIN);
  const onlyDisk = 'foekit reads assets only from the disk. Put a copy among your assets, and load that.';
  if (isOnAnotherServer(url)) return recordFailure(address, onlyDisk);
  const folder = folders.get(runningEnvironment() ?? folders) ?? '.';
  const file = url.protocol === 'file:' ? fileURLToPath(url) : join(folder, decodeURIComponent(url.pathname));
  try {
    return readFileSync(findPathIgnoringCase(file, { existsSync, readdirSync }));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code !== 'ENOENT') return recordFailure(address, `${file} cannot be read: ${message}.`);
    const advice = 'Add the file, or set "assets" to the folder that the game\'s addresses start from.';
    return recordFailure(address, `There is no file ${file}. ${advice}`);
  }
}

/**
 * The `fetch` that a game's code gets. A request to another server is never sent and never settles, so that bots do not
 * post their scores. The result is not a real `Response`, which would take real time to read.
 */
export async function fetchInGame(request: string | URL | Request): Promise<object> {
  const address = typeof request === 'object' && 'url' in request ? request.url : String(request);
  if (isOnAnotherServer(new URL(address, PAGE_ORIGIN))) return new Promise(() => {});
  const found = readAsset(address);
  const bytes = new Uint8Array(found ?? []);
  const text = async (): Promise<string> => new TextDecoder().decode(bytes);
  return {
    ok: found !== undefined,
    status: found ? 200 : 404,
    url: address,
    headers: new Headers(),
    text,
    // With no file there is nothing to parse, and a failure that the game does not catch would end the process.
    json: async () => (found ? JSON.parse(await text()) : new Promise(() => {})),
    arrayBuffer: async () => bytes.buffer,
    blob: async () => new Blob([bytes]),
  };
}

/** An object that loads one address, and then calls `onload` or `onerror`. */
abstract class DiskLoader {
  readonly [STATELESS] = true;
  onload: LoadCallback = null;
  onerror: LoadCallback = null;
  protected address = '';
}

/** As much of XMLHttpRequest as Phaser's loader uses. */
export class DiskRequest extends DiskLoader {
  readyState = 0;
  status = 0;
  responseType = '';
  response: unknown;
  responseText = '';

  open(_method: string, address: string | URL): void {
    this.address = String(address);
  }

  setRequestHeader(): void {}
  overrideMimeType(): void {}
  abort(): void {}

  send(): void {
    const bytes = readAsset(this.address);
    deliverLater(() => {
      Object.assign(this, { readyState: 4, status: bytes ? 200 : 404 });
      if (!bytes) return this.onerror?.({ target: this });
      try {
        this.response = this.responseOf(bytes);
        this.onload?.({ target: this });
      } catch (error) {
        if (!(error instanceof SyntaxError) || isFoekitError(error)) throw error;
        throw foekitError('definition', this.address, `this asset is not valid JSON: ${error.message}.`);
      }
    });
  }

  private responseOf(bytes: Buffer): unknown {
    if (this.responseType === 'arraybuffer') return new Uint8Array(bytes).buffer;
    if (this.responseType === 'blob') return new Blob([new Uint8Array(bytes)]);
    this.responseText = new TextDecoder().decode(bytes);
    return this.responseType === 'json' ? JSON.parse(this.responseText) : this.responseText;
  }
}

/** An image that has a size and no pixels. */
export class DiskImage extends DiskLoader {
  width = 0;
  height = 0;
  naturalWidth = 0;
  naturalHeight = 0;
  complete = false;

  get src(): string {
    return this.address;
  }

  set src(address: string) {
    this.address = address;
    // Phaser loads an SVG file by way of a blob, which Node cannot read at once.
    const blob = address.startsWith('blob:') ? resolveObjectURL(address) : undefined;
    if (blob) void blob.arrayBuffer().then((bytes) => this.receive(Buffer.from(bytes)));
    else this.receive(readAsset(address));
  }

  removeAttribute(): void {}

  private receive(bytes: Buffer | undefined): void {
    const size = bytes && this.sizeOf(bytes);
    deliverLater(() => {
      if (!size) return this.onerror?.({ target: this });
      const { width, height } = size;
      Object.assign(this, { width, height, naturalWidth: width, naturalHeight: height, complete: true });
      this.onload?.({ target: this });
    });
  }

  private sizeOf(bytes: Buffer): { width: number; height: number } | undefined {
    try {
      return imageSize(bytes);
    } catch {
      return recordFailure(
        this.address,
        'The file is not an image. If it is kept in Git LFS, fetch its contents first.',
      );
    }
  }
}

/**
 * Nothing is drawn, so a font is never read. A real promise would settle too late for a scene that starts in a fight.
 */
export class StubFontFace {
  readonly [STATELESS] = true;

  load(): object {
    const then = (onLoad: () => void): Promise<void> => {
      deliverLater(onLoad);
      return Promise.resolve();
    };
    return { then, catch: () => this.load() };
  }
}
