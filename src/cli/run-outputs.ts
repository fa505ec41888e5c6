// The trace and the replay of `foekit run`. They go to the disk as the fight is played, and are kept however it ends.
import { storedText } from '../core/index.js';
import { checkGameReplayLength, type GameTraceEntry, type Input, type LiveGame } from '../game/internal.js';
import { ReplayStream, type Simulation } from '../world/internal.js';
import { reportError } from './errors.js';
import { isScene } from './load-scene.js';
import { OutputFile, sourceOfReplay } from './output-file.js';

const TRACED = new Set<GameTraceEntry['event']>(['enter', 'exit', 'start', 'stop', 'spawn', 'remove', 'hit']);

/** Steps a fight, and writes its replay. */
interface ReplayWriter {
  step(input: Input): void;
  end(): void;
}

export class RunOutputs {
  /** The listener for the fight's trace, if a trace is wanted. */
  readonly trace: ((entry: GameTraceEntry) => void) | undefined;
  private traceFile: OutputFile | undefined;
  private replayFile: OutputFile | undefined;
  /** The lines of the present tick. They are written after it, so that a full disk is not blamed on the user's hook. */
  private lines = '';
  private replay: ReplayWriter | undefined;
  private hasStarted = false;

  constructor(
    private readonly files: { readonly trace?: string; readonly record?: string },
    private readonly sceneFile: string | undefined,
  ) {
    // The watchdog ends the process in the middle of a tick, and so may the user's code.
    process.on('exit', this.finishAtExit);
    if (files.trace === undefined) return;
    this.trace = (entry) => {
      if (TRACED.has(entry.event)) this.lines += `${JSON.stringify(entry)}\n`;
    };
  }

  get hasFiles(): boolean {
    return this.traceFile !== undefined || this.replayFile !== undefined;
  }

  /** Whether `finish` may have to wait for the reader of a pipe. */
  get hasStream(): boolean {
    return [this.traceFile, this.replayFile].some((file) => file?.isStream);
  }

  /**
   * Starts to record a fight that will be played up to `lastTick` at most. The temporary files are not made until now, so
   * that Ctrl-C leaves none behind while a game is starting.
   */
  start(game: LiveGame, lastTick: number): void {
    const { trace, record } = this.files;
    if (trace !== undefined) this.traceFile ??= new OutputFile(trace);
    if (record !== undefined) this.replayFile ??= new OutputFile(record);
    if (this.replayFile) this.replay = writerFor(game, lastTick, this.replayFile, this.sceneFile);
    this.hasStarted = true;
  }

  step(game: LiveGame, input: Input): void {
    (this.replay ?? game).step(input);
    if (this.lines !== '') this.writeLines();
  }

  /** Forgets what has been recorded, because the fight is about to be played again from its start. */
  clear(): void {
    this.lines = '';
    this.traceFile?.clear();
    this.replayFile?.clear();
  }

  /**
   * Puts both files in place, or leaves the old ones if the fight never started. A failure of one file does not stop the
   * other from being written.
   *
   * @returns The errors, if there were any.
   */
  finish(): unknown[] {
    process.off('exit', this.finishAtExit);
    const errors: unknown[] = [];
    const attempt = (work: () => void): void => {
      try {
        work();
      } catch (error) {
        errors.push(error);
      }
    };
    const { traceFile, replayFile, replay } = this;
    if (this.hasStarted) {
      // The replay comes first. It is the smaller file, and the trace can be made again from the same run.
      if (replayFile?.isOpen) attempt(() => replay?.end());
      attempt(() => replayFile?.commit());
      attempt(() => this.writeLines());
      attempt(() => traceFile?.commit());
    }
    traceFile?.discard();
    replayFile?.discard();
    return errors;
  }

  private readonly finishAtExit = (): void => this.finish().forEach(reportError);

  private writeLines(): void {
    const { lines } = this;
    this.lines = '';
    this.traceFile?.write(lines);
  }
}

function writerFor(game: LiveGame, lastTick: number, file: OutputFile, sceneFile: string | undefined): ReplayWriter {
  const source = sourceOfReplay(file.name, sceneFile);
  if (isScene(game.definition)) return new ReplayStream(game as Simulation, source, (text) => file.write(text));
  // A game of the user's own keeps its whole history in any case, so that it can be rewound. Its replay is written from that.
  checkGameReplayLength(lastTick);
  const recorder = game.record();
  return {
    step: recorder.step,
    end() {
      try {
        file.write(`${storedText({ source, ...recorder.replay() }, file.name)}\n`);
      } catch (error) {
        file.discard();
        throw error;
      }
    },
  };
}
