import { correctLetters } from '@/lib/domain/benchmarks/tumorvqa/answer';
import { choiceText, type TumorDetail, type TumorQuestion } from '@/lib/domain/benchmarks/tumorvqa/question';

export interface QuestionToWrite {
  imageId: string;
  /** The earlier scan, for a question of change. */
  baselineImageId?: string | null;
  content: TumorQuestion;
  answer: string | null;
  detail: TumorDetail;
}

/** A question in DeepTumorVQA's fields. Those from `unit` on are DeltaRead's. */
export function questionRecord(question: QuestionToWrite): Record<string, unknown> {
  const { imageId, baselineImageId, content, answer, detail } = question;
  const { scan, derivation } = detail;
  return {
    qid: detail.qid,
    image_id: imageId,
    spacing: scan.spacing ?? null,
    shape: scan.shape ?? null,
    sex: scan.sex ?? null,
    age: scan.age ?? null,
    scanner: scan.scanner,
    contrast: scan.contrast,
    question: content.question,
    answer,
    mc_question: choiceText(content),
    correct_option: correctLetters(content, answer, detail.key).join(',') || null,
    organ: detail.organs.join(',') || null,
    lesion: detail.lesion ?? false,
    question_type: content.level,
    question_subtype: content.subtype,
    requires_tools: detail.requiresTools,
    unit: content.unit,
    options: content.options,
    ...(content.level === 'change' && { baseline_image_id: baselineImageId ?? null }),
    // A corrected answer no longer follows from the trace.
    ...(derivation &&
      answer === detail.key.answer && {
        generator: 'DeltaRead',
        reasoning: derivation.reasoning,
        trace: derivation.trace,
        evidence: derivation.evidence,
      }),
  };
}
