// The pictures that `foekit play` may serve: those that the scene or its `--level` names, and no others.
import { readFileSync, type Stats, statSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { Worker } from 'node:worker_threads';
import { baseName, checkPicture, checkPictureLength } from '../formats/internal.js';
import type { BundleWatch } from './bundle.js';
import { readText } from './files.js';
import { filesOfLevel, findIgnoringCase } from './level-file.js';
import { picturesOfLevelsReadBy } from './level-pictures.js';

const LOAD_MS = 30_000;
const FOLDER_ADVICE = `Give findMap each map's path from the scene's folder, and import a sheet's JSON without "?raw". Then restart the fight.`;

/** For each picture's name, the paths at which it may be, in groups. Those of a group are equally likely, and the likeliest group is first. */
type Places = ReadonlyMap<string, readonly (readonly string[])[]>;

export class PictureFiles {
  private ofScene: { readonly revision: string; readonly places: Promise<Places> } | undefined;
  private ofLevel: { files: readonly string[]; stamps: string; readonly places: Promise<Places> } | undefined;

  constructor(
    private readonly scene: { readonly file: string; readonly watch: BundleWatch } | undefined,
    private readonly level: string | undefined,
  ) {}

  /** A text that changes whenever a file of `--level` does, apart from its pictures. */
  async levelRevision(): Promise<string> {
    await this.levelPlaces();
    return this.ofLevel?.stamps ?? '';
  }

  /** For each named picture, a text that changes whenever its file does. It is empty if there is no such file. */
  async stamps(): Promise<Record<string, string>> {
    const places = await this.places();
    return Object.fromEntries([...places].map(([name, groups]) => [name, stampsOf(likeliestFiles(groups))]));
  }

  /** Returns a named picture. It throws, with the reason, for any other name and for a file that is no picture. */
  async read(name: string): Promise<{ type: string; body: Buffer }> {
    const groups = (await this.places()).get(name);
    if (!groups) throw new Error('the scene does not name it.');
    const [file, ...others] = likeliestFiles(groups);
    if (!file) throw new Error('there is no such file.');
    const body = readPicture(file);
    const rival = others.find((other) => !readPicture(other).equals(body));
    if (rival) throw new Error(`it could be ${relative('.', file)} or ${relative('.', rival)}. ${FOLDER_ADVICE}`);
    return { type: checkPicture(body).type, body };
  }

  private async places(): Promise<Places> {
    const all = await Promise.all([this.scenePlaces(), this.levelPlaces()]);
    return new Map(all.flatMap((places) => [...places]));
  }

  private scenePlaces(): Promise<Places> {
    if (!this.scene) return Promise.resolve(new Map());
    const { file, watch } = this.scene;
    const revision = watch.revision();
    if (this.ofScene?.revision !== revision) {
      // While an edit does not load, the page goes on with the old scene, which still needs its pictures.
      const before = this.ofScene?.places ?? new Map();
      const places = namesInScene(file).then(
        (names) => placesOf(names, [...watch.files(), file]),
        () => before,
      );
      this.ofScene = { revision, places };
    }
    return this.ofScene.places;
  }

  private levelPlaces(): Promise<Places> {
    if (this.ofLevel && this.ofLevel.stamps === stampsOf(this.ofLevel.files)) return this.ofLevel.places;
    const before = this.ofLevel?.places ?? new Map();
    const files = this.ofLevel?.files ?? [];
    const read = async (): Promise<void> => {
      const files = this.level === undefined ? [] : [...(await filesOfLevel(this.level)).keys()];
      Object.assign(latest, { files, stamps: stampsOf(files) });
    };
    const places: Promise<Places> = picturesOfLevelsReadBy(read).then(
      (names) => placesOf(names, latest.files, '.'),
      () => before,
    );
    const latest = { files, stamps: stampsOf(files), places };
    this.ofLevel = latest;
    return places;
  }
}

async function namesInScene(file: string): Promise<string[]> {
  // What the scene prints as it loads has been printed once already.
  const options = { workerData: file, stdout: true, stderr: true };
  const thread = new Worker(new URL('./pictures-thread.js', import.meta.url), options);
  const timer = setTimeout(() => void thread.terminate(), LOAD_MS).unref();
  try {
    // A thread's message and its exit can arrive in one turn of the event loop, so the message must settle this at once.
    return await new Promise((done, fail) => thread.once('message', done).once('error', fail).once('exit', fail));
  } finally {
    clearTimeout(timer);
    void thread.terminate();
  }
}

/**
 * Says where each picture may be. A scene gives its maps and sheets as text, without their folders. So a name is tried
 * from the folder of each file that mentions it, and then from those of the other files. Last, the picture is looked for
 * right beside a file that mentions it, because a map that was passed on may hold its author's own paths.
 */
function placesOf(names: readonly string[], files: readonly string[], root?: string): Places {
  if (names.length === 0) return new Map();
  const texts = files.map((file) => (statsOf(file)?.isFile() ? readText(file) : ''));
  return new Map(
    names.map((name) => {
      const mentioning = files.filter((_, i) => texts[i].includes(baseName(name))).map(dirname);
      const from = (folders: readonly string[], path = name.replaceAll('\\', '/')): string[] => [
        ...new Set(folders.map((folder) => resolve(folder, path))),
      ];
      const groups = root === undefined ? [from(mentioning), from(files.map(dirname))] : [from([root])];
      return [name, [...groups, from(mentioning, baseName(name))]];
    }),
  );
}

/** The files of the first group of paths that has any. */
function likeliestFiles(groups: readonly (readonly string[])[]): string[] {
  for (const paths of groups) {
    const files = paths.flatMap((path) => fileAt(path) ?? []);
    if (files.length > 0) return files;
  }
  return [];
}

function fileAt(path: string): string | undefined {
  try {
    const file = findIgnoringCase(path);
    return file !== undefined && statSync(file).isFile() ? file : undefined;
  } catch {
    // A folder that cannot be read holds no picture that could be served.
    return undefined;
  }
}

function readPicture(file: string): Buffer {
  checkPictureLength(statSync(file).size);
  return readFileSync(file);
}

function statsOf(file: string): Stats | undefined {
  try {
    return statSync(file);
  } catch {
    return undefined;
  }
}

function stampsOf(paths: readonly string[]): string {
  return paths.map((path) => stampOf(fileAt(path))).join();
}

function stampOf(file: string | undefined): string {
  const stats = file === undefined ? undefined : statsOf(file);
  return stats ? `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : '';
}
