import { isFoekitError } from '../../../core/index.js';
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
} from '../../../game/internal.js';
import { type BotName, resolveBot } from '../../bots/index.js';
import { listed } from '../../words.js';
import { type Finding, SEPARATOR } from '../finding.js';
import { addSubject, type Subject } from '../subject.js';
import { blame, type Shown } from './blame.js';
import { type Sightings, Tracker } from './coverage.js';
import { FlickerWatch } from './flicker.js';
import { SKEWS, skewed } from './outside.js';
import { type Divergence, Rewinder } from './rewinder.js';
import type { Stage, Staging } from './staging.js';

/** How one run is played. */
export interface Plan extends Stage {
  readonly start: FightSetup & { readonly seed: number };
  readonly bot: BotName;
  readonly staging: Staging;
}

/** A world's run goes on for this many seconds after it is won or lost, to see the deaths. */
const AFTERMATH = 2;

/** One short run, watched. */
export class Trial {
  /** How many ticks it has played for the first time. */
  ticks = 0;
  game: LiveGame | undefined;
  private traced: GameTraceEntry[] = [];
  private isReplaying = false;
  private divergence: Divergence | undefined;
  private mismatch: Mismatch | undefined;
  private readonly tracker: Tracker;
  private readonly flickers: FlickerWatch;

  /** In a game of the user's own, each kind with a brain is added to `subjects` when it first appears. */
  constructor(
    private readonly definition: GameSpec,
    private readonly plan: Plan,
    private readonly subjects: Subject[],
    private readonly seen: Sightings,
  ) {
    this.tracker = new Tracker(subjects, seen);
    this.flickers = new FlickerWatch(definition.ticksPerSecond);
  }

  async run(): Promise<Finding[]> {
    const { name } = this.definition;
    const findings: (Finding & { readonly tick: number })[] = [];
    try {
      const game = await this.definition.start({ ...this.plan.start, trace: (entry) => this.hear(entry) });
      this.game = game;
      await (isStaged(game) ? this.runWorld(game) : this.runOwnGame(game));
    } catch (error) {
      this.mismatch = mismatchIn(error);
      // A scene that cannot start as it was asked to is bad input, and what is not our error is not a hook's.
      if (!isFoekitError(error) || (error.kind !== 'hook' && !this.game && !this.mismatch)) throw error;
      if (!this.mismatch) findings.push(thrown(error, name, this.game?.tick ?? 0));
    } finally {
      this.game?.close?.();
    }
    if (this.divergence) findings.push(strayed(this.divergence, name));
    const hero = this.subjects.find(({ isHero }) => isHero);
    const isHeros = ({ where }: Finding): boolean => hero?.parts.some((part) => part.where === where) ?? false;
    findings.push(...this.flickers.findings.filter((finding) => !isHeros(finding)));

    const { start, bot, staging } = this.plan;
    const meddling = staging.about && this.game?.setHealth ? `, with ${staging.about}` : '';
    const inRun = findings.map((finding) => ({
      ...finding,
      message: `at tick ${finding.tick} (seed ${start.seed}, ${bot} bot${meddling}), ${finding.message}`,
      seed: start.seed,
      bot,
    }));
    if (!this.mismatch) return inRun;
    // It may have been found with random inputs before the run began, so it names no seed or bot.
    const { kind = name, message, tick } = this.mismatch;
    return [...inRun, { rule: 'outside-state', severity: 'error', where: kind, message, tick }];
  }

  private async runWorld(world: StagedGame): Promise<void> {
    const start = world.staging.savedState();
    const bot = resolveBot(this.plan.bot, this.definition).start(world);
    const rewinder = new Rewinder(world, (input) => this.play(world, input));
    let lastTick = this.plan.ticks;
    while (this.ticks < lastTick) {
      this.ticks++;
      if (this.divergence) this.play(world, bot(world) as Input);
      else rewinder.step(bot(world) as Input);
      this.noteOutlived(world);
      if (world.outcome) lastTick = Math.min(lastTick, this.ticks + AFTERMATH * this.definition.ticksPerSecond);
      if (this.divergence || !(rewinder.isFull || this.ticks === lastTick)) continue;
      this.isReplaying = true;
      this.divergence = rewinder.compare();
      this.isReplaying = false;
    }
    this.divergence = (await this.startAgain(start)) ?? this.divergence;
  }

  /** Such a game is not played past its outcome, as it may then go on to a menu in which it lists no actors. */
  private async runOwnGame(game: LiveGame): Promise<void> {
    for (const entry of this.traced.splice(0)) this.hear(entry);
    const bot = resolveBot(this.plan.bot, this.definition).start(game);
    while (this.ticks < this.plan.ticks && !game.outcome) {
      this.ticks++;
      const answer = bot(game);
      this.play(game, answer instanceof Promise ? await answer : answer);
      this.noteOutlived(game);
    }
    this.mismatch = await game.verifier?.findMismatch();
  }

  private noteOutlived({ actors }: LiveGame): void {
    for (const { kind, brain, health } of actors) if (health > 0 && brain?.done) this.seen.outlived.add(kind);
  }

  private play(game: LiveGame, input: Input): Shown {
    this.traced = [];
    if (game.setHealth) this.plan.staging.meddle?.(game, this.plan);
    const effects = game.step(input);
    return [...this.traced, ...effects];
  }

  private hear(entry: GameTraceEntry): void {
    const { game } = this;
    const actor = game?.actor(entry.actor);
    this.traced.push(entry);
    if (!this.definition.catalog) {
      // The entries of the start are heard again once there is a game in which to look their actors up.
      if (!game) return;
      if (actor) addSubject(this.subjects, game, actor);
    }
    if (!this.isReplaying) this.flickers.follow(entry, this.tracker.follow(entry, actor?.health !== 0));
  }

  /** No rewind goes back before the start, so the hooks that run there are compared by starting twice. */
  private async startAgain(first: SavedState): Promise<Divergence | undefined> {
    for (const skew of SKEWS) {
      const { starting, read } = skewed(skew, (read) => ({ starting: this.definition.start(this.plan.start), read }));
      const state = ((await starting) as StagedGame).staging.savedState();
      const found = blame(
        { state: first, shown: [] },
        { state, shown: [] },
        first.actors.map(({ id }) => id),
      );
      if (found || read.size === 0) return found && { ...found, tick: 0, read: [...read], states: [] };
    }
    return undefined;
  }
}

function thrown(error: Error, scene: string, tick: number): Finding & { tick: number } {
  const [, where = scene, problem = error.message] = /^(.*?): (.*)$/s.exec(error.message) ?? [];
  const mend = error.cause === undefined ? '' : `${/[.?!]$/.test(problem) ? '' : '.'} Mend that code.`;
  // The finding gives the tick itself.
  return {
    rule: 'hook-threw',
    severity: 'error',
    where: where.replace(/ › tick \d+/, ''),
    message: problem + mend,
    tick,
    error,
  };
}

function strayed({ actor, what, tick, read, states }: Divergence, scene: string): Finding & { tick: number } {
  const who = actor
    ? `${actor.kind} ${actor.id}${states.length > 0 ? ` in ${states.join(SEPARATOR)}` : ''}`
    : 'the scene';
  const cause =
    read.length > 0
      ? `The run calls ${listed(read)}. Use the "random" and "time" that hooks are given.`
      : 'It goes by something that a rewind does not restore, such as a variable outside a hook. Keep that in "memory", and replace lists there whole.';
  const message = `${who} came out differently when played again: ${what}. ${cause}`;
  return { rule: 'outside-state', severity: 'error', where: actor?.kind ?? scene, message, tick };
}
