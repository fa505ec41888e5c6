import { type Flight, type Leap, type Timing, takeOff } from './flight.js';
import { USUAL_TICK } from './jumper.js';
import { clampTo, type Ledge, SKIN } from './ledges.js';

const FINE_TICK = 1 / 120;
const PACE_MARGIN = 0.04;
const PHASES = [1, 0.5, 0.25, 0.75];
/** The mover's own stairs keep a slanted move within about this many tiles of its line, however long the tick. */
const LONGEST_LEAD = 0.35;

/** The seconds that a leap takes to its very end, if it lands with room to spare at any tick length that is allowed. */
export function proveLeap(flight: Flight, leap: Leap, ledge: Ledge): number | undefined {
  const { speed } = flight.figures;
  // What bears a longer tick bears a shorter, and finer ones would only make the proof slow.
  const longestTick = Math.max(flight.figures.longestTick, FINE_TICK);
  const start = takeOff(leap);
  const lands = (timing: Timing): boolean => flight.run(leap, ledge, start, timing);

  // A body can slip into a slot in a wall by the luck of where its ticks end. If it does so in all four phases of a tick
  // that is a third longer than the longest, the slot is open for a whole tick, and luck has no part in it.
  for (const phase of PHASES) if (!lands({ dt: (longestTick * 4) / 3, phase })) return undefined;

  if (!lands({ dt: USUAL_TICK }) || Math.abs(clampTo(ledge, flight.x) - flight.x) > SKIN) return undefined;
  const seconds = flight.seconds + Math.abs(leap.to.x - flight.x) / speed;

  // It can graze a corner by luck too. The mover goes across before it goes up or down, which puts a body up to a tick
  // ahead of its arc, and a turn in the air comes up to a tick late. So it must land from both extremes.
  // Sliding along a wall wipes out a lead, which is why the pace differs too.
  const turnsInAir = leap.type === 'drop' || leap.turn > -leap.launch;
  const late = FINE_TICK + (turnsInAir ? longestTick : 0);
  const early = Math.min(longestTick, LONGEST_LEAD / speed);
  const hasMargin =
    lands({ dt: FINE_TICK, lead: -late, pace: 1 - PACE_MARGIN }) &&
    lands({ dt: FINE_TICK, lead: early, pace: 1 + PACE_MARGIN });
  return hasMargin ? seconds : undefined;
}
