import { useEffect, useState } from 'react';
import { accountsApi, type TimeLeft } from '@/lib/contracts/accounts';
import { isApiError } from '@/lib/contracts/api-error';
import { call } from './api';
import { IdleWatch, type IdleState } from './idle-watch';

const ANSWER_WITHIN_MS = 8000;
/** `input` is for dictation, which presses no key. */
const INPUT_EVENTS = ['pointermove', 'pointerdown', 'wheel', 'keydown', 'input'];

async function askServer(wasActive: boolean): Promise<TimeLeft | null> {
  const signal = AbortSignal.timeout(ANSWER_WITHIN_MS);
  if (!wasActive) return (await call(accountsApi.session, {}, signal)).timeLeft;
  return call(accountsApi.stayActive, {}, signal).catch((error: unknown) => {
    if (isApiError(error) && error.code === 'signedOut') return null;
    throw error;
  });
}

export function useIdleWatch(timeLeft: TimeLeft): { state: IdleState; stay(): void } {
  const [watch] = useState(() => new IdleWatch(timeLeft, askServer));
  const [state, setState] = useState<IdleState>('fine');
  const show = (): void => setState(watch.state);
  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal, passive: true, capture: true };
    const tick = (): void => void watch.tick().then(() => setState(watch.state));
    for (const type of INPUT_EVENTS) window.addEventListener(type, () => watch.touch(), options);
    // A hidden tab's timers run late.
    document.addEventListener('visibilitychange', tick, options);
    const timer = setInterval(tick, 1000);
    return () => {
      listening.abort();
      clearInterval(timer);
    };
  }, [watch]);
  return { state, stay: () => void watch.stay().then(show) };
}
