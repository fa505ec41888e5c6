// The controls above a user's game, and the notes about that game below the panel.
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { botNamesOf } from '../../lab/internal.js';
import { type KeyBindings, type KeyCommand, keyText } from '../game/input.js';
import type { GameSession } from '../game/session.js';

const COMMAND_TEXTS: Readonly<Record<KeyCommand, string>> = {
  pause: 'pause',
  back: 'tick back',
  forward: 'tick on',
  restart: 'restart',
  mute: 'mute',
};
const SEEDS = 100_000;
/** The browser may read a download's data for a while after the click. */
const DOWNLOAD_MS = 60_000;

interface GameBarProps {
  readonly session: GameSession;
  readonly bindings: KeyBindings;
  readonly source: string | undefined;
  readonly openFile: (file: File) => void;
}

export function GameBar({ session, bindings, source, openFile }: GameBarProps): JSX.Element {
  const { game, timeline, phase, botName, isMuted } = session;
  const chooser = useRef<HTMLInputElement>(null);
  const choose = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    const file = currentTarget.files?.[0];
    // Without this, choosing the same file again would send no event.
    currentTarget.value = '';
    if (file) openFile(file);
  };
  const download = (): Promise<void> =>
    session.replay().then(
      (replay) => saveAs(`${game.definition.name}.replay.json`, { source, ...replay }),
      (error) => session.fail(error, 'The replay cannot be made.'),
    );
  return (
    <section class="bar" aria-label="Fight" data-phase={phase} data-tick={timeline.tick} aria-busy={timeline.isBusy}>
      <header>
        <b>{game.definition.name}</b>
        <select
          aria-label="Played by"
          value={botName ?? ''}
          onChange={({ currentTarget }) => session.handOver(currentTarget.value || undefined)}
        >
          <option value="">played by you</option>
          {botNamesOf(game.definition).map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <button type="button" onClick={() => session.restart()}>
          Restart
        </button>
        {/* While a game starts, Math.random belongs to the game. */}
        <button
          type="button"
          onClick={() => session.restart(1 + (crypto.getRandomValues(new Uint32Array(1))[0] % SEEDS))}
        >
          New seed
        </button>
        <button type="button" onClick={download}>
          Get replay
        </button>
        <button type="button" onClick={() => chooser.current?.click()}>
          Open a replay
        </button>
        <input ref={chooser} type="file" hidden onChange={choose} />
        <button type="button" aria-pressed={isMuted} onClick={() => Object.assign(session, { isMuted: !isMuted })}>
          Mute
        </button>
      </header>
      <p>
        <output>
          Seed {game.seed}. {statusOf(session, bindings)}
        </output>
      </p>
      <ul aria-label="Keys">
        {[...bindings.controls].map(([control, keys]) => (
          <KeyHint key={control} keys={keys} text={control} />
        ))}
        {[...bindings.commands].map(
          ([command, key]) => key && <KeyHint key={key} keys={[key]} text={COMMAND_TEXTS[command]} />,
        )}
      </ul>
    </section>
  );
}

function KeyHint({ keys, text }: { readonly keys: readonly string[]; readonly text: string }): JSX.Element {
  return (
    <li>
      {[...new Set(keys.map(keyText))].map((key) => (
        <kbd key={key}>{key}</kbd>
      ))}
      {text}
    </li>
  );
}

function statusOf({ phase, game, timeline, botName }: GameSession, { commands }: KeyBindings): string {
  const pauseKey = commands.get('pause');
  const play = pauseKey ? keyText(pauseKey) : 'Play';
  if (phase === 'starting') return 'The game is starting.';
  if (phase === 'failed') return 'Something went wrong. The panel says what.';
  if (timeline.isBusy) return 'The game is restarting in order to rewind, or a bot is thinking.';
  if (game.outcome) return `The fight is ${game.outcome}.`;
  if (phase === 'playing') return timeline.tick < timeline.last ? 'This is the recording.' : '';
  if (phase === 'stopped') return `It has stopped at a breakpoint. Press ${play} to go on.`;
  if (botName) return `It is paused. Press ${play} to go on.`;
  if (timeline.tick < timeline.last) return `Press ${play} to watch the recording, or move to play on from here.`;
  return phase === 'ready' ? 'Move to begin.' : 'It is paused. Move to go on.';
}

export function Notices({ session: { problem, notes } }: { readonly session: GameSession }): JSX.Element | null {
  if (!problem && notes.length === 0) return null;
  return (
    <section class="notices" aria-label="Notes">
      {problem && <p role="alert">{problem}</p>}
      {notes.map((note) => (
        <p key={note} role="note">
          {note}
        </p>
      ))}
    </section>
  );
}

function saveAs(name: string, content: object): void {
  const href = URL.createObjectURL(new Blob([JSON.stringify(content)], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
