// What every contestant's patroller does. It walks its beat and pauses to turn at each end. When the hero comes near it
// winds up and chases him, and when he gets away it rests. A tick either changes its state or updates it.
export const DT = 1 / 60;
export const KINDS = 8;
export const hero = { x: 0 };

/** The numbers of the kind that a file was loaded as. */
export function tuningOf(url) {
  const kind = Number(new URL(url).search.slice(1));
  return { walk: 2 + kind / 4, run: 4 + kind / 2, sight: 3 + kind / 2, turn: 0.25, windUp: 0.5, rest: 1 + kind / 4 };
}

/** For those who add up `DT`, which comes a hair short. */
export const isOver = (timer, seconds) => timer > seconds - 1e-6;

export class Body {
  constructor(index) {
    this.home = ((index * 37) % 1000) / 10 + 0.05;
    this.x = this.home + (index % 7) - 3;
    this.facing = index % 3 ? 1 : -1;
    /** Each state adds its own number on entry, so this tells the states apart as well as counting them. */
    this.entered = 0;
  }

  isNear(range) {
    return Math.abs(hero.x - this.x) < range;
  }

  isAtEnd() {
    return (this.x - this.home) * this.facing > 4;
  }

  walk(distance) {
    this.x += this.facing * distance;
  }

  faceHero() {
    this.facing = hero.x < this.x ? -1 : 1;
  }
}

export const Entry = { patrol: 1, turn: 101, alert: 1009, chase: 10_007, rest: 100_003 };
