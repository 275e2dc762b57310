import type { Design, TemplateName } from './design';
import { PLANT_KINDS } from './planted';
import { DEFAULT_PROTOCOL, type Protocol } from './protocol';

/** All that a PI sets up, and freezes as a version. */
export interface Setup {
  protocol: Protocol;
  design: Design;
}

interface Template {
  title: string;
  summary: string;
  protocol: Partial<Protocol>;
  design: Partial<Design>;
}

export const TEMPLATES: Record<TemplateName, Template> = {
  deltaValidation: {
    title: 'CT-ΔBench validation',
    summary: 'Two physicians rate the difference report and the change events of 50 cases.',
    protocol: {
      kinds: ['report', 'events'],
      instructions:
        'Compare the two dates. Rate the difference report, then accept, correct or reject each change event, and add any that is missing.',
    },
    design: { sampleSize: 50, repeats: 5, planted: 4 },
  },
  modelComparison: {
    title: 'Blinded comparison of models’ reports',
    summary: 'Physicians rate each model’s report of a case, unnamed and in an order drawn for each reader.',
    protocol: {
      kinds: ['report'],
      rubric: DEFAULT_PROTOCOL.rubric.filter(({ about }) => about === 'report'),
      instructions:
        'Each case has several difference reports. Rate each on its own merits. Their order changes from case to case.',
    },
    design: { sampleSize: 50, sources: 'all', repeats: 5 },
  },
  finebenchCuration: {
    title: 'FineBench curation',
    summary: 'An annotator accepts, edits, rejects or escalates every attribute question.',
    protocol: {
      kinds: ['finebench'],
      rubric: [],
      instructions:
        'Accept a question only if its answer follows from the report. Escalate what needs a physician.',
    },
    design: { role: 'annotator', readersPerCase: 1, onePerPatient: false },
  },
  finebenchFromReport: {
    title: 'FineBench from the report',
    summary: 'Physicians answer the attribute questions with the report open, as the answering engine does.',
    protocol: {
      kinds: ['finebench'],
      rubric: [],
      reopening: 'pi',
      instructions: 'Answer each question from the report. Choose Not stated where it does not say.',
    },
    design: { sampleSize: 50 },
  },
  spatialvqaAudit: {
    title: 'SpatialVQA audit',
    summary:
      'Two annotators check the spatial questions of 100 cases, so that their agreement can be reported.',
    protocol: {
      kinds: ['spatialvqa'],
      rubric: [],
      instructions:
        'Accept a question only if it is about position, can be answered from the scan, and has the right answer.',
    },
    design: { role: 'annotator', sampleSize: 100 },
  },
  humanBaseline: {
    title: 'Human baseline',
    summary: 'Physicians answer the benchmark’s questions from the images alone, as a model must.',
    protocol: {
      kinds: ['finebench', 'spatialvqa', 'tumorvqa'],
      rubric: [],
      sourceReports: 'off',
      reopening: 'pi',
      instructions: 'Answer each question from the images alone.',
    },
    design: { sampleSize: 50, needsScans: true },
  },
};

/** Checks take at most a tenth of the cases, so that a template also suits a small study. */
export function setupFrom(template: TemplateName, seed: number, caseCount: number): Setup {
  const { protocol, design } = TEMPLATES[template];
  const tenth = Math.floor(caseCount / 10);
  return {
    protocol: { ...DEFAULT_PROTOCOL, ...protocol },
    design: {
      format: 1,
      template,
      role: 'physician',
      sources: 'benchmark',
      seed,
      sampleSize: null,
      split: null,
      needsScans: false,
      onePerPatient: true,
      stratifyBy: 'none',
      strataLabel: null,
      strataShares: 'proportional',
      readersPerCase: 2,
      allocation: 'balanced',
      washoutDays: 14,
      plantKinds: [...PLANT_KINDS],
      ...design,
      repeats: Math.min(design.repeats ?? 0, tenth),
      planted: Math.min(design.planted ?? 0, tenth),
    },
  };
}
