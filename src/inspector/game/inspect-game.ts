import { h, render } from 'preact';
import type { Settings } from '../../brain/index.js';
import { development, inArgument, refuse } from '../../core/index.js';
import { type GameSpec, isGame, type OwnGame } from '../../game/internal.js';
import { createShadowRoot } from '../containers.js';
import { type Inspector, mountInspector } from '../mount.js';
import type { Timeline } from '../timeline.js';
import { GameBar, Notices } from '../ui/game-bar.js';
import { Keyboard, type KeyCommand, keyBindingsFor, Pointer } from './input.js';
import { layOutPage } from './page-layout.js';
import { GameSession } from './session.js';

/** The fight that `inspectGame` opens with. */
export interface InspectGameOptions {
  /** The seed of every random choice. Default 1. */
  readonly seed?: number;
  /** New values for the game's tunables. */
  readonly set?: Settings;
  /** The name of a built-in or a declared bot, which plays in place of the player. */
  readonly bot?: string;
  /** A replay of this game, as an object or as JSON text. It opens paused, at its first tick. */
  readonly replay?: unknown;
  /** The path of the file that defines the game. Downloaded replays carry it, so that `foekit replay` finds the game. */
  readonly source?: string;
}

const MAX_FRAME_SECONDS = 1;

/**
 * Runs a game of your own on this page, with the inspector and its timeline beside it. Call it in place of starting the
 * game yourself. It resolves once the fight has started, and `unmount` stops the game and gives the page back.
 *
 * @example
 * ```ts
 * import type { OwnGame } from 'foekit/game';
 * import { inspectGame } from 'foekit/inspector';
 *
 * declare const game: OwnGame; // from defineGame() or phaserGame()
 *
 * await inspectGame(game, { seed: 7, bot: 'average' });
 * ```
 */
export async function inspectGame(game: OwnGame, options: InspectGameOptions = {}): Promise<Inspector<number>> {
  const definition: GameSpec =
    isGame(game) && !game.catalog
      ? game
      : inArgument.wrong(game, 'inspectGame', 'a game made by defineGame() or phaserGame()');
  inArgument.record(options, 'inspectGame', ['seed', 'set', 'bot', 'replay', 'source']);
  const { replay, source, ...setup } = options;
  if (source !== undefined) inArgument.text(source, 'inspectGame › source');
  if (typeof document === 'undefined' || !document.body)
    refuse('argument', 'inspectGame', 'it needs a page. Call it in a browser, once the page has a body.');

  // An engine measures the page as it starts, so the page is laid out first.
  const layout = layOutPage();
  const roots = { bar: createShadowRoot(layout.areas.bar), notices: createShadowRoot(layout.areas.notices) };
  render(h('p', { class: 'empty' }, `${game.name} is starting.`), roots.bar);
  let session: GameSession;
  try {
    session = await GameSession.start(definition, {
      ...setup,
      input: (fight) => ({ ...keyboard.nextInput(), pointer: pointer.nextPoint(fight) }),
      onError: console.error,
    });
  } catch (error) {
    layout.remove();
    throw error;
  }

  const plugin = development();
  if (plugin) plugin.scheduleReload = (reload) => session.reloadEnemies(reload);

  const listening = new AbortController();
  const { signal } = listening;
  const bindings = keyBindingsFor(game.controls, game.keys);
  const keyboard = new Keyboard(
    bindings,
    { onControl: () => session.playOn(), onCommand: (command) => runCommand(session, command) },
    signal,
  );
  // A click may be meant only to focus the window. So a click does not resume from a past tick, which would discard the
  // recorded future.
  const pointer = new Pointer(() => session.timeline.tick === session.timeline.last && session.playOn(), signal);
  const openFile = async (file: File): Promise<void> => session.open(await file.text());
  onFileDrop(openFile, signal);
  addEventListener('blur', () => session.timeline.paused || pausePlayer(session), { signal });
  const { panel, time } = layout.areas;
  const inspector = mountInspector(session.timeline as unknown as Timeline, { panel, timeline: time });

  let lastFrameAt: number | undefined;
  const frame = (now: number): void => {
    request = requestAnimationFrame(frame);
    session.frame(Math.min(Math.max(now - (lastFrameAt ?? now), 0) / 1000, MAX_FRAME_SECONDS));
    lastFrameAt = now;
    layout.fitCanvases();
    render(h(GameBar, { session, bindings, source, openFile }), roots.bar);
    render(h(Notices, { session }), roots.notices);
  };
  let request = requestAnimationFrame(frame);
  if (replay !== undefined) await session.open(replay);

  const { unmount } = inspector;
  return Object.assign(inspector, {
    unmount(): void {
      cancelAnimationFrame(request);
      listening.abort();
      if (plugin) plugin.scheduleReload = undefined;
      unmount();
      for (const root of Object.values(roots)) render(null, root);
      layout.remove();
      void session.timeline.close();
    },
  });
}

function runCommand(session: GameSession, command: KeyCommand): void {
  if (command === 'pause') session.timeline.paused = !session.timeline.paused;
  else if (command === 'restart') void session.restart();
  else if (command === 'mute') session.isMuted = !session.isMuted;
  else session.stepOneTick(command);
}

/** Pauses live play when the window loses the focus. A bot or a recording keeps playing. */
function pausePlayer({ timeline, botName }: GameSession): void {
  if (botName === undefined && timeline.tick === timeline.last) timeline.paused = true;
}

/** Opens a file that is dropped anywhere on the page. By default the browser would navigate to the file. */
function onFileDrop(open: (file: File) => void, signal: AbortSignal): void {
  const allow = (event: DragEvent): void => {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
  };
  const drop = (event: DragEvent): void => {
    const file = event.dataTransfer?.files[0];
    allow(event);
    if (file) open(file);
  };
  addEventListener('dragover', allow, { signal });
  addEventListener('drop', drop, { signal });
}
