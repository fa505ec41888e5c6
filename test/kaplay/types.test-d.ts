import { patroller } from 'foekit/bestiary';
import { kaplayFoes } from 'foekit/kaplay';
import kaplay from 'kaplay';
import { expectTypeOf, test } from 'vitest';

test('a game with buttons and plug-ins is accepted, and its hero keeps his type', () => {
  const k = kaplay({ buttons: { jump: { keyboard: 'space' } }, plugins: [() => ({ greet: () => 'hello' })] });
  const player = k.add([k.pos(), k.health(3), { lives: 2 }]);
  const level = k.addLevel([], { tileWidth: 8, tileHeight: 8, tiles: {} });
  const foes = kaplayFoes(k, {
    hero: player,
    walls: [level, 'door'],
    onHit: ({ hero }) => expectTypeOf(hero.lives).toBeNumber(),
  });
  foes.add(patroller, k.add([k.pos(), k.sprite('guard')]));
  expectTypeOf(foes.hero).toEqualTypeOf(player);
});
