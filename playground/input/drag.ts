import type { Point } from 'foekit/level';
import { MOUSE } from './bindings.js';

export interface DragListener {
  /** From the page's pixels to the level's tiles. */
  inLevel(pointer: Point): Point;
  /** Returns whether a press here picks something up. */
  grab(place: Point): boolean;
}

/** A drag by either mouse button, a finger or a pen, as the pointer of each tick's input. */
export class Drag {
  private pointerId: number | undefined;
  private onPage: Point | undefined;
  /** Presses and releases that no tick has had yet. */
  private readonly waiting: (Point | undefined)[] = [];
  private reported: Point | undefined;

  constructor(
    host: HTMLElement,
    private readonly listener: DragListener,
  ) {
    host.addEventListener('pointerdown', (event) => {
      const onPage = { x: event.clientX, y: event.clientY };
      const place = listener.inLevel(onPage);
      if (this.onPage || event.button === MOUSE.middle || !listener.grab(place)) return;
      // This keeps the press from also being a slash, and the capture brings a release outside the window.
      event.preventDefault();
      host.setPointerCapture(event.pointerId);
      this.pointerId = event.pointerId;
      this.onPage = onPage;
      this.waiting.push(place);
    });
    host.addEventListener('pointermove', ({ pointerId, clientX: x, clientY: y }) => {
      if (pointerId === this.pointerId) this.onPage = { x, y };
    });
    host.addEventListener('lostpointercapture', ({ pointerId }) => {
      if (pointerId === this.pointerId) this.release();
    });
  }

  release(): void {
    if (!this.onPage) return;
    // The last move of a flick can come in the same frame as its release.
    const last = this.listener.inLevel(this.onPage);
    if (last.x !== this.reported?.x || last.y !== this.reported.y) this.waiting.push(last);
    this.waiting.push(undefined);
    this.pointerId = undefined;
    this.onPage = undefined;
  }

  take(): Point | undefined {
    this.reported = this.waiting.length > 0 ? this.waiting.shift() : this.onPage && this.listener.inLevel(this.onPage);
    return this.reported;
  }
}
