import { type Timeline, timeline } from 'foekit/inspector';
import { type Bot, bots, startBot } from 'foekit/lab';
import type { Point } from 'foekit/level';
import type { Effect, Input, Rect, Scene, View, World } from 'foekit/world';
import { interpolateView } from './interpolation.js';

/** What a fight needs of the page. */
export interface FightListener {
  /** The players' input for the next tick, with one entry for each hero. */
  nextInput(): readonly Input[];
  /** The part of the level that can be seen. */
  areaAround(hero: Point): Rect;
  react(effects: readonly Effect[], view: View, before: View): void;
  /** Called when the world has moved to another tick without playing up to it, as after a seek. */
  jumped(): void;
  failed(error: unknown): void;
}

/**
 * The world keeps running for this long after the fight ends. Any longer, and the idle time would push the fight out of
 * the history.
 */
const TICKS_AFTER_OUTCOME = 150;
/** With more actors than this, the view includes only the actors on screen. */
const MAX_ACTORS_WITHOUT_CULLING = 300;

/** A world on a timeline, played by the player or by a bot. Its view is interpolated between the last two ticks. */
export class LiveFight {
  readonly timeline: Timeline;
  botName: string | undefined;
  private bot: Bot | undefined;
  private viewed: World;
  private before: View;
  private latest: View;
  /** The area that the latest view covers. It is undefined when the view covers the whole level. */
  private area: Rect | undefined;
  private ticksSinceOutcome = 0;

  constructor(
    world: World,
    private readonly listener: FightListener,
  ) {
    this.timeline = timeline(world, {
      input: () => this.nextInput(),
      onStep: (effects) => this.stepped(effects),
      onError: (error) => listener.failed(error),
    });
    this.viewed = world;
    this.latest = this.viewNow();
    this.before = this.latest;
  }

  get world(): World {
    return this.timeline.world;
  }

  get isInThePast(): boolean {
    return this.world.tick < this.timeline.last;
  }

  /** Lets a bot play. Without a name, the player takes over. */
  handOver(botName: string | undefined): void {
    this.botName = botName;
    this.bot = undefined;
  }

  view(): View {
    const { world } = this;
    if (world !== this.viewed || world.tick !== this.latest.tick) this.updateViews(false);
    else if (this.hasAreaResized()) this.before = this.latest = this.viewNow();
    return interpolateView(this.before, this.latest, this.timeline.blend);
  }

  private nextInput(): Input | readonly Input[] {
    const { world } = this;
    // The player's input is read even while a bot plays, so that presses do not pile up.
    const input = this.listener.nextInput();
    if (world.outcome) return {};
    if (!this.botName) return input;
    if (world !== this.viewed) this.bot = undefined;
    if (hasBot(world.scene, this.botName)) this.bot ??= startBot(world, this.botName);
    // A file or an edit can bring a scene that does not declare this bot.
    if (!this.bot) this.handOver(undefined);
    return this.bot ? this.bot(world) : input;
  }

  private stepped(effects: readonly Effect[]): void {
    const { world, viewed, latest } = this;
    const follows = world === viewed && world.tick === latest.tick + 1;
    this.updateViews(follows);
    this.ticksSinceOutcome = world.outcome ? this.ticksSinceOutcome + 1 : 0;
    if (this.ticksSinceOutcome % TICKS_AFTER_OUTCOME === TICKS_AFTER_OUTCOME - 1) this.timeline.paused = true;
    this.listener.react(effects, this.latest, this.before);
  }

  /** Takes a new view. `follows` says whether the world is exactly one tick on from the previous view. */
  private updateViews(follows: boolean): void {
    if (this.world !== this.viewed) this.bot = undefined;
    this.viewed = this.world;
    if (!follows) this.listener.jumped();
    const view = this.viewNow();
    this.before = follows ? this.latest : view;
    this.latest = view;
  }

  /** A hero that the camera keeps in view. */
  private get followedHero(): Point {
    return this.world.heroes.find(({ health }) => health > 0) ?? this.world.hero;
  }

  private viewNow(): View {
    const { world, listener } = this;
    this.area = world.actors.length > MAX_ACTORS_WITHOUT_CULLING ? listener.areaAround(this.followedHero) : undefined;
    return world.view(this.area);
  }

  /** Whether the visible area has changed size. The window can be resized while no tick is played. */
  private hasAreaResized(): boolean {
    const { area, listener } = this;
    const wanted = area && listener.areaAround(this.followedHero);
    return wanted?.width !== area?.width || wanted?.height !== area?.height;
  }
}

/** The names of the built-in bots, and then of the scene's own. */
export function botNamesOf(scene: Scene): string[] {
  return [...new Set([...Object.keys(bots), ...scene.bots.map(({ name }) => name)])];
}

/** Whether a name is that of a bot, or of one bot for each hero, as in `expert+novice`. */
export function hasBot(scene: Scene, name: string): boolean {
  const known = botNamesOf(scene);
  const members = name.split('+');
  return (
    known.includes(name) || (members.length === scene.heroes.length && members.every((each) => known.includes(each)))
  );
}
