import type { Endpoint } from '@/lib/contracts/endpoint';
import { readingApi } from '@/lib/contracts/reading';

const LIFETIME_MS = 2000;

/**
 * Readers send these all the time. The first two change nothing about who may see what, and a submission forgets its
 * own reader. By path, as each bundle has its own copy of the endpoints.
 */
const HARMLESS_PATHS = new Set(
  [readingApi.save, readingApi.reportVisit, readingApi.submit].map(({ path }) => path),
);

/**
 * A case is hundreds of requests that all ask who is calling and what they may see. This remembers such
 * answers for two seconds, and forgets them at every request that may change one. So only a change
 * made by a job or by another process can take those two seconds to hold.
 */
export class RecentAnswers {
  /** Oldest first. Each has its own age, or all readers would ask the database again at the same moment. */
  private readonly answers = new Map<string, { askedAtMs: number; answer: Promise<unknown> }>();

  /** The question must hold everything that the answer depends on. */
  recall<Answer>(question: unknown[], find: () => Promise<Answer>): Promise<Answer> {
    const nowMs = performance.now();
    for (const [key, { askedAtMs }] of this.answers) {
      if (nowMs - askedAtMs <= LIFETIME_MS) break;
      this.answers.delete(key);
    }
    const key = JSON.stringify(question);
    const known = this.answers.get(key);
    if (known) return known.answer as Promise<Answer>;
    const answer = find();
    this.answers.set(key, { askedAtMs: nowMs, answer });
    answer.catch(() => this.answers.get(key)?.answer === answer && this.answers.delete(key));
    return answer;
  }

  /** Call it when a request has done its work, and before it is answered. */
  noteCall({ method, path }: Endpoint): void {
    if (method !== 'GET' && !HARMLESS_PATHS.has(path)) this.forget();
  }

  /** Forgets the questions that name this person. */
  forgetUser(userId: string): void {
    for (const key of this.answers.keys()) if (key.includes(userId)) this.answers.delete(key);
  }

  forget(): void {
    this.answers.clear();
  }
}
