import { z } from 'zod';
import { CHANGE_TYPES } from '@/lib/domain/benchmarks/delta/change-event';
import type { EventsTrace, ReportTrace } from '@/lib/domain/benchmarks/delta/trace';
import { timepointSchema } from './imaging';

const spanSchema = z.object({ section: z.enum(['findings', 'impression']), start: z.int(), end: z.int() });
const sourceSchema = spanSchema.extend({ timepoint: timepointSchema });
const axesMm = z.array(z.number()).nullable();

export const reportTraceSchema = z.object({
  kind: z.literal('report'),
  format: z.literal(1),
  sentences: z.array(
    spanSchema.extend({
      type: z.enum(CHANGE_TYPES).nullable(),
      basis: z.string(),
      sources: z.array(sourceSchema),
    }),
  ),
  unread: z.array(sourceSchema),
}) satisfies z.ZodType<ReportTrace>;

export const eventsTraceSchema = z.object({
  kind: z.literal('events'),
  format: z.literal(1),
  events: z.array(
    z.object({
      type: z.enum(CHANGE_TYPES),
      text: z.string(),
      finding: z.string().nullable(),
      side: z.enum(['left', 'right', 'bilateral']).nullable(),
      anatomy: z.array(z.string()),
      baselineMm: axesMm,
      followupMm: axesMm,
      hedged: z.boolean(),
      span: spanSchema,
    }),
  ),
  editedReport: z.object({ findings: z.string(), impression: z.string() }).optional(),
}) satisfies z.ZodType<EventsTrace>;
