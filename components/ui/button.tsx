import clsx from 'clsx';
import type { ComponentProps, ReactNode } from 'react';

const TONES = {
  primary: 'bg-accent text-page font-semibold hover:brightness-110',
  plain: 'border border-line bg-raised hover:border-edge',
  quiet: 'text-quiet hover:bg-raised hover:text-ink',
};
type Tone = keyof typeof TONES;

/** Also for links that act as buttons. */
export const buttonClass = (tone: Tone = 'plain', small = false): string =>
  clsx(
    'inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md whitespace-nowrap disabled:opacity-45 [&_svg]:size-4',
    'aria-pressed:bg-accent/20 aria-pressed:text-accent aria-pressed:inset-ring-accent/70 aria-pressed:inset-ring',
    small ? 'h-7 px-2 text-xs' : 'h-9 px-3',
    TONES[tone],
  );

export function Button(props: ComponentProps<'button'> & { tone?: Tone; small?: boolean }): ReactNode {
  const { tone, small, className, ...rest } = props;
  return <button type="button" className={clsx(buttonClass(tone, small), className)} {...rest} />;
}
