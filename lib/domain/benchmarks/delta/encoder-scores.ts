import { bertScore } from '@/lib/domain/encoders/bert-score';
import { ENCODER_LABELS, type Encoder } from '@/lib/domain/encoders/encoder';
import type { PairScore } from './metrics';
import { textOf, type DeltaText } from './score';

export type DeltaEncoders = Partial<Record<'bertScore' | 'bleurt', Encoder>>;
type EncoderScores = Pick<PairScore, keyof DeltaEncoders>;

/** BERTScore's F1 and BLEURT for each pair whose reference has a report. A missing prediction is an empty text. */
export async function encoderScores(
  pairs: readonly { reference: DeltaText; prediction: DeltaText | null }[],
  encoders: DeltaEncoders,
  onProgress: (fraction: number) => void = () => {},
): Promise<{ scores: EncoderScores[]; notes: string[] }> {
  const truncated = { bertScore: 0, bleurt: 0 };
  const scores: EncoderScores[] = [];
  for (const { reference, prediction } of pairs) {
    const [wanted, given] = [reference.report, prediction?.report].map((report) => textOf(report).trim());
    const own: EncoderScores = {};
    if (wanted && encoders.bertScore) {
      const { f1, isTruncated } = await bertScore(encoders.bertScore, wanted, given);
      own.bertScore = f1;
      truncated.bertScore += Number(isTruncated);
    }
    if (wanted && encoders.bleurt) {
      const { rating, isTruncated } = await encoders.bleurt.ratePair(wanted, given);
      own.bleurt = rating;
      truncated.bleurt += Number(isTruncated);
    }
    onProgress(scores.push(own) / pairs.length);
  }
  const notes = (['bertScore', 'bleurt'] as const)
    .filter((role) => truncated[role] > 0)
    .map(
      (role) =>
        `${ENCODER_LABELS[role]} read only the beginning of the text in ${truncated[role]} of ${pairs.length} cases.`,
    );
  return { scores, notes };
}
