import { useEffect, useEffectEvent } from 'react';

export type KeyActions = Record<string, (event: KeyboardEvent) => void>;

/** Keys that a control may be waiting for. */
const CONTROL_KEYS = /^(\d| |Arrow.*|Page.*|Home|End|Delete|Backspace)$/;

/** Page-wide keys. They yield to text fields and dialogs, and to a form that has the keyboard. */
export function useKeys(actions: KeyActions): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const target = event.target as HTMLElement;
    if (event.defaultPrevented || event.metaKey || (event.ctrlKey && !event.getModifierState('AltGraph')))
      return;
    if (target.closest('[role=dialog]')) return;
    if (event.key === 'Escape') return target.blur();
    if (target.matches('input, textarea, select')) return;
    if (target.closest('[role=radiogroup], [role=tablist]') && CONTROL_KEYS.test(event.key)) return;
    if (event.key === ' ' && target.matches('button, a, summary')) return;
    const action = actions[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!action || (event.altKey && /^(\w|Arrow.*|Home)$/.test(event.key))) return;
    event.preventDefault();
    action(event);
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    window.addEventListener('keydown', listener);
    return () => window.removeEventListener('keydown', listener);
  }, []);
}
