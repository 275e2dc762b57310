import { PacsError } from './request';

const MAX_HEAD_BYTES = 65_536;
const broken = (): PacsError => new PacsError("The PACS's reply broke off.", true);

/** The content of a multipart reply's one part, as it arrives. It throws unless the closing boundary comes. */
export async function* singlePart(
  body: AsyncIterable<Uint8Array>,
  contentType: string,
): AsyncGenerator<Uint8Array> {
  const boundary = /^multipart\/related\b.*;\s*boundary=(?:"([^"]+)"|([^;\s]+))/i.exec(contentType);
  if (!boundary) throw new PacsError('The PACS did not answer with DICOM. Check that it serves WADO-RS.');
  const delimiter = Buffer.from(`\r\n--${boundary[1] ?? boundary[2]}`);

  // The first delimiter may open the reply, with no line break before it.
  let held = Buffer.from('\r\n');
  let place: 'head' | 'content' | 'end' = 'head';
  for await (const chunk of body) {
    if (place === 'end' && held.length >= delimiter.length + 2) continue;
    held = Buffer.concat([held, chunk]);
    if (place === 'head') {
      const opening = held.indexOf(delimiter);
      const blankLine = opening < 0 ? -1 : held.indexOf('\r\n\r\n', opening + delimiter.length);
      if (blankLine < 0 && held.length > MAX_HEAD_BYTES)
        throw new PacsError("The PACS's reply is malformed.");
      if (blankLine < 0) continue;
      held = held.subarray(blankLine + 4);
      place = 'content';
    }
    if (place === 'content') {
      const closing = held.indexOf(delimiter);
      const safe = closing >= 0 ? closing : Math.max(0, held.length - delimiter.length);
      if (safe > 0) yield held.subarray(0, safe);
      held = held.subarray(safe);
      if (closing >= 0) place = 'end';
    }
  }
  if (place !== 'end' || held.length < delimiter.length + 2) throw broken();
  if (held.toString('latin1', delimiter.length, delimiter.length + 2) !== '--') {
    throw new PacsError('The PACS sent several files where one was asked for.');
  }
}
