import { z } from 'zod';
import type { PacsConfig } from './config';
import { askPacs, PacsError } from './request';

export const TAGS = {
  sopInstanceUid: '00080018',
  studyDate: '00080020',
  accession: '00080050',
  modalities: '00080061',
  description: '00081030',
  patientName: '00100010',
  patientId: '00100020',
  studyUid: '0020000D',
  seriesUid: '0020000E',
  studyInstances: '00201208',
} as const;
type Attribute = keyof typeof TAGS;

const matchesSchema = z.array(z.record(z.string(), z.object({ Value: z.array(z.unknown()).nullish() })));
const personSchema = z.record(z.string(), z.string());
export type Match = z.infer<typeof matchesSchema>[number];

const MAX_REPLY_BYTES = 64 * 2 ** 20;

/** UIDs become paths and file names, so nothing else may pass for one. */
export const isUid = (text: string): boolean => text.length <= 128 && /^\d+(\.\d+)+$/.test(text);

/** An attribute's values, joined as DICOM joins them; empty where it is absent. */
export function textOf(match: Match, attribute: Attribute): string {
  return (match[TAGS[attribute]]?.Value ?? [])
    .map((value) => {
      if (typeof value !== 'object') return String(value).trim();
      const name = personSchema.safeParse(value).data;
      return name?.Alphabetic ?? name?.Ideographic ?? name?.Phonetic ?? '';
    })
    .join('\\');
}

async function readMatches(body: AsyncIterable<Uint8Array>): Promise<Match[]> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of body) {
    bytes += chunk.length;
    if (bytes > MAX_REPLY_BYTES) throw new PacsError("The PACS's list is too long. Narrow the search.");
    chunks.push(chunk);
  }
  try {
    return bytes === 0
      ? []
      : matchesSchema.parse(JSON.parse(new TextDecoder().decode(Buffer.concat(chunks))));
  } catch {
    throw new PacsError(
      "The PACS's reply is not whole DICOM JSON. Check that DELTAREAD_DICOMWEB_URL is the DICOMweb root.",
    );
  }
}

/** One QIDO-RS request. `capped` is the server's own warning that it held matches back. */
export function query(
  config: PacsConfig,
  resource: string,
  parameters: [string, string][],
  signal?: AbortSignal,
): Promise<{ matches: Match[]; capped: boolean }> {
  // Not URLSearchParams: some servers do not read its "+" as a space.
  const search = parameters.map(([name, value]) => `${name}=${encodeURIComponent(value)}`).join('&');
  const request = { path: `${resource}?${search}`, accept: 'application/dicom+json', signal };
  return askPacs(config, request, async (body, headers) => ({
    matches: await readMatches(body),
    capped: /additional results|exceeded the maximum/i.test(headers.get('warning') ?? ''),
  }));
}

export function instanceCount(study: Match): number | null {
  const written = textOf(study, 'studyInstances');
  return /^\d+$/.test(written) ? Number(written) : null;
}
