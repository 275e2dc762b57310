import Link from 'next/link';
import { useRouter } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { useAction } from '@/lib/client/api';
import {
  leaderboardApi,
  MOST_RATED,
  type BenchmarkInfo,
  type Leaderboard,
  type RunDetails,
} from '@/lib/contracts/leaderboard';
import { TEMPLATES } from '@/lib/domain/study/templates';
import { Button } from '../ui/button';
import { Count, Pick } from '../ui/controls';
import { Dialog } from '../ui/dialog';
import { ErrorNotice, Notice } from '../ui/notice';
import { count } from '../ui/wording';
import { OptionFields } from './option-fields';
import { isUnderWay } from './run-state';

interface Props {
  studyId: string;
  run: RunDetails;
  benchmark: BenchmarkInfo;
  releases: Leaderboard['releases'];
}
type DialogProps = Props & { onClose(): void };

export const boardHref = (studyId: string, { benchmark, releaseId }: RunDetails): string =>
  `/studies/${studyId}/leaderboard?${new URLSearchParams({ benchmark, release: releaseId })}`;

function ScoreAgain({ studyId, run, benchmark, releases, onClose }: DialogProps): ReactNode {
  const router = useRouter();
  const [releaseId, setReleaseId] = useState(run.releaseId);
  const [options, setOptions] = useState(run.provenance.options);
  const score = useAction(leaderboardApi.scoreAgain, ({ runId }) => {
    onClose();
    router.push(`/studies/${studyId}/leaderboard/${runId}`);
  });
  return (
    <Dialog title="Score again" open onClose={onClose}>
      <p className="text-quiet">
        With the study’s newest lexicon and this server’s encoders. Against another release, a copy of the run
        is scored.
      </p>
      <Pick
        label="Release"
        value={releaseId}
        options={releases
          .filter(({ benchmarks }) => benchmarks.includes(run.benchmark))
          .map(({ id, number, name }) => [id, `${number}. ${name.slice(0, 60)}`])}
        onChange={(chosen) => setReleaseId(chosen)}
      />
      <OptionFields benchmark={benchmark} value={options} onChange={setOptions} />
      <ErrorNotice error={score.error} />
      <Button
        tone="primary"
        className="justify-self-end"
        disabled={score.isPending}
        onClick={() => score.mutate({ studyId, runId: run.id, releaseId, options })}
      >
        Score
      </Button>
    </Dialog>
  );
}

function SendToRating({ studyId, run, benchmark: { ratedBy, unitName }, onClose }: DialogProps): ReactNode {
  const [size, setSize] = useState(50);
  const [seed, setSeed] = useState(1);
  const send = useAction(leaderboardApi.sendToRating);
  return (
    <Dialog title="Send a sample to blinded rating" open onClose={onClose}>
      <p className="text-quiet">
        {ratedBy === 'reading'
          ? 'The model’s text is added to a random sample of cases, one for each patient, and stays there. Readers are not told whose it is. Each run goes to the same cases where it can, and its automatic scores are kept to set beside the ratings.'
          : 'Every physician of the study is asked to judge a random sample of this run against the reference, without its name or its automatic scores. With the same seed, each run gives the same sample.'}
      </p>
      <div className="grid grid-cols-2 gap-3">
        <Count
          label="Size of the sample"
          value={size}
          min={1}
          max={MOST_RATED}
          onChange={(value) => setSize(value ?? size)}
        />
        <Count label="Seed" value={seed} min={0} max={999_999} onChange={(value) => setSeed(value ?? seed)} />
      </div>
      <ErrorNotice error={send.error} />
      {send.data ? (
        <Notice>
          Sent: {count(send.data.added, unitName)}.
          {send.data.already > 0 && ` Already there under this model’s name, and kept: ${send.data.already}.`}{' '}
          {ratedBy === 'reading' ? (
            <>
              When all the models are in, freeze “{TEMPLATES.modelComparison.title}” under{' '}
              <Link href={`/studies/${studyId}/protocol`} className="underline">
                Protocol
              </Link>
              .
            </>
          ) : (
            'Physicians find them on their worklist.'
          )}
        </Notice>
      ) : (
        <Button
          tone="primary"
          className="justify-self-end"
          disabled={send.isPending}
          onClick={() => send.mutate({ studyId, runId: run.id, size, seed })}
        >
          Send
        </Button>
      )}
    </Dialog>
  );
}

function Remove({ studyId, run, onClose }: DialogProps): ReactNode {
  const router = useRouter();
  const remove = useAction(leaderboardApi.remove, () => router.replace(boardHref(studyId, run)));
  return (
    <Dialog title="Remove this run" open onClose={onClose}>
      <p className="written">
        The predictions of {run.model}, their scores and all judgements of them are deleted for good.
      </p>
      <ErrorNotice error={remove.error} />
      <Button
        tone="primary"
        className="justify-self-end"
        disabled={remove.isPending}
        onClick={() => remove.mutate({ studyId, runId: run.id })}
      >
        Remove the run
      </Button>
    </Dialog>
  );
}

const DIALOGS = { ScoreAgain, SendToRating, Remove };

export function RunActions(props: Props): ReactNode {
  const { run, benchmark } = props;
  const [open, setOpen] = useState<keyof typeof DIALOGS | null>(null);
  const Open = open && DIALOGS[open];
  return (
    <>
      {benchmark.ratedBy && (
        <Button disabled={run.state !== 'scored'} onClick={() => setOpen('SendToRating')}>
          Send to blinded rating
        </Button>
      )}
      <Button disabled={isUnderWay(run)} onClick={() => setOpen('ScoreAgain')}>
        Score again
      </Button>
      <Button tone="quiet" onClick={() => setOpen('Remove')}>
        {isUnderWay(run) && !run.result ? 'Cancel and remove' : 'Remove'}
      </Button>
      {Open && <Open {...props} onClose={() => setOpen(null)} />}
    </>
  );
}
