import clsx from "clsx";
import {
  type ComponentProps,
  type KeyboardEvent,
  type ReactNode,
  type RefObject,
  useId,
  useState,
} from "react";
import { flushSync } from "react-dom";
import { Avatar } from "../ui/avatar";
import { Textarea } from "../ui/field";
import { mentionAt, type Person } from "./mentions";

interface CommentInputProps extends Omit<ComponentProps<"textarea">, "onChange" | "onSubmit"> {
  ref: RefObject<HTMLTextAreaElement | null>;
  value: string;
  people: Person[];
  onChange: (text: string) => void;
  onSubmit: () => void;
}

/** Safari ends a composition before the Enter that ended it, and marks that key with 229. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.nativeEvent.isComposing || event.keyCode === 229;
}

/** Enter saves, except where it would surely be meant as a new line. */
function enterSubmits(event: KeyboardEvent, before: string): boolean {
  if (event.ctrlKey || event.metaKey) return true;
  const inFence = (before.match(/^```/gm)?.length ?? 0) % 2 === 1;
  return !event.shiftKey && !inFence && !matchMedia("(pointer: coarse)").matches;
}

/** A text area that grows with its text and completes `@` mentions. */
export function CommentInput(props: CommentInputProps): ReactNode {
  const { ref, value, people, onChange, onSubmit, ...rest } = props;
  const listId = useId();
  const [caret, setCaret] = useState(0);
  const [choice, setChoice] = useState(0);
  const { start, people: offered } = mentionAt(value, caret, people);
  const chosen = offered[choice];

  function complete({ name }: Person): void {
    const before = `${value.slice(0, start)}@${name} `;
    flushSync(() => onChange(before + value.slice(caret)));
    ref.current?.setSelectionRange(before.length, before.length);
    setCaret(0);
  }

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
    if (isComposing(event)) return;
    const step = { ArrowDown: 1, ArrowUp: offered.length - 1 }[event.key];
    if (chosen && step !== undefined) setChoice((choice + step) % offered.length);
    else if (chosen && (event.key === "Enter" || event.key === "Tab")) complete(chosen);
    else if (chosen && event.key === "Escape") setCaret(0);
    else if (
      event.key === "Enter" &&
      enterSubmits(event, value.slice(0, event.currentTarget.selectionStart))
    )
      onSubmit();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    <div>
      <Textarea
        {...rest}
        ref={ref}
        value={value}
        aria-autocomplete="list"
        aria-controls={chosen && listId}
        aria-activedescendant={chosen && `${listId}-${choice}`}
        onKeyDown={onKeyDown}
        onChange={({ target }) => {
          onChange(target.value);
          setCaret(target.selectionStart);
          setChoice(0);
        }}
        className="field-sizing-content max-h-[40dvh] min-h-16 resize-none"
      />
      {chosen && (
        <ul id={listId} role="listbox" aria-label="People" className="mt-1 rounded-md border p-1">
          {offered.map((person, index) => (
            <li
              key={person.id}
              id={`${listId}-${index}`}
              role="option"
              aria-selected={index === choice}
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => complete(person)}
              className={clsx(
                "flex cursor-pointer items-center gap-2 rounded px-1.5 py-1 hover:bg-sunken",
                index === choice && "bg-sunken",
              )}
            >
              <Avatar name={person.name} size="small" /> {person.name}
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
