import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { call } from '@/lib/client/api';
import { setupApi, type Forecast, type Version } from '@/lib/contracts/setup';
import { describeProtocol } from '@/lib/domain/study/describe-protocol';
import { useStudy } from '../studies/study-layout';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { TextArea } from '../ui/field';
import { ErrorNotice, Notice } from '../ui/notice';
import type { DraftState } from './use-draft';

interface FreezeDialogProps {
  draft: DraftState;
  forecast: Forecast;
  newest: Version;
  onClose(): void;
}

export function FreezeDialog({ draft, forecast, newest, onClose }: FreezeDialogProps): ReactNode {
  const { protocol, design } = draft;
  const studyId = useStudy().id;
  const queries = useQueryClient();
  const [note, setNote] = useState('');
  const freeze = useMutation({
    async mutationFn() {
      // A save that arrived after the freeze would bring the draft back.
      await draft.save();
      await call(setupApi.freeze, { studyId, setup: { protocol, design }, follows: newest.version, note });
      await queries.invalidateQueries();
    },
  });
  const isChange = newest.design !== null;
  return (
    <Dialog open title={`Freeze version ${newest.version + 1}`} onClose={onClose}>
      <p className="written">{describeProtocol(protocol, design, forecast.flow).join(' ')}</p>
      {forecast.warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          {warning}
        </Notice>
      ))}
      <p className="text-quiet">
        Readers get their cases at once. A read that has been opened stays with the version that it saw, and
        any later change is a new version.
      </p>
      {isChange && (
        <label className="grid gap-1">
          <span className="font-medium">What changed, and why</span>
          <TextArea maxLength={1000} value={note} onText={setNote} />
        </label>
      )}
      <ErrorNotice error={freeze.error} />
      <Button
        tone="primary"
        className="justify-self-start"
        disabled={freeze.isPending || (isChange && !note.trim())}
        onClick={() => freeze.mutate()}
      >
        {freeze.isPending ? 'Drawing the schedule…' : 'Freeze and assign'}
      </Button>
    </Dialog>
  );
}
