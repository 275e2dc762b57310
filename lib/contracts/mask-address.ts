import { z } from 'zod';
import { id } from './values';

/** The assignment or case through which a person asks for masks. */
export const maskAddressSchema = z.object({ opening: z.enum(['assignment', 'case']), openingId: id });
export type MaskAddress = z.infer<typeof maskAddressSchema>;
