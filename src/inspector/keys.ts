/** The keys that each control uses. The first that matches counts. */
const USES: readonly [selector: string, keys: RegExp][] = [
  ['textarea, input[type=text]', /./],
  ['select', /^(.|Enter|Arrow.*|Page.*|Home|End)$/],
  ['input[type=range]', /^(Arrow|Page|Home|End)/],
  ['[role=tab]', /^( |Enter|ArrowLeft|ArrowRight)$/],
  ['*', /^( |Enter)$/],
];

/** Keeps from the game only the keys that the focused control uses. After the pointer has used one, the game has them all. */
export function shareKeys(root: ShadowRoot): void {
  let wasPointer = false;
  const isIn = ({ target }: Event, selector: string): boolean => (target as Element).matches(selector);
  const giveBack = (): void => (root.activeElement as HTMLElement | null)?.blur();

  root.addEventListener('pointerdown', () => {
    wasPointer = true;
  });
  root.addEventListener('click', (event) => wasPointer && !isIn(event, `select, option, ${USES[0][0]}`) && giveBack());
  root.addEventListener('change', (event) => wasPointer && isIn(event, 'select') && giveBack());
  root.addEventListener('keydown', (event) => {
    const { key } = event as KeyboardEvent;
    // A list that was opened and dismissed keeps the focus, and sends no event.
    if (wasPointer && isIn(event, 'select') && key.length === 1) giveBack();
    else if (key === 'Tab' || USES.find(([selector]) => isIn(event, selector))?.[1].test(key)) event.stopPropagation();
    wasPointer = false;
  });
}
