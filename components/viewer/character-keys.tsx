import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { Tick } from '../ui/controls';
import { ErrorNotice } from '../ui/notice';
import { usePreferences } from './use-preferences';

export function CharacterKeysSwitch(): ReactNode {
  const [preferences, keep] = usePreferences();
  const save = useMutation({ mutationFn: keep });
  // The query's cache reports a moment later, and the tick would flicker back meanwhile.
  const [chosen, setChosen] = useState<boolean>();
  return (
    <div className="grid gap-1 text-xs">
      <Tick
        label="Letters and digits act as keys. Turn this off if you dictate"
        value={chosen ?? preferences.characterKeys}
        onChange={(characterKeys) => {
          setChosen(characterKeys);
          save.mutate({ ...preferences, characterKeys });
        }}
      />
      <ErrorNotice error={save.error} />
    </div>
  );
}
