import { brainsFor } from 'foekit';
import { token, tokenFree } from 'foekit/body';
import { scene } from 'foekit/world';
import { dummy } from '../../support/worlds.js';

export const { machine } = brainsFor()({ name: 'dummy', memory: { alerts: [] } });
/** This brain remembers each alert. It has no state for death, so it never gives its token back by itself. */
const greedy = machine({
  initial: 'wait',
  on: { alert: { do: ({ memory }, alert) => (memory.alerts = [...memory.alerts, alert]) } },
  states: { wait: { when: { if: tokenFree('strike', 2), to: 'strike' } }, strike: { during: token('strike') } },
});

/** A scene of one row, with allies at each `D` and a creature of another team at each `R`. */
export const yard = (row) =>
  scene({
    name: 'yard',
    hero: dummy({ name: 'hero' }),
    cast: { D: dummy({ brain: greedy }), R: dummy({ name: 'rival', brain: greedy, team: 'rivals' }) },
    level: `${row.replace(/[^#]/g, '.')}\n${row}\n${'#'.repeat(row.length)}`,
  });
