import type { ReactNode } from 'react';
import type { Assignment } from '@/lib/contracts/reading';

/** The notes, with the two scans at their places in time. */
export function ClinicalNotes({ notes, scans }: Assignment): ReactNode {
  const marks = [
    { date: scans.baseline?.facts.date, text: 'Baseline scan' },
    { date: scans.followup?.facts.date, text: scans.baseline ? 'Follow-up scan' : 'Scan' },
  ].flatMap(({ date, text }) => (date ? { date, text, isScan: true } : []));
  const lines = [...notes.map((note) => ({ ...note, isScan: false })), ...marks];
  return (
    <ol aria-label="Clinical notes" className="grid gap-2 p-3">
      {lines
        .sort((a, b) => a.date.localeCompare(b.date))
        .map(({ date, text, isScan }, place) => (
          <li key={place} className={`flex gap-3 ${isScan ? 'text-accent font-medium' : ''}`}>
            <time className={`shrink-0 tabular-nums ${isScan ? '' : 'text-quiet'}`}>{date}</time>
            <span className="written">{text}</span>
          </li>
        ))}
    </ol>
  );
}
