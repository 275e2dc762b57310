import { Check, Minus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Feedback } from '@/lib/contracts/reading';
import { Notice } from '../ui/notice';

function Verdict({ right }: { right: boolean | null }): ReactNode {
  const shape = 'mt-0.5 size-4 shrink-0';
  if (right === null) return <Minus aria-label="compare for yourself" className={`text-quiet ${shape}`} />;
  return right ? (
    <Check aria-label="agrees" className={`text-good ${shape}`} />
  ) : (
    <X aria-label="differs" className={`text-bad ${shape}`} />
  );
}

export function CalibrationFeedback({ explanation, marks }: Feedback): ReactNode {
  const share = (wanted: boolean | null): Feedback['marks'] => marks.filter(({ right }) => right === wanted);
  return (
    <div className="grid gap-3 p-3">
      <h2 className="font-semibold">
        {share(true).length} of {share(true).length + share(false).length} answers agree with the PI’s
      </h2>
      <p className="text-quiet text-xs">
        This case is practice, and counts towards no result. A rating within one step agrees.
      </p>
      {explanation && <Notice>{explanation}</Notice>}
      <ul className="grid gap-2">
        {[...share(false), ...share(null), ...share(true)].map(
          ({ prompt, given, expected, right }, place) => (
            <li key={place} className="flex gap-2">
              <Verdict right={right} />
              <div className="written min-w-0">
                <p>{prompt}</p>
                <p className="text-quiet text-xs">
                  {given === expected ? `Both: ${given}` : `You: ${given}\nPI: ${expected}`}
                </p>
              </div>
            </li>
          ),
        )}
      </ul>
    </div>
  );
}
