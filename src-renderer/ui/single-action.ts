const CONTROL = 'button, a, [role="option"]';

function swallow(event: Event): void {
  const control = event.target instanceof Element ? event.target.closest(CONTROL) : null;
  if (!control || control.hasAttribute('data-repeats')) return;
  event.preventDefault();
  event.stopPropagation();
}

/**
 * A double click, or a held Enter, acts once. The second would land on whatever the first put in
 * its place, so it is stopped before any control sees it. `data-repeats` exempts a stepper.
 */
export function actOnce(page: Window): void {
  page.addEventListener('click', (event) => event.detail > 1 && swallow(event), true);
  page.addEventListener(
    'keydown',
    (event) => event.repeat && event.key === 'Enter' && swallow(event),
    true,
  );
}
