import { brainsFor } from 'foekit';
import { expect, test } from 'vitest';
import { readBrain } from '../../src/inspector/actor-info.js';
import { describedPartsOf } from '../../src/inspector/ui/brain-view.js';
import { Details } from '../../src/inspector/ui/details.js';
import { Scoring } from '../../src/inspector/ui/tree.js';

const { machine, goalSelector, tree, guard, either } = brainsFor()({ name: 'imp' });
const angry = guard('angry', () => false);

/** The words of a component that has no hooks. */
function textOf(node) {
  if (Array.isArray(node)) return node.map(textOf).join('');
  if (!node?.props) return typeof node === 'string' ? node : '';
  return textOf(typeof node.type === 'function' ? node.type(node.props) : node.props.children);
}

function detailsOf(definition, name, ticks = 0) {
  const brain = definition.spawn({});
  for (let i = 0; i < ticks; i++) brain.tick(1 / 60);
  const { description, activeParts } = readBrain(brain, 'imp', {});
  const part = describedPartsOf(description.root, '').find((each) => each.name === name);
  return textOf(Details({ inspector: { source: {} }, kind: 'imp', part, activePart: activeParts.get(part.id) }));
}

test('a cue that repeats counts each gap anew', () => {
  const imp = machine({ initial: 'spin', states: { spin: { at: { seconds: 1, every: 0.5, do() {} } } } });
  expect(detailsOf(imp, 'spin', 30)).toMatch(/cue0.50 of 1 s.*cue at 1 s, then every 0.5 s/);
  expect(detailsOf(imp, 'spin', 66)).toContain('cue0.10 of 0.5 s');
  expect(detailsOf(imp, 'spin', 612)).toContain('cue0.20 of 0.5 s');
});

test('a goal shows a "while" of true, and both ends of its chance', () => {
  const imp = goalSelector({
    goals: { eat: { priority: 1, if: angry, while: true, chance: either(angry, 0.5, 0.1) } },
  });
  expect(detailsOf(imp, 'eat')).toContain('a 10 to 50% chance, if angry, while true');
});

test('a weight that a guard decides is not shown as fixed', () => {
  const rest = { after: { seconds: 1, pick: { rest: 1, bite: either(angry, 3, 0) } } };
  const picker = machine({ initial: 'rest', states: { rest, bite: {} } });
  expect(detailsOf(picker, 'rest')).toMatch(/bite\s75%\*.*each weight is at its greatest/);

  const scorer = tree({ options: { bite: { weight: either(angry, 3, 1) }, rest: {} } });
  const texts = scorer.describe().root.children.map(({ score }) => textOf(Scoring({ option: score, rivals: [] })));
  expect(texts).toEqual(['score, weight 1 to 3?', 'score?']);
});
