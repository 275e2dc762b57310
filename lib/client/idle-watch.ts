import type { TimeLeft } from '@/lib/contracts/accounts';

const LONGEST_WARNING_MS = 120_000;
const LONGEST_UNREPORTED_MS = 60_000;
const ASK_AGAIN_MS = 10_000;

export type IdleState = 'fine' | 'ended' | { secondsLeft: number; canExtend: boolean };

/** Gives null once the session has ended, and rejects while the server is out of reach. */
export type AskServer = (wasActive: boolean) => Promise<TimeLeft | null>;

/**
 * Tells the server of a person's input, and follows when it will end their session. The server has the last word,
 * since another tab may be in use. Times are the wall clock's, which goes on while a laptop sleeps.
 */
export class IdleWatch {
  private idleMs = Infinity;
  private endsAtMs = 0;
  private canExtend = true;
  private hasEnded = false;
  private isReachable = true;
  private isAsking = false;
  private askedAtMs = Date.now();
  private reportedAtMs = 0;
  private touchedAtMs = Date.now();
  /** Opening a page is input too. */
  private hasNews = true;

  constructor(
    timeLeft: TimeLeft,
    private readonly askServer: AskServer,
  ) {
    this.learn(timeLeft);
  }

  /** A reader who works without a connection is not interrupted, and their screen still clears when they leave. */
  private get clearsAtMs(): number {
    return this.isReachable ? this.endsAtMs : Math.max(this.endsAtMs, this.touchedAtMs + this.idleMs);
  }

  private get warningMs(): number {
    return Math.min(LONGEST_WARNING_MS, this.idleMs / 2);
  }

  get state(): IdleState {
    if (this.hasEnded) return 'ended';
    if (this.askedAtMs < this.clearsAtMs - this.warningMs) return 'fine';
    return {
      secondsLeft: Math.max(0, Math.ceil((this.clearsAtMs - Date.now()) / 1000)),
      canExtend: this.canExtend,
    };
  }

  /** A warning needs an answer: a nudge of the mouse, as when someone wakes the computer, is none. */
  touch(): void {
    const isInTime = Date.now() < this.clearsAtMs && (this.state === 'fine' || !this.canExtend);
    if (isInTime) [this.touchedAtMs, this.hasNews] = [Date.now(), true];
  }

  stay(): Promise<void> {
    [this.touchedAtMs, this.hasNews] = [Date.now(), true];
    return this.ask();
  }

  /** Call it about once a second. */
  async tick(): Promise<void> {
    if (this.isAsking || this.hasEnded) return;
    const now = Date.now();
    const hasPassed = (ms: number): boolean => this.askedAtMs < ms && ms <= now;
    const warnsAtMs = this.clearsAtMs - this.warningMs;
    const isDue =
      (this.hasNews && now - this.reportedAtMs >= Math.min(LONGEST_UNREPORTED_MS, this.idleMs / 10)) ||
      hasPassed(warnsAtMs) ||
      hasPassed(this.clearsAtMs) ||
      (now >= warnsAtMs && now - this.askedAtMs >= ASK_AGAIN_MS);
    if (isDue) await this.ask();
  }

  private learn({ secondsLeft, idleSeconds, canExtend }: TimeLeft): void {
    this.idleMs = (idleSeconds ?? Infinity) * 1000;
    this.endsAtMs = Date.now() + secondsLeft * 1000;
    this.canExtend = canExtend;
    this.reportedAtMs = canExtend ? this.endsAtMs - this.idleMs : Date.now();
  }

  private async ask(): Promise<void> {
    const [startedAtMs, wasActive] = [Date.now(), this.hasNews];
    [this.isAsking, this.hasNews] = [true, false];
    try {
      const timeLeft = await this.askServer(wasActive);
      this.isReachable = true;
      if (timeLeft) this.learn(timeLeft);
      else this.hasEnded = true;
    } catch {
      this.isReachable = false;
      this.hasNews ||= wasActive;
      this.reportedAtMs = startedAtMs;
      this.hasEnded ||= startedAtMs >= this.clearsAtMs;
    }
    [this.isAsking, this.askedAtMs] = [false, startedAtMs];
  }
}
