// Reads what to play from the page's URL and from the arguments of `foekit play`.
import { scenes } from 'foekit/scenes';
import type { Scene, StartOptions } from 'foekit/world';
import { botNamesOf, hasBot } from './fight.js';
import { receiveLevel, type SentLevel } from './given-level.js';
import { importOwnScene } from './user-code.js';

/** The arguments of `foekit play` that are not in the URL. */
interface CommandLine {
  readonly scene?: string;
  readonly source?: string;
  readonly replay?: string;
  readonly level?: SentLevel;
  readonly spawn?: Readonly<Record<string, string>>;
}

/** What the page was asked to play. */
export interface LaunchOptions {
  readonly scenes: readonly Scene[];
  readonly scene: Scene;
  /** The path of the user's file, if there is one. Its scene is the first of `scenes`. */
  readonly source: string | undefined;
  readonly options: StartOptions;
  /** The file to open at once. */
  readonly replay: File | undefined;
  /** The name of the bot that plays in place of the player. */
  readonly bot: string | undefined;
}

export async function readLaunch(query: URLSearchParams): Promise<LaunchOptions> {
  const response = await fetch('./launch.json');
  if (response.status === 500) throw new Error(await response.text());
  const given: CommandLine = response.ok ? await response.json() : {};
  const own = given.source ? await importOwnScene(given.source) : undefined;
  const all = own ? [own, ...scenes.filter(({ name }) => name !== own.name)] : scenes;

  const {
    scene: name = own?.name ?? given.scene ?? all[0].name,
    seed = '1',
    bot,
    ...tunables
  } = Object.fromEntries(query);
  const scene = all.find((each) => each.name === name);
  if (!scene) throw new Error(`There is no scene "${name}". Try ${all.map((each) => each.name).join(' or ')}.`);
  if (!/^-?\d+$/.test(seed)) throw new Error(`The seed must be a whole number, not "${seed}".`);

  if (bot !== undefined && !hasBot(scene, bot))
    throw new Error(`There is no bot "${bot}". Try ${botNamesOf(scene).join(', ')}.`);

  const { level, spawn, replay } = scene === own || (!own && name === given.scene) ? given : ({} as CommandLine);
  return {
    scenes: all,
    scene,
    source: given.source,
    options: {
      seed: Number(seed),
      set: tunables,
      spawn,
      level: level && (await receiveLevel(level)),
    },
    replay: replay ? new File([await (await fetch('./replay.json')).blob()], replay) : undefined,
    bot,
  };
}
