import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useRouter } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { call } from '@/lib/client/api';
import type { Assignment } from '@/lib/contracts/reading';
import { setupApi } from '@/lib/contracts/setup';
import { OnwardButton } from '../review/onward-button';
import { isDone } from '../review/steps';
import { Unfinished, type StepsProps } from '../review/unfinished';
import { useSavedRevisions } from '../review/use-move-on';
import { Button } from '../ui/button';
import { Choices } from '../ui/choices';
import { Dialog } from '../ui/dialog';
import { TextArea } from '../ui/field';
import { ErrorNotice } from '../ui/notice';

type GoldPurpose = 'calibration' | 'gold';
const PURPOSES: { value: GoldPurpose; label: string }[] = [
  { value: 'calibration', label: 'Calibration: read first, and followed by your answers' },
  { value: 'gold', label: 'Gold: hidden among the other cases, and marked against your answers' },
];

/** In a preview, in the place of Submit. */
export function PreviewActions({
  assignment,
  steps,
  onGoTo,
}: StepsProps & { assignment: Assignment }): ReactNode {
  const router = useRouter();
  const queries = useQueryClient();
  const savedRevisions = useSavedRevisions(assignment);
  const [dialog, setDialog] = useState<'unfinished' | 'gold' | null>(null);
  const [purpose, setPurpose] = useState<GoldPurpose | null>(null);
  const [explanation, setExplanation] = useState('');
  const setGold = useMutation({
    async mutationFn(purpose: GoldPurpose) {
      await savedRevisions();
      await call(setupApi.setGold, { assignmentId: assignment.id, purpose, explanation });
      void queries.invalidateQueries({ refetchType: 'none' });
      router.push(`/studies/${assignment.studyId}/protocol`);
    },
  });
  const close = (): void => setDialog(null);
  if (assignment.role !== 'physician' || steps.length === 0) return null;
  return (
    <>
      <OnwardButton className="flex-1" onClick={() => setDialog(steps.every(isDone) ? 'gold' : 'unfinished')}>
        Use my answers as the right ones…
      </OnwardButton>
      <Unfinished steps={steps} onGoTo={onGoTo} open={dialog === 'unfinished'} onClose={close} />
      <Dialog title={`Make ${assignment.label} a check`} open={dialog === 'gold'} onClose={close}>
        <Choices stacked label="Use" choices={PURPOSES} value={purpose} onChoose={setPurpose} />
        {purpose === 'calibration' && (
          <TextArea
            aria-label="Explanation"
            placeholder="What readers should learn from it (optional)"
            value={explanation}
            onText={setExplanation}
          />
        )}
        <p className="text-quiet text-xs">
          From the next freeze, every reader gets it, and it is left out of the sample.
        </p>
        <ErrorNotice error={setGold.error} />
        <Button
          tone="primary"
          className="justify-self-start"
          disabled={!purpose || setGold.isPending || setGold.isSuccess}
          onClick={() => purpose && setGold.mutate(purpose)}
        >
          Save the answers
        </Button>
      </Dialog>
    </>
  );
}
