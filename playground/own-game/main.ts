// The page that `foekit play` serves for a game of the user's own.
import type { OwnGame } from 'foekit/game';
import { inspectGame } from 'foekit/inspector';
import { fetchRevision, importOwnFile, sourceLineOf, watchEdits } from '../game/user-code.js';

/** The arguments of `foekit play` that are not in the URL. */
interface GameCommandLine {
  readonly source: string;
  readonly replay?: string;
  /** The text of the game's own index.html, if it has one. */
  readonly page?: string;
}

async function start(): Promise<void> {
  const { source, replay, page = '' }: GameCommandLine = JSON.parse(await textAt('./launch.json'));
  const { seed = '1', bot, ...set } = Object.fromEntries(new URLSearchParams(location.search));
  if (!/^-?\d+$/.test(seed)) throw new Error(`The seed must be a whole number, not "${seed}".`);
  addNamedElements(page);
  const game = (await importOwnFile(source)) as OwnGame;
  document.title = `${game.name} · foekit`;
  await inspectGame(game, { seed: Number(seed), set, bot, source, replay: replay && (await textAt('./replay.json')) });
}

async function textAt(address: string): Promise<string> {
  const response = await fetch(address);
  const text = await response.text();
  if (!response.ok) throw new Error(text);
  return text;
}

/** A game may look for its canvas, or for the canvas's parent, by an id. So each element that has one gets an empty copy. */
function addNamedElements(page: string): void {
  const { body } = new DOMParser().parseFromString(page, 'text/html');
  for (const original of Array.from(body.querySelectorAll('[id]:not(script)'))) {
    const copy = document.body.appendChild(document.createElement(original.localName));
    copy.id = original.id;
    if (original instanceof HTMLCanvasElement) Object.assign(copy, { width: original.width, height: original.height });
    else if (original.matches('div, main, section')) copy.className = 'parent';
    else copy.hidden = true;
  }
}

function showFailure(error: unknown): void {
  console.error(error);
  const lines = [
    'The game does not start.',
    error instanceof Error ? error.message : String(error),
    sourceLineOf(error),
  ];
  const textContent = lines.filter(Boolean).join('\n\n');
  document.body.replaceChildren(
    Object.assign(document.createElement('p'), { className: 'failure', role: 'alert', textContent }),
  );
}

// A game's modules can hold state, so after an edit the whole page is loaded again.
void fetchRevision().then((revision) => {
  if (revision) void watchEdits(revision, () => location.reload());
  return start().catch(showFailure);
});
