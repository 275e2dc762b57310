import { z } from 'zod';
import type { Protocol } from '@/lib/domain/study/protocol';

const rubricItem = z.object({ key: z.string(), about: z.enum(['report', 'events']), label: z.string() });
export const rubricItemSchema = z.discriminatedUnion('scale', [
  rubricItem.extend({ scale: z.literal('likert'), anchors: z.array(z.string()).length(5) }),
  rubricItem.extend({ scale: z.literal('yesNo'), question: z.string() }),
]);

export const protocolSchema = z.object({
  rubric: z.array(rubricItemSchema),
  deltaMed: z.enum(['on', 'off']),
  clinicalNotes: z.enum(['on', 'off']).optional(),
}) satisfies z.ZodType<Protocol>;
