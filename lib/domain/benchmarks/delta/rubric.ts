export type RubricItem = {
  key: string;
  /** Which item of a case it judges. */
  about: 'report' | 'events';
  label: string;
} & ({ scale: 'likert'; anchors: string[] } | { scale: 'yesNo'; question: string });

export const LIKERT_VALUES = [1, 2, 3, 4, 5] as const;

/** The nine items are CT-ΔBench's. Its paper gives no anchors or definitions, so those are DeltaRead's own. */
export const DELTA_RUBRIC: RubricItem[] = [
  {
    key: 'reportAcceptability',
    about: 'report',
    label: 'Overall acceptability',
    scale: 'likert',
    anchors: [
      'Unusable: I would write it afresh',
      'Needs major revision',
      'Usable after moderate edits',
      'Needs only minor edits',
      'I would sign it as it is',
    ],
  },
  {
    key: 'reportCorrectness',
    about: 'report',
    label: 'Correctness',
    scale: 'likert',
    anchors: [
      'Mostly wrong',
      'An error that would change management',
      'A notable error that would not change management',
      'Trivial inaccuracies only',
      'Every statement is correct',
    ],
  },
  {
    key: 'reportCompleteness',
    about: 'report',
    label: 'Completeness',
    scale: 'likert',
    anchors: [
      'Most changes are missing',
      'Omits a change that would alter management',
      'Omits a notable change that would not alter management',
      'Omits trivial detail only',
      'Every relevant change is there',
    ],
  },
  {
    key: 'clinicallyAcceptable',
    about: 'report',
    label: 'Clinically acceptable',
    scale: 'yesNo',
    question: 'Could a clinician safely act on it?',
  },
  {
    key: 'severeHallucination',
    about: 'report',
    label: 'Severe hallucination',
    scale: 'yesNo',
    question: 'Does it state something unsupported that would change management?',
  },
  {
    key: 'severeOmission',
    about: 'report',
    label: 'Severe omission',
    scale: 'yesNo',
    question: 'Does it leave out something that would change management?',
  },
  {
    key: 'eventsCorrectness',
    about: 'events',
    label: 'Overall correctness',
    scale: 'likert',
    anchors: [
      'Most events are wrong',
      'An error that would change management',
      'A notable error that would not change management',
      'Only the wording needed work',
      'Every event was right as given',
    ],
  },
  {
    key: 'erroneousEvent',
    about: 'events',
    label: 'Erroneous event',
    scale: 'yesNo',
    question: 'Was any event wrong in finding, side or direction?',
  },
  {
    key: 'missedEvent',
    about: 'events',
    label: 'Missed important event',
    scale: 'yesNo',
    question: 'Was an important change missing from the list?',
  },
];
