import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { call } from '@/lib/client/api';
import { adjudicationApi, type Dispute } from '@/lib/contracts/adjudication';
import type { Part } from '@/lib/domain/adjudication/part';
import { isAgreed, partsOf } from '@/lib/domain/adjudication/parts';
import type { Evidence } from '@/lib/domain/measurement/evidence';
import { isQuestion } from '@/lib/domain/study/item';
import type { ResponseValue } from '@/lib/domain/study/response';
import { toDo } from '@/lib/domain/study/response-checks';
import { AnswerAndSupport } from '../curation/support';
import { OnwardButton } from '../review/onward-button';
import { QuestionHeading } from '../review/question-heading';
import { Button } from '../ui/button';
import { TextArea } from '../ui/field';
import { ErrorNotice, Notice } from '../ui/notice';
import { ReportText } from '../ui/report-text';
import { count, moment } from '../ui/wording';
import { Comparison, type ComparedPart } from './comparison';
import { OwnWording } from './own-wording';
import { useDraft, type Draft } from './use-draft';
import { WordingEdits } from './wording-edits';

function Subject({ dispute }: { dispute: Dispute }): ReactNode {
  const { content, referenceAnswer, support, guessedSupport, flags, decision, state } = dispute;
  return (
    <>
      {content.kind === 'report' && (
        <>
          <div className="bg-raised rounded-md p-2">
            <ReportText report={content} />
          </div>
          <WordingEdits given={content} reads={dispute.reads} />
        </>
      )}
      {isQuestion(content) && (
        <>
          <QuestionHeading content={content} />
          <AnswerAndSupport
            answer={referenceAnswer}
            support={support ?? guessedSupport}
            isGuessed={support === null}
          />
        </>
      )}
      {flags.map((reason) => (
        <Notice key={reason} tone="warn">
          {reason}
        </Notice>
      ))}
      {decision?.value.kind === 'curation' && decision.isBulk && (
        <Notice>
          The PI {decision.value.verdict} this in a bulk action
          {decision.value.reason && `: ${decision.value.reason}`}
        </Notice>
      )}
      {decision && !decision.isBulk && state !== 'decided' && (
        <Notice>A read that came in later goes against the decision of {moment(decision.at)}.</Notice>
      )}
    </>
  );
}

/** Those on which the reads differ come first. */
function compare(dispute: Dispute, { value, taken }: Draft): ComparedPart[] {
  const values = dispute.reads.map((read) => read.value);
  const rows = partsOf(dispute, [...values, value]).map((part): ComparedPart => {
    const isDisputed = !isAgreed(part, values);
    const isOpen =
      isDisputed && dispute.state !== 'decided' && !taken.includes(part.key) && part.isAbsent?.(value);
    return { part, isDisputed, decided: isOpen ? null : part.said(value) };
  });
  return rows.sort((a, b) => Number(b.isDisputed) - Number(a.isDisputed));
}

interface DisputePanelProps {
  studyId: string;
  caseId: string;
  dispute: Dispute;
  intervalDays: number | null;
  onShow(evidence: Evidence): void;
  onDecided(): void;
}

export function DisputePanel({
  studyId,
  caseId,
  dispute,
  intervalDays,
  onShow,
  onDecided,
}: DisputePanelProps): ReactNode {
  const { itemId, role, seen, state, reads, content, decision } = dispute;
  const queries = useQueryClient();
  const { draft, isChanged, change, drop } = useDraft(dispute);
  const rows = compare(dispute, draft);
  const undecided = rows.filter(({ decided }) => decided === null).length;
  const left = undecided > 0 ? `${count(undecided, 'part')} to decide` : toDo(dispute, draft.value).at(0);
  const save = useMutation({
    mutationFn: () =>
      call(adjudicationApi.decide, {
        studyId,
        caseId,
        itemId,
        role,
        seen,
        value: draft.value,
        note: draft.note,
      }),
    async onSettled(saved) {
      await queries.invalidateQueries({
        predicate: ({ queryKey: [path] }) => String(path).includes('/adjudication'),
      });
      if (!saved) return;
      drop();
      onDecided();
    },
  });
  const canSave = !left && !save.isPending && (isChanged || state !== 'decided');
  const take = (parts: Part[], from: ResponseValue): void =>
    change({
      ...draft,
      value: parts.reduce(
        (into, part) => (part.said(from) === null ? into : part.take(into, from)),
        draft.value,
      ),
      taken: [...new Set([...draft.taken, ...parts.map(({ key }) => key)])],
    });
  const form = (
    <OwnWording dispute={dispute} value={draft.value} onChange={(value) => change({ ...draft, value })} />
  );
  return (
    <>
      <div className="grid flex-1 grid-cols-1 content-start gap-3 overflow-y-auto p-3">
        <Subject dispute={dispute} />
        {reads.length > 0 && (
          <Comparison
            dispute={dispute}
            rows={rows}
            intervalDays={intervalDays}
            onTake={take}
            onShow={onShow}
          />
        )}
        {role === 'annotator' ? (
          form
        ) : (
          <details>
            <summary className="text-accent">Give an answer of your own</summary>
            <div className="mt-2 grid gap-3">{form}</div>
          </details>
        )}
        {role === 'physician' && isQuestion(content) && (
          <p className="text-quiet text-xs">Your decision becomes the answer that is released.</p>
        )}
        <TextArea
          aria-label="Note"
          placeholder="Why? (optional; goes into the release)"
          value={draft.note}
          onText={(note) => change({ ...draft, note })}
        />
      </div>
      <div className="border-line grid gap-2 border-t p-2">
        <ErrorNotice error={save.error} />
        <div className="flex items-center gap-2">
          <span role="status" aria-label="Decision" className="text-quiet flex-1 text-xs">
            {left ??
              (isChanged
                ? 'Not saved yet'
                : decision && state === 'decided'
                  ? `Saved ${moment(decision.at)}`
                  : 'The reads agree, so no decision is needed')}
          </span>
          {isChanged && (
            <Button tone="quiet" onClick={drop}>
              Start again
            </Button>
          )}
          <OnwardButton tone="primary" disabled={!canSave} onClick={() => save.mutate()}>
            Save decision
          </OnwardButton>
        </div>
      </div>
    </>
  );
}
