import clsx from "clsx";
import { FileDiff, FileText, Link2, Paperclip, X } from "lucide-react";
import {
  type ClipboardEvent,
  type ReactNode,
  useCallback,
  useDeferredValue,
  useMemo,
  useRef,
  useState,
} from "react";
import { Button, IconButton } from "@/components/ui/button";
import { ErrorNotice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";
import { api } from "@/lib/api/client";
import { messageOf } from "@/lib/model/problem";
import { reviewPath } from "../review/links";
import { readTextFile } from "./read-file";
import { recognise } from "./recognise";
import { useFileDrop } from "./use-file-drop";

export const NEW_REVIEW_ID = "new-review";
/** A text area is slow to lay out more than this. */
const EDITABLE_LENGTH = 200_000;
const ICONS = { plan: FileText, code: FileDiff, link: Link2 };

/** A file, or a long paste. It never passes through the text area, which would change line ends. */
interface Attached {
  name: string;
  text: string;
}

export function NewReview(): ReactNode {
  const [typed, setTyped] = useState("");
  const [attached, setAttached] = useState<Attached>();
  const picker = useRef<HTMLInputElement>(null);
  // Someone quick has pasted before the page was interactive.
  const adopt = useCallback((area: HTMLTextAreaElement | null) => {
    if (area?.value) setTyped((known) => known || area.value);
  }, []);
  const text = attached?.text ?? typed;
  const settled = useDeferredValue(text);
  const found = useMemo(() => (settled.trim() ? recognise(settled) : undefined), [settled]);

  // An error is about the text that was in the box then, and goes when that changes.
  const [failure, setFailure] = useState<{ text: string; message: string }>();
  const fail = (error: unknown): void => setFailure({ text, message: messageOf(error) });

  function attach([file, ...others]: File[]): void {
    if (others.length > 0) fail("A review is made from one file at a time.");
    else if (file) readTextFile(file).then((text) => setAttached({ name: file.name, text }), fail);
  }
  const dropping = useFileDrop(attach);

  const creation = useAction(async () => {
    const input = recognise(text).kind === "link" ? { shareUrl: text } : { content: text };
    await api("POST /reviews", input).then(({ id }) => {
      setTyped("");
      setAttached(undefined);
      location.assign(reviewPath(id));
    }, fail);
  });

  function onPaste(event: ClipboardEvent<HTMLTextAreaElement>): void {
    const { selectionStart, selectionEnd, value } = event.currentTarget;
    const files = [...event.clipboardData.files];
    const pasted = event.clipboardData.getData("text/plain");
    const whole = value.slice(0, selectionStart) + pasted + value.slice(selectionEnd);
    if (!pasted && files.length > 0) attach(files);
    else if (whole.length > EDITABLE_LENGTH) setAttached({ name: "Pasted text", text: whole });
    // The text area would turn CRLF into LF, and a patch may depend on it.
    else if (pasted.includes("\r")) setTyped(whole);
    else return;
    event.preventDefault();
  }

  const fault = found?.unreadable ? found.holds : undefined;
  const Icon = ICONS[found?.kind ?? "plan"];
  return (
    <form
      aria-label="New review"
      className="flex flex-col gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        if (text.trim() && !creation.busy) void creation.run();
      }}
      onKeyDown={(event) => {
        const sends = event.key === "Enter" && (event.metaKey || event.ctrlKey);
        if (sends && !event.nativeEvent.isComposing) event.currentTarget.requestSubmit();
      }}
    >
      <div
        className={clsx(
          "rounded-xl border border-line-strong bg-surface shadow-card -outline-offset-1 outline-accent has-[textarea:focus]:outline-2",
          dropping && "bg-accent-soft! outline-2 outline-dashed",
        )}
      >
        {attached ? (
          <div className="flex min-h-16 items-center px-4 pt-3">
            <span className="flex min-w-0 items-center gap-2 rounded-lg bg-sunken py-1 pr-1 pl-3">
              <Paperclip size={15} className="shrink-0 text-muted" />
              <span className="truncate font-medium">{attached.name}</span>
              <IconButton icon={X} label="Remove" onClick={() => setAttached(undefined)} />
            </span>
          </div>
        ) : (
          <textarea
            ref={adopt}
            id={NEW_REVIEW_ID}
            aria-label="Plan, diff or share link"
            placeholder="Paste a plan, a diff or a share link, or drop a file"
            spellCheck={false}
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
            onPaste={onPaste}
            className="block field-sizing-content max-h-64 min-h-16 w-full resize-none px-4 pt-3.5 outline-none not-placeholder-shown:font-mono not-placeholder-shown:text-[13px] pointer-coarse:text-base!"
          />
        )}
        <div className="flex flex-wrap items-center justify-end gap-2 py-2.5 pr-2.5 pl-4">
          <p role="status" className="mr-auto flex items-center gap-1.5 text-[13px] text-muted">
            {found && !found.unreadable && (
              <>
                <Icon size={15} className="shrink-0" />
                {found.holds}
              </>
            )}
          </p>
          <input
            ref={picker}
            type="file"
            hidden
            onChange={({ target }) => {
              attach([...target.files!]);
              target.value = "";
            }}
          />
          <div className="flex gap-2">
            <Button variant="ghost" icon={Paperclip} onClick={() => picker.current?.click()}>
              Choose a file
            </Button>
            <Button type="submit" variant="primary" busy={creation.busy} disabled={!text.trim()}>
              {found?.kind === "link" ? "Import" : "Create review"}
            </Button>
          </div>
        </div>
      </div>
      <ErrorNotice error={failure?.text === text ? failure.message : fault} />
    </form>
  );
}
