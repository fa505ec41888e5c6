import type { View } from 'foekit/world';
import type { Camera } from './camera.js';
import { clamp, easing, noise, range } from './maths.js';
import { PALETTE } from './palette.js';
import { Pen } from './pen.js';

const RAINDROPS = 110;

/** Day, night and rain over a field. The light falls on the ground alone, so that creatures can be read at night. */
export class WeatherLayer {
  readonly light = new Pen();
  readonly rain = new Pen();
  private daylight: number | undefined;

  draw({ hour, raining }: View, { left, top, width, height }: Camera, time: number, seconds: number): void {
    const wanted = clamp(6.5 - Math.abs(hour - 12), 0, 1) * (raining ? 0.55 : 1);
    this.daylight = seconds === 0 ? wanted : wanted + ((this.daylight ?? wanted) - wanted) * (1 - easing(5, seconds));
    const cover = [left - 1, top - 1, width + 2, height + 2] as const;
    this.light
      .clear()
      .box(...cover, PALETTE.night, 0.3 * (1 - this.daylight))
      .box(...cover, PALETTE.warning, 0.07 * this.daylight);

    this.rain.clear();
    for (const i of range(raining ? RAINDROPS : 0)) {
      const fallen = (noise(i, 1) + time * 1.3) % 1;
      const x = left + noise(i, 2) * (width + 4) - fallen * 4;
      const y = top + fallen * height;
      this.rain.line(
        [
          [x, y],
          [x - 0.14, y + 0.7],
        ],
        0.035,
        PALETTE.steel,
        0.45,
      );
    }
  }
}
