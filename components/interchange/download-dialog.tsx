import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "@/lib/api/client";
import type { ReviewDialogProps } from "../review/dialogs";
import { useReview } from "../review/session";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { download } from "../ui/download";
import { Checkbox } from "../ui/field";
import { ErrorNotice } from "../ui/notice";
import { Segmented } from "../ui/segmented";
import { useAction } from "../ui/use-action";
import { fileName } from "./file-name";
import { UnsavedNotice } from "./unsaved-notice";

const FORMATS = [
  { value: "markdown", label: "Markdown" },
  { value: "json", label: "JSON" },
] as const;

const ABOUT = {
  markdown:
    "The newest version, for Obsidian or a repository. Its front matter gives the date, source, tags, author, status and approvers.",
  json: "The whole review: every version, thread, verdict and decision.",
};

export function DownloadDialog({ reviewId: id, onClose }: ReviewDialogProps): ReactNode {
  const { state } = useReview();
  const [format, setFormat] = useState<keyof typeof ABOUT>("markdown");
  const [discussion, setDiscussion] = useState(false);

  const saving = useAction(async () => {
    const { title } = state.get();
    if (format === "markdown") {
      const text = await api("GET /reviews/:id/markdown", { id, discussion: String(discussion) });
      download(fileName(title, "md"), text);
    } else {
      const review = await api("GET /reviews/:id/export", { id });
      download(fileName(title, "json"), JSON.stringify(review, null, 2), "application/json");
    }
    onClose();
  });

  return (
    <Dialog
      title="Download"
      onClose={onClose}
      footer={
        <Button variant="primary" icon={Download} busy={saving.busy} onClick={() => saving.run()}>
          Download
        </Button>
      }
    >
      <Segmented label="Format" value={format} options={FORMATS} onChange={setFormat} />
      <p className="text-muted">{ABOUT[format]}</p>
      {format === "markdown" && (
        <Checkbox checked={discussion} onChange={(event) => setDiscussion(event.target.checked)}>
          Include the discussion
        </Checkbox>
      )}
      <UnsavedNotice />
      <ErrorNotice error={saving.error} />
    </Dialog>
  );
}
