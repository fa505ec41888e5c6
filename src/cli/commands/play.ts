import { relative, sep } from 'node:path';
import type { Command } from 'commander';
import { isFoekitError } from '../../core/index.js';
import { resolveBot } from '../../lab/internal.js';
import { bundleForBrowser } from '../bundle.js';
import { withFileInErrors } from '../errors.js';
import { readJson, readText } from '../files.js';
import { assetsOf, findNear } from '../game-files.js';
import { isScene, type LoadedScene, loadScene, sceneOfReplay } from '../load-scene.js';
import {
  BOT_NAMES_HELP,
  loadLevelFlag,
  numberWhere,
  type SceneFlags,
  startOptions,
  watchdogOption,
  withSceneOptions,
} from '../options.js';
import { paint, print } from '../output.js';
import { setUpSeconds, withWatchdog } from '../runners/watchdog.js';
import { DEFAULT_PORT, servePlayground } from '../server.js';

interface PlayFlags extends SceneFlags {
  readonly port?: number;
  readonly bot?: string;
  readonly replay?: string;
  readonly watchdog: number;
  readonly open: boolean;
}

export function addPlay(program: Command): void {
  const port = numberWhere(
    'a port from 0 to 65535',
    (value) => Number.isInteger(value) && value >= 0 && value <= 65_535,
  );
  withSceneOptions(
    program
      .command('play')
      .description('play a scene or a game in the browser')
      .argument('[scene]', "a built-in name, or your file (default: duel, or the replay's)"),
  )
    .option('--port <n>', `the port to listen on (default: ${DEFAULT_PORT}, or any that is free)`, port)
    .option('--bot <name>', `watch a bot play: ${BOT_NAMES_HELP}`)
    .option('--replay <file>', 'open a replay on the timeline')
    .addOption(watchdogOption())
    .option('--no-open', 'only print the address')
    .action(play);
}

async function play(nameOrFile: string | undefined, flags: PlayFlags): Promise<void> {
  const { scene, file } = await sceneToPlay(nameOrFile, flags);
  // The scene is started and bundled here first, because an error is easier to read in the terminal than in the page.
  if (flags.bot !== undefined) resolveBot(flags.bot, scene);
  const start = await startOptions(scene, flags);
  await withWatchdog(setUpSeconds(flags.watchdog), async (heartbeat) =>
    (await scene.withHeartbeat(heartbeat).start(start)).close?.(),
  );
  if (file) await bundleForBrowser(file);

  const { spawn, seed, bot, set, replay } = flags;
  const gameFile = isScene(scene) ? undefined : file;
  const page = gameFile && findNear(gameFile, 'index.html');
  // The files are read for each request, so that reloading the page shows the latest edit.
  const launch = async () => ({
    scene: scene.name,
    source: file && relative('.', file).replaceAll(sep, '/'),
    level: await loadLevelFlag(flags).then((level) => level && { ...level, tiles: [...level.tiles] }),
    spawn,
    replay,
    page: page && readText(page),
  });
  const ownGame = gameFile === undefined ? undefined : { assets: assetsOf(scene, gameFile) };
  const origin = await servePlayground({
    port: flags.port,
    sceneFile: file,
    replayFile: replay,
    ownGame,
    level: start.level?.name,
    launch,
  });
  const query = new URLSearchParams({
    ...(!ownGame && { scene: scene.name }),
    ...(seed !== undefined && { seed: String(seed) }),
    ...(bot && { bot }),
    ...set,
  });
  const url = `${origin}/${query.size > 0 ? `?${query}` : ''}`;
  print(`${paint.cyan(url)}\nPress Ctrl-C to stop.`);
  if (!flags.open) return;
  const { default: open } = await import('open');
  // Without a browser to open, the printed address is enough.
  await open(url).then(
    (browser) => browser.on('error', () => {}),
    () => {},
  );
}

async function sceneToPlay(
  nameOrFile: string | undefined,
  { replay: replayFile, watchdog }: PlayFlags,
): Promise<LoadedScene> {
  if (replayFile === undefined) return loadScene(nameOrFile ?? 'duel');
  const data = readJson(replayFile);
  const loaded = await (nameOrFile ? loadScene(nameOrFile) : sceneOfReplay(data, replayFile, 'Give it after "play".'));
  await withFileInErrors(replayFile, () =>
    withWatchdog(watchdog, (heartbeat) => loaded.scene.withHeartbeat(heartbeat).playReplay(data)),
  ).catch((error) => {
    // A replay in which a hook throws is still opened, and the timeline marks the tick.
    if (!isFoekitError(error) || error.kind !== 'hook') throw error;
  });
  return loaded;
}
