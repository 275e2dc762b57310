import { requestFor } from '@/lib/contracts/endpoint';
import { importLineSchema, tumorApi, type TumorImportOutcome } from '@/lib/contracts/tumorvqa';
import { fetchOk } from './api';

const CUT_SHORT = 'What was stored stays. Import the file again to go on.';

async function* linesOf(body: ReadableStream<Uint8Array>): AsyncGenerator<string> {
  const [reader, decoder] = [body.getReader(), new TextDecoder()];
  let rest = '';
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = (rest + decoder.decode(read.value, { stream: true })).split('\n');
    rest = lines.pop() ?? '';
    yield* lines;
  }
}

/** Sends a file of DeepTumorVQA questions, and follows its import to the end. */
export async function importQuestions(
  { studyId, unknownImages }: { studyId: string; unknownImages: 'add' | 'skip' },
  file: File,
  onProgress: (fraction: number) => void,
  signal: AbortSignal,
): Promise<TumorImportOutcome> {
  const query = new URLSearchParams({ fileName: file.name, unknownImages });
  const init = {
    method: 'POST',
    body: file,
    headers: { 'content-type': 'application/octet-stream' },
    signal,
  };
  try {
    const { body } = await fetchOk(`${requestFor(tumorApi.import, { studyId }).url}?${query}`, init);
    for await (const line of body ? linesOf(body) : []) {
      const said = importLineSchema.parse(JSON.parse(line));
      if ('outcome' in said) return said.outcome;
      if ('error' in said) throw new Error(said.error);
      onProgress(said.done / said.total);
    }
  } catch (error) {
    // A TypeError is the connection's.
    if (!signal.aborted && !(error instanceof TypeError)) throw error;
  }
  throw new Error(`The import was ${signal.aborted ? 'cancelled' : 'cut off'}. ${CUT_SHORT}`);
}
