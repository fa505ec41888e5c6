// The random bot seldom finds a fight by itself. This brings it one, and does what a player does beside the buttons.
import fc from 'fast-check';
import { items } from 'foekit/bestiary';
import { propsOf } from 'foekit/physics';
import { isInWall } from './soundness.mjs';

const SETS = {
  duel: { 'huntress.enrageAt': 0.9, 'hero.knockback': 9, 'huntress.stagger': 0.2 },
  patrol: { 'patroller.health': 12, 'layers.hero.foe': true },
  archer: { dayLength: 20, localDifficulty: 1, 'archer.snow.takes': 2, 'archer.snow.startsAfter': 1 },
  crates: { 'fire.every': 0.3 },
  horde: { torch: 60 },
};
/** In mean ticks. */
const EVERY = { visit: 400, edit: 300, grab: 25 };
const CROWDED = 40;

/** Whole numbers from 0 up to, but not including, a bound. */
export function diceFor(seed) {
  const [draws] = fc.sample(fc.infiniteStream(fc.noBias(fc.nat()), { noHistory: true }), { seed, numRuns: 1 });
  return (bound) => draws.next().value % bound;
}

export function setFor({ name }) {
  return { 'hero.health': 200, ...SETS[name] };
}

function anyOf(list, dice) {
  return list[dice(list.length)];
}

function anywhere({ level }, dice) {
  return { x: dice(level.width) + 0.5, y: dice(level.height) + 0.5 };
}

function placing(world, dice, kinds) {
  const isRoomy = world.actors.length + (world.scene.props.length > 0 ? propsOf(world).all.length : 0) < CROWDED;
  return isRoomy ? [{ action: 'place', payload: { kind: anyOf(kinds, dice), ...anywhere(world, dice) } }] : [];
}

const EDITS = {
  archer: [
    (world, dice) => placing(world, dice, ['archer', 'chargedBlaster', 'golem', 'wolf', 'spider']),
    (world, dice) => [{ action: 'give', payload: { item: items.flameBow, ...anywhere(world, dice) } }],
    ({ sky }, dice) => [{ set: { rain: !sky.raining, difficulty: anyOf(['easy', 'hard'], dice) } }],
  ],
  crates: [
    (world, dice) => placing(world, dice, ['crate', 'block', 'patroller']),
    (_, dice) => [{ set: { view: anyOf(['side', 'top-down'], dice), 'hero.pushes': dice(3) > 0 } }],
  ],
};

/** A pointer that grabs a prop now and then, and waves it about. */
function restlessHand(dice) {
  let pointer;
  let goal;
  return (world) => {
    if (pointer) pointer = { x: pointer.x + (goal.x - pointer.x) / 5, y: pointer.y + (goal.y - pointer.y) / 5 };
    const grabbed = dice(EVERY.grab) === 0 && anyOf(propsOf(world).all, dice);
    if (!grabbed) return pointer;
    goal = anywhere(world, dice);
    pointer = pointer ? undefined : { x: grabbed.x, y: grabbed.y };
    return pointer;
  };
}

/** Beside a living foe, or now and then where the scene wants the hero to go. */
function spotToVisit(world, dice) {
  const { actors, hero } = world;
  const foes = actors.filter(({ team, health }) => team !== hero.team && health > 0);
  const place = (dice(4) === 0 && world.waypoint()) || anyOf(foes, dice);
  const box = place && { x: place.x, y: place.y, width: hero.width, height: hero.height };
  return box && !isInWall(world, box) ? box : undefined;
}

/** For a world and the bot's input, the move to take in it, and in any world that is like it. */
export function stir(scene, dice) {
  const hand = scene.props.length > 0 ? restlessHand(dice) : undefined;
  return (world, buttons) => {
    const input = { ...buttons, pointer: hand?.(world) };
    const edits = EDITS[scene.name] && dice(EVERY.edit) === 0 ? anyOf(EDITS[scene.name], dice)(world, dice) : [];
    // Its own level has no foe.
    if (scene.name === 'crates' && world.tick === 0)
      edits.push({ action: 'place', payload: { kind: 'patroller', x: world.hero.x + 2, y: world.hero.y } });
    const spot = (world.tick === 0 || dice(EVERY.visit) === 0) && spotToVisit(world, dice);
    return { input, edits, spot };
  };
}

export function take(world, { input, edits, spot }) {
  if (spot && world.hero.health > 0) world.hero.teleport(spot.x, spot.y);
  return world.step(input, edits);
}
