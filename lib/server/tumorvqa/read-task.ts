import { groupBy } from '@/lib/domain/group-by';
import { readQuestionFile, type QuestionFile } from '@/lib/formats/tumorvqa/read-questions';

export interface ReadFile extends Omit<QuestionFile, 'questions'> {
  /** Each image's questions as JSON text, which the server's own thread then parses an image at a time. */
  images: { count: number; questions: string }[];
}

export async function readTumorQuestions({
  bytes,
  name,
}: {
  bytes: Uint8Array;
  name: string;
}): Promise<ReadFile> {
  const { questions, ...rest } = await readQuestionFile(bytes, name);
  const byImage = groupBy(questions, ({ imageId, baselineImageId }) => `${imageId}\n${baselineImageId}`);
  return {
    ...rest,
    images: [...byImage.values()].map((own) => ({ count: own.length, questions: JSON.stringify(own) })),
  };
}
