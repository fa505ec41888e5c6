import type { LiveGame } from '../../game/internal.js';
import type { Point } from '../../level/index.js';

/** Follows the pointer while it is pressed on the game, until `signal` is aborted. */
export class Pointer {
  private place: Pick<PointerEvent, 'clientX' | 'clientY'> | undefined;
  private isHeld = false;
  /** A click between two ticks still counts for one. */
  private wasPressed = false;

  constructor(onPress: () => void, signal: AbortSignal) {
    const move = ({ clientX, clientY }: PointerEvent): void => {
      this.place = { clientX, clientY };
    };
    const press = (event: PointerEvent): void => {
      if (event.button !== 0 || !(event.target instanceof HTMLCanvasElement)) return;
      move(event);
      this.isHeld = this.wasPressed = true;
      onPress();
    };
    const release = (): void => {
      this.isHeld = false;
    };
    document.body.addEventListener('pointerdown', press, { signal });
    addEventListener('pointermove', move, { signal });
    for (const type of ['pointerup', 'pointercancel', 'blur']) addEventListener(type, release, { signal });
  }

  /** Where in the game the pointer is for the next tick, if it is pressed. */
  nextPoint(game: LiveGame): Point | undefined {
    const { place, isHeld, wasPressed } = this;
    this.wasPressed = false;
    return place && (isHeld || wasPressed) ? game.pointAt?.(place.clientX, place.clientY) : undefined;
  }
}
