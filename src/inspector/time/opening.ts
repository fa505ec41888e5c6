import { isFoekitError, isRecord, parseStored, refuse } from '../../core/index.js';
import type { Scene } from '../../world/index.js';
import { projectReplay, type Simulation } from '../../world/internal.js';
import { Recording } from './recording.js';

/** A long replay lets the page draw after this many of its seconds. */
const CHECKPOINTS_AT_A_TIME = 30;

/** Makes a recording of a save or a replay, and leaves it at its last tick. The notes say where it is not the file's. */
export async function openRecording(
  scene: Scene,
  given: unknown,
  budget: number,
): Promise<{ recording: Recording; notes: string[] }> {
  const file = typeof given === 'string' ? parseStored(given, 'the file') : given;
  const format = isRecord(file) ? file.format : undefined;
  if (format === 'foekit-save')
    return { recording: new Recording((await scene.restore(file)) as Simulation, budget), notes: [] };
  if (format !== 'foekit-replay') refuse('save', scene.name, 'this is neither a save of a world nor a replay.');

  let recording!: Recording;
  let checkpoints = 0;
  let start: number | undefined;
  const { divergence } = await projectReplay(scene, file, {
    step(_, input, edits) {
      try {
        return recording.record(input, edits);
      } catch (error) {
        // The recording has marked it, and it may be the very thing that the replay was made to show.
        if (isFoekitError(error) && error.kind === 'hook') return [];
        throw error;
      }
    },
    resume(world, reason) {
      start ??= world.tick;
      if (recording) recording.jump(world);
      else recording = new Recording(world, budget);
      if (reason) recording.mark('divergence', reason);
    },
    rest: () => (++checkpoints % CHECKPOINTS_AT_A_TIME ? undefined : new Promise((resolve) => setTimeout(resolve))),
  });
  // Play cannot go on from a save that does not open, so that has no mark yet.
  if (divergence && !recording.marks.some(({ tick, type }) => type === 'divergence' && tick === divergence.tick)) {
    recording.marks.push({ tick: divergence.tick, type: 'divergence', text: divergence.reason });
    recording.marks.sort((a, b) => a.tick - b.tick);
  }
  const { first } = recording.history;
  const notes = [
    divergence && `The replay differs at tick ${divergence.tick}: ${divergence.reason}`,
    first !== start && `The replay is longer than the history's budget, so it is shown from tick ${first} on.`,
  ];
  return { recording, notes: notes.filter((note) => typeof note === 'string') };
}
