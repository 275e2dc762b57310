import type { ReactNode } from 'react';

/** A structure's colour on the images. */
export const Swatch = ({ colour }: { colour: string }): ReactNode => (
  <span aria-hidden className="inline-block size-2.5 shrink-0 rounded-sm" style={{ background: colour }} />
);
