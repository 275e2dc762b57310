import { randomUUID } from 'node:crypto';
import { toDicomJson, type Dataset } from '@/lib/formats/dicom-out/dataset';
import { EXPLICIT_LITTLE } from '@/lib/formats/scans/dicom/transfer-syntax';

export function jsonReply(datasets: Dataset[], warning?: string): Response {
  return Response.json(datasets.map(toDicomJson), {
    headers: {
      'content-type': 'application/dicom+json',
      ...(warning && { warning: `299 DeltaRead "${warning}"` }),
    },
  });
}

export interface Encoding {
  mediaType: string;
  transferSyntax: string;
}

const HTJ2K_MEDIA_TYPE = 'image/jphc';

/**
 * The first of the client's choices that can be met: the stored frames, or uncompressed ones,
 * which the standard makes the default. Null if there is none.
 */
export function chooseEncoding(request: Request, mediaType: string, stored: string): Encoding | null {
  const accepted = new URL(request.url).searchParams.get('accept') ?? request.headers.get('accept') ?? '*/*';
  const choices = accepted.split(',').map((choice) => {
    const parameter = (name: string): string | undefined =>
      new RegExp(`;\\s*${name}="?([^";\\s]+)`, 'i').exec(choice)?.[1].toLowerCase();
    const range = choice.split(';')[0].trim().toLowerCase();
    const type =
      range === 'multipart/related' ? (parameter('type') ?? '*/*') : range === '*/*' ? range : null;
    return { type, syntax: parameter('transfer-syntax'), weight: Number(parameter('q') ?? 1) };
  });
  for (const { type, syntax } of choices
    .filter(({ weight }) => weight > 0)
    .sort((a, b) => b.weight - a.weight)) {
    const takesStored = syntax === '*' || syntax === stored;
    if (type === mediaType || type === '*/*') {
      if (takesStored) return { mediaType, transferSyntax: stored };
      if (!syntax || syntax === EXPLICIT_LITTLE) return { mediaType, transferSyntax: EXPLICIT_LITTLE };
    } else if (type === HTJ2K_MEDIA_TYPE && mediaType !== 'application/dicom' && (takesStored || !syntax)) {
      return { mediaType: type, transferSyntax: stored };
    }
  }
  return null;
}

export function notAcceptable(stored: string): Response {
  const message = `Ask for multipart/related in transfer syntax ${EXPLICIT_LITTLE}, ${stored} or *.`;
  return Response.json({ error: { code: 'invalid', message } }, { status: 406 });
}

/** The pieces of a multipart/related body (RFC 2387). */
export function multipart({ mediaType, transferSyntax }: Encoding): {
  contentType: string;
  part(bytes: Uint8Array): Uint8Array[];
  end: Uint8Array;
} {
  const boundary = randomUUID();
  const head = Buffer.from(
    `--${boundary}\r\nContent-Type: ${mediaType}; transfer-syntax=${transferSyntax}\r\n\r\n`,
  );
  return {
    contentType: `multipart/related; type="${mediaType}"; boundary=${boundary}`,
    part: (bytes) => [head, bytes, Buffer.from('\r\n')],
    end: Buffer.from(`--${boundary}--\r\n`),
  };
}
