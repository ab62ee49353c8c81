import { Undo2, Upload } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/lib/api/client";
import type { ReviewKind } from "@/lib/model/document";
import { isProblem, Problem } from "@/lib/model/problem";
import { readTextFile } from "../home/read-file";
import { useFileDrop } from "../home/use-file-drop";
import { pickFiles } from "../images/pick-files";
import type { ReviewDialogProps } from "../review/dialogs";
import { reviewPath } from "../review/links";
import { useReview } from "../review/session";
import { Button, buttonClass } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { ErrorNotice, Notice } from "../ui/notice";
import { Loading } from "../ui/spinner";
import { useAction } from "../ui/use-action";
import { useQuery } from "../ui/use-query";
import { useStore } from "../ui/use-store";
import { TextEditor } from "./text-editor";
import { useVersionDraft, type VersionText } from "./use-version-draft";

const TITLE = "Add a version";

const WORDING = {
  plan: {
    hint: "Edit the Markdown, paste over it, or drop a file. Notes follow their passages.",
    accept: ".md,.markdown,.txt",
  },
  code: {
    hint: "Paste the whole new diff, or drop a file. Notes follow their lines.",
    accept: ".diff,.patch,.txt",
  },
};

export function NewVersionDialog({ reviewId, onClose }: ReviewDialogProps): ReactNode {
  const { kind, version } = useStore(useReview().state);
  const { data, error } = useQuery("GET /reviews/:id/versions/:version", { id: reviewId, version });
  if (error)
    return (
      <Dialog title={TITLE} onClose={onClose}>
        <ErrorNotice error={error} />
      </Dialog>
    );
  // Not in a dialog of its own, which on closing would take the focus from the editor.
  if (!data)
    return (
      <div className="fixed top-[8vh] left-1/2 z-40 -translate-x-1/2 rounded-xl border bg-surface px-16 shadow-float">
        <Loading />
      </div>
    );
  // Nobody edits a diff by hand.
  const newest = { text: kind === "plan" ? data.content : "", base: data.number };
  return <VersionForm kind={kind} newest={newest} onClose={onClose} />;
}

interface VersionFormProps {
  kind: ReviewKind;
  newest: VersionText;
  onClose: () => void;
}

function VersionForm({ kind, newest, onClose }: VersionFormProps): ReactNode {
  const { id, me, refresh } = useReview();
  const draft = useVersionDraft(`${me.id}:${id}`, newest);
  const { base } = draft.initial;

  const add = useAction(async () => {
    const input = { id, content: draft.read(), baseVersion: newest.base };
    const review = await api("POST /reviews/:id/versions", input).catch(async (error: unknown) => {
      if (!isProblem(error) || error.code !== "conflict") throw error;
      // The newer version brings up the notice below.
      await refresh();
    });
    if (!review) return;
    if (review.version === newest.base)
      throw new Problem("invalid", `This is the same text as version ${newest.base}.`);
    draft.discard();
    location.assign(reviewPath(id));
    // Busy until the page has gone.
    await new Promise(() => {});
  });
  const upload = useAction(
    async ([file]: File[]) => file && draft.replace(await readTextFile(file)),
  );
  useFileDrop(upload.run);
  const overtaken = base < newest.base && !add.busy;

  return (
    <Dialog
      title={TITLE}
      description={WORDING[kind].hint}
      size="large"
      onClose={onClose}
      footer={
        <>
          <div className="mr-auto flex gap-2">
            <Button
              icon={Upload}
              onClick={() => pickFiles({ accept: WORDING[kind].accept }, upload.run)}
            >
              Upload a file
            </Button>
            {(draft.edited || overtaken) && (
              <Button variant="ghost" icon={Undo2} onClick={draft.discard}>
                Start over
              </Button>
            )}
          </div>
          <Button
            variant="primary"
            disabled={!draft.edited}
            busy={add.busy}
            onClick={() => add.run()}
          >
            Add version {newest.base + 1}
            {overtaken && " anyway"}
          </Button>
        </>
      }
    >
      {overtaken && (
        <Notice
          tone="warning"
          actions={
            <a
              href={reviewPath(id, { v: newest.base, since: base })}
              target="_blank"
              className={buttonClass("secondary", "small")}
            >
              See what changed
            </a>
          }
        >
          Version {newest.base} was added after you began from version {base}. Your text is kept,
          and does not have its changes.
        </Notice>
      )}
      <ErrorNotice error={upload.error ?? add.error} />
      <TextEditor
        kind={kind}
        initial={draft.initial}
        onChange={draft.type}
        onSubmit={() => draft.edited && !add.busy && add.run()}
      />
    </Dialog>
  );
}
