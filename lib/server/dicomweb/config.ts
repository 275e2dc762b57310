import { InputError } from '@/lib/domain/input-error';

/** The address of an OHIF viewer whose pages may read cases, without a closing slash. */
export function configuredOhifUrl(): string | null {
  const url = process.env.DELTAREAD_OHIF_URL;
  if (!url) return null;
  if (!/^https?:\/\//.test(url) || !URL.canParse(url))
    throw new InputError('DELTAREAD_OHIF_URL is not usable: it must be an http:// or https:// address.');
  const { origin, pathname } = new URL(url);
  return origin + pathname.replace(/\/$/, '');
}
