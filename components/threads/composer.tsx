import { ImagePlus } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { onDemand } from "../ui/on-demand";
import { byteLength, formatBytes, LIMITS } from "@/lib/model/limits";
import { IMAGE_TYPES, uploadImage } from "../images/upload";
import { useReview } from "../review/session";
import { Button, IconButton } from "../ui/button";
import { ErrorNotice } from "../ui/notice";
import { useAction } from "../ui/use-action";
import { useStore } from "../ui/use-store";
import { CommentInput, isComposing } from "./comment-input";
import { type Draft, isBlank } from "./drafts";
import { Images } from "./images";
import { mentionedIn } from "./mentions";
import { NOTE_TYPES } from "./note-types";

const CodeFields = onDemand(async () => (await import("./code-fields")).CodeFields);

/** Writes a note or a reply, or edits one. Every keystroke is kept in the draft. */
export function Composer({ initial }: { initial: Draft }): ReactNode {
  const { id, me, room, state, drafts, writer } = useReview();
  const [draft, setDraft] = useState(() => drafts.latest(initial.id) ?? initial);
  const input = useRef<HTMLTextAreaElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  const isNew = useStore(room.entries, (entries) => !entries.has(draft.id));
  const everyone = useStore(state, ({ people }) => people);
  // New text for the plan is taken literally, `@` included.
  const isEdit = "type" in draft && (draft.type === "REPLACEMENT" || draft.type === "INSERTION");
  const people = isEdit ? [] : everyone.filter((person) => person.id !== me.id);
  const needsText = draft.kind === "reply" || draft.type !== "DELETION";
  const prompt = draft.kind === "reply" ? "Reply" : NOTE_TYPES[draft.type].prompt;

  useEffect(() => {
    if (!drafts.takeFocus(initial.id)) return;
    input.current?.focus({ preventScroll: true });
    input.current?.setSelectionRange(Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
  }, [drafts, initial]);

  function change(patch: Partial<Draft>): void {
    const latest = drafts.latest(draft.id);
    if (!latest) return;
    const next = { ...latest, ...patch } as Draft;
    setDraft(next);
    drafts.save(next);
  }

  const attach = useAction(async (files: File[]) => {
    for (const file of files) {
      const image = await uploadImage(id, file);
      change({ images: [...(drafts.latest(draft.id)?.images ?? []), image] });
    }
  });

  const submit = useAction(async () => {
    if ((needsText && isBlank(draft)) || attach.busy) return;
    const text = draft.text ?? "";
    if (byteLength(text) > LIMITS.commentBytes)
      throw new Error(
        `This is over the limit of ${formatBytes(LIMITS.commentBytes)}. Split it up.`,
      );
    const mentions = mentionedIn(text, people);
    // Focus would otherwise fall back to the top of the page.
    input.current?.closest<HTMLElement>("[data-thread]")?.focus({ preventScroll: true });
    await writer.submit({ ...draft, ...(mentions.length > 0 && { mentions }) });
  });

  function takeFiles(event: { preventDefault(): void }, files: FileList): void {
    if (files.length === 0) return;
    event.preventDefault();
    void attach.run([...files]);
  }

  return (
    <div
      data-takes-escape
      className="flex flex-col gap-2 print:hidden"
      onKeyDown={(event) => event.key === "Escape" && !isComposing(event) && writer.discard(draft)}
      onPaste={(event) =>
        event.clipboardData.getData("text/plain") || takeFiles(event, event.clipboardData.files)
      }
      onDragOver={(event) => event.preventDefault()}
      onDrop={(event) => takeFiles(event, event.dataTransfer.files)}
    >
      {draft.kind === "code-annotation" && (
        <CodeFields draft={draft} onChange={change} onSubmit={submit.run} />
      )}
      <CommentInput
        ref={input}
        aria-label={prompt}
        placeholder={`${prompt}…`}
        value={draft.text ?? ""}
        people={people}
        onChange={(text) => change({ text })}
        onSubmit={submit.run}
      />
      <Images
        images={draft.images}
        onRemove={(image) => change({ images: draft.images?.filter((other) => other !== image) })}
      />
      <ErrorNotice error={submit.error ?? attach.error} />
      <div className="flex items-center gap-1">
        <input
          ref={picker}
          type="file"
          accept={IMAGE_TYPES}
          multiple
          hidden
          onChange={(event) => {
            takeFiles(event, event.target.files!);
            event.target.value = "";
          }}
        />
        {draft.author === me.id && (
          <IconButton
            icon={ImagePlus}
            label="Attach an image"
            busy={attach.busy}
            onClick={() => picker.current?.click()}
          />
        )}
        <Button
          variant="ghost"
          size="small"
          className="ml-auto"
          onClick={() => writer.discard(draft)}
        >
          Cancel
        </Button>
        <Button
          variant="primary"
          size="small"
          disabled={(needsText && isBlank(draft)) || attach.busy}
          onClick={() => submit.run()}
        >
          {isNew ? (draft.kind === "reply" ? "Reply" : "Add note") : "Save"}
        </Button>
      </div>
    </div>
  );
}
