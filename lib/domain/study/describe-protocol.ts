import { GROWTH_RULE_TEXTS } from '@/lib/domain/measurement/growth';
import type { CaseFlow, Design, Stratifier } from './design';
import type { ItemKind } from './item';
import { PLANT_KIND_LABELS } from './planted';
import { kindsRead, type Protocol } from './protocol';

const counted = (n: number, noun: string): string => `${n.toLocaleString('en')} ${noun}${n === 1 ? '' : 's'}`;
const listed = (parts: string[]): string => new Intl.ListFormat('en-GB').format(parts);

const JUDGED: Record<ItemKind, string> = {
  report: 'difference reports',
  events: 'change events',
  finebench: 'FineBench questions',
  spatialvqa: 'SpatialVQA questions',
  tumorvqa: 'DeepTumorVQA questions',
};
const STRATA: Record<Exclude<Stratifier, 'none'>, string> = {
  changeType: 'the weightiest change',
  interval: 'the interval between the scans',
  split: 'split',
  label: 'the label',
};
const DELTAMED: Record<Protocol['deltaMed'], string> = {
  off: 'DeltaMed is not available to readers.',
  afterLock: 'DeltaMed is available only after the unaided read is locked, and each showing is recorded.',
  on: 'DeltaMed is available throughout, and each showing is recorded.',
};
const REOPENING: Record<Protocol['reopening'], string> = {
  reader: 'A submitted read can be reopened by its reader or a PI, with a recorded reason.',
  pi: 'A submitted read can be reopened only by a PI, with a recorded reason.',
  never: 'A submitted read cannot be reopened.',
};

function sampling(design: Design, flow: CaseFlow): string {
  const eligible = flow.main + flow.excluded.notSampled;
  const from = `${counted(eligible, 'eligible case')}${design.split === null ? '' : ` of the split “${design.split}”`}`;
  const each = design.onePerPatient ? ', one for each patient' : '';
  if (flow.excluded.notSampled === 0) return `The sample is the ${from}${each}.`;
  const shares = design.strataShares === 'equal' ? 'equal' : 'proportional';
  const label = design.stratifyBy === 'label' ? ` “${design.strataLabel}”` : '';
  const strata =
    design.stratifyBy === 'none'
      ? ''
      : `, stratified by ${STRATA[design.stratifyBy]}${label} in ${shares} shares`;
  return `The sample is ${flow.main.toLocaleString('en')} of the ${from}${each}, drawn at random${strata}.`;
}

function assignment({ readersPerCase, role, allocation, seed }: Design): string {
  const readers = readersPerCase === null ? `every ${role}` : counted(readersPerCase, role);
  const how = allocation === 'pool' ? 'taken from a common pool' : 'with balanced loads';
  return `Each case goes to ${readers}, ${how}, in an order drawn for each reader (seed ${seed}).`;
}

function checks(design: Design, { calibration, gold, planted }: CaseFlow): (string | false)[] {
  const kinds = design.plantKinds.map((kind) => PLANT_KIND_LABELS[kind].toLowerCase()).join(', ');
  const hidden = [
    gold > 0 && counted(gold, 'gold case'),
    planted > 0 && `${counted(planted, 'case')} with a planted error (${kinds})`,
    design.repeats > 0 &&
      `up to ${counted(design.repeats, 'repeat')} after a washout of ${counted(design.washoutDays, 'day')}`,
  ].filter((part) => part !== false);
  return [
    calibration > 0 && `Readers begin with ${counted(calibration, 'calibration case')} with feedback.`,
    hidden.length > 0 && `Hidden among each reader’s cases, and reported apart: ${listed(hidden)}.`,
  ];
}

/** The protocol in sentences. It is in the present tense, since it says what is planned and not what happened. */
export function describeProtocol(protocol: Protocol, design: Design | null, flow: CaseFlow | null): string[] {
  const role = design?.role ?? 'physician';
  const judged = listed(kindsRead(protocol, role).map((kind) => JUDGED[kind]));
  const seen = [
    'the scans that a case has',
    protocol.sourceReports === 'on' && 'the source reports',
    protocol.clinicalNotes === 'on' && 'clinical notes up to the follow-up',
    protocol.otherDates === 'on' && 'the patient’s other exams',
    protocol.masks === 'predicted' && 'predicted masks',
    protocol.masks === 'reference' && 'reference and predicted masks',
    protocol.masks === 'correct' && 'reference and predicted masks (which they may correct)',
    protocol.crossCheck === 'on' &&
      design?.sources !== 'all' &&
      'an automatic cross-check’s flags on the events',
    role === 'annotator' && 'the reference answers',
  ].filter((part) => part !== false);
  const blindTo =
    role === 'annotator'
      ? 'one another’s answers'
      : 'one another’s answers, reference answers and model names';
  return [
    ...(design && flow
      ? [sampling(design, flow), assignment(design)]
      : ['Every reader gets every case, in the order of import.']),
    `Readers judge ${judged}. They see ${listed(seen)}, and are blind to ${blindTo}.`,
    role === 'physician' &&
      protocol.kinds.includes('tumorvqa') &&
      `DeepTumorVQA questions are answered ${protocol.tumorForm === 'choice' ? 'by multiple choice' : 'in free text'}.`,
    design !== null &&
      design.sources !== 'benchmark' &&
      'The texts of one case are shown in an order drawn for each read.',
    ...(design && flow ? checks(design, flow) : []),
    role === 'physician' &&
      protocol.growthRule !== null &&
      `Growth is suggested by ${GROWTH_RULE_TEXTS[protocol.growthRule].name}, and the reader decides.`,
    role === 'physician' && DELTAMED[protocol.deltaMed],
    REOPENING[protocol.reopening],
  ].filter((sentence) => sentence !== false);
}
