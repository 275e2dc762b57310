import { Check, ChevronDown, type LucideIcon } from 'lucide-react';
import { DropdownMenu, Toolbar } from 'radix-ui';
import { useRef, type ReactNode } from 'react';
import { buttonClass } from '../ui/button';
import { MENU_CLASS, MENU_ITEM_CLASS } from './menu-classes';

interface ActionProps {
  name: string;
  /** Its key, or why it cannot be used. */
  hint: string;
  Icon?: LucideIcon;
  /** Shown beside the icon. */
  text?: string;
  pressed?: boolean;
  disabled?: boolean;
}

export function Action(props: ActionProps & { onClick(): void }): ReactNode {
  const { name, hint, Icon, text, pressed, disabled, onClick } = props;
  return (
    <Toolbar.Button
      title={`${name} (${hint})`}
      aria-label={name}
      aria-pressed={pressed}
      disabled={disabled}
      className={`${buttonClass('quiet', true)} px-1.5!`}
      // The keyboard stays with the images.
      onMouseDown={(event) => event.preventDefault()}
      onClick={onClick}
    >
      {Icon && <Icon aria-hidden />}
      {text}
    </Toolbar.Button>
  );
}

export const Divider = (): ReactNode => <Toolbar.Separator className="bg-line mx-1 h-4 w-px shrink-0" />;

export function Menu({
  name,
  hint,
  Icon,
  text,
  pressed,
  disabled,
  children,
}: ActionProps & { children: ReactNode }): ReactNode {
  const byKeyboard = useRef(false);
  return (
    <DropdownMenu.Root modal={false}>
      <Toolbar.Button asChild disabled={disabled}>
        <DropdownMenu.Trigger
          title={`${name} (${hint})`}
          aria-label={text && !name.includes(text) ? `${name}: ${text}` : name}
          onKeyDown={() => (byKeyboard.current = true)}
          onPointerDown={() => (byKeyboard.current = false)}
          className={`${buttonClass('quiet', true)} gap-0.5! px-1.5! ${pressed ? 'bg-accent/20 text-accent!' : ''}`}
        >
          {Icon && <Icon aria-hidden />}
          {text}
          <ChevronDown aria-hidden className="size-3!" />
        </DropdownMenu.Trigger>
      </Toolbar.Button>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="start"
          sideOffset={4}
          collisionPadding={8}
          className={MENU_CLASS}
          // After a click the keyboard stays with the images: on the button, an arrow would open the menu again.
          onCloseAutoFocus={(event) => !byKeyboard.current && event.preventDefault()}
        >
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

interface OptionsProps<Value> {
  title?: string;
  options: { value: Value; label: string; hint?: string }[];
  isChosen(value: Value): boolean;
  onChoose(value: Value): void;
}

export function Options<Value>({ title, options, isChosen, onChoose }: OptionsProps<Value>): ReactNode {
  return (
    <DropdownMenu.RadioGroup
      aria-label={title}
      value={String(options.findIndex(({ value }) => isChosen(value)))}
    >
      {title && <DropdownMenu.Label className="text-quiet px-2 pt-1.5 pb-0.5">{title}</DropdownMenu.Label>}
      {options.map(({ value, label, hint }, place) => (
        <DropdownMenu.RadioItem
          key={place}
          value={String(place)}
          className={MENU_ITEM_CLASS}
          onSelect={() => onChoose(value)}
        >
          <Check aria-hidden className="text-accent invisible size-3.5 shrink-0 in-aria-checked:visible" />
          <span className="flex-1">{label}</span>
          {hint && <span className="text-quiet pl-4 tabular-nums">{hint}</span>}
        </DropdownMenu.RadioItem>
      ))}
    </DropdownMenu.RadioGroup>
  );
}
