import { type Level, type Point, Tile } from '../../level/index.js';
import { groundUnder } from '../../level/internal.js';
import { Flight, type Leap, type Motion, takeOff } from './flight.js';
import { airTime, type Figures, USUAL_TICK } from './jumper.js';
import { gentlestLaunch, waysTo } from './leaps.js';
import { clampTo, Ledges, type Spot, spotNearest } from './ledges.js';
import { proveLeap } from './proof.js';

/** A leap that may be possible. It is tried out only when a search has a use for it. */
export interface Exit {
  readonly type: 'jump' | 'drop' | 'dropThrough';
  readonly from: Spot;
  readonly to: Spot;
  readonly via: number;
  readonly effort: number;
  /** What it costs at least. */
  readonly least: number;
  /** Null once it has been tried, and cannot be done. */
  proof: { readonly leap: Leap; readonly cost: number } | null | undefined;
}

/** Seconds added to each leap, and for each second in the air: where it is as quick, a body walks, or else hops low. */
const EFFORT = { each: 0.05, aloft: 0.2 } as const;
/** No leap is aimed further than this to the side, up or down. A fall straight down may be of any depth. */
const RANGE = { across: 32, up: 32, down: 16 } as const;

/** The links of one level for one body. It fills in as it is asked, and no answer depends on what was asked before. */
export class Chart {
  readonly ledges: Ledges;
  private readonly flight: Flight;
  private readonly exits = new Map<Spot, readonly Exit[]>();

  constructor(
    private readonly level: Level,
    readonly figures: Figures,
    /** The same for the same tiles and figures, in any process. */
    readonly stamp: string,
  ) {
    this.ledges = new Ledges(level, figures);
    this.flight = new Flight(level, figures);
  }

  exitsOf(spot: Spot): readonly Exit[] {
    const exits = this.exits.get(spot) ?? this.findExits(spot);
    this.exits.set(spot, exits);
    return exits;
  }

  prove(exit: Exit): Exit['proof'] {
    if (exit.proof === undefined) exit.proof = this.tryOut(exit);
    return exit.proof;
  }

  /** Whether a body that steers along a leap from here comes down on the ledge where it ends. */
  lands(leap: Leap, start: Motion, dt: number, trail?: Point[]): boolean {
    const ledge = this.ledges.at(leap.to);
    return ledge !== undefined && this.flight.run(leap, ledge, start, { dt }, trail);
  }

  /** Where a body is after each tick of a leap. */
  arcOf(leap: Leap, start = takeOff(leap)): Point[] {
    const trail: Point[] = [];
    this.lands(leap, start, USUAL_TICK, trail);
    return trail;
  }

  /** The spots that a body going up at `launch` could come down on, were nothing in the way. */
  spotsInReach(from: Point, launch: number): Spot[] {
    const { figures, ledges } = this;
    const height = launch > 0 ? (launch * launch) / (2 * figures.gravity) : 0;
    const lowest = Math.min(from.y + RANGE.down, this.level.height);
    const spots: Spot[] = [];
    for (let row = Math.max(Math.ceil(from.y - Math.min(height, RANGE.up)), 0); row <= lowest; row++) {
      const reach = Math.min(figures.speed * airTime(figures, launch, from.y - row) + ledges.grip, RANGE.across);
      for (const ledge of ledges.inRow(row)) {
        if (Math.abs(clampTo(ledge, from.x) - from.x) > reach) continue;
        // Spots are a tile apart, so a long ledge need not be read from its start.
        const first = Math.max(Math.floor(from.x - reach - ledge.left), 0);
        for (let i = first; i < ledge.spots.length && ledge.spots[i].x <= from.x + reach; i++)
          if (ledge.spots[i].x >= from.x - reach) spots.push(ledge.spots[i]);
      }
    }
    const floor = ledges.floorUnder({ x: from.x, y: Math.floor(from.y) + 1 }, figures.width);
    const deep = floor !== undefined && floor > lowest && ledges.at({ x: from.x, y: floor });
    return deep ? [...spots, spotNearest(deep, from.x)] : spots;
  }

  private findExits(from: Spot): Exit[] {
    const { figures, level } = this;
    const { x, y, ledge } = from;
    const exits: Exit[] = [];
    const add = (type: Exit['type'], via: number): void => {
      for (const to of this.spotsInReach({ x: via, y }, type === 'jump' ? figures.jumpSpeed : 0)) {
        if (to.ledge === ledge || (type !== 'jump' && to.y === y)) continue;
        const seconds = airTime(figures, type === 'jump' ? gentlestLaunch(figures, from, to) : 0, y - to.y);
        const effort = EFFORT.each + EFFORT.aloft * seconds;
        const least = Math.max(seconds, Math.abs(to.x - x) / figures.speed) + effort;
        if (least < Infinity) exits.push({ type, from, to, via, effort, least, proof: undefined });
      }
    };
    const groundAt = (at: number): Tile => groundUnder(level, { x: at, y, width: figures.width, height: 1 });
    const { grip } = this.ledges;
    if (from === ledge.spots[0] && groundAt(x - grip) === Tile.empty) add('drop', x - grip);
    if (from === ledge.spots.at(-1) && groundAt(x + grip) === Tile.empty) add('drop', x + grip);
    if (figures.dropsThrough && groundAt(x) === Tile.oneWay) add('dropThrough', x);
    if (figures.jumpSpeed > 0) add('jump', x);
    return exits;
  }

  private tryOut({ type, from, to, via, effort, least }: Exit): Exit['proof'] {
    const { figures, flight } = this;
    for (const leap of waysTo(figures, type, from, via, to)) {
      const seconds = proveLeap(flight, leap, to.ledge);
      if (seconds === undefined) continue;
      // Routes share it, and hand it out.
      for (const part of [leap, leap.from, leap.to]) Object.freeze(part);
      return { leap, cost: Math.max(seconds + effort, least) };
    }
    return null;
  }
}
