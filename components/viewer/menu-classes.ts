export const MENU_CLASS =
  'border-line bg-raised z-50 max-h-(--radix-popper-available-height) max-w-[min(32rem,95vw)] min-w-40 overflow-y-auto rounded-md border p-1 text-xs shadow-lg';
export const MENU_ITEM_CLASS =
  'data-highlighted:bg-line flex cursor-pointer items-center gap-1.5 rounded px-2 py-1.5 -outline-offset-2';
