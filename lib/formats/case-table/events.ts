import { z } from 'zod';
import { storable } from '@/lib/contracts/values';
import type { ChangeEvent, ChangeType } from '@/lib/domain/benchmarks/delta/change-event';
import { parseJson } from '../tables/json-table';
import { keyword, type Cells, type Field } from './columns';

const TYPES: Record<ChangeType, string[]> = {
  NEW: [],
  RESOLVED: [],
  INCREASED: ['increase'],
  DECREASED: ['decrease'],
  STABLE: ['unchanged'],
};

const listSchema = z.array(z.object({ type: z.string(), text: z.string() }));

function eventOf(
  cells: Cells,
  fields: Record<keyof ChangeEvent, Field>,
  written: string,
  text: string,
): ChangeEvent {
  const type = keyword(cells, fields.type, TYPES, written);
  if (!type) throw cells.fault(fields.type, `an event needs one of ${Object.keys(TYPES).join(', ')}`);
  if (!text.trim()) throw cells.fault(fields.text, 'an event needs a text');
  return { type, text: storable(text.trim()) };
}

/** The row is one event. */
export const singleEvent = (cells: Cells): ChangeEvent =>
  eventOf(cells, { type: 'type', text: 'text' }, cells.get('type'), cells.get('text'));

function entriesIn(cells: Cells): z.infer<typeof listSchema> {
  const written = cells.get('events');
  try {
    if (written.startsWith('[')) return listSchema.parse(parseJson(written));
    return listSchema.parse(
      written
        .split(/\n|[;|]\s*(?=\w+\s*:)/)
        .filter((line) => line.trim())
        .map((line) => /^\s*(?<type>\w+)\s*:(?<text>.*)$/.exec(line)?.groups),
    );
  } catch {
    throw cells.fault(
      'events',
      'write one "TYPE: text" a line, or a JSON list of objects with type and text',
    );
  }
}

/** One cell holds a case's events. */
export const listedEvents = (cells: Cells): ChangeEvent[] =>
  entriesIn(cells).map(({ type, text }) => eventOf(cells, { type: 'events', text: 'events' }, type, text));
