// Opens a save or a replay as a recording for the timeline.
import { blamingSave, isFoekitError, isRecord, parseStored, refuse } from '../../core/index.js';
import { GAME_REPLAY_FORMAT, type GameSpec, openReplay } from '../../game/internal.js';
import { FightRecording } from './recording.js';

/** While a long replay is being opened, the page gets to draw after this many checkpoints, which are a second apart. */
const CHECKPOINTS_PER_YIELD = 30;

/** Parses a save or a replay. A replay of a user's game is checked in full, because opening it ends the present fight. */
export function checkedFile(definition: GameSpec, given: unknown): { readonly format?: unknown } {
  const file = typeof given === 'string' ? parseStored(given, 'the file') : given;
  const format = isRecord(file) ? file.format : undefined;
  if (definition.restore) {
    if (format !== 'foekit-save' && format !== 'foekit-replay')
      refuse('save', definition.name, 'this is neither a save of a world nor a replay.');
  } else if (format === GAME_REPLAY_FORMAT) blamingSave(() => openReplay(definition, file));
  else refuse('save', definition.name, 'this is not a replay of a game of your own.');
  return file as { readonly format?: unknown };
}

/**
 * Makes a recording from a checked file, and leaves the recording at its last tick. The notes say where the recording
 * differs from the file.
 */
export async function openRecording(
  definition: GameSpec,
  file: { readonly format?: unknown },
  budget: number,
): Promise<{ recording: FightRecording; notes: string[] }> {
  if (definition.restore && file.format === 'foekit-save')
    return { recording: new FightRecording(await definition.restore(file), budget), notes: [] };

  let recording!: FightRecording;
  let checkpoints = 0;
  let start: number | undefined;
  const { divergence } = await definition.playReplay(file, {
    step(_, input, edits) {
      try {
        return recording.record(input, edits);
      } catch (error) {
        // The recording has a marker for this error, and the error may be the very thing that the replay was made to
        // show.
        if (isFoekitError(error) && error.kind === 'hook') return [];
        throw error;
      }
    },
    resume(game, reason) {
      start ??= game.tick;
      if (recording) recording.switchGame(game);
      else recording = new FightRecording(game, budget);
      if (reason) recording.addMarker('divergence', reason);
    },
    onCheckpoint: () =>
      ++checkpoints % CHECKPOINTS_PER_YIELD ? undefined : new Promise((resolve) => setTimeout(resolve)),
  });
  // `resume` is not called for a checkpoint whose save does not open, so that divergence has no marker yet.
  if (divergence && !recording.markers.some(({ tick, type }) => type === 'divergence' && tick === divergence.tick)) {
    recording.markers.push({ tick: divergence.tick, type: 'divergence', text: divergence.reason });
    recording.markers.sort((a, b) => a.tick - b.tick);
  }
  const { first } = recording.history;
  const notes = [
    divergence && `The replay differs at tick ${divergence.tick}: ${divergence.reason}`,
    first !== start && `The replay is longer than the history's budget, so it is shown from tick ${first} on.`,
  ];
  return { recording, notes: notes.filter((note) => typeof note === 'string') };
}
