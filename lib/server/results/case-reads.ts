import { ApiError } from '@/lib/contracts/api-error';
import { plantedErrorSchema } from '@/lib/contracts/protocol';
import { resultsApi, type CaseReads } from '@/lib/contracts/results';
import { FLAG_REASON_LABELS, type FlagReason } from '@/lib/domain/study/design';
import { ITEM_KIND_LABELS } from '@/lib/domain/study/item';
import { PLANT_KIND_LABELS } from '@/lib/domain/study/planted';
import { describeField } from '@/lib/domain/study/response-fields';
import { requirePi, requireReadsLocked } from '../auth/permissions';
import { caseLabel, readState } from '../cases/case-facts';
import { defineUseCase } from '../use-case';
import { readsOfCases, sawDeltaMed, type ShownRead, type ShownResponse } from './study-reads';

type Line = CaseReads['lines'][number];

function remarksOn(read: ShownRead): string[] {
  const planted = plantedErrorSchema.nullable().parse(read.planted);
  const reason = [FLAG_REASON_LABELS[read.flagReason as FlagReason], read.flagNote]
    .filter(Boolean)
    .join('. ');
  return [
    read.withdrawal === 'readerLeft' && 'The reader left the study.',
    read.flagReason !== null && `${read.withdrawal === 'skipped' ? 'Skipped' : 'Flagged'}: ${reason}`,
    planted !== null &&
      `${PLANT_KIND_LABELS[planted.kind]}: “${planted.before}” ${planted.after ? `became “${planted.after}”` : 'was left out'}`,
    sawDeltaMed(read) && 'Saw DeltaMed.',
    read.scanChangedAt !== null && 'A scan changed after this read began.',
  ].filter((remark) => remark !== false);
}

/** An item's lines. A report's own text comes first, since the ratings mean little without it. */
function newLines({ content, model }: ShownResponse): { section: string; lines: Map<string, Line> } {
  const section = ITEM_KIND_LABELS[content.kind] + (model ? `, by ${model}` : '');
  const lines = new Map<string, Line>();
  if (content.kind === 'report')
    lines.set('', emptyLine(section, `${content.findings}\n\n${content.impression}`.trim(), null));
  return { section, lines };
}

const emptyLine = (section: string, prompt: string, referenceAnswer: string | null): Line => ({
  section,
  prompt,
  referenceAnswer,
  answers: {},
  evidence: {},
  differs: false,
});

function linesOf(reads: ShownRead[]): Line[] {
  const items = new Map<string, ReturnType<typeof newLines>>();
  const revisions: [Line, string, string][] = [];
  for (const read of reads) {
    for (const response of read.responses) {
      const item = items.get(response.itemVersionId) ?? newLines(response);
      items.set(response.itemVersionId, item);
      const isRevision = read.responses.some(
        (other) =>
          other !== response && other.itemVersionId === response.itemVersionId && response.stage === 'last',
      );
      for (const field of response.fields) {
        const prompt = field.shownType ? `${field.shownType}: ${field.shown}` : field.shown || 'Added events';
        // An event's verdict has a line of its own; all that is said about one question shares one.
        const key = field.shownType ? `${field.field} ${prompt}` : prompt;
        const line = item.lines.get(key) ?? emptyLine(item.section, prompt, response.referenceAnswer);
        item.lines.set(key, line);
        if (isRevision) revisions.push([line, read.id, describeField(field)]);
        else line.answers[read.id] = [line.answers[read.id], describeField(field)].filter(Boolean).join('\n');
        if (field.evidence)
          line.evidence[read.id] = [
            ...(line.evidence[read.id] ?? []).filter(
              ({ id }) => !field.evidence?.some((own) => own.id === id),
            ),
            ...field.evidence,
          ];
      }
    }
  }

  const sections = Object.values(ITEM_KIND_LABELS);
  const placeOf = ({ section }: Line): number => sections.findIndex((name) => section.startsWith(name));
  const lines = [...items.values()]
    .flatMap((item) => [...item.lines.values()])
    .sort((a, b) => placeOf(a) - placeOf(b));
  const counted = reads.filter(({ purpose, submittedAt }) => purpose === 'main' && submittedAt);
  for (const line of lines) {
    const said = (role: string): string[] =>
      counted.flatMap((read) => (read.role === role && line.answers[read.id]) || []);
    line.differs = ['physician', 'annotator'].some((role) => new Set(said(role)).size > 1);
  }
  for (const [{ answers }, readId, said] of revisions) {
    if (!answers[readId]?.split('\n').includes(said))
      answers[readId] = `${answers[readId] ?? '—'}\nAfter DeltaMed: ${said}`;
  }
  return lines;
}

export const getCaseReads = defineUseCase(
  resultsApi.caseReads,
  async ({ prisma }, actor, { studyId, caseId }) => {
    await requirePi(prisma, actor, studyId);
    const found = await prisma.case.findFirst({ where: { id: caseId, studyId } });
    if (!found) throw new ApiError('notFound', 'This study has no such case.');
    await requireReadsLocked(prisma, actor, studyId);
    const reads = await readsOfCases(prisma, [caseId]);
    if (
      reads.some(({ responses }) => responses.some(({ model, referenceAnswer }) => model ?? referenceAnswer))
    ) {
      await requireReadsLocked(prisma, actor, studyId, 'answers');
    }
    return {
      label: caseLabel(found),
      reads: reads.map((read) => ({
        ...read,
        role: read.role === 'annotator' ? ('annotator' as const) : ('physician' as const),
        state: readState(read),
        remarks: remarksOn(read),
      })),
      lines: linesOf(reads),
    };
  },
);
