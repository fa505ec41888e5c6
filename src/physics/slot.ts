import { Engine } from './engine.js';
import type { Image } from './image.js';

/** WebAssembly's memory is freed only by finalizers, which a busy loop that makes worlds never lets run. So few engines live. */
const MOST_LIVE = 128;
/** The least recently used is first. */
const live = new Set<EngineSlot>();

/** One world's engine: running, frozen, or both and alike. Each form is made from the other only when it is needed. */
export class EngineSlot {
  private engine: Engine | undefined = undefined;
  private image: Image | undefined = undefined;

  get frozen(): Image | undefined {
    this.image ??= this.engine?.freeze();
    return this.image;
  }

  set frozen(image: Image | undefined) {
    if (!image || image !== this.image) this.drop();
    this.image = image;
  }

  /** The engine, to be stepped at once. If it was made for another `signature`, `build` makes a new one. */
  run(signature: string, build: () => Engine): Engine {
    const { image } = this;
    if (this.engine?.signature !== signature) this.drop();
    this.engine ??= (image?.signature === signature ? Engine.restore(image) : undefined) ?? build();
    this.image = undefined;
    live.delete(this);
    live.add(this);
    if (live.size > MOST_LIVE) live.values().next().value?.putAway();
    return this.engine;
  }

  private putAway(): void {
    this.image = this.frozen;
    this.drop();
  }

  private drop(): void {
    this.engine?.free();
    this.engine = undefined;
    live.delete(this);
  }
}
