import { z } from 'zod';
import { ENCODER_ROLES } from '@/lib/domain/encoders/encoder';
import { endpoint, nothing } from './endpoint';
import { text } from './values';

const role = z.enum(ENCODER_ROLES);

const encoderSchema = z.object({
  role,
  /** Null where none is chosen. */
  source: z.string().nullable(),
  layer: z.int().nullable(),
  suggested: z.string().nullable(),
  /** While one is being fetched and tried, how far that is. */
  fraction: z.number().nullable(),
});
export type EncoderSetting = z.infer<typeof encoderSchema>;

export const encodersApi = {
  list: endpoint(
    'GET',
    '/encoders',
    nothing,
    z.object({ hub: z.string(), encoders: z.array(encoderSchema) }),
  ),
  /** Answers once the encoder is on this machine and has been tried. */
  choose: endpoint(
    'PUT',
    '/encoders',
    z.object({
      role,
      /** A repository of the hub, or the absolute path of a folder on the server. */
      source: text(1000).trim().min(1, 'must not be empty'),
      /** For BERTScore, counted from 1. Null for the last. */
      layer: z.int().min(1).max(200).nullable().default(null),
    }),
    nothing,
  ),
  remove: endpoint('DELETE', '/encoders', z.object({ role }), nothing),
};
