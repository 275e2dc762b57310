import { InputError } from '@/lib/domain/input-error';

export interface PacsConfig {
  /** The DICOMweb root, without a final slash. */
  url: string;
  /** The Authorization header's value. It is a secret: it goes into no message, log or job. */
  authorization: string | null;
  /** How long the PACS may stay silent, before or within a reply. */
  timeoutMs?: number;
}

/** Null unless the administrator has named a PACS. */
export function readPacsConfig(env: Partial<Record<string, string>> = process.env): PacsConfig | null {
  const written = env.DELTAREAD_DICOMWEB_URL?.trim();
  if (!written) return null;
  const url = URL.canParse(written) ? new URL(written) : null;
  if (!url || !/^https?:$/.test(url.protocol) || url.search || url.hash) {
    throw new InputError(
      'DELTAREAD_DICOMWEB_URL is not usable: give the DICOMweb root, such as https://pacs.example.org/dicom-web.',
    );
  }
  if (url.username || url.password) {
    throw new InputError(
      'DELTAREAD_DICOMWEB_URL is not usable: put the user and password in DELTAREAD_DICOMWEB_AUTHORIZATION.',
    );
  }
  const authorization = env.DELTAREAD_DICOMWEB_AUTHORIZATION?.trim() || null;
  if (authorization && !/^[ -~]+$/.test(authorization)) {
    throw new InputError(
      'DELTAREAD_DICOMWEB_AUTHORIZATION is not usable: it must be one line of ASCII, such as "Bearer <token>".',
    );
  }
  return { url: url.origin + url.pathname.replace(/\/+$/, ''), authorization };
}
