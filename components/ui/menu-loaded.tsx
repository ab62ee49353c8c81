import clsx from "clsx";
import { Check } from "lucide-react";
import { DropdownMenu as Radix } from "radix-ui";
import type { ReactNode } from "react";
import type { MenuAction, MenuProps } from "./menu";

export function LoadedMenu({ trigger, groups, align = "end" }: MenuProps): ReactNode {
  return (
    <Radix.Root defaultOpen modal={false}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          align={align}
          sideOffset={4}
          collisionPadding={8}
          className="z-50 max-h-(--radix-dropdown-menu-content-available-height) max-w-80 min-w-48 divide-y overflow-y-auto rounded-lg border bg-surface shadow-float outline-none"
        >
          <Groups groups={groups} />
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

function Groups({ groups }: Pick<MenuProps, "groups">): ReactNode {
  return groups().map(
    ({ heading, items }, index) =>
      items.some(Boolean) && (
        <Radix.Group key={index} className="p-1">
          {heading && (
            <Radix.Label className="truncate px-2 py-1 text-xs text-muted">{heading}</Radix.Label>
          )}
          {items.map((item, position) => item && <Item key={position} {...item} />)}
        </Radix.Group>
      ),
  );
}

function Item({ label, onSelect, icon, hint, checked, keepOpen, danger }: MenuAction): ReactNode {
  const Element = checked === undefined ? Radix.Item : Radix.CheckboxItem;
  const Icon = checked === undefined ? icon : Check;
  return (
    <Element
      {...(checked !== undefined && { checked })}
      onSelect={(event) => {
        if (keepOpen) event.preventDefault();
        onSelect();
      }}
      className={clsx(
        "flex h-8 cursor-pointer items-center gap-2 rounded px-2 outline-none select-none data-highlighted:bg-sunken pointer-coarse:h-10",
        danger && "text-danger",
      )}
    >
      {Icon && (
        <Icon
          size={15}
          className={clsx("shrink-0", !danger && "text-muted", checked === false && "invisible")}
        />
      )}
      <span className="grow truncate">{label}</span>
      {hint && <span className="shrink-0 pl-4 text-xs text-muted">{hint}</span>}
    </Element>
  );
}
