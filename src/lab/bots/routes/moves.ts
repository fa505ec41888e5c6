// The moves that take the hero from one track to another. A jumping path is planned for a body that can jump and steer
// with any strength, but the hero has only buttons. So each move is tried on a stand-in that has his buttons.
import { type Level, Tile } from '../../../level/index.js';
import {
  applyGravity,
  canClimbAt,
  DROP_NUDGE,
  groundUnder,
  hazardTouching,
  moveInSideView,
  moveOnLadder,
  moveWithPlatforms,
  platformUnder,
  SKIN,
  walkBox,
} from '../../../level/internal.js';
import {
  clampTo,
  heightOn,
  isAboard,
  middleOf,
  type PlatformGraph,
  spotAfter,
  type Track,
} from '../../../nav/internal.js';

/** The hero, as far as a route depends on him. */
export interface Pose {
  readonly x: number;
  readonly y: number;
  readonly vy: number;
  readonly onFloor: boolean;
  readonly climbing: boolean;
}

/** The buttons of one tick. `across` is -1 for left and 1 for right, and `climb` is -1 for up and 1 for down. */
export interface Buttons {
  readonly across: number;
  readonly climb?: number;
  /** A `drop` is a jump with down held, which goes through a one-way floor. */
  readonly press?: 'jump' | 'drop';
}

/** Where a move should end. On a ledge, the hero steers for `x`. */
export interface Landing {
  readonly track: Track;
  readonly x: number;
}

/** The hero starts in one of several ways, holds `side` until he has been in the air for `seconds`, and then steers to land. */
interface Move {
  readonly start: 'walk' | 'jump' | 'jumpAtEdge' | 'drop' | 'climbDown';
  readonly side: number;
  readonly seconds: number;
}

const MAX_MOVE_SECONDS = 4;
/** In tiles. A landing is aimed this far in from the end of a ledge. */
const LANDING_INSET = 0.6;
/** In tiles. The hero takes hold of a ladder when he is this near to its middle. */
export const LADDER_REACH = 0.3;
/** How long the hero may put off steering, as shares of the time that a jump rises for. */
const DELAYS = [0.3, 0.6, 1, 1.5];

export class MoveFinder {
  /** A copy of the level, whose time the stand-in can set. */
  private readonly level: Level & { time: number };

  /** @param dt The length of a tick, in seconds. */
  constructor(
    readonly graph: PlatformGraph,
    level: Level,
    private readonly dt: number,
  ) {
    this.level = { ...level, time: 0 };
  }

  /** The way in which to steer for an x. It is 0 where a step would not bring the hero nearer. */
  toward(from: number, to: number): number {
    return Math.abs(to - from) <= this.graph.stats.speed * this.dt * 0.6 ? 0 : Math.sign(to - from);
  }

  /** The way in which to climb for a y. The hero stops a little above it, so that he can step onto a floor there. */
  towardHeight(from: number, to: number): number {
    return from > to + SKIN ? -1 : Number(from < to - this.heightTolerance);
  }

  private get heightTolerance(): number {
    return Math.max(this.graph.stats.climbSpeed * this.dt * 1.2, 0.15);
  }

  /** The tracks that the hero is on. There are two where he has a foot on each, and none in the air. */
  tracksAt({ x, y, onFloor, climbing }: Pose, time: number): Track[] {
    if (!onFloor && !climbing) return [];
    const { graph, level } = this;
    const { width, height } = graph.stats;
    const box = { x, y, width, height };
    level.time = time;
    const near = graph.ledges.at(box, width / 2 + 0.1, climbing ? this.heightTolerance : width / 2);
    const ledge = near && (!climbing || y <= heightOn(near, x) + SKIN) ? near : undefined;
    const platform = climbing ? undefined : platformUnder(level, box);
    const isOffLedge = !ledge || Math.abs(y - heightOn(ledge, x)) > SKIN || x !== clampTo(ledge, x);
    const ride = platform && (isOffLedge || isAboard(level, platform, box)) ? graph.ride(platform.index) : undefined;
    const ladder = climbing ? graph.ladders.at(box, 1) : undefined;
    return [ladder, ride, ride && isOffLedge ? undefined : ledge].filter((track) => track !== undefined);
  }

  /** Whether a track is near enough for a move to it to be worth trying. */
  isInRange({ x, y, vy, onFloor, climbing }: Pose, track: Track, time: number): boolean {
    const { speed, gravity, jumpSpeed } = this.graph.stats;
    const launch = onFloor || climbing ? jumpSpeed : -vy;
    const block = track.type === 'ride' ? track.platform.blockAt(time) : undefined;
    const nearest = track.type === 'ladder' ? track.x : clampTo(block ?? (track as Track & { type: 'ledge' }), x);
    const drift = track.type === 'ride' ? track.platform.definition.speed : 0;
    const lowest = track.type === 'ride' ? track.platform.bounds.bottom : track.bottom;
    const seconds = (launch + Math.sqrt(launch * launch + 2 * gravity * (lowest - y + 0.1))) / gravity;
    const runUp = onFloor ? (platformUnder(this.level, { ...this.graph.stats, x, y })?.definition.width ?? 0) : 0;
    return Math.abs(nearest - x) <= (speed + drift) * seconds + runUp + 2;
  }

  /**
   * Returns the first buttons of a move that ends at a landing, if any move does.
   *
   * @param time The level's time. Without it, moving platforms are ignored.
   */
  findMove(pose: Pose, landing: Landing, time: number | undefined, jumpsFirst = false): Buttons | undefined {
    const side = Math.sign(this.aimOf(landing, time ?? 0) - pose.x) || 1;
    for (const move of this.movesFrom(pose, side, jumpsFirst, landing.track.type === 'ride')) {
      const buttons = this.tryMove(pose, move, landing, time);
      if (buttons) return buttons;
    }
    return undefined;
  }

  private *movesFrom({ onFloor, climbing }: Pose, side: number, jumpsFirst: boolean, isRide: boolean): Iterable<Move> {
    const { jumpSpeed, gravity, dropsThrough } = this.graph.stats;
    const rise = jumpSpeed / gravity || 0.4;
    const variants = (start: Move['start']): Move[] => [
      { start, side, seconds: 0 },
      ...(isRide ? [side, 0] : [0, -side, side]).flatMap((held) =>
        (isRide ? [1] : DELAYS).map((share) => ({ start, side: held, seconds: share * rise })),
      ),
    ];
    if (!onFloor && !climbing) return yield* variants('walk');
    const jumps: Move[] = jumpSpeed > 0 ? [...variants('jump'), { start: 'jumpAtEdge', side, seconds: 0 }] : [];
    if (jumpsFirst) yield* jumps;
    yield { start: 'walk', side, seconds: 0 };
    if (climbing) yield { start: 'climbDown', side: 0, seconds: 0 };
    else if (dropsThrough) yield { start: 'drop', side: 0, seconds: 0 };
    yield { start: 'walk', side: -side, seconds: 0 };
    if (!jumpsFirst) yield* jumps;
  }

  private aimOf({ track, x }: Landing, time: number): number {
    if (track.type !== 'ledge') return track.type === 'ladder' ? track.x : middleOf(track.platform, time).x;
    const inset = Math.min(LANDING_INSET, (track.right - track.left) / 2);
    return clampTo({ left: track.left + inset, right: track.right - inset }, x);
  }

  /** Plays a move on the stand-in, and returns its first buttons if it ends safely at the landing. */
  private tryMove(pose: Pose, move: Move, landing: Landing, start: number | undefined): Buttons | undefined {
    const { graph, dt } = this;
    const { width, height, avoidsHazards } = graph.stats;
    const level = start === undefined ? { ...this.level, platforms: undefined } : this.level;
    const body = { x: pose.x, y: pose.y, vy: pose.vy, onFloor: pose.onFloor, climbing: pose.climbing, width, height };
    const { track } = landing;
    let first: Buttons | undefined;
    let airTime = 0;
    for (let tick = 0; tick * dt < MAX_MOVE_SECONDS && body.y <= level.height; tick++) {
      const time = (start ?? 0) + tick * dt;
      const { x, y } = body;
      level.time = time;
      const isSupported = body.onFloor || body.climbing;
      const buttons = isSupported
        ? this.buttonsToStart(level, body, move)
        : this.buttonsInAir(body, airTime < move.seconds ? move.side : undefined, landing, time);
      if (!buttons) return undefined;
      first ??= buttons;
      if (!this.step(level, body, buttons)) return undefined;
      if (avoidsHazards && hazardTouching(level, { ...body, width: width + 0.1 })) return undefined;
      if (!body.onFloor && !body.climbing) {
        airTime += dt;
        continue;
      }
      const isThere = this.tracksAt(body, time + dt).includes(track);
      if (isThere) return track.type !== 'ride' || track.isSafe[spotAfter(track, time).index] ? first : undefined;
      if (airTime > 0 || (body.x === x && body.y === y)) return undefined;
    }
    return undefined;
  }

  private buttonsToStart(level: Level, body: StandIn, { start, side }: Move): Buttons | undefined {
    if (start === 'walk') return { across: side };
    if (start === 'climbDown') return { across: 0, climb: 1 };
    if (start === 'drop') return groundUnder(level, body) === Tile.oneWay ? { across: 0, press: 'drop' } : undefined;
    if (start === 'jump') return { across: side, press: 'jump' };
    const ahead = { ...body };
    walkBox(level, ahead, side * this.graph.stats.speed * this.dt * 2);
    return groundUnder(level, ahead) === Tile.empty ? { across: side, press: 'jump' } : { across: side };
  }

  private buttonsInAir(body: Pose, side: number | undefined, landing: Landing, time: number): Buttons {
    const { track } = landing;
    const isAtLadder =
      track.type === 'ladder' &&
      Math.abs(body.x - track.x) < LADDER_REACH &&
      body.y > track.top &&
      body.y <= track.bottom;
    return { across: side ?? this.toward(body.x, this.aimOf(landing, time)), climb: isAtLadder ? -1 : 0 };
  }

  /** Moves the stand-in and the level's time through one tick. It returns false if a platform crushes the stand-in. */
  private step(level: Level & { time: number }, body: StandIn, { across, climb = 0, press }: Buttons): boolean {
    const { dt } = this;
    const { speed, gravity, jumpSpeed, climbSpeed } = this.graph.stats;
    const since = level.time;
    if (press === 'jump') Object.assign(body, { vy: -jumpSpeed, climbing: false });
    else if (press === 'drop') {
      const vy = Math.max(platformUnder(level, body)?.descentAt(since) ?? 0, 0);
      Object.assign(body, { y: body.y + DROP_NUDGE, vy, onFloor: false });
    } else body.climbing ||= climb !== 0 && body.vy >= -climbSpeed && canClimbAt(level, body, climb);
    level.time += dt;
    if (moveWithPlatforms(level, body, since, !body.climbing)) return false;
    if (body.climbing) {
      body.vy = climb * climbSpeed;
      body.climbing = moveOnLadder(level, body, across * climbSpeed * dt, body.vy * dt);
    } else moveInSideView(level, body, across * speed * dt, applyGravity(body, gravity, dt));
    return true;
  }
}

type StandIn = { -readonly [Key in keyof Pose]: Pose[Key] } & { readonly width: number; readonly height: number };
