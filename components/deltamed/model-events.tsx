import { Check, Plus } from 'lucide-react';
import { useContext, useRef, type ReactNode } from 'react';
import type { DeltaMedEvent } from '@/lib/domain/deltamed/result';
import { nextNumber } from '@/lib/viewer/measuring';
import type { LiveItem } from '../review/use-live-items';
import { Button } from '../ui/button';
import { ChangeTypeTag } from '../ui/change-type';
import { LesionsContext } from '../viewer/lesions-context';
import { useKeys } from '../viewer/use-keys';
import { EventFigures } from './event-figures';
import { isTaken, takeEvent } from './take-event';

export interface EventActions {
  /** The list that an event can be taken into, while the read is open. */
  eventsItem: LiveItem | undefined;
  /** The event that the panes were last taken to. */
  shown: DeltaMedEvent | null;
  onShow(event: DeltaMedEvent): void;
}

export function ModelEvents({
  events,
  eventsItem,
  shown,
  onShow: show,
}: EventActions & { events: DeltaMedEvent[] }): ReactNode {
  const list = useRef<HTMLUListElement>(null);
  const lesionNumber = nextNumber(useContext(LesionsContext)?.all ?? []);
  const take = (event: DeltaMedEvent): void => eventsItem && takeEvent(eventsItem, event, lesionNumber);
  useKeys({
    e({ shiftKey }) {
      const place = shown ? events.indexOf(shown) + (shiftKey ? -1 : 1) : 0;
      const next = events.at(place % events.length) ?? events[0];
      show(next);
      list.current?.children[events.indexOf(next)].scrollIntoView({ block: 'nearest' });
    },
    a: () => shown && take(shown),
  });

  return (
    <>
      <ul ref={list} aria-label="Model events" className="grid gap-1.5">
        {events.map((event, place) => {
          const taken = eventsItem && isTaken(eventsItem, event);
          return (
            <li
              key={place}
              className="border-line has-aria-[current]:border-accent hover:bg-raised flex items-center rounded-md border pr-1"
            >
              <button
                aria-current={event === shown || undefined}
                className="grid flex-1 gap-0.5 px-2.5 py-1.5 text-left"
                onMouseDown={(click) => click.preventDefault()}
                onClick={() => show(event)}
              >
                <span className="flex flex-wrap items-center gap-x-2">
                  <ChangeTypeTag type={event.type} />
                  <EventFigures event={event} />
                </span>
                {event.text}
              </button>
              {eventsItem && (
                <Button
                  small
                  tone="quiet"
                  title="Add it to your change events (A)"
                  onClick={() => take(event)}
                  disabled={taken}
                >
                  {taken ? <Check aria-hidden /> : <Plus aria-hidden />} {taken ? 'Added' : 'Add'}
                </Button>
              )}
            </li>
          );
        })}
      </ul>
      <p className="text-quiet text-xs">
        <kbd>E</kbd> shows the next event.{' '}
        {eventsItem && (
          <>
            <kbd>A</kbd> adds the one shown to your read, with its pins.{' '}
          </>
        )}
        <kbd>H</kbd> hides the colour, to judge a lesion’s margin.
      </p>
    </>
  );
}
