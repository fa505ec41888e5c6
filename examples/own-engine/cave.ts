// The game: a knight against an ogre and a bat. The ogre is the game's own code, and the bat has a foekit brain.
import { batBrain } from './bat.js';
import { type Box, Entity, overlap, STEP } from './engine.js';

export interface Buttons {
  readonly left: boolean;
  readonly right: boolean;
  readonly jump: boolean;
  readonly slash: boolean;
}

export interface Balance {
  readonly knightHealth: number;
  readonly ogreHealth: number;
  /** The seconds for which the ogre warns of an attack. */
  readonly windUp: number;
}

const FLOOR = 160;

export class Cave {
  buttons: Buttons = { left: false, right: false, jump: false, slash: false };
  readonly knight: Knight;
  entities: Entity[];

  constructor(
    readonly balance: Balance,
    seed: number,
  ) {
    this.knight = new Knight(this);
    this.entities = [this.knight, new Ogre(this), new Bat(this, seed)];
  }

  update(buttons: Buttons): void {
    this.buttons = buttons;
    for (const entity of [...this.entities]) {
      entity.think();
      entity.move();
    }
    this.entities = this.entities.filter((entity) => entity.health > 0 || entity === this.knight);
  }
}

export class Knight extends Entity {
  readonly kind = 'knight';
  /** The seconds since the last slash began, and those for which he cannot be hurt. */
  sinceSlash = 1;
  safeFor = 0;

  constructor(private readonly cave: Cave) {
    super(64, FLOOR - 22, 12, 22);
    this.health = cave.balance.knightHealth;
  }

  get attack(): string | undefined {
    return this.sinceSlash < 0.12 ? 'slash' : undefined;
  }

  get sword(): Box {
    return { x: this.facing > 0 ? this.x + this.width : this.x - 22, y: this.y - 6, width: 22, height: 26 };
  }

  think(): void {
    const { left, right, jump, slash } = this.cave.buttons;
    this.sinceSlash += STEP;
    this.safeFor = Math.max(this.safeFor - STEP, 0);
    this.vx = (Number(right) - Number(left)) * 125;
    this.facing = Math.sign(this.vx) || this.facing;
    if (jump && this.isOnFloor) this.vy = -330;
    if (!slash || this.sinceSlash < 0.45) return;
    this.sinceSlash = 0;
    for (const other of this.cave.entities)
      if ((other instanceof Ogre || other instanceof Bat) && overlap(this.sword, other)) other.health--;
  }

  /** Returns whether the attacker has reached him. */
  isHitBy(attacker: Box): boolean {
    if (this.safeFor > 0 || !overlap(this, attacker)) return false;
    this.health--;
    this.safeFor = 1;
    return true;
  }
}

export class Ogre extends Entity {
  readonly kind = 'ogre';
  state: 'walk' | 'windUp' | 'charge' | 'stomp' | 'rest' = 'walk';
  private next: 'charge' | 'stomp' = 'charge';
  private secondsLeft = 1;

  constructor(private readonly cave: Cave) {
    super(280, FLOOR - 28, 24, 28);
    this.health = cave.balance.ogreHealth;
  }

  get telegraph(): string | undefined {
    return this.state === 'windUp' ? this.next : undefined;
  }

  get attack(): string | undefined {
    return this.state === this.next ? this.next : undefined;
  }

  think(): void {
    const { knight, balance, entities } = this.cave;
    this.secondsLeft -= STEP;
    if (this.state === 'walk') {
      this.facing = knight.middle < this.middle ? -1 : 1;
      this.vx = Math.abs(knight.middle - this.middle) > 40 ? 35 * this.facing : 0;
    }
    if (this.state === 'charge') knight.isHitBy(this);
    if (this.secondsLeft > 0 && !(this.state === 'charge' && this.isAtWall)) return;

    if (this.state === 'walk') {
      this.next = Math.random() < 0.5 ? 'charge' : 'stomp';
      // At half of its health it becomes quicker.
      this.enter('windUp', balance.windUp * (this.health <= balance.ogreHealth / 2 ? 0.75 : 1), 0);
    } else if (this.state === 'windUp' && this.next === 'charge') this.enter('charge', 0.8, 230 * this.facing);
    else if (this.state === 'windUp') {
      this.enter('stomp', 0.2, 0);
      entities.push(new Shockwave(this.cave, this.middle, -1), new Shockwave(this.cave, this.middle, 1));
    } else if (this.state === 'rest') this.enter('walk', 0.4 + Math.random(), 0);
    else this.enter('rest', 0.7, 0);
  }

  private enter(state: Ogre['state'], seconds: number, speed: number): void {
    this.state = state;
    this.secondsLeft = seconds;
    this.vx = speed;
  }
}

export class Shockwave extends Entity {
  readonly kind = 'shockwave';

  constructor(
    private readonly cave: Cave,
    x: number,
    direction: number,
  ) {
    super(x - 5, FLOOR - 10, 10, 10);
    this.vx = 170 * direction;
  }

  think(): void {
    if (this.isAtWall || this.cave.knight.isHitBy(this)) this.health = 0;
  }
}

export class Bat extends Entity {
  readonly kind = 'bat';
  readonly brain;

  constructor(
    readonly cave: Cave,
    seed: number,
  ) {
    super(200, 70, 12, 8);
    this.falls = false;
    this.brain = batBrain.spawn(this, { seed });
  }

  think(): void {
    this.brain.tick(STEP);
  }
}
