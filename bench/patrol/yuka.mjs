import { State, StateMachine } from 'yuka';
import { DT, Entry, isOver, tuningOf } from './rules.mjs';

const tuning = tuningOf(import.meta.url);

class Patrol extends State {
  enter({ body }) {
    body.entered += Entry.patrol;
  }

  execute({ body, machine }) {
    if (body.isNear(tuning.sight)) machine.changeTo('alert');
    else if (body.isAtEnd()) machine.changeTo('turn');
    else body.walk(tuning.walk * DT);
  }
}

class Turn extends State {
  enter(owner) {
    owner.timer = 0;
    owner.body.entered += Entry.turn;
    owner.body.facing = -owner.body.facing;
  }

  execute(owner) {
    owner.timer += DT;
    if (isOver(owner.timer, tuning.turn)) owner.machine.changeTo('patrol');
  }
}

class Alert extends State {
  enter(owner) {
    owner.timer = 0;
    owner.body.entered += Entry.alert;
  }

  execute(owner) {
    owner.timer += DT;
    if (isOver(owner.timer, tuning.windUp)) owner.machine.changeTo('chase');
  }
}

class Chase extends State {
  enter({ body }) {
    body.entered += Entry.chase;
  }

  execute({ body, machine }) {
    if (body.isNear(2 * tuning.sight)) {
      body.faceHero();
      body.walk(tuning.run * DT);
    } else machine.changeTo('rest');
  }
}

class Rest extends State {
  enter(owner) {
    owner.timer = 0;
    owner.body.entered += Entry.rest;
  }

  execute(owner) {
    owner.timer += DT;
    if (isOver(owner.timer, tuning.rest)) owner.machine.changeTo('patrol');
  }
}

// A kind's machines share their states, and an owner is not a whole GameEntity. Both make Yuka smaller and faster.
const states = { patrol: new Patrol(), turn: new Turn(), alert: new Alert(), chase: new Chase(), rest: new Rest() };

export const name = 'Yuka';

export function spawn(body, uuid) {
  const owner = { uuid, body, timer: 0, machine: null };
  owner.machine = new StateMachine(owner);
  for (const [id, state] of Object.entries(states)) owner.machine.add(id, state);
  owner.machine.changeTo('patrol');
  return owner;
}

export function tickAll(owners) {
  for (let i = 0; i < owners.length; i++) owners[i].machine.update();
}
