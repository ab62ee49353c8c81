"use client";

import { type ReactNode, useSyncExternalStore } from "react";
import { Button } from "../ui/button";
import { ErrorNotice } from "../ui/notice";
import { useAction } from "../ui/use-action";

export type Fields<Name extends string> = Record<Name, string>;

interface FormProps<Name extends string> {
  submitLabel: string;
  onSubmit: (fields: Fields<Name>, form: HTMLFormElement) => Promise<unknown>;
  /** `page`: it is all that the page is for. `row`: the button is beside the fields. */
  layout?: "page" | "stack" | "row";
  /** Shown until the first submission. */
  initialError?: string;
  children?: ReactNode;
}

const never = (): (() => void) => () => {};

/** Its controls keep their own values, so what is typed before the scripts arrive is not lost. */
export function Form<Name extends string>(props: FormProps<Name>): ReactNode {
  const { submitLabel, onSubmit, layout = "stack", initialError, children } = props;
  const hydrated = useSyncExternalStore(
    never,
    () => true,
    () => false,
  );
  const submit = useAction((form: HTMLFormElement) =>
    onSubmit(Object.fromEntries(new FormData(form)) as Fields<Name>, form),
  );
  const button = (
    <Button
      type="submit"
      variant={layout === "page" ? "primary" : "secondary"}
      size={layout === "page" ? "large" : "medium"}
      className={{ page: "", stack: "self-start", row: "h-9!" }[layout]}
      disabled={!hydrated}
      busy={submit.busy}
    >
      {submitLabel}
    </Button>
  );
  return (
    <form
      method="post"
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        void submit.run(event.currentTarget);
      }}
    >
      {layout === "row" ? (
        <div className="flex flex-wrap items-end gap-2 *:first:grow *:first:basis-28">
          {children}
          {button}
        </div>
      ) : (
        children
      )}
      <ErrorNotice error={submit.error ?? (submit.busy ? undefined : initialError)} />
      {layout !== "row" && button}
    </form>
  );
}
