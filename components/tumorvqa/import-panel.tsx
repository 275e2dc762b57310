import { useMutation, useQueryClient } from '@tanstack/react-query';
import clsx from 'clsx';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { importQuestions } from '@/lib/client/import-questions';
import type { TumorImportOutcome } from '@/lib/contracts/tumorvqa';
import { useStudy } from '../studies/study-layout';
import { Button } from '../ui/button';
import { Tick } from '../ui/controls';
import { Field } from '../ui/field';
import { CARD_CLASS } from '../ui/layout';
import { ErrorNotice, Notice } from '../ui/notice';
import { ProgressBar } from '../ui/progress-bar';
import { count } from '../ui/wording';

function Outcome({ outcome, onFlagged }: { outcome: TumorImportOutcome; onFlagged(): void }): ReactNode {
  const { added, casesAdded, known, differing, flagged, skipped, notes } = outcome;
  const sentences = [
    `Added ${count(added, 'question')}${casesAdded > 0 ? ` and ${count(casesAdded, 'case')}` : ''}.`,
    known > 0 && `The study already had ${count(known, 'question')}.`,
    differing > 0 && `It keeps its own wording of ${count(differing, 'question')} with the same id.`,
    skipped > 0 && `Left out ${count(skipped, 'row')}.`,
  ];
  return (
    <Notice tone={skipped + differing + flagged > 0 ? 'warn' : 'info'}>
      <p role="status" aria-label="Imported">
        {sentences.filter(Boolean).join(' ')}{' '}
        {flagged > 0 && (
          <button type="button" className="text-accent hover:underline" onClick={onFlagged}>
            {count(flagged, 'question')} flagged for curation
          </button>
        )}
      </p>
      <ul className="text-quiet max-h-32 overflow-y-auto text-xs">
        {notes.map((note) => (
          <li key={note}>{note}</li>
        ))}
      </ul>
    </Notice>
  );
}

export function ImportPanel({ onFlagged }: { onFlagged(): void }): ReactNode {
  const { id: studyId, isDemo } = useStudy();
  const [file, setFile] = useState<File | null>(null);
  const [addsCases, setAddsCases] = useState(true);
  const [fraction, setFraction] = useState(0);
  const stop = useRef<AbortController>(null);
  useEffect(() => () => stop.current?.abort(), []);
  const queries = useQueryClient();
  const upload = useMutation({
    mutationFn(chosen: File) {
      stop.current = new AbortController();
      setFraction(0);
      const unknownImages = addsCases ? 'add' : 'skip';
      return importQuestions({ studyId, unknownImages }, chosen, setFraction, stop.current.signal);
    },
    onSettled: () => queries.invalidateQueries(),
  });
  return (
    <form
      aria-label="Import released questions"
      className={clsx(CARD_CLASS, 'grid min-w-0 gap-3')}
      onSubmit={(event) => {
        event.preventDefault();
        if (file) upload.mutate(file);
      }}
    >
      <h3 className="font-semibold">Import released questions</h3>
      <Field
        label="Questions file"
        type="file"
        required
        hint="DeepTumorVQA’s JSON, JSON Lines or CSV. Scans join by image_id, before or after."
        onChange={({ target }) => setFile(target.files?.[0] ?? null)}
      />
      <div className="flex flex-wrap items-center justify-between gap-3">
        {!isDemo && <Tick label="Add a case for each new image" value={addsCases} onChange={setAddsCases} />}
        {upload.isPending ? (
          <Button onClick={() => stop.current?.abort()}>Cancel</Button>
        ) : (
          <Button key="import" type="submit">
            Import questions
          </Button>
        )}
      </div>
      {upload.isPending && <ProgressBar label="Importing questions" fraction={fraction} />}
      <ErrorNotice error={upload.error} />
      {upload.data && <Outcome outcome={upload.data} onFlagged={onFlagged} />}
    </form>
  );
}
