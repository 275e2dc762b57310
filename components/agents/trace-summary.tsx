import Link from 'next/link';
import { useState, type ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import { agentsApi } from '@/lib/contracts/agents';
import { Figure } from '../leaderboard/figure';
import { FIGURES_CLASS, FigureCard } from '../leaderboard/run-figures';
import { Dialog } from '../ui/dialog';
import { Section } from '../ui/layout';

export const traceHref = (studyId: string, runId: string, predictionId: string): string =>
  `/studies/${studyId}/leaderboard/${runId}/traces/${predictionId}`;

/** How an agent went about it. Nothing for a run without traces. */
export function TraceSummary({ studyId, runId }: { studyId: string; runId: string }): ReactNode {
  const { data } = useApi(agentsApi.traces, { studyId, runId });
  const [openKey, setOpenKey] = useState('');
  const open = data?.figures.find(({ key }) => key === openKey);
  if (!data || data.traces === 0) return null;
  return (
    <Section title="Traces">
      <dl className={FIGURES_CLASS}>
        {data.figures.map(({ key, label, statistic, examples }) => (
          <FigureCard key={key} title={label}>
            <Figure statistic={statistic} metric={{ range: key === 'calls' ? [0, Infinity] : [0, 1] }} />
            {examples.length > 0 && (
              <button
                type="button"
                aria-label={`${label}: show which`}
                className="text-accent text-xs font-normal hover:underline"
                onClick={() => setOpenKey(key)}
              >
                Show which
              </button>
            )}
          </FigureCard>
        ))}
      </dl>
      {open && (
        <Dialog title={open.label} open onClose={() => setOpenKey('')}>
          <ul className="grid gap-2">
            {open.examples.map(({ predictionId, name }) => (
              <li key={predictionId}>
                <Link
                  href={traceHref(studyId, runId, predictionId)}
                  prefetch={false}
                  className="written text-accent hover:underline"
                >
                  {name}
                </Link>
              </li>
            ))}
          </ul>
        </Dialog>
      )}
    </Section>
  );
}
