import { parseLevel, withTerrain } from 'foekit/level';
import { duel } from 'foekit/scenes';
import { describe, expect, test } from 'vitest';
import { Camera } from '../../playground/draw/camera.js';
import { exploredMapFor } from '../../playground/dungeon/minimap.js';
import { LiveFight } from '../../playground/game/fight.js';
import { readStoredFile } from '../../playground/game/files.js';
import { InputBuffer } from '../../playground/input/devices.js';
import { decodeText } from '../../src/formats/internal.js';

describe('input between ticks', () => {
  const takes = (buffer, ticks) => Array.from({ length: ticks }, () => buffer.take().has('jump'));

  test('a tap shorter than a tick counts, once', () => {
    const buffer = new InputBuffer();
    buffer.press('Space', 'jump');
    buffer.release('Space');
    expect(takes(buffer, 2)).toEqual([true, false]);
  });

  test('so does a release shorter than a tick', () => {
    const buffer = new InputBuffer();
    buffer.press('Space', 'jump');
    buffer.take();
    buffer.release('Space');
    buffer.press('Space', 'jump');
    expect(takes(buffer, 3)).toEqual([false, true, true]);
  });

  test('a control is held until the last of its keys is let go', () => {
    const buffer = new InputBuffer();
    buffer.press('Space', 'jump');
    buffer.take();
    buffer.press('KeyZ', 'jump');
    buffer.release('Space');
    expect(takes(buffer, 2)).toEqual([true, true]);
  });
});

describe('motion', () => {
  const fightOf = async (input) =>
    new LiveFight(await duel.start(), { nextInput: () => input, react() {}, jumped() {}, failed: expect.unreachable });

  test.each([30, 60, 144])('is even, and as fast at %i frames a second', async (rate) => {
    const fight = await fightOf({ right: true });
    const xs = Array.from({ length: rate }, () => {
      fight.timeline.advance(1 / rate);
      return fight.view().actors[0].x;
    });
    expect(fight.world.tick).toBe(60);
    for (let i = 5; i < rate; i++) expect(xs[i] - xs[i - 1]).toBeCloseTo(7.5 / rate, 9);
  });

  test('does not fast-forward after a stall', async () => {
    const fight = await fightOf({});
    fight.timeline.advance(60);
    expect(fight.world.tick).toBe(6);
  });
});

describe('the camera', () => {
  const screen = { width: 1600, height: 900 };

  test('shows all of a small level, centred', () => {
    const camera = new Camera({ width: 32, height: 18 });
    camera.follow({ x: 1, y: 16 }, screen, 0);
    expect(camera.left).toBeLessThan(0);
    expect(camera.top).toBeLessThanOrEqual(0);
    expect(camera.left + camera.width / 2).toBe(16);
    expect(camera.top + camera.height).toBe(18);
  });

  test('eases after the hero in a large one, and stays inside', () => {
    const camera = new Camera({ width: 200, height: 100 });
    camera.follow({ x: 1, y: 1 }, screen, 0);
    expect([camera.left, camera.top]).toEqual([0, 0]);
    camera.follow({ x: 100, y: 50 }, screen, 0.1);
    expect(camera.left).toBeGreaterThan(0);
    expect(camera.left + camera.width / 2).toBeLessThan(60);
    camera.follow({ x: 199, y: 110 }, screen, 10);
    expect([camera.left + camera.width, camera.top + camera.height]).toEqual([200, 100]);
  });

  test('zooms out to keep several heroes in view, and back in when they meet', () => {
    const camera = new Camera({ width: 200, height: 100 });
    const apart = [
      { x: 60, y: 30 },
      { x: 130, y: 60 },
    ];
    camera.follow(apart[0], screen, 0);
    const usualWidth = camera.width;
    camera.follow(apart, screen, 10);
    expect(apart.map((hero) => camera.shows(hero, -3))).toEqual([true, true]);
    camera.follow([apart[0], { x: 65, y: 30 }], screen, 10);
    expect(camera.width).toBeCloseTo(usualWidth);
  });
});

describe('the encoding of a save', () => {
  const text = '\r\n{ "format": "foekit-save", "scene": "höhle" }';
  const utf16le = (source) => Buffer.from(source, 'utf16le');

  test.each([
    ['UTF-8', Buffer.from(text)],
    ['UTF-8 with a byte-order mark', Buffer.from(`\ufeff${text}`)],
    ['UTF-16LE with a byte-order mark', utf16le(`\ufeff${text}`)],
    ['UTF-16BE with a byte-order mark', utf16le(`\ufeff${text}`).swap16()],
  ])('%s is read as the command reads it', async (_, bytes) => {
    expect(await readStoredFile(new File([bytes], 'save.json'))).toEqual({ text, scene: 'höhle' });
    expect(decodeText(bytes)).toBe(text);
  });

  test.each([
    ['UTF-16LE', utf16le(text)],
    ['UTF-16BE', utf16le(text).swap16()],
  ])('%s without a byte-order mark is not taken for a save', async (_, bytes) => {
    expect(await readStoredFile(new File([bytes], 'save.json'))).toBeUndefined();
    expect(decodeText(bytes)).toBe(bytes.toString('utf8'));
  });
});

test('a level with stairs has a minimap only if it is larger than the screen', () => {
  const hasMinimap = (width, terrain) =>
    exploredMapFor(withTerrain(parseLevel('>'.padEnd(width, '.')), { '>': terrain })) !== undefined;
  expect({
    largeDungeon: hasMinimap(60, 'stairs'),
    smallDungeon: hasMinimap(30, 'stairs'),
    noStairs: hasMinimap(60, 'exit'),
  }).toEqual({ largeDungeon: true, smallDungeon: false, noStairs: false });
});
