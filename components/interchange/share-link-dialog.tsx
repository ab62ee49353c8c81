import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import { plural } from "@/lib/model/plural";
import { decodePayload } from "@/lib/share/codec";
import type { ShareTarget } from "@/lib/share/shared-review";
import type { ReviewDialogProps } from "../review/dialogs";
import { useReview } from "../review/session";
import { Button } from "../ui/button";
import { CopyField } from "../ui/copy-button";
import { Dialog } from "../ui/dialog";
import { download } from "../ui/download";
import { ErrorNotice, Notice } from "../ui/notice";
import { Segmented } from "../ui/segmented";
import { Loading } from "../ui/spinner";
import { useQuery } from "../ui/use-query";
import { fileName } from "./file-name";
import { UnsavedNotice } from "./unsaved-notice";

const TARGETS = [
  { value: "planroom", label: "For Planroom" },
  { value: "plannotator", label: "For Plannotator" },
] as const;

/** The longest message, or address, that each takes. */
const LENGTH_LIMITS = { Discord: 2_000, Slack: 4_000, Teams: 28_000, Chrome: 2 * 1024 * 1024 };

export function ShareLinkDialog({ reviewId: id, onClose }: ReviewDialogProps): ReactNode {
  const [target, setTarget] = useState<ShareTarget>("planroom");
  const { data, error, loading, reload } = useQuery("GET /reviews/:id/share", { id, target });
  return (
    <Dialog
      title="Export a share link"
      description="The link itself holds a copy of the newest version and its notes. Anyone who has it can read them, and it cannot be revoked."
      size="medium"
      onClose={onClose}
    >
      <Segmented label="Target" value={target} options={TARGETS} onChange={setTarget} />
      <UnsavedNotice onSaved={reload} />
      {loading ? <Loading>Making the link…</Loading> : data && <LinkDetails {...data} />}
      <ErrorNotice error={loading ? undefined : error} />
    </Dialog>
  );
}

function LinkDetails({ url, losses }: { url: string; losses: string[] }): ReactNode {
  const { state } = useReview();
  const cutBy = Object.entries(LENGTH_LIMITS).flatMap(([name, limit]) =>
    url.length > limit ? name : [],
  );

  function saveFile(): void {
    const payload = decodePayload(url.slice(url.indexOf("#") + 1));
    download(
      fileName(state.get().title, "payload.json"),
      JSON.stringify(payload),
      "application/json",
    );
  }

  return (
    <>
      <CopyField label="Share link" value={url} />
      <div className="flex items-center justify-between gap-3 text-[13px] text-muted">
        {plural(url.length, "character")}
        <Button size="small" icon={Download} onClick={saveFile}>
          Save as a file
        </Button>
      </div>
      {cutBy.length > 0 && (
        <Notice tone="warning">
          Chat programs will cut this link: it is too long for{" "}
          {new Intl.ListFormat("en-GB").format(cutBy)}. Send it by e-mail, or save it as a file,
          which Planroom can import.
        </Notice>
      )}
      {losses.length > 0 && (
        <section className="text-[13px]">
          <h3 className="font-medium">What this link cannot carry</h3>
          <ul className="mt-1 list-disc space-y-0.5 pl-5 text-muted">
            {losses.map((loss) => (
              <li key={loss}>{loss}</li>
            ))}
          </ul>
        </section>
      )}
    </>
  );
}
