// Writes a replay's text piece by piece while the fight is played, so that a long replay need not be held in memory.
import { isFoekitError, refuse, StoredSize } from '../../core/index.js';
import { TICKS_PER_SECOND } from '../constants.js';
import type { Effect, Input } from '../types.js';
import { type Checkpoint, checkReplayLength, Recording, type ReplayPart } from './recording.js';

const TICKS_PER_PART = 60 * TICKS_PER_SECOND;

/**
 * The checkpoints make up nearly all of a replay, so they are written as they come. JSON cannot have two lists open at
 * once, so the text of the inputs and the edits is kept until the end.
 */
export class ReplayStream {
  private readonly recording: Recording;
  private readonly size = new StoredSize('replay');
  private readonly inputs: string[] = [];
  private readonly edits: string[] = [];
  /** The checkpoint at which the inputs so far end. It is not written yet, because the world may still be changed at its tick. */
  private closing: Checkpoint;
  private isFull = false;

  /** @param source The scene's file, as the replay should name it. */
  constructor(
    private readonly world: ConstructorParameters<typeof Recording>[0],
    source: string | undefined,
    private readonly write: (text: string) => void,
  ) {
    this.recording = new Recording(world);
    [this.closing] = this.recording.take().checkpoints;
    write(`${this.size.add({ source, ...this.recording.header }).slice(0, -1)},"checkpoints":[`);
  }

  /** It throws once the replay has reached a limit. `end` then closes the replay at the last part that fitted. */
  step(input?: Input): readonly Effect[] {
    const effects = this.recording.step(input);
    if ((this.world.tick - this.recording.firstTick) % TICKS_PER_PART === 0) this.add(this.recording.take());
    return effects;
  }

  /** Writes the rest of the text. That text is a whole replay, even if this throws because the last part did not fit. */
  end(): void {
    try {
      if (!this.isFull) this.add(this.recording.upToNow());
    } finally {
      this.write(`${this.closingText()}],"inputs":[`);
      this.write(this.inputs.join(','));
      this.write(`],"edits":[${this.edits.join(',')}]}\n`);
    }
  }

  private add(part: ReplayPart): void {
    const closing = part.checkpoints[part.checkpoints.length - 1];
    let texts: string[];
    try {
      checkReplayLength(closing.tick - this.recording.firstTick);
      texts = [part.inputs, part.edits, part.checkpoints.slice(0, -1)].map((list) => this.size.add(list).slice(1, -1));
    } catch (error) {
      if (!isFoekitError(error)) throw error;
      this.isFull = true;
      const problem = `it cannot hold any more, so it ends at tick ${this.closing.tick}.`;
      refuse('save', 'replay', `${problem} With more, ${error.message.replace(/^replay: /, '')}`);
    }
    const [inputs, edits, checkpoints] = texts;
    if (inputs) this.inputs.push(inputs);
    if (edits) this.edits.push(edits);
    if (checkpoints) this.write(`${checkpoints},`);
    this.closing = closing;
  }

  /** If the last state does not fit, the replay ends with its hash alone. */
  private closingText(): string {
    try {
      return this.size.add(this.closing);
    } catch (error) {
      if (!isFoekitError(error)) throw error;
      const { tick, hash, state } = this.closing;
      return JSON.stringify({ tick, hash, state: tick === this.recording.firstTick ? state : undefined });
    }
  }
}
