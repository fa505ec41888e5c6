// A guard who walks a beat, sees in a cone, hears, calls the others, searches, and in the end gives up.
import { brainsFor, type ContextOf, slot, tunable } from 'foekit';
import {
  canSee,
  faceHero,
  halt,
  hear,
  hitbox,
  isNear,
  outlineOfSight,
  recall,
  type Sighting,
  token,
  tokenFree,
  turnGaze,
} from 'foekit/body';
import { findTiles, type Point, tileAt } from 'foekit/level';
import { findNearest, findReachable, pointsAhead, type Trip, travelling } from 'foekit/nav';
import { type Actor, creature, type WorldEvents } from 'foekit/world';

const kit = brainsFor<Actor, WorldEvents>()({
  name: 'guard',
  tuning: {
    sight: { range: tunable(7, { min: 0 }), angle: tunable(1.4, { min: 0, max: 2 * Math.PI }) },
    earshot: tunable(16, { min: 0 }),
    speed: { walk: 1.8, hurry: 3.2, run: 5.6 },
    /** Seconds that he takes to believe his eyes, and to forget his last clue. */
    doubt: 0.4,
    patience: 10,
    lunge: { reach: 2.5, windUp: 0.55, speed: 16, seconds: 0.25 },
  },
  memory: {
    beat: slot<Point[]>([]),
    clue: slot<Sighting | null>(null),
    spot: slot<Point | null>(null),
    trip: slot<Trip | null>(null),
  },
});
const { machine, guard, all, not, between, tuned } = kit;
type Context = ContextOf<typeof kit>;

const sees = guard('sees the thief', ({ body, tuning }) => canSee(body, body.hero, tuning.sight));
const hears = guard('hears something', ({ body }) => hear(body, body.world.noises) !== undefined);
const hasClue = guard('has a clue', ({ memory }) => memory.clue !== null);
const inReach = guard('in reach', ({ body, tuning }) => isNear(body, body.hero, tuning.lunge.reach));

function gatherClues(context: Context): void {
  const { body, tuning, memory, time } = context;
  const sensed = sees(context) ? body.hero : hear(body, body.world.noises);
  memory.clue = recall(memory.clue, sensed, time, tuning.patience);
}

function chooseSpot({ body, memory, random }: Context): void {
  memory.spot = random.pick(findReachable(body.level, body, { range: 5 }));
}

function leap({ body, tuning: { lunge } }: Context): void {
  body.move(body.gaze.x * lunge.speed, body.gaze.y * lunge.speed);
}

const lookAhead = ({ body }: Context) => body.lookAt();
const lookAbout = { update: ({ body, dt }: Context) => turnGaze(body, 3 * dt), exit: lookAhead };

const brain = machine({
  initial: 'unaware',
  update: gatherClues,
  states: {
    unaware: {
      initial: 'patrol',
      when: [
        { if: sees, to: 'doubt' },
        { if: hears, to: 'investigate' },
        { if: not(hasClue), to: 'patrol' },
      ],
      on: { alert: { do: ({ memory, time }, { x, y }) => (memory.clue = { x, y, time }), to: 'investigate' } },
      states: {
        patrol: {
          initial: 'walk',
          states: {
            walk: { during: travelling(({ memory }) => memory.beat[0], { speed: tuned.speed.walk }), done: 'rest' },
            rest: {
              enter: ({ memory }) => (memory.beat = [...memory.beat.slice(1), ...memory.beat.slice(0, 1)]),
              after: { seconds: between(1, 2), to: 'walk' },
            },
          },
        },
        investigate: {
          enter: gatherClues,
          during: travelling(({ memory }) => memory.clue, { speed: tuned.speed.hurry }),
          done: 'search',
        },
        search: {
          initial: 'look',
          states: {
            look: { during: lookAbout, after: { seconds: 2, do: chooseSpot, to: 'poke' } },
            poke: { during: travelling(({ memory }) => memory.spot, { speed: tuned.speed.walk }), done: 'look' },
          },
        },
      },
    },
    doubt: {
      enter: gatherClues,
      update: faceHero,
      exit: lookAhead,
      when: { if: not(sees), to: 'investigate' },
      after: { seconds: tuned.doubt, to: 'hunt' },
    },
    hunt: {
      initial: 'chase',
      enter: ({ body, tuning }) => body.alertAllies(body.hero, tuning.earshot),
      states: {
        chase: {
          during: travelling(({ memory }) => memory.clue, { speed: tuned.speed.run }),
          when: { if: all(sees, inReach, tokenFree('lunge', 1)), to: 'lunge' },
          done: 'search',
        },
        lunge: {
          initial: 'crouch',
          during: token('lunge'),
          exit: lookAhead,
          states: {
            crouch: { telegraph: 'tackle', enter: faceHero, after: { seconds: tuned.lunge.windUp, to: 'tackle' } },
            tackle: {
              attack: 'tackle',
              during: [hitbox('arms'), { enter: leap, exit: halt }],
              after: { seconds: tuned.lunge.seconds, to: 'rise' },
            },
            rise: { update: faceHero, after: { seconds: 0.5, to: 'chase' } },
          },
        },
      },
    },
  },
});

export const watchman = creature({
  brain,
  width: 0.8,
  height: 1.8,
  health: 1,
  hitboxes: { arms: { width: 1, height: 1, x: 0.5 } },
  // His beat is the nearest that the level marks.
  start: ({ body, memory }) => {
    const nameAt = ({ x, y }: Point) => tileAt(body.level, x, y);
    const { status, points } = findNearest(body.level, body, (tile) => nameAt(tile).startsWith('beat'));
    if (status === 'complete') memory.beat = findTiles(body.level, nameAt(points[points.length - 1]));
  },
  gizmos: ({ body, tuning, memory }) => [
    {
      label: 'sight',
      shape: 'line',
      points: outlineOfSight(body, tuning.sight),
      lit: canSee(body, body.hero, tuning.sight),
    },
    { label: 'route', shape: 'line', points: pointsAhead(body, memory.trip, { speed: tuning.speed.walk }) },
  ],
});
