import { Paperclip, X } from 'lucide-react';
import { useContext, useState, type ReactNode } from 'react';
import { MAX_ATTACHED_EVIDENCE } from '@/lib/contracts/responses';
import { describeEvidence } from '@/lib/domain/measurement/describe';
import type { Evidence } from '@/lib/domain/measurement/evidence';
import type { ResponseValue } from '@/lib/domain/study/response';
import { evidenceByField, withEvidence } from '@/lib/domain/study/response-evidence';
import { Button } from '../ui/button';
import { EvidenceSummary } from '../viewer/evidence-summary';
import { LesionsContext } from '../viewer/lesions-context';

interface AttachedProps<Value> {
  value: Value;
  /** The event's or answer's name in `responseFields`. */
  field: string;
  onChange(value: Value): void;
}

/** The lesions that support one event or answer, and the way to attach more. */
export function AttachedEvidence<Value extends ResponseValue>({
  value,
  field,
  onChange,
}: AttachedProps<Value>): ReactNode {
  const lesions = useContext(LesionsContext);
  const [isChoosing, setChoosing] = useState(false);
  if (!lesions) return null;
  const attached = evidenceByField(value)[field] ?? [];
  const others = lesions.all.filter(({ id }) => !attached.some((each) => each.id === id));
  const offered = attached.length < MAX_ATTACHED_EVIDENCE ? others : [];
  const set = (list: Evidence[]): void => onChange(withEvidence(value, field, list) as Value);
  const attach = (evidence: Evidence): void => {
    setChoosing(false);
    set([...attached, evidence]);
  };
  return (
    <div className="grid grid-cols-1 justify-items-start gap-1 empty:hidden">
      {attached.map((evidence) => (
        <div key={evidence.id} className="bg-raised flex w-full items-start rounded-md">
          <EvidenceSummary
            evidence={evidence}
            intervalDays={lesions.intervalDays}
            rule={lesions.rule}
            onShow={lesions.show}
          />
          <Button
            small
            tone="quiet"
            aria-label={`Detach lesion ${evidence.number}`}
            onClick={() => {
              lesions.retain(evidence);
              set(attached.filter(({ id }) => id !== evidence.id));
            }}
          >
            <X aria-hidden />
          </Button>
        </div>
      ))}
      {offered.length > 0 && (
        <Button
          small
          tone="quiet"
          aria-expanded={offered.length > 1 ? isChoosing : undefined}
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => (offered.length === 1 ? attach(offered[0]) : setChoosing(!isChoosing))}
        >
          <Paperclip aria-hidden />{' '}
          {offered.length === 1 ? `Attach lesion ${offered[0].number}` : 'Attach a lesion…'}
        </Button>
      )}
      {isChoosing &&
        offered.map((evidence) => (
          <button
            key={evidence.id}
            type="button"
            className="border-line hover:border-edge w-full rounded-md border px-2 py-1 text-left text-xs"
            onClick={() => attach(evidence)}
          >
            {describeEvidence(evidence)}
          </button>
        ))}
    </div>
  );
}
