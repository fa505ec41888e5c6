// A Kaplay platformer whose enemies are foekit's.
import { bat, patroller } from 'foekit/bestiary';
import { kaplayFoes } from 'foekit/kaplay';
import type { Kind } from 'foekit/world';
import kaplay from 'kaplay';
import { loadArt, TILE } from './art.js';
import { addPlayer, FULL_HEALTH } from './player.js';
import { toad } from './toad.js';

const MAP = `
  #............................#
  #............................#
  #............................#
  #...................b..b.....#
  #............................#
  #............................#
  #............................#
  #............................#
  #............p...............#
  #.........=======............#
  #.........................t..#
  #......................""""""#
  #...====..........====.#######
  #......................#######
  #.@............t.......#######
  #""""""""""""""""""""""#######
  ##############################
`
  .trim()
  .split(/\s+/);
const CAST: Record<string, Kind> = { p: patroller, t: toad, b: bat };

const root = document.getElementById('game') as HTMLElement;
const k = kaplay({ root, width: 30 * TILE, height: 17 * TILE, letterbox: true, background: '#0a0c18', global: false });
loadArt(k);

k.scene('ruins', () => {
  k.setGravity(49 * TILE);
  k.add([k.sprite('sky')]);
  const tile = (frame: number) => [
    k.sprite('tiles', { frame }),
    k.area({ collisionIgnore: ['ground'] }),
    k.body({ isStatic: true }),
    'ground',
  ];
  const tiles = { '#': () => tile(0), '"': () => tile(1), '=': () => [...tile(2), 'oneWay'] };
  k.addLevel(MAP, { tileWidth: TILE, tileHeight: TILE, tiles });
  const places = MAP.flatMap((row, y) =>
    [...row].map((letter, x) => ({ letter, x: (x + 0.5) * TILE, y: (y + 1) * TILE })),
  );
  const start = places.filter(({ letter }) => letter === '@')[0];
  const player = addPlayer(k, start.x, start.y);
  const banner = k.add([k.text('', { size: 28 }), k.pos(k.center().x, 90), k.anchor('center'), k.z(9)]);

  // This is all that joins the game to foekit. The level is found by itself.
  const foes = kaplayFoes(k, {
    hero: player,
    animations: {
      patroller: { default: 'stand', walk: 'walk', attack: 'swing', dead: 'bones' },
      toad: { default: 'sit', crouch: 'crouch', leap: 'leap', swell: 'swell', spit: 'spit', dead: 'flat' },
      bat: { default: 'fly' },
    },
    bullets: { spit: { colour: 0xb6f23d } },
    onHit({ damage }) {
      if (player.safeFor > 0) return false;
      player.safeFor = 1;
      return player.hurt(damage);
    },
    onDeath({ sprite }) {
      sprite.use(k.lifespan(0.4, { fade: 0.4 }));
      if (foes.all.every(({ health }) => health === 0)) banner.text = 'The ruins are quiet. Press R.';
    },
  });
  for (const { letter, x, y } of places.filter(({ letter }) => letter in CAST))
    foes.add(CAST[letter], k.add([k.pos(x, y), k.sprite(CAST[letter].name), k.anchor('bot'), k.scale(), k.opacity()]));
  player.on('slash', (box) => {
    for (const { foe } of foes.strike(box, { damage: 1 }))
      k.tween(k.vec2(1.3), k.vec2(1), 0.2, (scale) => foe.sprite.scaleTo(scale));
  });

  player.onHurt(() => k.shake(4));
  player.onDeath(() => {
    player.destroy();
    banner.text = 'You have fallen. Press R.';
  });
  k.onDraw(() => {
    for (let i = 0; i < FULL_HEALTH; i++)
      k.drawCircle({ pos: k.vec2(56 + i * 22, 24), radius: 8, color: k.rgb(i < player.hp() ? '#ff5d6c' : '#303a5c') });
  });
  k.onKeyPress('p', () => (k.debug.paused = !k.debug.paused));
  k.onKeyPress('r', () => k.go('ruins'));
  // For a look round from the browser's console.
  Object.assign(window, { game: { k, player, foes } });
});
k.onLoad(() => k.go('ruins'));
