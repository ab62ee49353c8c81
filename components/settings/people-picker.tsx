import { X } from "lucide-react";
import type { ReactNode } from "react";
import { Button, IconButton } from "../ui/button";
import { Menu } from "../ui/menu";

interface PeoplePickerProps {
  label: string;
  people: { id: string; name: string; email: string }[];
  chosen: string[];
  /** Someone who cannot be taken off. */
  fixed?: string;
  /** A change is being saved, and another made now would undo it. */
  busy: boolean;
  onChange: (chosen: string[]) => void;
}

export function PeoplePicker(props: PeoplePickerProps): ReactNode {
  const { label, people, chosen, fixed, busy } = props;
  const toggle = (id: string): unknown =>
    busy ||
    props.onChange(chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen, id]);
  const choices = people.map(
    ({ id, name, email }) =>
      id !== fixed && {
        label: name,
        hint: email,
        checked: chosen.includes(id),
        onSelect: () => toggle(id),
      },
  );
  return (
    <div className="flex flex-wrap items-center gap-1.5">
      {people
        .filter(({ id }) => chosen.includes(id))
        .map(({ id, name, email }) => (
          <span
            key={id}
            title={email}
            className="flex min-h-7 items-center rounded-md bg-sunken pl-2.5 text-[13px]"
          >
            {name}
            {id === fixed ? (
              <span className="px-2 text-muted">owner</span>
            ) : (
              <IconButton icon={X} label={`Remove ${name}`} onClick={() => toggle(id)} />
            )}
          </span>
        ))}
      {choices.some(Boolean) && (
        <Menu
          align="start"
          trigger={<Button size="small">{label}</Button>}
          groups={() => [{ items: choices }]}
        />
      )}
    </div>
  );
}
