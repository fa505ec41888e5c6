// The local web server behind `foekit play`.
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join, sep } from 'node:path';
import { lookup } from 'mrmime';
import { refuse } from '../core/index.js';
import { bundleForBrowser, watchBundle } from './bundle.js';
import { packageFile, readText } from './files.js';
import { assetAt } from './game-files.js';
import { filesOfLevel } from './level-file.js';
import { PictureFiles } from './picture-files.js';

export const DEFAULT_PORT = 4747;

interface ServerOptions {
  readonly port: number | undefined;
  readonly sceneFile: string | undefined;
  readonly replayFile: string | undefined;
  /** A game of the user's own has another page, and may have a folder of assets. */
  readonly ownGame: { readonly assets: string | undefined } | undefined;
  /** The full name of the level that `--level` gives. */
  readonly level: string | undefined;
  /** What the page needs to know of the command line. */
  readonly launch: () => Promise<object>;
}

type Routes = Map<string, () => string | Buffer | Promise<string>>;

const LOOPBACK = '127.0.0.1';

/**
 * Serves a fixed list of URLs, the pictures that a scene names, and the assets of a user's game. No request can reach
 * any other file. Returns the server's origin.
 */
export async function servePlayground(options: ServerOptions): Promise<string> {
  const { port, sceneFile, replayFile, ownGame, level, launch } = options;
  const routes: Routes = new Map();
  const folder = packageFile('dist/playground');
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    const file = join(folder, name);
    if (statSync(file).isFile()) routes.set(`/${name.replaceAll(sep, '/')}`, () => readFileSync(file));
  }
  if (ownGame) routes.set('/index.html', () => readFileSync(join(folder, 'game.html')));
  routes.set('/launch.json', async () => JSON.stringify(await launch()));
  if (replayFile) routes.set('/replay.json', () => readText(replayFile));
  const scene = sceneFile === undefined ? undefined : { file: sceneFile, watch: await watchBundle(sceneFile) };
  if (scene) routes.set('/scene.js', () => bundleForBrowser(scene.file));
  routes.set('/revision', () => scene?.watch.revision() ?? '');
  const pictures = new PictureFiles(ownGame ? undefined : scene, level);
  routes.set('/level-revision', () => pictures.levelRevision());
  if (level) routes.set('/level-files.json', async () => JSON.stringify([...(await filesOfLevel(level))]));
  if (!ownGame) routes.set('/pictures.json', async () => JSON.stringify(await pictures.stamps()));

  const server = createServer(async (request, response) => {
    const { status, type, body } = await answer(request, routes, pictures, ownGame?.assets);
    response.writeHead(status, {
      'content-type': /^text\/|json|xml/.test(type) ? `${type}; charset=utf-8` : type,
      'cache-control': 'no-store',
      'x-content-type-options': 'nosniff',
      'cross-origin-resource-policy': 'same-origin',
    });
    response.end(body);
  });
  await listen(server, port);
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`;
}

async function answer(
  { method, url = '', headers }: IncomingMessage,
  routes: Routes,
  pictures: PictureFiles,
  assets: string | undefined,
): Promise<{ status: number; type: string; body: string | Buffer }> {
  const refusal = (status: number, body: string) => ({ status, type: 'text/plain', body });
  // Without this check, another site could point its own host name at this address and read the user's code.
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(headers.host ?? ''))
    return refusal(403, 'Open this page as 127.0.0.1 or localhost.');
  if (method !== 'GET' && method !== 'HEAD') return refusal(405, 'Only GET is served.');
  const path = url.split('?')[0].replace(/^\/$/, '/index.html');
  if (path === '/picture')
    return pictures.read(new URLSearchParams(url.slice(path.length)).get('name') ?? '').then(
      (picture) => ({ status: 200, ...picture }),
      (error: Error) => refusal(404, error.message),
    );
  const asset = assets && assetAt(assets, path);
  const route = routes.get(path) ?? (asset && (() => readFileSync(asset)));
  if (!route) return refusal(404, 'Not found.');
  try {
    return { status: 200, type: lookup(path) ?? 'text/plain', body: await route() };
  } catch (error) {
    return refusal(500, (error as Error).message);
  }
}

async function listen(server: Server, port: number | undefined): Promise<void> {
  try {
    await once(server.listen(port ?? DEFAULT_PORT, LOOPBACK), 'listening');
  } catch (error) {
    if (port === undefined) return listen(server, 0);
    const { code, message } = error as NodeJS.ErrnoException;
    const problem = code === 'EADDRINUSE' ? 'that port is in use' : message;
    refuse('argument', `--port ${port}`, `${problem}. Give another, or 0 for any.`);
  }
}
