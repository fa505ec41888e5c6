// An ordinary Excalibur player, who knows nothing of foekit.
import { Actor, CollisionType, type Engine, type Graphic, Keys, type Vector, vec } from 'excalibur';
import { figures, shield, slash, TILE } from './art.js';

/** For this many milliseconds after the key is pressed, the player parries. */
const PARRY_TIME = 250;

/** The player emits "slash" with the box that his sword covers. */
export class Player extends Actor {
  readonly maxHealth = 8;
  health = this.maxHealth;
  safeFor = 0;
  private sinceAction = Infinity;
  private parryFor = 0;
  private direction = vec(0, -1);

  constructor(pos: Vector) {
    super({ pos, width: 20, height: 20, collisionType: CollisionType.Active });
    for (const [name, graphic] of Object.entries(figures.hero)) this.graphics.add(name, graphic);
  }

  get isParrying(): boolean {
    return this.parryFor > 0;
  }

  override onPreUpdate({ input: { keyboard } }: Engine, elapsed: number): void {
    const held = (...keys: Keys[]) => Number(keys.some((key) => keyboard.isHeld(key)));
    const pressed = (...keys: Keys[]) => this.sinceAction > 400 && keys.some((key) => keyboard.wasPressed(key));
    const wish = vec(
      held(Keys.D, Keys.Right) - held(Keys.A, Keys.Left),
      held(Keys.S, Keys.Down) - held(Keys.W, Keys.Up),
    );
    const isWalking = wish.magnitude > 0;
    if (isWalking) this.direction = wish.normalize();
    if (wish.x !== 0) this.graphics.flipHorizontal = wish.x < 0;
    this.vel = this.direction.scale(isWalking ? 5.5 * TILE : 0);
    this.safeFor -= elapsed;
    this.parryFor -= elapsed;
    this.sinceAction += elapsed;
    this.graphics.use(isWalking ? 'walk' : 'stand');
    this.graphics.opacity = this.safeFor > 0 ? 0.5 : 1;

    if (pressed(Keys.J, Keys.X)) {
      const { x, y } = this.pos.add(this.direction.scale(24));
      this.act(slash, 120);
      this.emit('slash', { left: x - 28, top: y - 28, width: 56, height: 56 });
    } else if (pressed(Keys.K, Keys.C)) {
      this.act(shield, PARRY_TIME);
      this.parryFor = PARRY_TIME;
    }
  }

  private act(graphic: Graphic, duration: number): void {
    const effect = new Actor({ rotation: this.direction.toAngle(), y: -6, z: 1 });
    effect.graphics.use(graphic);
    effect.actions.delay(duration).die();
    this.addChild(effect);
    this.sinceAction = 0;
  }
}
