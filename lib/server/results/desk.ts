import {
  CASES_PER_PAGE,
  metricScoresSchema,
  type FigureAddress,
  type FigureCases,
  type Results,
  type ResultsQuery,
} from '@/lib/contracts/results';
import { planStudy, type Plan, type PlanRequest } from '@/lib/domain/agreement/planning';
import { withoutLinks } from '@/lib/domain/results/cells';
import { filterChoices, focusOf, listCases, tableOf } from '@/lib/domain/results/dashboard';
import { methodsParagraph, noticesOf } from '@/lib/domain/results/methods';
import type { TableId } from '@/lib/domain/results/sections';
import type { ExamCounts, FrozenProtocol, StudyFacts } from '@/lib/domain/results/study-data';
import { View } from '@/lib/domain/results/view';
import type { ReadScores } from '@/lib/formats/ratings/read-scores';
import { HeldStudy } from './held-study';

/** What the main thread knows of a study, and asks about it. */
export interface Question extends Pick<StudyFacts, 'name' | 'readers' | 'withdrawn'> {
  studyId: string;
  query: ResultsQuery;
  /** Each one's scores as JSON. */
  metrics: [name: string, json: string][];
}

const MAX_HELD_STUDIES = 4;
const FORGET_AFTER_MS = 60_000;

/** Where results are worked out. It runs off the main thread, and so has no database. */
export class Desk {
  private readonly studies = new Map<string, { held: HeldStudy; usedAt: number }>();

  private held(studyId: string): HeldStudy {
    const held = this.studies.get(studyId)?.held ?? new HeldStudy();
    this.studies.delete(studyId);
    this.studies.set(studyId, { held, usedAt: Date.now() });
    for (const [id, { usedAt }] of [...this.studies].slice(0, -MAX_HELD_STUDIES)) {
      if (usedAt < Date.now() - FORGET_AFTER_MS) this.studies.delete(id);
    }
    return held;
  }

  private view({ studyId, query, name, readers, withdrawn, ...question }: Question, naming?: 'code'): View {
    const held = this.held(studyId);
    const metrics = question.metrics.map(([name, json]) => ({
      name,
      ...metricScoresSchema.parse(JSON.parse(json)),
    }));
    const study = { name, readers, withdrawn, metrics, protocols: held.protocols, ...held.contents() };
    return new View(study, { ...query, readers: query.readers?.split(',') }, Date.now(), naming);
  }

  beginRefresh(studyId: string, protocols: FrozenProtocol[]): void {
    this.held(studyId).beginRefresh(protocols);
  }

  takeHeads(studyId: string, lines: string): string[] {
    return this.held(studyId).takeHeads(lines);
  }

  takeAnswers(studyId: string, json: string): void {
    this.held(studyId).takeAnswers(json);
  }

  endRefresh(studyId: string): string[] {
    return this.held(studyId).endRefresh();
  }

  results(question: Question, tableIds: readonly TableId[]): Omit<Results, 'blinded'> {
    const view = this.view(question);
    const focus = focusOf(view, question.query);
    return {
      tables: tableIds.flatMap((id) => tableOf(view, id, focus) ?? []).map(withoutLinks),
      notices: noticesOf(view),
      choices: {
        ...filterChoices(view.study),
        readers: question.readers.map(({ id }) => ({ key: id, label: view.nameOf(id) })),
        fields: view.fields.map(({ key, label }) => ({ key, label })),
        metrics: question.metrics.map(([name]) => name),
      },
      field: focus.field?.key ?? null,
      metric: focus.metric?.name ?? null,
    };
  }

  figureCases(question: Question, figure: FigureAddress, page: number): FigureCases & { hasModels: boolean } {
    const view = this.view(question);
    const table = tableOf(view, figure.table, focusOf(view, question.query));
    const column = table?.columns.findIndex(({ key }) => key === figure.column) ?? -1;
    const cases = listCases(
      table?.rows.find(({ key }) => key === figure.row)?.cells[column]?.cases?.() ?? [],
    );
    return {
      cases: cases.slice((page - 1) * CASES_PER_PAGE, page * CASES_PER_PAGE),
      total: cases.length,
      hasModels: filterChoices(view.study).models.length > 0,
    };
  }

  methods(question: Question): string {
    return methodsParagraph(this.view(question, 'code'));
  }

  plan(request: PlanRequest): Plan {
    return planStudy(request);
  }

  // The libraries behind these two are slow to load, and most visits never need them.

  async bundle(question: Question, exams: ExamCounts): Promise<Uint8Array<ArrayBuffer>> {
    const view = this.view(question, 'code');
    return (await import('./bundle')).makeBundle(view, exams);
  }

  /** `sourceIds` is JSON: each patient's id at the source, by pseudonym. */
  async readScores(
    studyId: string,
    bytes: Uint8Array,
    fileName: string,
    sourceIds: string,
  ): Promise<ReadScores> {
    const { readScores } = await import('@/lib/formats/ratings/read-scores');
    return readScores(
      bytes,
      fileName,
      this.held(studyId).contents().cases,
      JSON.parse(sourceIds) as Record<string, string>,
    );
  }
}
