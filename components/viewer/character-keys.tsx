import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Tick } from '../ui/controls';
import { ErrorNotice } from '../ui/notice';
import { usePreferences } from './use-preferences';

export function CharacterKeysSwitch(): ReactNode {
  const [preferences, keep] = usePreferences();
  const save = useMutation({ mutationFn: keep });
  return (
    <div className="grid gap-1 text-xs">
      <Tick
        label="Letters and digits act as keys. Turn this off if you dictate"
        value={save.isPending ? save.variables.characterKeys : preferences.characterKeys}
        onChange={(characterKeys) => save.mutate({ ...preferences, characterKeys })}
      />
      <ErrorNotice error={save.error} />
    </div>
  );
}
