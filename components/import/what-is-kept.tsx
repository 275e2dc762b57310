import type { ReactNode } from 'react';

export function WhatIsKept(): ReactNode {
  return (
    <p className="text-quiet text-xs">
      Patients get pseudonyms, and their dates are shifted. Ids, UIDs and file names go only into the key
      table, which only a PI can see; names are not stored. Not removed: anything in the text of reports,
      questions and notes, text burned into the pixels, and a face that a scan covers.
    </p>
  );
}
