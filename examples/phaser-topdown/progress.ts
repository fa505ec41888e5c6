import Phaser from 'phaser';

export const MOST_HEARTS = 5;

/** What the player keeps from one scene to the next. It emits `change` whenever the hearts do. */
export class Progress extends Phaser.Events.EventEmitter {
  static #instance: Progress | undefined;
  #hearts = MOST_HEARTS;

  static get instance(): Progress {
    Progress.#instance ??= new Progress();
    return Progress.#instance;
  }

  get hearts(): number {
    return this.#hearts;
  }

  set hearts(hearts: number) {
    this.#hearts = Math.max(hearts, 0);
    this.emit('change');
  }
}
