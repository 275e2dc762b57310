import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import {
  discardDrafts,
  draftsOf,
  forgetAllButWork,
  hasUnheldDrafts,
  noteDraft,
  setDraftAuthor,
} from './drafts';
import { remember, rememberedKeys } from './local-storage';
import { heldChanges, holdChanges } from './mask-drafts';

/** As in a browser, its keys are its own properties. */
class Storage {
  [key: string]: unknown;
  getItem(key: string) {
    return this[key] ?? null;
  }
  setItem(key: string, value: string) {
    this[key] = value;
  }
  removeItem(key: string) {
    Reflect.deleteProperty(this, key);
  }
}

beforeEach(() => {
  vi.stubGlobal('window', { localStorage: new Storage() });
  vi.stubGlobal('location', { pathname: '/read/one', search: '' });
});
afterEach(() => vi.unstubAllGlobals());

test('signing out forgets what was only convenient, and nobody’s unsaved work', () => {
  for (const key of ['view.one', 'lesions.saved', 'lesions.loose', 'edit.v1.first.a', 'mask-draft.v1.old'])
    remember(key, 1);
  setDraftAuthor('first');
  noteDraft('lesions.loose', 'measurements', true);
  setDraftAuthor('second');
  remember('decision.v1.second.item', 1);
  noteDraft('decision.v1.second.item', 'decision', true);
  expect(draftsOf('second')).toEqual([
    { key: 'decision.v1.second.item', kind: 'decision', page: '/read/one' },
  ]);

  expect(hasUnheldDrafts('second')).toBe(false);

  discardDrafts('second');
  forgetAllButWork();
  expect(rememberedKeys().sort()).toEqual([
    'draft.v1.first.lesions.loose',
    'edit.v1.first.a',
    'lesions.loose',
    'mask-draft.v1.old',
  ]);
});

test('mask corrections count as unsaved even where the browser cannot keep them', () => {
  vi.stubGlobal('window', { localStorage: null });
  setDraftAuthor('first');
  expect(holdChanges('case', [{}] as ReturnType<typeof heldChanges>)).toBe(false);
  expect(draftsOf('first')).toMatchObject([{ kind: 'masks' }]);
  expect(hasUnheldDrafts('first')).toBe(true);
  holdChanges('case', []);
  expect(draftsOf('first')).toEqual([]);
});
