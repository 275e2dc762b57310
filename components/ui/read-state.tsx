import type { ReactNode } from 'react';
import type { ReadState } from '@/lib/contracts/reading';

const LOOKS: Record<ReadState, { text: string; colour: string }> = {
  new: { text: 'Not started', colour: 'text-quiet' },
  started: { text: 'In progress', colour: 'text-warn' },
  submitted: { text: 'Submitted', colour: 'text-good' },
};

export function ReadStateTag({ state }: { state: ReadState }): ReactNode {
  return <span className={LOOKS[state].colour}>{LOOKS[state].text}</span>;
}
