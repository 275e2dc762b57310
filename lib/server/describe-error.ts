const MAX_FRAMES = 12;
const MAX_DEPTH = 5;

/** Fields that Node, pg, Prisma and the AWS SDK fill from the schema or from a fixed list. */
const SAFE_FIELDS = ['name', 'code', 'originalCode', 'kind', 'syscall', 'table', 'column', 'constraint'];

type Fields = Record<string, unknown>;
const fieldsOf = (value: unknown): Fields | null =>
  typeof value === 'object' && value !== null ? (value as Fields) : null;

/** An error, and those that it wraps: Prisma keeps the driver's in `meta`, and Node one for each address. */
export function chainOf(error: unknown): Fields[] {
  const chain: Fields[] = [];
  for (let link = fieldsOf(error); link && chain.length < MAX_DEPTH;) {
    chain.push(link);
    link = fieldsOf(link.cause ?? fieldsOf(link.meta)?.driverAdapterError ?? fieldsOf(link.errors)?.[0]);
  }
  return chain;
}

function framesOf({ stack, message }: Fields): string[] | undefined {
  if (typeof stack !== 'string') return undefined;
  // A message may have lines that look like frames.
  return stack
    .replace(String(message), '')
    .split('\n')
    .flatMap((line) => /^ {4}at (.*:\d+:\d+\)?)$/.exec(line)?.[1] ?? [])
    .slice(0, MAX_FRAMES);
}

/**
 * What may be logged of an error: its kind and where it was thrown. The messages of Prisma, pg, Zod, JSON and
 * the file system all quote the values or names that they were given.
 */
export function describeError(error: unknown): Fields[] {
  return chainOf(error).map((link) => {
    const safe = SAFE_FIELDS.map((field) => [field, link[field]]).filter(
      ([, value]) => typeof value === 'string' && /^[\w.]{1,80}$/.test(value),
    );
    return { ...Object.fromEntries(safe), at: framesOf(link) };
  });
}
