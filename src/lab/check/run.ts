// Plays one of `check`'s short fights, and watches it for errors, flicker and state that a rewind misses.
import { isFoekitError } from '../../core/index.js';
import {
  type FightSetup,
  type GameSpec,
  type GameTraceEntry,
  type Input,
  isStaged,
  type LiveGame,
  type Mismatch,
  mismatchIn,
  type SavedState,
  type StagedGame,
} from '../../game/internal.js';
import { type BotName, resolveBot } from '../bots/index.js';
import { addKindOf, type KindInfo } from '../parts.js';
import { listed, PATH_SEPARATOR } from '../text.js';
import { type Coverage, CoverageTracker } from './coverage.js';
import {
  findDifference,
  type Nondeterminism,
  RewindChecker,
  SKEWS,
  type TickOutput,
  withSkewedClocks,
} from './determinism.js';
import type { Finding, RunFinding } from './finding.js';
import { FlickerDetector } from './flicker.js';
import type { Intervention, InterventionContext } from './interventions.js';

/** How one run is played. */
export interface RunConfig extends InterventionContext {
  readonly start: FightSetup & { readonly seed: number };
  readonly bot: BotName;
  readonly intervention: Intervention;
}

/** A world's run goes on for this many seconds after it is won or lost, so that death states are covered. */
const SECONDS_AFTER_OUTCOME = 2;

/** One short fight. It adds to the coverage, and returns the findings about what happened in it. */
export class CheckRun {
  /** How many ticks have been played, not counting those that were played again after a rewind. */
  ticks = 0;
  game: LiveGame | undefined;
  private traced: GameTraceEntry[] = [];
  private isReplaying = false;
  private nondeterminism: Nondeterminism | undefined;
  private mismatch: Mismatch | undefined;
  private readonly tracker: CoverageTracker;
  private readonly flickers: FlickerDetector;

  /** In a user's game, each kind that has a brain is added to `kindInfos` when it first appears. */
  constructor(
    private readonly definition: GameSpec,
    private readonly config: RunConfig,
    private readonly kindInfos: KindInfo[],
    private readonly coverage: Coverage,
  ) {
    this.tracker = new CoverageTracker(kindInfos, coverage);
    this.flickers = new FlickerDetector(definition.ticksPerSecond);
  }

  async play(): Promise<Finding[]> {
    const { name } = this.definition;
    const findings: RunFinding[] = [];
    try {
      const game = await this.definition.start({ ...this.config.start, trace: (entry) => this.onTrace(entry) });
      this.game = game;
      await (isStaged(game) ? this.runWorld(game) : this.runOwnGame(game));
    } catch (error) {
      this.mismatch = mismatchIn(error);
      // Two errors are thrown on rather than reported: one from bad start options, and one that is not a foekit error.
      if (!isFoekitError(error) || (error.kind !== 'hook' && !this.game && !this.mismatch)) throw error;
      if (!this.mismatch) findings.push(errorFinding(error, name, this.game?.tick ?? 0));
    } finally {
      this.game?.close?.();
    }
    if (this.nondeterminism) findings.push(nondeterminismFinding(this.nondeterminism, name));
    const heroParts = this.kindInfos.flatMap(({ isHero, parts }) => (isHero ? parts : []));
    const isInHeroBrain = ({ where }: Finding): boolean => heroParts.some((part) => part.where === where);
    findings.push(...this.flickers.findings.filter((finding) => !isInHeroBrain(finding)));

    const { start, bot, intervention } = this.config;
    const description = intervention.about && this.game?.setHealth ? `, with ${intervention.about}` : '';
    const inRun = findings.map((finding) => ({
      ...finding,
      message: `at tick ${finding.tick} (seed ${start.seed}, ${bot} bot${description}), ${finding.message}`,
      seed: start.seed,
      bot,
    }));
    if (!this.mismatch) return inRun;
    // The mismatch may have been found with random inputs before the run began, so this finding names no seed or bot.
    const { kind = name, message, tick } = this.mismatch;
    return [...inRun, { rule: 'outside-state', severity: 'error', where: kind, message, tick }];
  }

  private async runWorld(world: StagedGame): Promise<void> {
    const start = world.staging.savedState();
    const bot = resolveBot(this.config.bot, this.definition).start(world);
    const checker = new RewindChecker(world, (input) => this.step(world, input));
    let lastTick = this.config.ticks;
    while (this.ticks < lastTick) {
      this.ticks++;
      if (this.nondeterminism) this.step(world, bot(world) as Input);
      else checker.step(bot(world) as Input);
      this.noteFinishedBrains(world);
      if (world.outcome)
        lastTick = Math.min(lastTick, this.ticks + SECONDS_AFTER_OUTCOME * this.definition.ticksPerSecond);
      if (this.nondeterminism || !(checker.isFull || this.ticks === lastTick)) continue;
      this.isReplaying = true;
      this.nondeterminism = checker.compare();
      this.isReplaying = false;
    }
    this.nondeterminism = (await this.compareStarts(start)) ?? this.nondeterminism;
  }

  /** A user's game is not played past its outcome, because it may then go to a menu in which it lists no actors. */
  private async runOwnGame(game: LiveGame): Promise<void> {
    for (const entry of this.traced.splice(0)) this.onTrace(entry);
    const bot = resolveBot(this.config.bot, this.definition).start(game);
    while (this.ticks < this.config.ticks && !game.outcome) {
      this.ticks++;
      const answer = bot(game);
      this.step(game, answer instanceof Promise ? await answer : answer);
      this.noteFinishedBrains(game);
    }
    this.mismatch = await game.verifier?.findMismatch();
  }

  private noteFinishedBrains({ actors }: LiveGame): void {
    for (const { kind, brain, health } of actors) if (health > 0 && brain?.done) this.coverage.finishedAlive.add(kind);
  }

  private step(game: LiveGame, input: Input): TickOutput {
    this.traced = [];
    if (game.setHealth) this.config.intervention.beforeTick?.(game, this.config);
    const effects = game.step(input);
    return [...this.traced, ...effects];
  }

  private onTrace(entry: GameTraceEntry): void {
    const { game } = this;
    const actor = game?.actor(entry.actor);
    this.traced.push(entry);
    if (!this.definition.catalog) {
      // Entries from the start are handled again later, when there is a game in which to look up their actors.
      if (!game) return;
      if (actor) addKindOf(this.kindInfos, game, actor);
    }
    if (!this.isReplaying) this.flickers.follow(entry, this.tracker.follow(entry, actor?.health !== 0));
  }

  /**
   * No rewind goes back before the start, so the hooks that run at the start are checked by starting again and
   * comparing.
   */
  private async compareStarts(first: SavedState): Promise<Nondeterminism | undefined> {
    for (const skew of SKEWS) {
      const { starting, read } = withSkewedClocks(skew, (read) => ({
        starting: this.definition.start(this.config.start),
        read,
      }));
      const state = ((await starting) as StagedGame).staging.savedState();
      const ids = first.actors.map(({ id }) => id);
      const found = findDifference({ state: first, output: [] }, { state, output: [] }, ids);
      if (found || read.size === 0) return found && { ...found, tick: 0, read: [...read], states: [] };
    }
    return undefined;
  }
}

function errorFinding(error: Error, scene: string, tick: number): RunFinding {
  const [, place = scene, problem = error.message] = /^(.*?): (.*)$/s.exec(error.message) ?? [];
  const advice = error.cause === undefined ? '' : `${/[.?!]$/.test(problem) ? '' : '.'} Mend that code.`;
  // The finding gives the tick itself.
  const where = place.replace(/ › tick \d+/, '');
  return { rule: 'hook-threw', severity: 'error', where, message: problem + advice, tick, error };
}

function nondeterminismFinding({ actor, what, tick, read, states }: Nondeterminism, scene: string): RunFinding {
  const who = actor
    ? `${actor.kind} ${actor.id}${states.length > 0 ? ` in ${states.join(PATH_SEPARATOR)}` : ''}`
    : 'the scene';
  const cause =
    read.length > 0
      ? `The run calls ${listed(read)}. Use the "random" and "time" that hooks are given.`
      : 'It goes by something that a rewind does not restore, such as a variable outside a hook. Keep that in "memory", and replace lists there whole.';
  const message = `${who} came out differently when played again: ${what}. ${cause}`;
  return { rule: 'outside-state', severity: 'error', where: actor?.kind ?? scene, message, tick };
}
