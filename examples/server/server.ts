import { readFileSync } from 'node:fs';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { WebSocketServer } from 'ws';
import { hostFight } from './fight.js';

const MOST_PLAYERS = 16;

const here = (name: string): string => fileURLToPath(new URL(name, import.meta.url));
const [script] = buildSync({ entryPoints: [here('page.ts')], bundle: true, format: 'esm', write: false }).outputFiles;
const files = new Map([
  ['/', { type: 'text/html', text: readFileSync(here('index.html'), 'utf8') }],
  ['/page.js', { type: 'text/javascript', text: script.text }],
]);

/** Another site could point a name of its own at this address. */
function isForUs({ headers }: IncomingMessage): boolean {
  return /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(headers.host ?? '');
}

const server = createServer((request, response) => {
  const file = files.get(request.url?.split('?')[0] ?? '');
  if (!isForUs(request)) response.writeHead(403).end('Open this page as 127.0.0.1 or localhost.');
  else if (!file) response.writeHead(404).end('Not found.');
  else response.writeHead(200, { 'content-type': `${file.type}; charset=utf-8` }).end(file.text);
});

const sockets = new WebSocketServer({ noServer: true, maxPayload: 1024 });
server.on('upgrade', (request, stream, head) => {
  const refuse = (status: string): void => {
    stream.on('error', () => {}).end(`HTTP/1.1 ${status}\r\nConnection: close\r\n\r\n`, () => stream.destroy());
  };
  // Browsers let any site's page open a WebSocket to any address, so it is for the server to ask whose page it is.
  if (!isForUs(request) || request.headers.origin !== `http://${request.headers.host}`) refuse('403 Forbidden');
  else if (sockets.clients.size >= MOST_PLAYERS) refuse('503 Service Unavailable');
  else
    sockets.handleUpgrade(request, stream, head, (socket) =>
      hostFight(socket).catch((error) => {
        console.error(error);
        socket.terminate();
      }),
    );
});

server.listen(Number(process.env.PORT ?? 0), '127.0.0.1', () => {
  console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
});
