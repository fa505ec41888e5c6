import { expect, test } from 'vitest';
import { Forecast } from '../../src/cli/playtest/forecast.ts';

function twoBotsOf100Fights(threads) {
  const clock = { ms: 0 };
  const forecast = new Forecast(2, threads, () => clock.ms);
  const [idle, expert] = [{ bot: 'idle' }, { bot: 'expert' }];
  forecast.begin(200);
  forecast.sent(idle);
  forecast.sent(expert);
  forecast.played(idle, { played: 100, ms: 100 });
  return { clock, forecast, expert };
}

test('a cheap bot’s many fights do not hide what a slow one has left', () => {
  const { forecast, expert } = twoBotsOf100Fights(2);
  forecast.played(expert, { played: 1, ms: 20_000 });
  expect(forecast.secondsLeft).toBe(990);
  expect(`${forecast}`).toBe('about 17 min');
});

test('a first fight that has not ended gives a least figure', () => {
  const { clock, forecast } = twoBotsOf100Fights(1);
  clock.ms = 6000;
  expect(`${forecast}`).toBe('at least 10 min');
});
