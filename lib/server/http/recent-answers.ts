const LIFETIME_MS = 2000;

/**
 * A case is hundreds of requests that all ask who is calling and what they may see. This remembers such
 * answers for two seconds, and forgets them at every request that may change something. So only a change
 * made by a job or by another process can take those two seconds to hold.
 */
export class RecentAnswers {
  private readonly answers = new Map<string, Promise<unknown>>();
  private sinceMs = 0;

  /** The question must hold everything that the answer depends on. */
  recall<Answer>(question: unknown[], find: () => Promise<Answer>): Promise<Answer> {
    if (performance.now() - this.sinceMs > LIFETIME_MS) this.forget();
    const key = JSON.stringify(question);
    const known = this.answers.get(key);
    if (known) return known as Promise<Answer>;
    const answer = find();
    this.answers.set(key, answer);
    answer.catch(() => this.answers.get(key) === answer && this.answers.delete(key));
    return answer;
  }

  forget(): void {
    this.answers.clear();
    this.sinceMs = performance.now();
  }
}
