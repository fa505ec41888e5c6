// Makes random play busier. The random bot seldom finds a fight by itself, so this teleports the hero to foes. It also
// does what a player does besides pressing buttons: it makes edits, and drags props.
import fc from 'fast-check';
import { items } from 'foekit/bestiary';
import { propsOf } from 'foekit/physics';
import { isInWall } from './invariants.mjs';

const SETTINGS = {
  duel: { 'huntress.enrageAt': 0.9, 'hero.knockback': 9, 'huntress.stagger': 0.2 },
  patrol: { 'patroller.health': 12, 'layers.hero.foe': true },
  archer: { dayLength: 20, localDifficulty: 1, 'archer.snow.takes': 2, 'archer.snow.startsAfter': 1 },
  crates: { 'fire.every': 0.3 },
  horde: { torch: 60 },
  barrage: { 'orrery.phases.0': 0.99 },
};
/** The mean number of ticks between two events of each sort. */
const MEAN_TICKS_BETWEEN = { visit: 400, edit: 300, grab: 25 };
const MAX_BODIES = 40;

/** Returns a function that draws a whole number from 0 up to, but not including, a bound. */
export function randomIntegers(seed) {
  const [draws] = fc.sample(fc.infiniteStream(fc.noBias(fc.nat()), { noHistory: true }), { seed, numRuns: 1 });
  return (bound) => draws.next().value % bound;
}

export function settingsFor({ name, heroes }) {
  return { [`${heroes[0].kind}.health`]: 200, ...SETTINGS[name] };
}

function anyOf(list, randomBelow) {
  return list[randomBelow(list.length)];
}

function anywhere({ level }, randomBelow) {
  return { x: randomBelow(level.width) + 0.5, y: randomBelow(level.height) + 0.5 };
}

function placeEdits(world, randomBelow, kinds) {
  const isRoomy = world.actors.length + (world.scene.props.length > 0 ? propsOf(world).all.length : 0) < MAX_BODIES;
  return isRoomy
    ? [{ action: 'place', payload: { kind: anyOf(kinds, randomBelow), ...anywhere(world, randomBelow) } }]
    : [];
}

const EDITS = {
  archer: [
    (world, randomBelow) => placeEdits(world, randomBelow, ['archer', 'chargedBlaster', 'golem', 'wolf', 'spider']),
    (world, randomBelow) => [{ action: 'give', payload: { item: items.flameBow, ...anywhere(world, randomBelow) } }],
    ({ sky }, randomBelow) => [{ set: { rain: !sky.raining, difficulty: anyOf(['easy', 'hard'], randomBelow) } }],
  ],
  crates: [
    (world, randomBelow) => placeEdits(world, randomBelow, ['crate', 'block', 'patroller']),
    (_, randomBelow) => [
      { set: { view: anyOf(['side', 'top-down'], randomBelow), 'hero.pushes': randomBelow(3) > 0 } },
    ],
  ],
};

/** A pointer that grabs a prop now and then, and waves it about. */
function randomPointer(randomBelow) {
  let pointer;
  let goal;
  return (world) => {
    if (pointer) pointer = { x: pointer.x + (goal.x - pointer.x) / 5, y: pointer.y + (goal.y - pointer.y) / 5 };
    const grabbed = randomBelow(MEAN_TICKS_BETWEEN.grab) === 0 && anyOf(propsOf(world).all, randomBelow);
    if (!grabbed) return pointer;
    goal = anywhere(world, randomBelow);
    pointer = pointer ? undefined : { x: grabbed.x, y: grabbed.y };
    return pointer;
  };
}

/** Picks a place for the hero: beside a living foe, or now and then where the scene wants the hero to go. */
function spotToVisit(world, randomBelow) {
  const { actors, hero } = world;
  const foes = actors.filter(({ team, health }) => team !== hero.team && health > 0);
  const place = (randomBelow(4) === 0 && world.waypoint()) || anyOf(foes, randomBelow);
  const box = place && { x: place.x, y: place.y, width: hero.width, height: hero.height };
  return box && !isInWall(world, box) ? box : undefined;
}

/**
 * Returns a function that chooses the next move from a world and the bot's input. `playMove` can play that move in any
 * world that is in the same state.
 */
export function randomMoves(scene, randomBelow) {
  const nextPointer = scene.props.length > 0 ? randomPointer(randomBelow) : undefined;
  return (world, buttons) => {
    const input = { ...buttons, pointer: nextPointer?.(world) };
    const edits =
      EDITS[scene.name] && randomBelow(MEAN_TICKS_BETWEEN.edit) === 0
        ? anyOf(EDITS[scene.name], randomBelow)(world, randomBelow)
        : [];
    // The level of this scene has no foe.
    if (scene.name === 'crates' && world.tick === 0)
      edits.push({ action: 'place', payload: { kind: 'patroller', x: world.hero.x + 2, y: world.hero.y } });
    const spot = (world.tick === 0 || randomBelow(MEAN_TICKS_BETWEEN.visit) === 0) && spotToVisit(world, randomBelow);
    return { input, edits, spot };
  };
}

export function playMove(world, { input, edits, spot }) {
  if (spot && world.hero.health > 0) world.hero.teleport(spot.x, spot.y);
  return world.step(input, edits);
}
