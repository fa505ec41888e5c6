import { DT, Entry, isOver, tuningOf } from './rules.mjs';

const tuning = tuningOf(import.meta.url);
const PATROL = 0;
const TURN = 1;
const ALERT = 2;
const CHASE = 3;
const REST = 4;

class Patroller {
  constructor(body) {
    this.body = body;
    this.enter(PATROL, Entry.patrol);
  }

  enter(state, entry) {
    this.state = state;
    this.timer = 0;
    this.body.entered += entry;
  }

  tick(dt) {
    const { body } = this;
    this.timer += dt;
    switch (this.state) {
      case PATROL:
        if (body.isNear(tuning.sight)) this.enter(ALERT, Entry.alert);
        else if (body.isAtEnd()) {
          this.enter(TURN, Entry.turn);
          body.facing = -body.facing;
        } else body.walk(tuning.walk * dt);
        break;
      case TURN:
        if (isOver(this.timer, tuning.turn)) this.enter(PATROL, Entry.patrol);
        break;
      case ALERT:
        if (isOver(this.timer, tuning.windUp)) this.enter(CHASE, Entry.chase);
        break;
      case CHASE:
        if (body.isNear(2 * tuning.sight)) {
          body.faceHero();
          body.walk(tuning.run * dt);
        } else this.enter(REST, Entry.rest);
        break;
      case REST:
        if (isOver(this.timer, tuning.rest)) this.enter(PATROL, Entry.patrol);
    }
  }
}

export const name = 'a switch';

export const spawn = (body) => new Patroller(body);

export function tickAll(brains) {
  for (let i = 0; i < brains.length; i++) brains[i].tick(DT);
}
