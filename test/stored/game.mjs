// The game that the fixture of a game's replay was recorded in. Its rules must never change.
import { defineGame } from 'foekit/game';

export const pit = defineGame({
  name: 'pit',
  controls: ['left', 'right'],
  unit: 8,
  ticksPerSecond: 30,
  tuning: { heat: 1 },
  start({ tuning }) {
    const hero = { id: 'hero', kind: 'hero', team: 'hero', x: 0, y: 0, width: 8, height: 8, health: 50 };
    const imp = { ...hero, id: 'imp', kind: 'imp', team: 'foe', x: 40, health: 5 };
    const clock = { began: Date.now() };
    const withId = (id) => (id === 'hero' ? hero : imp);
    return {
      state: [hero, imp],
      step({ left, right, pointer }) {
        hero.x = pointer?.x ?? hero.x + Number(right) - Number(left);
        imp.x += Math.random() - 0.5;
        imp.y = (clock.began % 7) + (Date.now() - clock.began) / 1000;
        imp.attack = Math.random() < 0.1 ? 'burn' : undefined;
        if (imp.attack) hero.health -= tuning.heat;
      },
      actors: () => [hero, imp],
      place: (id, at) => Object.assign(withId(id), at),
      setHealth: (id, health) => Object.assign(withId(id), { health }),
    };
  },
});
