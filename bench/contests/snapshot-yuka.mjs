import { contest } from '../harness.mjs';
import { crowd } from '../patrol/crowd.mjs';

/** What a snapshot is worth: the future that the crowd has when it is put back there from a later time. */
function futureAfter(patrollers, restore) {
  const { bodies, tick } = patrollers;
  const copies = bodies.map((body) => ({ ...body }));
  patrollers.run();
  restore();
  for (const [i, body] of bodies.entries()) Object.assign(body, copies[i]);
  patrollers.tick = tick;
  patrollers.run();
  return patrollers.outcome();
}

export default async ({ quick }) => {
  const [ours, yuka] = [await crowd('machine', { quick, ticks: 20 }), await crowd('yuka', { quick, ticks: 20 })];
  const { brains } = ours;
  const snapshots = brains.map((brain) => brain.snapshot());
  let json;

  function restoreYuka() {
    for (const [i, { timer, machine: saved }] of JSON.parse(json).entries()) {
      const owner = yuka.brains[i];
      // `fromJSON` would give each machine states of its own, and leave a heap unlike the one that is being timed.
      owner.machine.currentState = owner.machine.get(saved.currentState);
      owner.timer = timer;
    }
  }

  return contest({
    per: 'a snapshot of all the brains',
    aim: 50,
    quick,
    ours: {
      name: ours.name,
      count: 1,
      run() {
        for (let i = 0; i < brains.length; i++) brains[i].snapshot(snapshots[i]);
      },
      outcome: () => futureAfter(ours, () => brains.map((brain, i) => brain.rewind(snapshots[i]))),
    },
    peers: [
      {
        name: 'Yuka, toJSON',
        count: 1,
        run() {
          json = JSON.stringify(yuka.brains.map(({ timer, machine }) => ({ timer, machine: machine.toJSON() })));
        },
        outcome: () => futureAfter(yuka, restoreYuka),
      },
    ],
  });
};
