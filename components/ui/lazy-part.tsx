import { lazy, type ComponentType, type LazyExoticComponent, type ReactNode } from 'react';

/** A part whose script loads on demand. If the network fails it, the rest of the page, and the work in it, stay. */
export function lazyPart<Props extends object>(
  name: string,
  load: () => Promise<ComponentType<Props>>,
): LazyExoticComponent<ComponentType<Props>> {
  const Missing = (): ReactNode => (
    <p role="alert" className="text-warn px-2 text-xs">
      The {name} could not be loaded. Reload the page when the connection is back.
    </p>
  );
  return lazy<ComponentType<Props>>(async () => ({ default: await load().catch(() => Missing) }));
}
