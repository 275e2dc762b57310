import { useEffect, useEffectEvent } from 'react';
import { usePreferences } from './use-preferences';

/** By `event.key`, with letters in lower case. A key held with Ctrl or ⌘ is `Mod+key`, and with Alt `Alt+key`. */
export type KeyActions = Record<string, (event: KeyboardEvent) => void>;

/** Keys that a control may be waiting for. */
const CONTROL_KEYS = /^(\d| |Arrow.*|Page.*|Home|End|Delete|Backspace)$/;

function nameOf(event: KeyboardEvent): string {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  // Many keyboards need Alt or AltGr to type a bracket at all.
  const isTyped = event.getModifierState('AltGraph') || (event.altKey && /^\W$/.test(key));
  if (isTyped) return key;
  return `${event.ctrlKey || event.metaKey ? 'Mod+' : ''}${event.altKey ? 'Alt+' : ''}${key}`;
}

/**
 * Page-wide keys. They yield to text fields, menus and dialogs, and to a form that has the keyboard.
 * With `isFirst` they are heard before the page's others, for a tool that is in hand.
 */
export function useKeys(actions: KeyActions, isFirst = false): void {
  const [{ characterKeys }] = usePreferences();
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const target = event.target as HTMLElement;
    if (event.defaultPrevented || target.closest('[role=dialog], [role=menu]')) return;
    if (event.key === 'Escape') target.blur();
    else if (target.matches('input, textarea, select')) return;
    if (target.closest('[data-answers], [role=tablist]') && CONTROL_KEYS.test(event.key)) return;
    if (event.key === ' ' && target.matches('button, a, summary')) return;
    const name = nameOf(event);
    if (!Object.hasOwn(actions, name) || (name.length === 1 && !characterKeys)) return;
    event.preventDefault();
    actions[name](event);
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    window.addEventListener('keydown', listener, isFirst);
    return () => window.removeEventListener('keydown', listener, isFirst);
  }, [isFirst]);
}
