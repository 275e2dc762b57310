import clsx from 'clsx';
import { Download } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { requestFor } from '@/lib/contracts/endpoint';
import { tumorApi } from '@/lib/contracts/tumorvqa';
import { useStudy } from '../studies/study-layout';
import { buttonClass } from '../ui/button';
import { Tick } from '../ui/controls';
import { CARD_CLASS } from '../ui/layout';

export function ExportPanel(): ReactNode {
  const [hasSourceNames, setSourceNames] = useState(false);
  const input = { studyId: useStudy().id, names: hasSourceNames ? 'source' : 'pseudonyms' };
  const files = {
    Questions: requestFor(tumorApi.exportQuestions, input),
    'Traces, multiple choice': requestFor(tumorApi.exportTraces, { ...input, form: 'choice' }),
    'Traces, free text': requestFor(tumorApi.exportTraces, { ...input, form: 'free' }),
  };
  return (
    <section aria-label="Export" className={clsx(CARD_CLASS, 'grid gap-3')}>
      <h3 className="font-semibold">Export</h3>
      <p className="text-quiet text-xs">
        JSON Lines as they stand now, without what is stale or rejected. Traces are in ShareGPT’s format. To
        score a model, freeze a release.
      </p>
      <div className="flex flex-wrap gap-2">
        {Object.entries(files).map(([name, { url }]) => (
          <a key={name} href={url} download className={buttonClass('plain', true)}>
            <Download aria-hidden /> {name}
          </a>
        ))}
      </div>
      <Tick label="Name scans as the source did" value={hasSourceNames} onChange={setSourceNames} />
    </section>
  );
}
