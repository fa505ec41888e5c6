import { BehaviourTree, State } from 'mistreevous';
import { DT, Entry, tuningOf } from './rules.mjs';

const tuning = tuningOf(import.meta.url);
// A node takes part in the tick that starts it. So a wait is a little longer, and the chase sits out its first tick.
const wait = (seconds) => `wait [${Math.round((seconds + DT / 2) * 1000)}]`;

const DEFINITION = `root {
  sequence exit(StartPatrol) {
    action [Patrol]
    selector {
      sequence {
        condition [Sees]
        ${wait(tuning.windUp)} entry(StartAlert)
        action [Chase] entry(StartChase)
        ${wait(tuning.rest)} entry(StartRest)
      }
      ${wait(tuning.turn)} entry(StartTurn)
    }
  }
}`;
const OPTIONS = { getDeltaTime: () => DT };

class Patroller {
  constructor(body) {
    this.body = body;
    this.isChasing = false;
    this.StartPatrol();
  }

  Sees() {
    return this.body.isNear(tuning.sight);
  }

  Patrol() {
    if (this.Sees() || this.body.isAtEnd()) return State.SUCCEEDED;
    this.body.walk(tuning.walk * DT);
    return State.RUNNING;
  }

  Chase() {
    if (this.isChasing) {
      if (!this.body.isNear(2 * tuning.sight)) return State.SUCCEEDED;
      this.body.faceHero();
      this.body.walk(tuning.run * DT);
    }
    this.isChasing = true;
    return State.RUNNING;
  }

  StartPatrol() {
    this.body.entered += Entry.patrol;
  }

  StartTurn() {
    this.body.entered += Entry.turn;
    this.body.facing = -this.body.facing;
  }

  StartAlert() {
    this.body.entered += Entry.alert;
  }

  StartChase() {
    this.body.entered += Entry.chase;
    this.isChasing = false;
  }

  StartRest() {
    this.body.entered += Entry.rest;
  }
}

export const name = 'mistreevous';

export const spawn = (body) => new BehaviourTree(DEFINITION, new Patroller(body), OPTIONS);

export function tickAll(trees) {
  for (let i = 0; i < trees.length; i++) trees[i].step();
}
