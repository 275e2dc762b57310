import { Suspense, type ReactNode } from 'react';
import type { CaseImages } from '@/lib/contracts/case-images';
import { placeOf } from '@/lib/domain/measurement/figure-place';
import { TextArea } from '../ui/field';
import { lazyPart } from '../ui/lazy-part';
import { TOOL_KEYS } from '../viewer/viewer-keys';
import { AttachedEvidence } from './attached-evidence';
import type { FormProps } from './form-props';
import { QuestionHeading } from './question-heading';

const PinCheck = lazyPart('check of pins', async () => (await import('./pin-check')).default);

export function SpatialForm({
  content,
  value,
  scans = { baseline: null, followup: null },
  onChange,
}: FormProps<'spatialvqa'> & Partial<Pick<CaseImages, 'scans'>>): ReactNode {
  const pins = (value.evidence ?? []).flatMap((evidence) => {
    const timepoint = ([content.timepoint, 'followup', 'baseline'] as const).find((date) => evidence[date]);
    const [figure, scan] = timepoint ? [evidence[timepoint], scans[timepoint]] : [];
    if (!figure || !scan || figure.otherScan || scan.facts.orientationUnknown) return [];
    return { number: evidence.number, scan, pointMm: placeOf(figure).pointMm };
  });
  return (
    <div className="grid gap-2">
      <QuestionHeading content={content} />
      <TextArea
        aria-label="Answer"
        placeholder="Your answer"
        value={value.answer}
        onText={(answer) => onChange({ ...value, answer })}
      />
      <AttachedEvidence field="answer" {...{ value, onChange }} />
      {(scans.baseline ?? scans.followup) && !value.evidence && (
        <p className="text-quiet text-xs">
          To pin the spot, mark it with the point tool ({TOOL_KEYS.point.toUpperCase()}) and attach it here.
        </p>
      )}
      <Suspense>
        {pins.map((pin) => (
          <PinCheck key={pin.number} {...pin} question={content.question} answer={value.answer} />
        ))}
      </Suspense>
    </div>
  );
}
