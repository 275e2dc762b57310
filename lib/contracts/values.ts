import { z } from 'zod';

/** Postgres can hold neither NUL nor half a surrogate pair, and a paste can bring both. */
export const storable = (text: string): string => text.replaceAll('\0', '').toWellFormed();

export const text = (maxLength: number): z.ZodString => z.string().max(maxLength).overwrite(storable);
export const MAX_ANSWER_LENGTH = 5000;

export const label = text(200).trim().min(1, 'must not be empty');
export const id = z.string().regex(/^[\w-]{1,64}$/, 'is not an id');
export const timestamp = z.iso.datetime();
