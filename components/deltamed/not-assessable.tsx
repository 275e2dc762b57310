import type { ReactNode } from 'react';
import { coverageSentences } from '@/lib/domain/deltamed/draft-report';
import type { DeltaMedEvent, NotAssessable } from '@/lib/domain/deltamed/result';
import { Button } from '../ui/button';
import { Notice } from '../ui/notice';

export interface PlaceActions {
  onShowPlace(locationMm: DeltaMedEvent['locationMm']): void;
}

/** The model cannot judge these lesions, so the reader must be able to find them. */
export function NotAssessableNotice({
  lungFraction,
  lesions,
  onShowPlace,
}: NotAssessable & PlaceActions): ReactNode {
  return (
    <Notice tone="warn">
      <ul aria-label="Not assessable" className="grid gap-1.5">
        {coverageSentences({ lungFraction, lesions: [] }).map((sentence) => (
          <li key={sentence}>{sentence}</li>
        ))}
        {lesions.map((lesion, place) => (
          <li key={place} className="flex items-start justify-between gap-2">
            {coverageSentences({ lungFraction: 0, lesions: [lesion] })}
            <Button small onClick={() => onShowPlace(lesion.locationMm)}>
              Show
            </Button>
          </li>
        ))}
      </ul>
    </Notice>
  );
}
