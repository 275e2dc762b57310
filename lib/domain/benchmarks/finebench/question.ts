export const FINEBENCH_ANSWER_TYPES = ['choice', 'location', 'number'] as const;
export type FineBenchAnswerType = (typeof FINEBENCH_ANSWER_TYPES)[number];

/** A question about one attribute of one finding. */
export interface FineBenchQuestion {
  question: string;
  finding: string | null;
  attribute: string | null;
  answerType: FineBenchAnswerType;
  /** The options of a `choice` question; otherwise empty. */
  choices: string[];
  /** The unit that a `number` question offers first; null for a count. */
  unit: string | null;
}
