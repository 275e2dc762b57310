import { groupBy } from '@/lib/domain/agreement/units';
import { addDays } from '@/lib/domain/dates';
import type { ItemKind } from '@/lib/domain/study/item';
import { decimal, type Mention } from './cells';
import { rubricFields } from './fields';
import { ratedField, type RatedField } from './rated-field';
import type { Heading } from './result-table';
import type { Rating, Read, StudyData, Subject } from './study-data';

export interface Filter {
  readers?: string[];
  kind?: ItemKind;
  category?: string;
  /** A model's name, or `BENCHMARK_TEXT`. */
  model?: string;
  /** The first and the last day of submission, in UTC. */
  from?: string;
  to?: string;
}

/** Stands for the items that no model wrote. */
export const BENCHMARK_TEXT = '(benchmark)';

/** A study as one filter shows it. */
export class View {
  /** The chosen readers' assignments, withdrawn ones too. */
  readonly assigned: Read[];
  /** Of those, the ones submitted within the dates, whatever their purpose. */
  readonly submitted: Read[];
  /** Of those, the main reads: the only ones that count towards results. */
  readonly counted: Read[];
  readonly fields: RatedField[];
  private readonly names: Map<string, string>;

  constructor(
    readonly study: StudyData,
    readonly filter: Filter,
    readonly nowMs: number,
    /** What readers are called: a publication has their codes. */
    naming: 'name' | 'code' = 'name',
  ) {
    const { readers, from, to } = filter;
    const [start, end] = [from ? Date.parse(from) : -Infinity, to ? Date.parse(addDays(to, 1)) : Infinity];
    this.names = new Map(
      study.readers.map((reader) => {
        const isUnmarked = reader.simulated && !/simulated/i.test(reader[naming]);
        return [reader.id, isUnmarked ? `${reader[naming]} (simulated)` : reader[naming]];
      }),
    );
    this.assigned = readers ? study.reads.filter(({ readerId }) => readers.includes(readerId)) : study.reads;
    this.submitted = this.assigned.filter(
      ({ submittedAt: at, withdrawal }) => at !== null && at >= start && at < end && !withdrawal,
    );
    this.counted = this.submitted.filter(({ purpose }) => purpose === 'main');
    this.fields = this.fieldsOf(this.counted.map(({ findings }) => findings.ratings));
  }

  keeps({ kind, categories, model }: Subject): boolean {
    const wanted = this.filter;
    return (
      (!wanted.kind || kind === wanted.kind) &&
      (!wanted.category || categories.includes(wanted.category)) &&
      (!wanted.model || (model ?? BENCHMARK_TEXT) === wanted.model)
    );
  }

  /** Ratings by field: the rubric's in its order, then the others by key. */
  fieldsOf(lists: Rating[][]): RatedField[] {
    const byKey = new Map<string, Rating[]>();
    for (const ratings of lists) {
      for (const rating of ratings) {
        if (!this.keeps(rating.subject)) continue;
        const group = byKey.get(rating.field.key);
        if (group) group.push(rating);
        else byKey.set(rating.field.key, [rating]);
      }
    }
    const rubric = [...rubricFields(this.study.protocols).values()].flat().map(({ key }) => key);
    return [...new Set([...rubric, ...[...byKey.keys()].sort()])].flatMap((key) => {
      const ratings = byKey.get(key);
      return ratings ? ratedField(ratings[0].field, ratings) : [];
    });
  }

  nameOf(readerId: string): string {
    return this.names.get(readerId) ?? 'Unknown reader';
  }

  /** Items by reader, in the readers' own order. Of more than `limit` readers, those with the most. */
  byReader<Item>(
    items: Item[],
    readerOf: (item: Item) => string,
    limit = Infinity,
  ): (Heading & { items: Item[] })[] {
    const busiest = new Map(
      [...groupBy(items, readerOf)].sort(([, a], [, b]) => b.length - a.length).slice(0, limit),
    );
    return this.study.readers.flatMap(({ id }) => {
      const own = busiest.get(id);
      return own ? { key: id, label: this.nameOf(id), items: own } : [];
    });
  }

  /** A line for each unit, with what each reader gave it. By default, disagreements come first. */
  mention(ratings: readonly Rating[], isNotable?: (rating: Rating) => boolean): Mention[] {
    const byName = (a: Rating, b: Rating): number =>
      this.nameOf(a.rater).localeCompare(this.nameOf(b.rater), 'en');
    const said = ({ rater, value }: Rating): string =>
      `${this.nameOf(rater)}: ${typeof value === 'number' && !Number.isInteger(value) ? decimal(value) : value}`;
    return [...groupBy(ratings, ({ unit, field }) => `${unit} ${field.key}`).values()].map((own) => {
      const [{ read, field, subject, value }] = own;
      const about = field.rubric ? [subject.model, field.label].filter(Boolean).join(', ') : subject.label;
      return {
        case: read.case,
        text: `${about} — ${own.toSorted(byName).map(said).join(', ')}`,
        notable: own.some(isNotable ?? ((rating) => rating.value !== value)),
      };
    });
  }

  mentionReads(
    reads: readonly Read[],
    describe: (read: Read) => string,
    isNotable?: (read: Read) => boolean,
  ): Mention[] {
    return reads.map((read) => ({
      case: read.case,
      text: `${this.nameOf(read.readerId)}: ${describe(read)}`,
      notable: isNotable?.(read),
    }));
  }
}

/** The ratings of each unit that two or more readers rated. */
export const comparedUnits = (ratings: readonly Rating[]): Rating[][] =>
  [...groupBy(ratings, ({ unit }) => unit).values()].filter((own) => own.length > 1);

export const raterOf = ({ rater }: Rating): string => rater;
export const readerOf = ({ readerId }: Read): string => readerId;

/** Says so where a table shows only some of the readers. */
export const limitNote = (shown: number, items: readonly Rating[]): string[] =>
  new Set(items.map(raterOf)).size > shown
    ? [`Only the ${shown} busiest readers are shown one by one. The filter chooses others.`]
    : [];
