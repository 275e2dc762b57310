import { Download } from 'lucide-react';
import Link from 'next/link';
import { useState, type ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import { requestFor } from '@/lib/contracts/endpoint';
import { fineBenchApi } from '@/lib/contracts/finebench';
import { releasesApi } from '@/lib/contracts/releases';
import { useStudy } from '../studies/study-layout';
import { buttonClass } from '../ui/button';
import { Pick } from '../ui/controls';
import { Empty } from '../ui/layout';
import { Loaded } from '../ui/loaded';

export function CorpusExport({ splits }: { splits: string[] }): ReactNode {
  const studyId = useStudy().id;
  const [chosenId, setChosenId] = useState<string | null>(null);
  const [split, setSplit] = useState<string | null>(null);
  return (
    <Loaded query={useApi(releasesApi.list, { studyId })}>
      {({ releases: all }) => {
        const releases = all.filter(({ state, counts }) => state === 'frozen' && counts.finebench);
        const releaseId = chosenId ?? releases.at(0)?.id;
        if (!releaseId)
          return (
            <Empty>
              A training corpus is made from a release, and none holds FineBench questions yet.
              <Link href={`/studies/${studyId}/releases`} className={buttonClass()}>
                Releases
              </Link>
            </Empty>
          );
        return (
          <div className="grid max-w-3xl gap-3">
            <p className="text-quiet">
              A release’s questions as JSON Lines, each with its report and answer as chat messages, to
              fine-tune a model that answers from reports. It holds the reports’ full text. Leave out the
              split on which you will score.
            </p>
            <div className="flex flex-wrap items-end gap-3">
              <Pick
                label="Release"
                value={releaseId}
                options={releases.map(({ id, number, name }) => [id, `${number}: ${name}`])}
                onChange={setChosenId}
              />
              <Pick
                label="Split"
                value={split}
                options={[[null, 'All'], ...splits.map((name): [string, string] => [name, name])]}
                onChange={setSplit}
              />
              <a
                download
                href={requestFor(fineBenchApi.corpus, { studyId, releaseId, split: split ?? undefined }).url}
                className={buttonClass('primary')}
              >
                <Download aria-hidden /> Export the corpus
              </a>
            </div>
          </div>
        );
      }}
    </Loaded>
  );
}
