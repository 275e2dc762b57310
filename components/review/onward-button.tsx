import { useEffect, useRef, type ComponentProps, type ReactNode } from 'react';
import { Button } from '../ui/button';

/** The way on from a step or a case. Ctrl+Enter presses it, even from inside a text field. */
export function OnwardButton(props: ComponentProps<typeof Button>): ReactNode {
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey) || event.repeat) return;
      if (event.defaultPrevented || document.querySelector('[role=dialog]')) return;
      event.preventDefault();
      button.current?.click();
    }
    window.addEventListener('keydown', onKey);
    return () => window.removeEventListener('keydown', onKey);
  }, []);
  return <Button ref={button} title="Ctrl+Enter" aria-keyshortcuts="Control+Enter" {...props} />;
}
